/** `search` and `show`. */
import type { Command } from 'commander'
import { gaps, headline, read, remarks } from '../commands/recall.ts'
import type { SearchOutcome } from '../indexing/recall.ts'
import { speak } from '../messages/phrase.ts'
import { readMoment } from '../search/dates.ts'
import { ALL_TIME, parseQuery } from '../search/query.ts'
import type { Clock, Period } from '../text/time.ts'
import { countSessions, HOW_TO_INDEX } from './doctor.ts'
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
  const t = speak(run.language)
  const reach = await run.workspaces.inScope(run.here, run.all ? 'global' : run.settings.scope)
  const [how, { missing }] = [HOW_TO_INDEX[run.language], found]
  const lines = [...run.faults.list(), ...gaps({ ...found, missing: 0 }, run)]
  const uncounted = reach.some(({ cwd, real }) => real !== run.here.real && run.store.unindexed(cwd) === undefined)
  if (countSessions(run.store, reach) === 0) {
    const wider = run.all
      ? ''
      : t(' For other workspaces, pass --cwd or --all.', '要搜索其他工作区，请加 --cwd 或 --all。')
    return [
      ...lines,
      t(`The index is empty for ${run.here.cwd}. ${how}`, `${run.here.cwd} 的索引是空的。${how}`) + wider,
    ]
  }
  if (missing > 0)
    return [
      ...lines,
      t(
        `The index is behind: sessions not indexed yet: ${missing}. ${how}`,
        `索引尚未完成：还有 ${missing} 个会话。${how}`,
      ),
    ]
  return uncounted
    ? [...lines, t(`The index is behind for other workspaces. ${how}`, `其他工作区的索引尚未完成。${how}`)]
    : lines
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
    .description('find sessions, handoffs, stashes and journal entries')
    .argument('[words...]', 'words, a date phrase such as "last week", or both')
    .option('--since <time>', 'only what was said from then: a date, "yesterday", 3d, ...')
    .option('--until <time>', 'only what was said up to then, that day included')
    .option('--limit <n>', 'how many results', wholeNumber(200), 10)
    .option('--all', 'every workspace')
    .option('--json', 'print JSON')
    .action((words: string[], options: Options, command: Command) => {
      if (!words.join('').trim() && !options.since && !options.until)
        command.error('error: give words or a date to search for')
      return inWorkspace(command, (run) => search(run, words.join(' '), options))
    })

  program
    .command('show')
    .description('read a search result, from its latest exchanges back')
    .argument('<id>', 'its id, or the start of one')
    .argument('[words...]', 'show only the passages that match these')
    .option('--page <n>', 'a later page', wholeNumber(1_000_000), 1)
    .option('--all', 'look in every workspace')
    .action((id: string, words: string[], { page }: { page: number }, command: Command) =>
      inWorkspace(command, async (run) => {
        const { text, more } = await read(run, { id, words: words.join(' '), page, pageBytes: PAGE_BYTES })
        await say(text)
        if (more) warn(speak(run.language)(`More: --page ${page + 1}`, `更多内容：--page ${page + 1}`))
      }),
    )
}
