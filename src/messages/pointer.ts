/** Every word of ours that the model reads in a pointer. */
import type { Language } from '../text/language.ts'
import type { Phrase } from './phrase.ts'

const en = {
  title: (title: string): string => `"${title.replaceAll('"', "'")}"`,
  session: (title: string, when: string, id: string): string => ` Previous session: ${title} (${when}, id ${id}).`,
  untitled: 'untitled',
  folder: (folder: string): string => ` It ran in ${folder}, not here.`,
  handoff: (path: string, when: string): string => ` Read ${path} (${when}).`,
  staleHandoff: (path: string, when: string): string => ` Read ${path} (${when}; the session went on after it).`,
  summary: 'Summary (quoted):',
  earlierSummary: 'Summary (quoted; the session went on after it):',
  sections: {
    work: 'Current Work: ',
    next: 'Next Step: ',
    pending: 'Pending Jobs: ',
    request: 'Request: ',
    context: 'Context: ',
    whole: '',
  },
  tail: 'Last exchange (quoted):',
  cutTail: 'Last exchange (quoted; the turn was cut short):',
  openTail: 'Last exchange (quoted; the turn was cut short or is still running):',
  user: 'User: ',
  assistant: 'Assistant: ',
  earlierAssistant: 'Assistant, earlier: ',
  todos: 'Open todos: ',
  byTool: (id: string): string => `Full history: continuity_recall {"id":"${id}"}`,
  byMention: 'Full history: ask the user to @-mention it.',
  decisions: (count: string): string => `${count} standing decision${count === '1' ? '' : 's'}`,
  delegations: (count: string): string => `${count} open handoff${count === '1' ? '' : 's'}`,
  journal: (counts: string[]): string => `.dsh/journal/ has ${counts.join(', ')}.`,
  related: (title: string, day: string, id: string): string => `Possibly related: ${title} (${day}, id ${id}).`,
}

export type Wording = typeof en

const zh: Wording = {
  title: (title) => `「${title.replaceAll('「', '『').replaceAll('」', '』')}」`,
  session: (title, when, id) => `上次会话${title}（${when}，${id}）。`,
  untitled: '无标题',
  folder: (folder) => `它位于另一个目录 ${folder}。`,
  handoff: (path, when) => `请先读 ${path}（${when}）。`,
  staleHandoff: (path, when) => `请先读 ${path}（${when}，此后会话仍有进展）。`,
  summary: '摘要（引用）：',
  earlierSummary: '摘要（引用；此后会话仍有进展）：',
  sections: {
    work: '当前工作：',
    next: '下一步：',
    pending: '待办：',
    request: '需求：',
    context: '关键背景：',
    whole: '',
  },
  tail: '最后一轮（引用）：',
  cutTail: '最后一轮（引用；该轮被中断）：',
  openTail: '最后一轮（引用；中断或仍在进行）：',
  user: '用户：',
  assistant: '助手：',
  earlierAssistant: '助手（此前）：',
  todos: '未完成：',
  byTool: (id) => `完整记录：continuity_recall {"id":"${id}"}`,
  byMention: '完整记录：请用户用 @ 引用该会话。',
  decisions: (count) => `${count} 项现行决定`,
  delegations: (count) => `${count} 项未完成的交接`,
  journal: (counts) => `.dsh/journal/ 中有 ${counts.join('、')}。`,
  related: (title, day, id) => `可能相关：${title}（${day}，${id}）。`,
}

export const WORDING: Record<Language, Wording> = { en, zh }

export const OPENER: Phrase = { en: '(Background; ignore if unrelated)', zh: '（背景，无关则忽略）' }
