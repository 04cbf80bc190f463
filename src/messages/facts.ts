/** The labels of the facts that the model reads about a work, such as its plan and its open todos. */
import type { Phrase } from './phrase.ts'

export const OUTCOME_UNKNOWN: Phrase = { en: 'Outcome unknown', zh: '结果未知' }

const en = {
  goal: 'Goal: ',
  blockedGoal: (goal: string, reason: string): string => `${goal} (blocked${reason && `: ${reason}`})`,
  plan: {
    proposed: 'Plan, not approved yet: ',
    approved: 'Approved plan: ',
    begun: 'Approved plan (files were edited since): ',
  },
  question: 'Unanswered question: ',
  failure: 'Failed, and has not passed since: ',
  unknownOutcome: `${OUTCOME_UNKNOWN.en}: `,
  inBackground: (command: string): string => `${command} (it went on in the background)`,
  todos: 'Open todos: ',
  laggingTodos: 'Open todos (as listed before the latest edits): ',
  deliverables: 'Delivered: ',
  files: 'File tools edited: ',
  reminder: '(Background) This chat was compacted. These still stand.',
}

const zh: typeof en = {
  goal: '目标：',
  blockedGoal: (goal, reason) => `${goal}（受阻${reason && `：${reason}`}）`,
  plan: { proposed: '尚未批准的计划：', approved: '已批准的计划：', begun: '已批准的计划（此后改过文件）：' },
  question: '尚未答复的提问：',
  failure: '失败且至今未通过：',
  unknownOutcome: `${OUTCOME_UNKNOWN.zh}：`,
  inBackground: (command) => `${command}（已转入后台运行）`,
  todos: '未完成：',
  laggingTodos: '未完成（列于最近的改动之前）：',
  deliverables: '已交付：',
  files: '文件工具改过：',
  reminder: '（背景）本会话已被压缩，以下内容仍然有效。',
}

export const FACT_TEXT = { en, zh }
