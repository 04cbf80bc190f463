/** The messages about reading and writing the user's files. */
import { type Phrase, phrase } from './phrase.ts'

export const FILES = {
  badPattern: (pattern: string, cause: string): Phrase => phrase(`${pattern}: ${cause}`, `${pattern}：${cause}`),
  redacted: (count: number, places: string): Phrase =>
    phrase(
      `\nRedacted what looked like ${count === 1 ? 'a secret' : `${count} secrets`}: ${places}`,
      `\n已将 ${count} 处疑似密钥的内容脱敏：${places}`,
    ),
  escapesRemoved: phrase('\nTerminal colour codes were removed.', '\n已去除终端颜色代码。'),
  undecodable: (what: string | Phrase): Phrase => {
    const { en, zh } = typeof what === 'string' ? phrase(what, `${what} `) : what
    return phrase(
      `${en} is not valid UTF-8, UTF-16 with a BOM, or GBK: it has stray bytes, or mixes encodings. Nothing was changed. Save it as UTF-8.`,
      `${zh}不是有效的 UTF-8、带 BOM 的 UTF-16 或 GBK：其中有无效字节，或混用了多种编码。未作任何改动，请另存为 UTF-8。`,
    )
  },
  readAsGbk: phrase('Standard input is not UTF-8, and was read as GBK.', '标准输入不是 UTF-8，已按 GBK 读取。'),
  standardInput: phrase('Standard input', '标准输入'),
  readOnly: phrase(
    'This session is read-only, so nothing was written. Allow workspace writes and try again.',
    '当前会话是只读的，未写入任何内容。请先允许写入工作区，再重试。',
  ),
  brokenLink: (path: string): Phrase =>
    phrase(`${path} is behind a broken or looping link.`, `${path} 经过了失效或循环的链接。`),
  linkLeavesWorkspace: (path: string): Phrase =>
    phrase(`${path} is behind a link that leaves the workspace.`, `${path} 经过了指向工作区之外的链接。`),
  inUse: (name: string, code: string): Phrase =>
    phrase(
      `${name} is open in another program, or may not be changed (${code}). It was left as it is.`,
      `${name} 正被其他程序占用，或不允许修改（${code}），该文件未作改动。`,
    ),
  notRegular: (name: string): Phrase => phrase(`${name} is not a regular file.`, `${name} 不是普通文件。`),
  lockNotEmpty: (lockFile: string): Phrase =>
    phrase(`${lockFile} should be empty. Move it away and try again.`, `${lockFile} 应为空文件，请移走后重试。`),
  lockHeld: (lockFile: string, seconds: number): Phrase =>
    phrase(
      `Another process has held ${lockFile} for ${seconds} s, so nothing was written. Try again.`,
      `${lockFile} 已被其他进程占用 ${seconds} 秒，未写入任何内容，请重试。`,
    ),
  tooLarge: (what: string | Phrase, mebibytes: number): Phrase => {
    const { en, zh } = typeof what === 'string' ? phrase(what, `${what} `) : what
    return phrase(`${en} is over the limit of ${mebibytes} MiB.`, `${zh}超过了 ${mebibytes} MiB 的上限。`)
  },
  stoppedLooking: (glob: string, entries: number): Phrase =>
    phrase(`${glob}: stopped looking after ${entries} entries`, `${glob}：查看 ${entries} 项后已停止查找`),
  brokenFrontMatter: (path: string, cause: string): Phrase =>
    phrase(`${path}: broken front matter (${cause})`, `${path}：front matter 有误（${cause}）`),
}
