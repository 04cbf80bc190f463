import type { Command } from 'commander'
import type { CommandContext } from '../commands/context.ts'
import { add, openStreams, rowText, skippedText } from '../commands/journal.ts'
import { HELP } from '../messages/help.ts'
import { JOURNAL_TEXT } from '../messages/journal.ts'
import { Refusal } from '../messages/phrase.ts'
import { assertFits } from '../notes/journal/append.ts'
import { streamNamed, STREAMS } from '../notes/journal/entries.ts'
import * as query from '../notes/journal/query.ts'
import type { StreamReader } from '../notes/journal/read.ts'
import { messageOf } from '../platform/errors.ts'
import { readMoment } from '../search/dates.ts'
import { redact } from '../text/redact.ts'
import { inWorkspace } from './run.ts'
import { json, readInput, say, warn, wholeNumber, write } from './terminal.ts'

interface Options {
  json?: boolean
  lines: number
  fixedStrings?: boolean
}

/** Input may be this many times larger than the stored line, because it may be indented or in UTF-16. */
const INPUT_SLACK = 4

function parseEntry(text: string): unknown {
  try {
    return JSON.parse(text.trim())
  } catch (error) {
    throw new Refusal(JOURNAL_TEXT.notJson(redact(messageOf(error))))
  }
}

/** Prints each row as soon as it is found. With `--json`, the rows together form one array. */
async function printRows(
  run: CommandContext,
  readers: StreamReader[],
  rows: Iterable<query.JournalRow> | AsyncIterable<query.JournalRow>,
  options: Options,
): Promise<void> {
  let count = 0
  for await (const row of rows) {
    if (options.json) await write(`${count === 0 ? '[' : ','}\n${json({ ...row.entry, stream: row.stream })}`)
    else await say(rowText(row, run))
    count++
  }
  if (options.json) await write(count === 0 ? '[]\n' : '\n]\n')
  else if (count === 0) warn(JOURNAL_TEXT.noEntries[run.language])
  skippedText(readers, run).forEach(warn)
}

const printMatches = (
  command: Command,
  options: Options,
  filter: (run: CommandContext) => query.Filter,
): Promise<void> =>
  inWorkspace(command, async (run) => {
    const readers = await openStreams(run)
    await printRows(run, readers, query.select(readers, filter(run)), options)
  })

export function journalCommands(program: Command): void {
  const journal = program.command('journal').description(HELP.journal)
  const action = (name: string, description: string): Command =>
    journal.command(name).description(description).option('--json', HELP.json)

  action('add', HELP.add)
    .argument('<stream>', STREAMS.join(', '))
    .argument('[json]', HELP.entry)
    .action((name: string, given: string | undefined, options: Options, command: Command) =>
      inWorkspace(command, async (run) => {
        const stream = streamNamed(name)
        const piped = (): Promise<string> =>
          readInput(command, HELP.theEntry, run.language, (size) => assertFits(size / INPUT_SLACK))
        const typed = given === undefined || given === '-' ? await piped() : given
        const { entry, text, remarks } = await add(run, stream, parseEntry(typed))
        if (!options.json) return text
        await write(`${json(entry)}\n`)
        if (remarks) warn(remarks.trim())
      }),
    )
  action('tail', HELP.tail)
    .argument('<stream>', STREAMS.join(', '))
    .option('-n, --lines <n>', HELP.lines, wholeNumber(query.MAX_TAIL), 10)
    .action((name: string, options: Options, command: Command) =>
      inWorkspace(command, async (run) => {
        const readers = await openStreams(run, [streamNamed(name)])
        await printRows(run, readers, query.tail(readers[0]!, options.lines), options)
      }),
    )
  action('grep', HELP.grep)
    .argument('<pattern>', HELP.pattern)
    .option('-F, --fixed-strings', HELP.fixedStrings)
    .action((pattern: string, options: Options, command: Command) =>
      printMatches(command, options, () => (options.fixedStrings ? query.containing : query.matching)(pattern)),
    )
  action('since', HELP.journalSince)
    .argument('<time...>', HELP.time)
    .action((words: string[], options: Options, command: Command) =>
      printMatches(command, options, (run) => query.since(readMoment(words.join(' '), run.clock).since)),
    )
}
