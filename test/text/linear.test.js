// What runs on DSH's own thread must take ten times as long for ten times the text, and not a hundred.
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { transcriptOf } from '../../src/logs/fold.ts'
import { partsOf, termLinesOf } from '../../src/indexing/parts.ts'
import { contentOf } from '../../src/indexing/sessions.ts'
import { languageOf } from '../../src/text/language.ts'
import { outcomeOf } from '../../src/work/outcome.ts'
import { ticketsIn } from '../../src/work/tickets.ts'
import { isForeign } from '../../src/work/words.ts'
import { accountOf, begin, pointer, run } from '../support/pointers.js'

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

/** A text in every place that a log has for one, from the fold to the pointer and the index. */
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
  return [pointer(built), outcomeOf(work.turns), isForeign(text, work.sessions), ticketsIn(text), languageOf(text)]
}

/** In processor time, and the least of a few runs, so that a busy machine does not count. */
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

test('long runs of spaces cost in proportion, wherever they stand', () => {
  for (const frame of FRAMES) expect(growth(frame, ' '), frame('_')).toBeLessThan(25)
})

test('so do long runs of anything', () => {
  const runs = fc.array(fc.constantFrom(...RUNS), { minLength: 1, maxLength: 2 }).map((some) => some.join(''))
  fc.assert(
    fc.property(fc.constantFrom(...FRAMES), runs, (frame, run) => {
      expect(growth(frame, run), JSON.stringify(frame(run))).toBeLessThan(25)
    }),
    { numRuns: 60, endOnFailure: true },
  )
})
