/** `search` and `show`. */
import type { Command } from 'commander'
import { gaps, headline, read, remarks } from '../commands/recall.ts'
import type { SearchOutcome } from '../indexing/recall.ts'
import { CLI } from '../messages/cli.ts'
import { HELP } from '../messages/help.ts'
import { readMoment } from '../search/dates.ts'
import { ALL_TIME, parseQuery } from '../search/query.ts'
import type { Clock, Period } from '../text/time.ts'
import { countSessions } from './doctor.ts'
import { inWorkspace, type Run } from './run.ts'
import { json, say, warn, wholeNumber, write } from './terminal.ts'

const PAGE_BYTES = 16_000

interface Options {
  since?: string
  until?: string
  limit: number
  json?: boolean
}

function boundsOf({ since, until }: Options, clock: Clock): Period | undefined {
  if (since === undefined && until === undefined) return undefined
  return {
    since: since === undefined ? ALL_TIME.since : readMoment(since, clock).since,
    until: until === undefined ? ALL_TIME.until : readMoment(until, clock).until,
  }
}

async function indexWarnings(run: Run, found: SearchOutcome): Promise<string[]> {
  const { language } = run
  const reach = await run.workspaces.inScope(run.here, run.all ? 'global' : run.settings.scope)
  const [how, { missing }] = [CLI.howToIndex[run.language], found]
  const lines = [...run.faults.list(), ...gaps({ ...found, missing: 0 }, run)]
  const uncounted = reach.some(({ cwd, real }) => real !== run.here.real && run.store.unindexed(cwd) === undefined)
  if (countSessions(run.store, reach) === 0) {
    const wider = run.all ? '' : CLI.otherWorkspaces[language]
    return [...lines, CLI.emptyFor(run.here.cwd, how)[language] + wider]
  }
  if (missing > 0) return [...lines, CLI.behind(missing, how)[language]]
  return uncounted ? [...lines, CLI.behindElsewhere(how)[language]] : lines
}

function asJson(query: string, { terms, period = ALL_TIME, hits, outside }: SearchOutcome): string {
  const iso = (time: number): string => new Date(time).toISOString()
  return json({
    query,
    tokens: terms,
    since: period.since === ALL_TIME.since ? null : iso(period.since),
    until: period.until === ALL_TIME.until ? null : iso(period.until),
    results: hits.map(({ id, kind, title, time, score, snippet, supersededBy }) => ({
      id,
      kind,
      title,
      time: iso(time),
      score: Number(score.toPrecision(4)),
      snippet,
      ...(supersededBy && { supersededBy }),
      ...(outside && { outside }),
    })),
  })
}

async function search(run: Run, words: string, options: Options): Promise<void> {
  const found = await run.recall.search(run, parseQuery(words, run.clock, boundsOf(options, run.clock)), options.limit)
  if (options.json) await write(`${asJson(words, found)}\n`)
  else {
    for (const line of remarks(found, run)) await say(line)
    for (const hit of found.hits) {
      await say(headline(hit, run), 'bold')
      await say(`  ${hit.snippet}`)
    }
  }
  for (const line of await indexWarnings(run, found)) warn(line)
}

export function searchCommands(program: Command): void {
  program
    .command('search')
    .description(HELP.search)
    .argument('[words...]', HELP.words)
    .option('--since <time>', HELP.since)
    .option('--until <time>', HELP.until)
    .option('--limit <n>', HELP.limit, wholeNumber(200), 10)
    .option('--all', HELP.all)
    .option('--json', HELP.json)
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
    .action((id: string, words: string[], { page }: { page: number }, command: Command) =>
      inWorkspace(command, async (run) => {
        const { text, more } = await read(run, { id, words: words.join(' '), page, pageBytes: PAGE_BYTES })
        await say(text)
        if (more) warn(CLI.more(page + 1)[run.language])
      }),
    )
}
