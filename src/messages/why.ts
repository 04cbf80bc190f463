/** Why a chat gets the pointer that it does, or none. */
import { type Phrase, phrase } from './phrase.ts'

export const WHY = {
  turnedOff: phrase('it was turned off for this chat', '已为本会话关闭'),
  noWorkspace: phrase('this chat has no workspace', '本会话没有工作区'),
  excluded: phrase('this workspace is excluded', '本工作区已被排除'),
  timedOut: (timeoutMs: number): Phrase =>
    phrase(
      `history did not answer within timeoutMs (${timeoutMs} ms)`,
      `历史记录未在 timeoutMs（${timeoutMs} 毫秒）内返回`,
    ),
  cancelled: phrase('the lookup was cancelled', '查找已取消'),
  failed: (cause: string): Phrase => phrase(`the lookup failed: ${cause}`, `查找失败：${cause}`),
  unrecorded: phrase(
    'this chat began while the plugin was off, or the record is gone',
    '本会话开始时插件未启用，或记录已不存在',
  ),
  notOriginal: phrase('a fork or a subagent has its history already', '分叉会话和子代理已有自己的历史'),
  picked: phrase('you picked it', '由你指定'),
  workspace: phrase('it has the latest prompt in this workspace', '它是本工作区最近有提问的会话'),
  repository: phrase(
    'this workspace has none, and it is the latest in the repository',
    '本工作区没有会话，它是同一仓库中最近的',
  ),
  global: phrase(
    'nothing nearer has one, and it is the latest of any workspace',
    '本工作区和同一仓库中都没有会话，它是所有工作区中最近的',
  ),
  handoff: phrase(
    'Tier: handoff. A file of handoffPaths is recent enough.',
    '来源：交接文件。handoffPaths 中有足够新的文件。',
  ),
  summary: phrase(
    'Tier: summary. No fresh handoff, and the session was compacted.',
    '来源：摘要。没有足够新的交接文件，而该会话被压缩过。',
  ),
  tail: phrase(
    'Tier: tail. No handoff or summary covers how it ended.',
    '来源：最后一轮。交接文件和摘要都没有涵盖会话的结尾。',
  ),
  bare: phrase(
    'Tier: none. No handoff, and nothing to quote within the budgets.',
    '来源：无。没有交接文件，预算内也没有可引用的内容。',
  ),
  partial: phrase(
    'Its log is large and not indexed yet, so only its start and its end were read.',
    '该会话的日志很大且尚未索引，因此只读取了开头和结尾。',
  ),
  notOwner: phrase('its first prompt was not yours', '它的第一条提问不是你发出的'),
  noSession: phrase('there is no earlier session to continue', '没有可以接续的会话'),
  pickGone: phrase('the session you picked no longer exists', '你指定的会话已不存在'),
  overMaxBytes: (maxBytes: number): Phrase =>
    phrase(`even the bare pointer is over maxBytes (${maxBytes})`, `最简提示也超过了 maxBytes（${maxBytes}）`),
  session: (id: string, reason: Phrase): Phrase => phrase(`Session ${id}: ${reason.en}.`, `会话 ${id}：${reason.zh}。`),
  handoffProblem: (problem: Phrase): Phrase => phrase(`Handoff: ${problem.en}`, `交接文件：${problem.zh}`),
}
