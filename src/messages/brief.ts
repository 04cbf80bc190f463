/** The headings of a stash or handoff that is made from a session. */
import { type Phrase, phrase } from './phrase.ts'

export const BRIEF = {
  branch: (name: string): Phrase => phrase(`Git branch: ${name}`, `Git 分支：${name}`),
  user: phrase('User', '用户'),
  assistant: phrase('Assistant', '助手'),
  request: phrase('Request', '需求'),
  goal: phrase('Goal', '目标'),
  summary: phrase('Latest summary', '最新摘要'),
  laterRequests: phrase('Later requests, and how each ended (shortened)', '后续需求及其结果（有删节）'),
  files: phrase('Files that the file tools edited', '文件工具改过的文件'),
  deliverables: phrase('Delivered', '已交付'),
  earlierLeftOut: phrase('(earlier ones are left out)', '（更早的已省略）'),
  middleLeftOut: phrase('(This message was long, so its middle is left out.)', '（这条消息较长，中间部分已省略。）'),
  question: phrase('Unanswered question', '尚未答复的提问'),
  conversation: phrase('Conversation', '对话'),
  lastExchanges: phrase('Last exchanges', '最后几轮对话'),
}
