/** Messages that explain why a chat gets its pointer, or gets none. */
import { type Phrase, phrase, plural } from './phrase.ts'

export const WHY = {
  turnedOff: phrase('it was turned off for this chat', '已为本会话关闭'),
  privateRun: phrase('DSH_CONTINUITY is off for this run', '本次运行设置了 DSH_CONTINUITY=off'),
  reminder: phrase('A reminder after compaction', '压缩后的提醒'),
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
  rules: {
    picked: phrase('you picked it', '由你指定'),
    id: phrase('the first prompt names its id', '第一条消息提到了它的 id'),
    ticket: phrase('the first prompt names its ticket, task or PR number', '第一条消息提到了它的工单、任务或 PR 编号'),
    subject: phrase('the first prompt clearly concerns it', '第一条消息明显与它有关'),
    handoff: phrase('its handoff is later than any other work', '它写的交接比其他工作都新'),
    branch: phrase('it is the latest on this git branch', '它是当前 git 分支上最近的会话'),
    pastSideQuestions: phrase(
      'it is the latest real work, and what came after it was only an aside',
      '它是最近的实际工作，之后的会话只是顺带的小事',
    ),
    workspace: phrase('it has the latest prompt in this workspace', '它是本工作区最近活跃的会话'),
    repository: phrase(
      'this workspace has none, and it is the latest in the repository',
      '本工作区没有会话，它是同一仓库中最近的',
    ),
    global: phrase(
      'nothing nearer has one, and it is the latest of any workspace',
      '本工作区和同一仓库中都没有会话，它是所有工作区中最近的',
    ),
  },
  chain: (id: string, count: number): Phrase =>
    phrase(
      `It goes on from session ${id}, in a chain of ${count + 1} chats.`,
      `它接续自会话 ${id}，前后共 ${count + 1} 个会话。`,
    ),
  handoff: {
    fresh: phrase("Tier: handoff. The file covers the session's end.", '来源：交接文件。它涵盖了会话的结尾。'),
    stale: phrase('The handoff is from before the session ended.', '交接文件写于会话结束之前。'),
    unsure: phrase("The handoff may not be about this session's end.", '交接文件未必写的是该会话的结尾。'),
  },
  related: (id: string): Phrase =>
    phrase(`Also quoted: ${id}, where it matches the first prompt.`, `另外引用了 ${id} 中与第一条消息相符的对话。`),
  tiers: {
    summary: phrase(
      'Tier: summary. No handoff covers the end, and the work was compacted.',
      '来源：摘要。没有交接文件涵盖结尾，而这项工作被压缩过。',
    ),
    tail: phrase(
      'Tier: tail. No handoff or summary covers how it ended.',
      '来源：对话原文。交接文件和摘要都没有涵盖会话的结尾。',
    ),
    short: phrase(
      'Tier: tail. The prompt matches nothing in this work, so only its end is quoted.',
      '来源：对话原文。提问与这项工作没有相符之处，因此只引用它的结尾。',
    ),
    none: phrase(
      'Tier: none. No handoff, and nothing to quote within the budgets.',
      '来源：无。没有交接文件，预算内也没有可引用的内容。',
    ),
  },
  partial: phrase(
    'Its log is large and not indexed yet, so only its start and its end were read.',
    '该会话的日志很大且尚未索引，因此只读取了开头和结尾。',
  ),
  notOwner: phrase('its first step had no prompt of yours', '它的第一步里没有你发出的提问'),
  noSession: phrase('there is no earlier session to continue', '没有可以接续的会话'),
  pickGone: phrase('the session you picked no longer exists', '你指定的会话已不存在'),
  overMaxBytes: (maxBytes: number): Phrase =>
    phrase(`even the bare pointer is over maxBytes (${maxBytes})`, `最简提示也超过了 maxBytes（${maxBytes}）`),
  session: (id: string, reason: Phrase): Phrase => phrase(`Session ${id}: ${reason.en}.`, `会话 ${id}：${reason.zh}。`),
  unreadableDecisions: (count: number): Phrase =>
    phrase(
      `Journal: skipped ${plural(count, 'line')} of decisions.jsonl, where each line must be one JSON object`,
      `日志：decisions.jsonl 的每一行都应是一个 JSON 对象，有 ${count} 行不符合，已跳过`,
    ),
  handoffProblem: (problem: Phrase): Phrase => phrase(`Handoff: ${problem.en}`, `交接文件：${problem.zh}`),
}
