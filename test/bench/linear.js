// Some of our code runs on DSH's own thread. Ten times the text must take it ten times as long, and not a hundred times.
import * as fc from 'fast-check'
import { transcriptOf } from '../../src/logs/fold.ts'
import { partsOf, termLinesOf } from '../../src/indexing/parts.ts'
import { contentOf } from '../../src/indexing/sessions.ts'
import { languageOf } from '../../src/text/language.ts'
import { outcomeOf } from '../../src/work/outcome.ts'
import { ticketsIn } from '../../src/work/tickets.ts'
import { isOtherSubject } from '../../src/work/subject.ts'
import { accountOf, begin, pointer, run } from '../support/pointers.js'
import { median, row, table } from './report.js'

const MAX_GROWTH = 25

const RUNS = [
  ' ',
  '\t',
  '\n',
  ' \n',
  '\u3000',
  '-',
  '|',
  '| ',
  '*',
  '`',
  '#',
  '> ',
  '[',
  '(',
  '"',
  '/',
  'a',
  '1',
  '.',
  ':',
  '密',
  '。',
  '<think>',
  'password ',
]
const FRAMES = [
  (run) => run,
  (run) => `a${run}b`,
  (run) => `| a | b |\n|-|-|\n${`| x${run} | y |\n`.repeat(5)}`,
  (run) => `## Next Step\n- ${run}x\n\`\`\`\n${run}`,
  (run) => `error: ${run}x`,
]

/** Puts the text in every place of a log that can contain text, and then builds the pointer and the index entries. */
function everything(text) {
  const built = begin(text)
    .user(text)
    .tool('edit', { file_path: text })
    .tool('exit_plan_mode', { plan: `# P\n${text}` })
  built.tool('ask_user_question', { questions: [{ question: text }] }).todos([text, 'pending'])
  run(built, `make ${text}`, `${text}\n[exit code: 1]`).answer(text).exchange(text, text).summary(text)
  const work = accountOf(built)
  const { labels, text: said, commands } = contentOf(transcriptOf(built.header, built.events).entries, '/w')
  for (const part of partsOf([...labels, ...said, ...commands])) termLinesOf(part)
  return [pointer(built), outcomeOf(work.turns), isOtherSubject(text, work.sessions), ticketsIn(text), languageOf(text)]
}

/** Returns the lower processor time of two runs, so that a busy machine does not change the result. */
function costOf(text) {
  const costs = [1, 2].map(() => {
    const start = process.threadCpuUsage()
    everything(text)
    const { user, system } = process.threadCpuUsage(start)
    return user + system
  })
  return Math.max(Math.min(...costs), 2000)
}

const growth = (frame, run) =>
  costOf(frame(run.repeat(5000 / run.length))) / costOf(frame(run.repeat(500 / run.length)))

export async function linear() {
  const runs = fc.array(fc.constantFrom(...RUNS), { minLength: 1, maxLength: 2 }).map((some) => some.join(''))
  const samples = {
    spaces: FRAMES.map((frame) => [frame, ' ']),
    anything: await fc.sample(fc.tuple(fc.constantFrom(...FRAMES), runs), { seed: 20_261_225, numRuns: 60 }),
  }
  table('Growth in time for ten times the text', 'long runs of', 'median', 'worst', 'worst text')
  for (const [name, cases] of Object.entries(samples)) {
    const results = cases.map(([frame, run]) => ({ factor: growth(frame, run), text: frame(run) }))
    const [worst] = results.toSorted((a, b) => b.factor - a.factor)
    const factors = [median(results.map(({ factor }) => factor)), worst.factor]
    row(name, ...factors.map((factor) => `${factor.toFixed(1)}×`), JSON.stringify(worst.text).replaceAll('|', '\\|'))
    if (worst.factor >= MAX_GROWTH)
      throw new Error(`The time grew by ${MAX_GROWTH} times or more, so it is not linear.`)
  }
}
