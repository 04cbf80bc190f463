import type { Command } from 'commander'
import { closeWork, reopenWork } from '../commands/closing.ts'
import type { CommandContext } from '../commands/context.ts'
import { read } from '../commands/read.ts'
import { searchForPerson } from '../commands/recall.ts'
import { detailLines, headline, moreLine, remarks } from '../commands/results.ts'
import { recordedLogRoot } from '../files/home.ts'
import { CLI } from '../messages/cli.ts'
import { HELP } from '../messages/help.ts'
import { SEARCH } from '../messages/search.ts'
import { readMoment } from '../search/dates.ts'
import { ALL_TIME, OPEN_WORK, parseQuery } from '../search/query.ts'
import type { SearchOutcome } from '../sessions/recall.ts'
import type { Clock, Period } from '../text/time.ts'
import { indexProblems } from './index-access.ts'
import { inWorkspace } from './run.ts'
import { json, say, warn, wholeNumber, write } from './terminal.ts'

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
    results: hits.map(
      ({ id, kind, title, time, score, snippet, supersededBy, file, work, later, runs, running, alsoIn }) => ({
        id,
        kind,
        title,
        time: iso(time),
        score: Number(score.toPrecision(4)),
        snippet,
        ...(supersededBy && { supersededBy }),
        ...(outside && { outside }),
        file,
        later,
        runs,
        running,
        alsoIn,
        ...(work && { todos: work.open.includes('todos') ? work.account.todos : [], open: work.open }),
        ...(work?.isUnsure && { unsure: true }),
      }),
    ),
    more,
  })
}

async function search(run: CommandContext, words: string, options: Options): Promise<void> {
  const found = await searchForPerson(run, parseQuery(words, run.clock, boundsOf(options, run.clock)), options)
  if (options.json) await write(`${asJson(words, found)}\n`)
  else {
    for (const line of remarks(found, run)) await say(line)
    for (const hit of found.hits) {
      await say(headline(hit, run), 'bold')
      for (const line of [hit.snippet, ...detailLines(hit, run)]) await say(`  ${line}`)
    }
  }
  const warnings = [
    options.json && found.cut,
    options.json && found.elsewhere && SEARCH.elsewhere,
    ...indexProblems(found),
    recordedLogRoot() === null && CLI.noLogFiles,
    found.empty && !run.scope && CLI.nothingHere(run.here.cwd),
  ].flatMap((warning) => (warning ? warning[run.language] : []))
  const more = options.json ? [] : moreLine(found, SEARCH.pageOption(options.page + 1), run)
  for (const line of [...more, ...run.sessions.faults.list(), ...warnings]) warn(line)
}

const withListOptions = (command: Command): Command =>
  command
    .option('--limit <n>', HELP.limit, wholeNumber(200), 10)
    .option('--page <n>', HELP.page, wholeNumber(1_000_000), 1)
    .option('--all', HELP.all)
    .option('--json', HELP.json)

export function searchCommands(program: Command): void {
  withListOptions(program.command('search'))
    .description(HELP.search)
    .argument('[words...]', HELP.words)
    .option('--since <time>', HELP.since)
    .option('--until <time>', HELP.until)
    .allowUnknownOption()
    .showHelpAfterError(HELP.searchHint)
    .action((words: string[], options: Options, command: Command) => {
      if (!words.join('').trim() && !options.since && !options.until) command.error(HELP.needsWords)
      return inWorkspace(command, (run) => search(run, words.join(' '), options))
    })

  withListOptions(program.command('open'))
    .description(HELP.open)
    .action((options: Options, command: Command) => inWorkspace(command, (run) => search(run, OPEN_WORK, options)))

  for (const [name, change] of [
    ['close', closeWork],
    ['reopen', reopenWork],
  ] as const)
    program
      .command(name)
      .description(HELP[name])
      .argument('<id>', HELP.sessionId)
      .action((id: string, _options, command: Command) => inWorkspace(command, (run) => change(run, id.trim())))

  program
    .command('show')
    .description(HELP.show)
    .argument('<id>', HELP.id)
    .argument('[words...]', HELP.showWords)
    .option('--turn <n>', HELP.turn, wholeNumber(1_000_000))
    .option('--page <n>', HELP.page, wholeNumber(1_000_000), 1)
    .option('--all', HELP.showAll)
    .allowUnknownOption()
    .action((id: string, words: string[], { page, turn }: { page: number; turn?: number }, command: Command) =>
      inWorkspace(command, async (run) => {
        const { text, more } = await read(run, { id, words: words.join(' '), turn, page })
        await say(text)
        if (recordedLogRoot() === null) warn(CLI.noLogFiles[run.language])
        if (more) warn(CLI.more(page + 1)[run.language])
      }),
    )
}
