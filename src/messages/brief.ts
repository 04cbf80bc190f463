/** The headings of a stash or handoff that is made from a session. */
import { phrase } from './phrase.ts'

export const BRIEF = {
  user: phrase('User', '用户'),
  assistant: phrase('Assistant', '助手'),
  request: phrase('Request', '需求'),
  summary: phrase('Latest summary', '最新摘要'),
  decisions: phrase('Decisions', '决定'),
  files: phrase('Files changed', '改动的文件'),
  earlierLeftOut: phrase('(earlier ones are left out)', '（更早的已省略）'),
  todos: phrase('Open todos', '未完成的待办'),
  conversation: phrase('Conversation', '对话'),
  lastExchanges: phrase('Last exchanges', '最后几轮对话'),
}
