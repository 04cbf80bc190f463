/** The few redacted facts of a session that a pointer is made from. */
import type { Digest, Sections } from '../store/rows.ts'
import { clip, clipToEnd } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { publishable } from './publishable.ts'
import { sectionsOf } from './sections.ts'
import type { Header, Said, Transcript } from './transcript.ts'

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

export const isRequest = ({ role, text }: Said): boolean => role === 'user' && saysSomething(text)

/** The only messages that a digest is made from. */
export function keyMessages(
  said: readonly Said[],
): Record<
  'firstPrompt' | 'firstRequest' | 'lastPrompt' | 'lastRequest' | 'lastAnswer' | 'lastSummary',
  Said | undefined
> {
  const by =
    (wanted: Said['role']) =>
    ({ role }: Said): boolean =>
      role === wanted
  return {
    firstPrompt: said.find(by('user')),
    firstRequest: said.find(isRequest),
    lastPrompt: said.findLast(by('user')),
    lastRequest: said.findLast(isRequest),
    lastAnswer: said.findLast(by('assistant')),
    lastSummary: said.findLast(by('summary')),
  }
}

function titleOf(title: string, firstPrompt: string, firstRequest: string | undefined): string {
  // DSH's stand-in title is the first prompt cut short, perhaps inside a secret, which then no longer looks like one.
  const stem = title.replace(FORK_SUFFIX, '')
  const cutsSecret = oneLine(firstPrompt.slice(0, LABEL_BYTES)).startsWith(stem) && !label(firstPrompt).startsWith(stem)
  return label(title.trim() && !cutsSecret ? title : (firstRequest ?? firstPrompt))
}

function summaryOf(text: string): Sections {
  const sections = Object.entries(sectionsOf(publishable(text, SUMMARY_CHARS)))
  return Object.fromEntries(sections.map(([name, body]) => [name, clip(body, SECTION_BYTES)]))
}

/** Undefined for a session that is not the owner's work to continue: blank, a subagent's, an outsider's, or in no workspace. */
export function digestOf(transcript: Transcript): Digest | undefined {
  const { header, said, unread, movedTo } = transcript
  const { firstPrompt, firstRequest, lastPrompt, lastRequest, lastAnswer, lastSummary } = keyMessages(said)
  if (!firstPrompt || !lastPrompt || header.origin || !header.cwd || transcript.outsiders === 'started')
    return undefined
  const request = unread === 'last request' ? undefined : lastRequest
  const line = (message: Said | undefined): string => publishable(message?.text ?? '', 2 * LINE_BYTES)
  const position = (message: Said | undefined): number => (message ? said.lastIndexOf(message) : -1)
  return {
    id: header.id,
    cwd: header.cwd,
    createdAt: header.createdAt ?? 0,
    title: titleOf(transcript.title ?? '', firstPrompt.text, firstRequest?.text),
    promptAt: lastPrompt.at,
    prompt: clip(line(request), LINE_BYTES),
    answer: clipToEnd(line(lastAnswer), LINE_BYTES),
    answered: position(lastAnswer) > position(request),
    ...(lastSummary && { summary: { sections: summaryOf(lastSummary.text), wentOn: lastSummary !== said.at(-1) } }),
    todos: transcript.openTodos.slice(0, MAX_TODOS).map(label),
    files: [...transcript.files.keys()].slice(-MAX_FILES).map(label),
    ending: transcript.ending ?? 'completed',
    length: transcript.dropped + said.length,
    ...(movedTo && { movedTo }),
    ...(unread && { partial: true }),
  }
}

export interface DigestedLog {
  header: Header
  digest: Digest | undefined
}

export const digested = (transcript: Transcript): DigestedLog => ({
  header: transcript.header,
  digest: digestOf(transcript),
})
