/** The replies and errors of the stash commands. */
import { type Phrase, phrase } from './phrase.ts'

export const STASH = {
  created: (when: string): Phrase => phrase(`created ${when}`, `创建于 ${when}`),
  accessed: (when: string): Phrase => phrase(`accessed ${when}`, `访问于 ${when}`),
  expires: (when: string): Phrase => phrase(`⚠ expires ${when}`, `⚠ 将于 ${when} 过期`),
  none: phrase('No stashes.', '没有暂存。'),
  expired: (ids: string): Phrase =>
    phrase(`In expired/, and still loadable: ${ids}`, `已移入 expired/，仍可加载：${ids}`),
  saved: (id: number, name: string, size: string, path: string): Phrase =>
    phrase(`Saved stash ${id} "${name}" (${size}) to ${path}`, `已保存暂存 ${id}「${name}」（${size}）：${path}`),
  cutHere: (lines: number, path: string): Phrase =>
    phrase(`[… cut here. All ${lines} lines are in ${path} …]`, `[……此处有省略，全部 ${lines} 行见 ${path}……]`),
  nameTaken: (id: string): Phrase =>
    phrase(
      `\nStash ${id} has that name too, and is kept. The name now loads the new one.`,
      `\n暂存 ${id} 也叫这个名字，已保留；按名称加载时会得到新的这个。`,
    ),
  nameKept: (id: string, name: string): Phrase =>
    phrase(
      `\nThe name "${name}" still loads stash ${id}. The agent's note never takes a name that is in use.`,
      `\n按名称「${name}」加载仍会得到暂存 ${id}，助手写的笔记不会占用已有的名称。`,
    ),
  cut: (lines: number, size: string): Phrase =>
    phrase(
      `It is long (${lines} lines, ${size}), so it was cut to its start and end. Add --full for all of it.`,
      `内容较长（${lines} 行，${size}），只保留了开头和结尾。需要全文请加 --full。`,
    ),
  removed: (id: string, name: string, path: string): Phrase =>
    phrase(
      `Removed stash ${id} "${name}". \`stash restore ${id}\` brings it back; to erase it for good, delete ${path}`,
      `已删除暂存 ${id}「${name}」。可用 \`stash restore ${id}\` 恢复；如需彻底清除，请删除 ${path}`,
    ),
  restored: (id: string, name: string): Phrase =>
    phrase(`Restored stash ${id} "${name}".`, `已恢复暂存 ${id}「${name}」。`),
  noneRemoved: phrase('This workspace has no removed stashes.', '本工作区没有已删除的暂存。'),
  ambiguous: (shown: string, list: string): Phrase =>
    phrase(`Several stashes match "${shown}":${list}`, `有多个暂存匹配“${shown}”：${list}`),
  noMatch: (shown: string, list: string): Phrase =>
    phrase(
      `No stash matches "${shown}". ${list ? `There are:${list}` : 'This workspace has none.'}`,
      `没有匹配“${shown}”的暂存。${list ? `现有：${list}` : '本工作区还没有暂存。'}`,
    ),
  theStash: phrase('The stash', '暂存内容'),
  empty: phrase('There is nothing to stash.', '没有可暂存的内容。'),
  justRemoved: (path: string): Phrase => phrase(`${path} has been removed.`, `${path} 已被删除。`),
  fullOrWrite: phrase('Use --full or --write, not both.', '--full 和 --write 只能二选一。'),
  unknownOption: (stray: string): Phrase =>
    phrase(
      `${stray} is not an option here. There are --full and --write, before or after the name.`,
      `这里不能用 ${stray}。只有 --full 和 --write，且须放在名称之前或之后。`,
    ),
  needsRef: phrase('Give the id or name of a stash. /stash lists them.', '请给出暂存的 id 或名称，可用 /stash 查看。'),
  name: (id: string, name: string): Phrase => phrase(`Stash ${id} "${name}"`, `暂存 ${id}「${name}」`),
  loadedHeading: (name: string, when: string): Phrase =>
    phrase(
      `${name} (${when}), loaded by the user as background (quoted):`,
      `${name}（${when}），由用户加载作为背景（引用）：`,
    ),
  tooMuchToSend: (path: string): Phrase =>
    phrase(
      `That is over the 512 KiB that may go with one message. Load less, or ask the agent to read ${path}.`,
      `超过了单条消息 512 KiB 的附带上限。请少加载一些，或让助手直接读取 ${path}。`,
    ),
  takenBack: (name: string): Phrase =>
    phrase(`${name} was taken off your message, and not sent.`, `${name}已从消息中移除，没有发送。`),
  notSent: (name: string, cause: string): Phrase => phrase(`${name} was not sent. ${cause}`, `${name}未发送。${cause}`),
  willBeSent: (name: string, size: string): Phrase =>
    phrase(`${name} (${size}) goes with your next message.`, `${name}（${size}）将随你的下一条消息发送。`),
  usage: phrase(
    'Usage: /stash save [name] [--full | --write] · load <id|name> [--full] · list · rm <id|name> · restore <id|name>',
    '用法：/stash save [名称] [--full | --write] · load <id|名称> [--full] · list · rm <id|名称> · restore <id|名称>',
  ),
  unclearDate: (path: string, field: string): Phrase =>
    phrase(
      `${path}: "${field}" is not a clear date; write it as YYYY-MM-DD`,
      `${path}：“${field}”不是明确的日期，请写成 YYYY-MM-DD`,
    ),
}
