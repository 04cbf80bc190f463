/** The few redacted facts of a session that a pointer is made from. */
import type { Digest } from '../store/rows.ts'
import { clip, clipToEnd } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { publishable } from './publishable.ts'
import { sectionsOf } from './sections.ts'
import type { Said, Transcript } from './transcript.ts'

/** As much as the largest budget that a user may set can show. */
const LINE_BYTES = 8192
const SECTION_BYTES = 16_384
/** Four times the longest real summary. Of a longer one, the two ends are read. */
const SUMMARY_CHARS = 56_000
const LABEL_BYTES = 1024
const MAX_TODOS = 20
const MAX_FILES = 50

const FILLER =
  /\b(?:ok(?:ay)?|k|y|n|yes|yep|yeah|no|nope|sure|right|fine|good|great|nice|cool|perfect|lgtm|done|thanks?|thx|you|please|pls|continue|proceed|resume|retry|try again|again|next|go for it|got it|let['’]?s|working|go|on|ahead|keep going|carry on|do it|sounds|looks|hi|hello)\b|好的|继续|繼續|执行|完成|确认|同意|接着|可以|谢谢|多谢|收到|是的|没问题|明白|你好|重试|再试一次|下一步|[好行嗯对是哦吧啊呀了请做来]/gi

/** False for a bare "ok" or "继续吧". */
export const saysSomething = (prompt: string): boolean =>
  prompt.length > 80 || /[a-z\d\u00c0-\u1fff\u3040-\ud7af]/i.test(prompt.replace(FILLER, ''))

const FORK_SUFFIX = / ?[(（]\d+[)）]$/

const label = (text: string): string => clip(oneLine(publishable(text, LABEL_BYTES)), LABEL_BYTES)

function titleOf({ title = '', said }: Transcript): string {
  const prompts = said.filter(({ role }) => role === 'user')
  const first = prompts[0]?.text ?? ''
  // DSH's stand-in title is the first prompt cut short, perhaps inside a secret, which then no longer looks like one.
  const stem = title.replace(FORK_SUFFIX, '')
  const cutsSecret = oneLine(first.slice(0, LABEL_BYTES)).startsWith(stem) && !label(first).startsWith(stem)
  if (title.trim() && !cutsSecret) return label(title)
  return label(prompts.find(({ text }) => saysSomething(text))?.text ?? first)
}

function summaryOf(said: readonly Said[]): Pick<Digest, 'summary'> {
  const index = said.findLastIndex(({ role }) => role === 'summary')
  if (index < 0) return {}
  const whole = sectionsOf(publishable(said[index]!.text, SUMMARY_CHARS))
  const sections = Object.entries(whole).map(([name, text]) => [name, clip(text, SECTION_BYTES)])
  return { summary: { sections: Object.fromEntries(sections), wentOn: index < said.length - 1 } }
}

/** Undefined for a session that is nobody's work to continue: blank, a subagent's, or in no workspace. */
export function digestOf(transcript: Transcript): Digest | undefined {
  const { header, said } = transcript
  const last = said.findLast(({ role }) => role === 'user')
  if (!last || header.origin || !header.cwd) return undefined
  const prompt = said.findLastIndex(({ role, text }) => role === 'user' && saysSomething(text))
  const answer = said.findLastIndex(({ role }) => role === 'assistant')
  const textAt = (index: number): string => publishable(said[index]?.text ?? '', 2 * LINE_BYTES)
  return {
    id: header.id,
    cwd: header.cwd,
    createdAt: header.createdAt ?? 0,
    title: titleOf(transcript),
    promptAt: last.at,
    prompt: clip(textAt(prompt), LINE_BYTES),
    answer: clipToEnd(textAt(answer), LINE_BYTES),
    answered: answer > prompt,
    ...summaryOf(said),
    todos: transcript.openTodos.slice(0, MAX_TODOS).map(label),
    files: [...transcript.files.keys()].slice(-MAX_FILES).map(label),
    ending: transcript.ending ?? 'completed',
    length: said.length,
  }
}
