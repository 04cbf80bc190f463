/** Messages for searching, and for reading a document. */
import { type Phrase, phrase } from './phrase.ts'
import { supersededBy } from './superseded.ts'

export const SEARCH = {
  supersededBy,
  dayRange: (first: string, last: string): Phrase => phrase(`${first} to ${last}`, `${first} 至 ${last}`),
  upToDay: (last: string): Phrase => phrase(`up to ${last}`, `截至 ${last}`),
  dateReadAs: (typed: string, days: string): Phrase =>
    phrase(`"${typed}" was read as ${days}.`, `“${typed}”按 ${days} 理解。`),
  outsidePeriod: phrase(
    'Nothing matches in that period. The best matches outside it:',
    '该时段内没有匹配，以下是时段之外最相关的结果：',
  ),
  tooCommon: phrase('No match: those words are too common to search for.', '没有匹配：这些词太常见，无法用于搜索。'),
  noMatch: phrase('No match.', '没有匹配。'),
  tryDateAlone: phrase('The date alone lists the work of that period.', '只搜日期，可列出该时段的全部工作。'),
  unfinished: phrase('Indexing has not finished. Search again to go on.', '索引尚未完成，再次搜索即可继续。'),
  notIndexed: (missing: number): Phrase =>
    phrase(
      `Sessions not indexed yet: ${missing}. Search again to go on.`,
      `还有 ${missing} 个会话尚未索引，再次搜索即可继续。`,
    ),
  unreadable: (unreadable: number): Phrase =>
    phrase(`Sessions that could not be read: ${unreadable}.`, `有 ${unreadable} 个会话无法读取。`),
  emptyQuery: phrase('Give a few words or a date to search for.', '请输入几个关键词或一个日期。'),
  unknownId: (id: string, missing: number): Phrase =>
    phrase(
      `Nothing within reach has the id "${id}".${missing ? ` Sessions not indexed yet: ${missing}.` : ''}`,
      `可见范围内没有 id 为“${id}”的内容。${missing ? `还有 ${missing} 个会话尚未索引。` : ''}`,
    ),
  ambiguousId: (id: string, count: number, list: string): Phrase =>
    phrase(`"${id}" fits ${count} items:${list}`, `“${id}”对应 ${count} 项：${list}`),
  partlyIndexed: phrase(
    'This session is still being indexed, so its end may be missing. Read it again soon.',
    '该会话仍在索引中，结尾可能缺失，请稍后再读。',
  ),
  cutToLatestChats: (count: number): Phrase =>
    phrase(`Only the latest ${count} chats of this work were read.`, `只读取了这项工作最近的 ${count} 个会话。`),
  locked: phrase('The search index is locked by another process. Try again.', '搜索索引正被其他进程占用，请重试。'),
  matches: (count: number, counted: boolean): Phrase =>
    phrase(`Matches: ${counted ? '' : 'over '}${count}\n`, `找到${counted ? '' : '超过'} ${count} 条：\n`),
  unclearTime: (text: string): Phrase =>
    phrase(
      `"${text}" is not a clear time. Write YYYY-MM-DD, YYYY-MM-DD HH:MM, "yesterday" or a time back such as 2h or 3d.`,
      `无法确定“${text}”是什么时间。请写成 YYYY-MM-DD、YYYY-MM-DD HH:MM、“昨天”，或 2h、3d 这样的时长。`,
    ),
  wentOnIn: (later: string): Phrase =>
    phrase(
      `The work went on in session ${later}. Read that by id for its present state and open todos.`,
      `这项工作后来在会话 ${later} 中继续，最新进展和未完成事项请按 id 读取该会话。`,
    ),
  requests: phrase('Asked, latest first: ', '需求（从新到旧）：'),
  commandsOf: (turn: number): Phrase =>
    phrase(`Commands of turn ${turn} (quoted):`, `第 ${turn} 轮运行的命令（引用）：`),
  turnGoesOn: (turn: number): Phrase =>
    phrase(`(Turn ${turn} continues on the next page.)`, `（第 ${turn} 轮未完，见下一页）`),
  hasCommands: phrase(
    'To see its commands and errors, add a query or a turn.',
    '加上查询词或轮次（turn），可查看它运行的命令和报错。',
  ),
  commandsLeftOut: (count: number): Phrase =>
    phrase(`(Commands left out here: ${count})`, `（此处略去 ${count} 条命令）`),
  compacted: phrase('This chat, before its compaction', '本会话压缩之前的内容'),
  file: { changed: phrase('changed it', '改动过'), mentioned: phrase('mentions it', '提到过') },
  chats: (count: number): Phrase => phrase(`${count} chats`, `共 ${count} 个会话`),
  runs: (count: number): Phrase =>
    phrase(`one of ${count} runs of this prompt`, `同一提示词运行了 ${count} 次，只列出一次`),
  later: phrase('Later in that chat: ', '该会话后来提到：'),
  elsewhere: phrase(
    'Another folder of this repository has matches. Add --all to see them.',
    '同一仓库的其他目录中有匹配结果，加上 --all 即可查看。',
  ),
  openWork: (count: number): Phrase => phrase(`Unfinished work: ${count}\n`, `未完成的工作：${count} 项\n`),
  nothingOpen: phrase('No unfinished work.', '没有未完成的工作。'),
  cutToLatestOpen: (count: number): Phrase =>
    phrase(
      `Only the latest ${count} chats that left something open count.`,
      `只查看了最近 ${count} 个留有未完成事项的会话。`,
    ),
  isOpen: phrase('unfinished', '未完成'),
  died: phrase('its last turn was cut short', '最后一轮中途中断'),
  unanswered: phrase('its last request has no answer', '最后的请求没有回答'),
  archived: phrase('archived', '已归档'),
  wentOn: phrase('it went on after that', '之后还有进展'),
  more: (count: number, counted: boolean, how: string): Phrase =>
    phrase(`${counted ? '' : 'Over '}${count} more: ${how}`, `还有${counted ? '' : '超过'} ${count} 条：${how}`),
  pageOption: (page: number): Phrase => phrase(`add --page ${page}`, `加上 --page ${page}`),
  noSuchPage: (count: number): Phrase =>
    phrase(`There is no such page. Matches in all: ${count}.`, `没有这一页，匹配结果共 ${count} 条。`),
  notAPage: phrase('The page must be a whole number from 1.', '页码必须是从 1 开始的整数。'),
  notATurn: phrase('The turn must be a whole number from 1.', '轮次必须是从 1 开始的整数。'),
  noSuchTurn: (count: number): Phrase =>
    phrase(`There is no such turn. Turns in all: ${count}.`, `没有这一轮，总共 ${count} 轮。`),
  alsoIn: (ids: string): Phrase => phrase(`also in fork ${ids}`, `分叉会话 ${ids} 中也有`),
  running: { yes: phrase('still running', '仍在运行'), waiting: phrase('waiting for an answer', '正在等待答复') },
  pageOf: (page: number, count: number): Phrase => phrase(`page ${page} of ${count}`, `第 ${page} 页，共 ${count} 页`),
  state: phrase('At its end (quoted):', '结束时的状态（引用）：'),
  lastTurn: (ending: string): Phrase => phrase(`Last turn: ${ending}.`, `最后一轮：${ending}。`),
  hasSummary: (turn: number): Phrase =>
    phrase(`Turn ${turn} has a summary that compaction wrote.`, `第 ${turn} 轮中有压缩时写下的摘要。`),
  outline: (count: number): Phrase =>
    phrase(
      `Outline of ${count} turns (quoted; give a number as "turn" to read that one in full):`,
      `全部 ${count} 轮的提纲（引用；用 turn 指定序号，可读取该轮全文）：`,
    ),
  latestFirst: phrase('Turns, latest first (quoted):', '各轮对话，从新到旧（引用）：'),
  oneTurn: (turn: number, chat: string): Phrase =>
    phrase(`Turn ${turn}, in session ${chat} (quoted):`, `第 ${turn} 轮，属于会话 ${chat}（引用）：`),
  inTurn: (turn: number): Phrase => phrase(`, turn ${turn}`, `，第 ${turn} 轮`),
  earlierChat: (chat: string): Phrase =>
    phrase(`It goes on from session ${chat} (quoted):`, `它接续自会话 ${chat}（引用）：`),
  messagesLeftOut: (turn: number, count: number): Phrase =>
    phrase(
      `(Messages left out of turn ${turn}: ${count}. Give it as "turn" to read them.)`,
      `（第 ${turn} 轮略去了 ${count} 条过程消息，可用 turn 读取）`,
    ),
  continued: phrase('(continued)\n', '（接上页）\n'),
  cutToBestMatches: (count: number): Phrase =>
    phrase(`Only the best ${count} passages are on these pages.`, `只列出最相关的 ${count} 个段落。`),
  matchingPassages: phrase('Matching passages (quoted):', '匹配的段落（引用）：'),
  text: phrase('Text (quoted):', '内容（引用）：'),
  lastPage: (number: number): Phrase => phrase(`The last page is ${number}.`, `最后一页是第 ${number} 页。`),
  noPassage: phrase('No passage matches.', '没有匹配的段落。'),
  queryTooLong: (limit: number): Phrase =>
    phrase(`The query is over the limit of ${limit} characters.`, `查询超过了 ${limit} 个字符的上限。`),
  cutToErrors: phrase('The query was cut to its last errors.', '查询已截短，只搜索了其中最后的报错。'),
  cutToEnds: phrase('The query is long, and was cut to its start and end.', '查询较长，只搜索了开头和结尾。'),
  emptyPeriod: phrase('Those dates leave no time to search.', '这些日期之间没有可搜索的时段。'),
  kinds: {
    session: phrase('session', '会话'),
    handoff: phrase('handoff', '交接文件'),
    stash: phrase('stash', '暂存'),
    decision: phrase('decision', '决定'),
    journal: phrase('journal', '日志'),
  },
}
