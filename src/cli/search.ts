/** `search` and `show`. */
import type { Command } from 'commander'
import type { CommandContext } from '../commands/context.ts'
import { read } from '../commands/read.ts'
import { headline, moreLine, remarks, workLines } from '../commands/recall.ts'
import { recordedLogRoot } from '../files/home.ts'
import { CLI } from '../messages/cli.ts'
import { HELP } from '../messages/help.ts'
import { SEARCH } from '../messages/search.ts'
import { readMoment } from '../search/dates.ts'
import { ALL_TIME, parseQuery } from '../search/query.ts'
import type { SearchOutcome } from '../search/recall.ts'
import type { Clock, Period } from '../text/time.ts'
import { indexProblems } from './index-access.ts'
import { inWorkspace } from './run.ts'
import { json, say, warn, wholeNumber, write } from './terminal.ts'

const PAGE_BYTES = 16_000

interface Options {
  since?: string
  until?: string
  limit: number
  page: number
  json?: boolean
}

function boundsOf({ since, until }: Options, clock: Clock): Period | undefined {
  if (since === undefined && until === undefined) return undefined
  return {
    since: since === undefined ? ALL_TIME.since : readMoment(since, clock).since,
    until: until === undefined ? ALL_TIME.until : readMoment(until, clock).until,
  }
}

function asJson(query: string, { terms, period = ALL_TIME, hits, more, outside }: SearchOutcome): string {
  const iso = (time: number): string => new Date(time).toISOString()
  return json({
    query,
    tokens: terms,
    since: period.since === ALL_TIME.since ? null : iso(period.since),
    until: period.until === ALL_TIME.until ? null : iso(period.until),
    results: hits.map(({ id, kind, title, time, score, snippet, supersededBy, file, work }) => ({
      id,
      kind,
      title,
      time: iso(time),
      score: Number(score.toPrecision(4)),
      snippet,
      ...(supersededBy && { supersededBy }),
      ...(outside && { outside }),
      ...(file && { file }),
      ...(work && { todos: work.todos }),
    })),
    more,
  })
}

async function search(run: CommandContext, words: string, options: Options): Promise<void> {
  const found = await run.recall.search(run, parseQuery(words, run.clock, boundsOf(options, run.clock)), options)
  if (options.json) await write(`${asJson(words, found)}\n`)
  else {
    for (const line of remarks(found, run)) await say(line)
    for (const hit of found.hits) {
      await say(headline(hit, run), 'bold')
      for (const line of [hit.snippet, ...workLines(hit, run)]) await say(`  ${line}`)
    }
  }
  const warnings = [
    ...(options.json && found.cut ? [found.cut] : []),
    ...indexProblems(found),
    ...(recordedLogRoot() === null ? [CLI.noLogFiles] : []),
    ...(found.empty && !run.all ? [CLI.nothingHere(run.here.cwd)] : []),
  ]
  const more = moreLine(found, SEARCH.pageOption(options.page + 1), run)
  for (const line of [
    ...(options.json ? [] : more),
    ...run.catalogue.faults.list(),
    ...warnings.map((warning) => warning[run.language]),
  ])
    warn(line)
}

export function searchCommands(program: Command): void {
  program
    .command('search')
    .description(HELP.search)
    .argument('[words...]', HELP.words)
    .option('--since <time>', HELP.since)
    .option('--until <time>', HELP.until)
    .option('--limit <n>', HELP.limit, wholeNumber(200), 10)
    .option('--page <n>', HELP.page, wholeNumber(1_000_000), 1)
    .option('--all', HELP.all)
    .option('--json', HELP.json)
    .allowUnknownOption()
    .showHelpAfterError(HELP.searchHint)
    .action((words: string[], options: Options, command: Command) => {
      if (!words.join('').trim() && !options.since && !options.until) command.error(HELP.needsWords)
      return inWorkspace(command, (run) => search(run, words.join(' '), options))
    })

  program
    .command('show')
    .description(HELP.show)
    .argument('<id>', HELP.id)
    .argument('[words...]', HELP.showWords)
    .option('--page <n>', HELP.page, wholeNumber(1_000_000), 1)
    .option('--all', HELP.showAll)
    .allowUnknownOption()
    .action((id: string, words: string[], { page }: { page: number }, command: Command) =>
      inWorkspace(command, async (run) => {
        const { text, more } = await read(run, { id, words: words.join(' '), page, pageBytes: PAGE_BYTES })
        await say(text)
        if (recordedLogRoot() === null) warn(CLI.noLogFiles[run.language])
        if (more) warn(CLI.more(page + 1)[run.language])
      }),
    )
}
