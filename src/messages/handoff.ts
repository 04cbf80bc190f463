import { type Phrase, phrase } from './phrase.ts'

export const HANDOFF_TEXT = {
  notUtf8: (path: string): Phrase =>
    phrase(
      `${path} is not UTF-8, so it was left alone. Save it as UTF-8.`,
      `${path} 不是 UTF-8 编码，未作改动。请先另存为 UTF-8。`,
    ),
  wrote: (path: string): Phrase => phrase(`Wrote ${path}.`, `已写入 ${path}。`),
  keptEarlier: phrase('Its earlier text is kept below the new.', '原有内容保留在新内容之后。'),
  nowUtf8: phrase('The file was UTF-16, and is now UTF-8.', '该文件原为 UTF-16，现已转为 UTF-8。'),
  ofPrivateChat: (path: string, id: string): Phrase =>
    phrase(
      `${path} has a section made from the hidden chat ${id}, so pointers and search leave the file out. Delete that section to have it used again.`,
      `${path} 中有一节来自已隐藏的会话 ${id}，因此提示和搜索都不会使用该文件。删除这一节即可恢复。`,
    ),
  ofUncheckedChat: (path: string, id: string): Phrase =>
    phrase(
      `${path} quotes the chat ${id}, which has not been checked against exclude. Pointers and search leave the file out until it has.`,
      `${path} 引用了会话 ${id}，而该会话尚未按 exclude 检查过。检查完成之前，提示和搜索都不会使用该文件。`,
    ),
  byPrivateChat: (path: string): Phrase =>
    phrase(
      `${path}: left out of pointers and search until it is saved again, because a hidden chat wrote it`,
      `${path}：它是已隐藏的会话写的，再次保存之前，提示和搜索都不会使用它`,
    ),
  willBeFound: phrase('The next chat will be pointed to it.', '下一个会话会收到指向它的提示。'),
  willNotBeFound: phrase(
    'Add it to handoffPaths, or the next chat will not find it.',
    '请把它加入 handoffPaths，否则下一个会话找不到它。',
  ),
  ofOtherWork: (path: string): Phrase =>
    phrase(
      `${path}: left out, because another chat wrote it or may have written it`,
      `${path}：它是（或可能是）别的会话写的，因此没有使用`,
    ),
  tooOld: (path: string, days: number): Phrase =>
    phrase(`${path}: over ${days} days older than the session`, `${path}：比该会话早了 ${days} 天以上`),
}
