/** Messages about private and forgotten chats. */
import { type Phrase, phrase } from './phrase.ts'

export const PRIVACY = {
  hidden: (id: string, stored: Phrase, isEverywhere: boolean): Phrase =>
    phrase(
      `Session ${id} is kept out of pointers and search${isEverywhere ? ', in every profile' : ''}, along with what later chats inherited from it. ${stored.en}
DSH's own log of it remains, and so do pointers already sent and any stash or handoff file made from it. To undo: /continuity unforget ${id}, or in a shell, dsh-continuity unforget ${id}`,
      `会话 ${id} 及后续会话从它继承的内容不会再出现在提示和搜索中${isEverywhere ? '，对所有 profile 生效' : ''}。${stored.zh}
DSH 自己的日志、已经发出的提示，以及由它生成的暂存和交接文件仍然保留。撤销：/continuity unforget ${id}，或在终端运行 dsh-continuity unforget ${id}`,
    ),
  outdated: (profile: string): Phrase =>
    phrase(
      `Profile ${profile} is on version 0.1.0, which still stores and serves private chats, and ignores other profiles' \`exclude\`. Upgrade the plugin there.`,
      `profile ${profile} 仍在使用 0.1.0 版，它会继续存储和使用私密会话，也不理会其他 profile 的 \`exclude\`。请升级其中的插件。`,
    ),
  erased: phrase('What was stored of it is erased.', '已存储的相关内容已清除。'),
  notYetErased: phrase(
    'The store could not be written just now, so its text there is erased later.',
    '目前无法写入存储，其中的相关内容将稍后清除。',
  ),
  shown: (id: string): Phrase =>
    phrase(`Session ${id} can be pointed to and found again.`, `会话 ${id} 已恢复，会重新出现在提示和搜索中。`),
  notHidden: (typed: string): Phrase =>
    phrase(
      `No private or forgotten session has the id "${typed}". \`forget\` alone lists them.`,
      `没有 id 为“${typed}”的私密或已遗忘会话。不带参数的 \`forget\` 可以列出它们。`,
    ),
  list: (count: number, ids: string): Phrase =>
    phrase(`Private or forgotten sessions: ${count}${ids}`, `私密或已遗忘的会话：${count} 个${ids}`),
  noteIsNot: phrase(
    'This chat is private, but that file is not: search and later chats find it.',
    '本会话是私密的，但该文件不是：搜索和后续会话都能找到它。',
  ),
  /** This message in a chat's log marks the chat as private. It is in English, because the language is not known. */
  markInLog: '(Background; needs no reply) This chat is left out of later chats.',
  markedInLog: (cause: string): string =>
    `could not write this chat's private mark (${cause}), so a note in the chat's log keeps it private`,
  isPrivate: phrase(
    'This chat is private. /continuity private off undoes that.',
    '本会话是私密的，可用 /continuity private off 撤销。',
  ),
}
