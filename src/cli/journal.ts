/** `journal add | tail | grep | since`. */
import type { Command } from 'commander'
import { add, openStreams, rowText, skippedText } from '../commands/journal.ts'
import { Refusal, speak } from '../messages/phrase.ts'
import { assertFits } from '../notes/journal/append.ts'
import { streamNamed, STREAMS } from '../notes/journal/entries.ts'
import {
  containing,
  type Filter,
  type JournalRow,
  matching,
  MAX_TAIL,
  select,
  since,
  tail,
} from '../notes/journal/query.ts'
import type { StreamReader } from '../notes/journal/read.ts'
import { messageOf } from '../platform/errors.ts'
import { readMoment } from '../search/dates.ts'
import { redact } from '../text/redact.ts'
import { inWorkspace, type Run } from './run.ts'
import { json, readInput, say, warn, wholeNumber, write } from './terminal.ts'

interface Options {
  json?: boolean
  lines: number
  fixedStrings?: boolean
}

/** Input may be indented or UTF-16, and so larger than the line that it becomes. */
const INPUT_SLACK = 4

function parseEntry(text: string): unknown {
  try {
    return JSON.parse(text.trim())
  } catch (error) {
    const cause = redact(messageOf(error))
    throw new Refusal(`The entry is not JSON: ${cause}`, `条目不是有效的 JSON：${cause}`)
  }
}

/** As JSON it is one array, printed as it is found. */
async function printRows(
  run: Run,
  readers: StreamReader[],
  rows: Iterable<JournalRow> | AsyncIterable<JournalRow>,
  options: Options,
): Promise<void> {
  let count = 0
  for await (const row of rows) {
    if (options.json) await write(`${count === 0 ? '[' : ','}\n${json({ ...row.entry, stream: row.stream })}`)
    else await say(rowText(row, run))
    count++
  }
  if (options.json) await write(count === 0 ? '[]\n' : '\n]\n')
  else if (count === 0) warn(speak(run.language)('No entries.', '没有条目。'))
  skippedText(readers, run).forEach(warn)
}

const query = (command: Command, options: Options, filter: (run: Run) => Filter): Promise<void> =>
  inWorkspace(command, async (run) => {
    const readers = await openStreams(run)
    await printRows(run, readers, select(readers, filter(run)), options)
  })

export function journalCommands(program: Command): void {
  const journal = program.command('journal').description('the shared record in .dsh/journal/')
  const action = (name: string, description: string): Command =>
    journal.command(name).description(description).option('--json', 'print JSON')

  action('add', 'append an entry')
    .argument('<stream>', STREAMS.join(', '))
    .argument('[json]', 'the entry (default: standard input)')
    .action((name: string, given: string | undefined, options: Options, command: Command) =>
      inWorkspace(command, async (run) => {
        const stream = streamNamed(name)
        const piped = (): Promise<string> => readInput(command, 'the entry', (size) => assertFits(size / INPUT_SLACK))
        const { entry, text } = await add(
          run,
          stream,
          parseEntry(given === undefined || given === '-' ? await piped() : given),
        )
        await (options.json ? write(`${json(entry)}\n`) : say(text))
      }),
    )
  action('tail', "a stream's latest entries")
    .argument('<stream>', STREAMS.join(', '))
    .option('-n, --lines <n>', 'how many', wholeNumber(MAX_TAIL), 10)
    .action((name: string, options: Options, command: Command) =>
      inWorkspace(command, async (run) => {
        const readers = await openStreams(run, [streamNamed(name)])
        await printRows(run, readers, tail(readers[0]!, options.lines), options)
      }),
    )
  action('grep', 'entries of any stream with a matching value, in any letter case')
    .argument('<pattern>', 'text, or a regular expression')
    .option('-F, --fixed-strings', 'take the pattern as text only')
    .action((pattern: string, options: Options, command: Command) =>
      query(command, options, () => (options.fixedStrings ? containing : matching)(pattern)),
    )
  action('since', 'entries of any stream from a time on')
    .argument('<time...>', 'a date or time, "yesterday", 2h, ...')
    .action((words: string[], options: Options, command: Command) =>
      query(command, options, (run) => since(readMoment(words.join(' '), run.clock).since)),
    )
}
