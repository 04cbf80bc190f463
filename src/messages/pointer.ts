/** The fixed text that the model reads in a pointer. The labels of facts are in `facts.ts`. */
import type { Language } from '../text/language.ts'
import { FACT_TEXT } from './facts.ts'
import { type Phrase, plural } from './phrase.ts'

export const OPENER: Phrase = { en: '(Background; ignore if unrelated)', zh: '（背景，无关则忽略）' }

const en = {
  title: (title: string): string => `"${title.replaceAll('"', "'")}"`,
  session: (title: string, when: string[], id: string): string =>
    ` Previous session: ${title} (${when.join(', ')}, id ${id}).`,
  untitled: 'untitled',
  daysAgo: (days: number): string => `${plural(days, 'day')} ago`,
  picked: ' The user picked it.',
  stillRunning: ' It is still running in another chat.',
  waiting: ' It is waiting for an answer in another chat.',
  folder: (folder: string): string => ` It ran in ${folder}, not here.`,
  handoff: {
    fresh: (path: string, when: string): string => ` Read ${path} (${when}).`,
    stale: (path: string, when: string): string => ` Read ${path} (${when}; the session went on after it).`,
    unsure: (path: string, when: string): string => ` See also ${path} (${when}; it may be about other work).`,
  },
  handoffAlone: (path: string, when: string): string =>
    ` This workspace has a handoff from earlier work. Read ${path}${when && ` (${when})`}.`,
  summary: 'Summary (quoted):',
  passedSummary: 'Summary (quoted; the session went on after it):',
  earlier: 'Earlier in this work (quoted):',
  related: (title: string, when: string[], id: string, later: string): string =>
    `Related earlier chat ${title} (quoted; ${when.join(', ')}, id ${id}${later}):`,
  wentOn: '; it went on after this',
  wentOnIn: (id: string): string => `; it went on in ${id}`,
  sections: {
    work: 'Current Work: ',
    next: 'Next Step: ',
    pending: 'Pending Jobs: ',
    request: 'Request: ',
    context: 'Context: ',
    whole: '',
  },
  tail: (state: string): string => `Last exchange (quoted${state && `; ${state}`}):`,
  endings: {
    completed: '',
    stopped: 'stopped by the user',
    overflow: 'cut short by a context overflow',
    error: 'cut short by an API error',
    'max-tokens': 'cut short at the output limit',
    cut: 'the turn was cut short',
    open: 'the turn was cut short',
  },
  running: {
    yes: 'that chat is doing this, so do not',
    waiting: '',
    unknown: 'the turn was cut short or is still running',
  },
  user: (ending: string): string => `User${ending && ` (${ending})`}: `,
  reply: 'User, on being asked: ',
  feedback: 'User, sending a plan back: ',
  assistant: 'Assistant: ',
  ...FACT_TEXT.en,
  byTool: (id: string): string => `Full history: continuity_recall {"id":"${id}"}`,
  compactedBy: (id: string): string => `What was compacted: continuity_recall {"id":"${id}"}`,
  planBy: (id: string): string => `The whole plan: continuity_recall {"id":"${id}"}`,
  byMention: 'Full history: ask the user to @-mention it.',
  standing: 'Standing decisions (quoted, newest first):',
  decisions: (count: string, more: boolean): string =>
    `${plural(count, `${more ? 'more ' : ''}standing decision`)} in .dsh/journal/decisions.jsonl`,
  delegations: (count: string): string => `${plural(count, 'open handoff')} in .dsh/journal/handoffs.jsonl`,
  journal: (counts: string[]): string => `Journal: ${counts.join('; ')}`,
  other: (title: string, id: string): string => `${title} (id ${id})`,
  others: (works: string[]): string => `Other recent work: ${works.join(', ')}`,
}

export type PointerText = typeof en

/**
 * How well a handoff file describes the earlier chats. `fresh` means that it is up to date. `stale` means that the
 * chats continued after it was written. `unsure` means that it may be about other chats.
 */
export type HandoffStanding = keyof PointerText['handoff']

const zh: PointerText = {
  title: (title) => `「${title.replaceAll('「', '『').replaceAll('」', '』')}」`,
  session: (title, when, id) => `上次会话${title}（${when.join('，')}，${id}）。`,
  untitled: '无标题',
  daysAgo: (days) => `${days} 天前`,
  picked: '由用户指定。',
  stillRunning: '它仍在另一个会话中运行。',
  waiting: '它正在另一个会话中等待答复。',
  folder: (folder) => `它位于另一个目录 ${folder}。`,
  handoff: {
    fresh: (path, when) => `请先读 ${path}（${when}）。`,
    stale: (path, when) => `请先读 ${path}（${when}，此后会话仍有进展）。`,
    unsure: (path, when) => `另见 ${path}（${when}，可能是别的工作）。`,
  },
  handoffAlone: (path, when) => `本工作区有一份先前工作留下的交接，请先读 ${path}${when && `（${when}）`}。`,
  summary: '摘要（引用）：',
  passedSummary: '摘要（引用；此后会话仍有进展）：',
  earlier: '这项工作的前情（引用）：',
  related: (title, when, id, later) => `相关会话${title}（引用；${when.join('，')}，${id}${later}）：`,
  wentOn: '；还有后续',
  wentOnIn: (id) => `；后续见 ${id}`,
  sections: {
    work: '当前工作：',
    next: '下一步：',
    pending: '待办：',
    request: '需求：',
    context: '关键背景：',
    whole: '',
  },
  tail: (state) => `最后一轮（引用${state && `；${state}`}）：`,
  endings: {
    completed: '',
    stopped: '被用户停止',
    overflow: '因上下文超限中断',
    error: '因 API 错误中断',
    'max-tokens': '因输出达到上限中断',
    cut: '该轮被中断',
    open: '该轮被中断',
  },
  running: { yes: '那边正在做，请勿重复', waiting: '', unknown: '中断或仍在进行' },
  user: (ending) => `用户${ending && `（${ending}）`}：`,
  reply: '用户答复提问：',
  feedback: '用户退回计划：',
  assistant: '助手：',
  ...FACT_TEXT.zh,
  byTool: (id) => `完整记录：continuity_recall {"id":"${id}"}`,
  compactedBy: (id) => `被压缩的内容：continuity_recall {"id":"${id}"}`,
  planBy: (id) => `完整计划：continuity_recall {"id":"${id}"}`,
  byMention: '完整记录：请用户用 @ 引用该会话。',
  standing: '现行决定（引用，从新到旧）：',
  decisions: (count, more) => `${more ? '另有 ' : ''}${count} 项现行决定见 .dsh/journal/decisions.jsonl`,
  delegations: (count) => `${count} 项未完成的交接见 .dsh/journal/handoffs.jsonl`,
  journal: (counts) => `日志：${counts.join('；')}`,
  other: (title, id) => `${title}（${id}）`,
  others: (works) => `近期其他工作：${works.join('、')}`,
}

export const POINTER_TEXT: Record<Language, PointerText> = { en, zh }

/** True if this line of a pointer quotes one of the model's answers or questions. */
export const quotesModel = (line: string): boolean =>
  [en, zh].some(({ assistant, question }) => [assistant, question].some((label) => line.startsWith(`> ${label}`)))

/** Matches a pointer's first line. It must match those of old releases too, since we rebuild chains from old logs. */
const FIRST_LINE =
  /^\(Background; ignore if unrelated\) Previous session: "[^"]*" \([^()]*, id (\S+)\)\.( The user picked it\.)?|^（背景，无关则忽略）上次会话「[^」]*」（[^（）]*，(\S+?)）。(由用户指定。)?/

/** Returns the session that a pointer names, and whether the user picked it. */
export function namedIn(pointer: string): { shortId: string; picked: boolean } | undefined {
  const [, english, englishPick, chinese, chinesePick] = FIRST_LINE.exec(pointer) ?? []
  const shortId = english ?? chinese
  return shortId === undefined ? undefined : { shortId, picked: (englishPick ?? chinesePick) !== undefined }
}
