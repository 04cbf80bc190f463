/** Messages about the list of unfinished work, and about closing or reopening an item in that list. */
import { type Phrase, phrase } from './phrase.ts'

export const OPEN_WORK_TEXT = {
  unsure: phrase('may be finished', '可能已完成'),
  isClosed: phrase('closed', '已关闭'),
  branch: {
    merged: (name: string): Phrase => phrase(`its branch ${name} was merged`, `所在分支 ${name} 已合并`),
    deleted: (name: string): Phrase => phrase(`its branch ${name} was deleted`, `所在分支 ${name} 已删除`),
  },
  earlierChatArchived: (ids: string[]): Phrase =>
    phrase(
      `Left out, because an earlier chat of the work is archived: ${ids.join(', ')}`,
      `以下工作因其较早的会话已归档而未列出：${ids.join('、')}`,
    ),
  workedAround: (ids: string[]): Phrase =>
    phrase(
      `Left out, because the work went on with other commands after a failure: ${ids.join(', ')}`,
      `以下工作在命令失败后改用其他命令继续了下去，因此未列出：${ids.join('、')}`,
    ),
  needsId: phrase(
    'Give the id of one of its chats. The list of unfinished work shows the ids.',
    '请给出这项工作中某个会话的 id，可在未完成工作的列表中查看。',
  ),
  closed: (title: string, id: string): Phrase =>
    phrase(
      `Closed "${title}". Search still finds it. To undo this, use: reopen ${id}`,
      `已关闭「${title}」，它仍可被搜索到。如需撤销，请使用：reopen ${id}`,
    ),
  reopened: (title: string): Phrase => phrase(`"${title}" is no longer closed.`, `已撤销对「${title}」的关闭。`),
  stillArchived: phrase(
    ' One of its chats is archived, so it is not listed as unfinished.',
    '它的某个会话已归档，因此不会列入未完成的工作。',
  ),
  notClosed: (title: string): Phrase =>
    phrase(`"${title}" was not closed, so nothing was changed.`, `「${title}」未被关闭，未做任何更改。`),
  closeButton: phrase('Close this work', '关闭这项工作'),
  reopenButton: phrase('Closed · undo', '已关闭 · 撤销'),
}
