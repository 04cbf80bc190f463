/** Runs code that is slow the first time while DSH waits anyway: for a person to type, or for the model. */
import { yieldIfDue } from '../platform/event-loop.ts'
import { clipChars } from '../text/budget.ts'
import { loadYaml } from '../text/front-matter.ts'
import { blocksOf } from '../text/markdown.ts'
import { redact } from '../text/redact.ts'
import { formatTime } from '../text/time.ts'
import { answerExcerpt } from '../work/answer-excerpt.ts'
import { parseFirstPrompt } from '../work/first-prompt.ts'
import { kindOf } from '../work/prompt-kinds.ts'

/** V8 compiles a pattern at its first use and better at its second, and apart for text that is not Latin-1. */
const SAMPLES = ['Tests pass. Push it?', '测试通过。推送吗？', 'Fixed it. Not pushed.', '已修复。尚未推送。']

type Step = () => unknown

const withEachSample = (use: (text: string) => unknown): Step[] => SAMPLES.map((text) => () => use(text))

const STEPS = {
  pointer: [
    () => formatTime(0, 'UTC'),
    () => clipChars('éé', 1),
    () => loadYaml(''),
    ...withEachSample(parseFirstPrompt),
  ],
  digest: [
    () => blocksOf('# Done'),
    ...withEachSample(redact),
    ...withEachSample(kindOf),
    ...withEachSample((text) => answerExcerpt(text, '', 100)),
  ],
} satisfies Record<string, Step[]>

/** Each step runs once in a process. */
export async function warmUp(what: keyof typeof STEPS, lifetime: AbortSignal): Promise<void> {
  while (!lifetime.aborted && STEPS[what].length > 0) {
    STEPS[what].shift()!()
    await yieldIfDue()
  }
}
