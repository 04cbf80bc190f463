/** The slash commands as DSH's menu and log show them, and mistakes in their options. */
import { type Phrase, phrase } from './phrase.ts'

export const SLASH = {
  /** DSH's log gets one of these lines in place of a command's reply. */
  logged: {
    success: (command: string): Phrase =>
      phrase(
        `The reply is shown only in DSH's web page, and is not logged. In a shell, run: dsh-continuity ${command}`,
        `回复只显示在 DSH 网页中，不写入日志。在终端中可运行：dsh-continuity ${command}`,
      ),
    error: (command: string): Phrase =>
      phrase(
        `The command failed. The cause is shown only in DSH's web page, and is not logged. In a shell, try: dsh-continuity ${command}`,
        `命令未成功。原因只显示在 DSH 网页中，不写入日志。在终端中可尝试：dsh-continuity ${command}`,
      ),
  },
  usage: phrase(
    'Usage: /continuity [off | on | use <id> | private [off] | forget <id> | unforget <id> | open | recall <words> | stash … | handoff [note] | decide <decision> [-- <why>] | withdraw <id> | decisions]',
    '用法：/continuity [off | on | use <id> | private [off] | forget <id> | unforget <id> | open | recall <关键词> | stash … | handoff [备注] | decide <决定> [-- <理由>] | withdraw <id> | decisions]',
  ),
  nearMiss: (typed: string, name: string): Phrase =>
    phrase(
      `${typed} is not an option, so nothing was done. Write --${name}, or put it in quotes to keep it as text.`,
      `没有 ${typed} 这个选项，未执行任何操作。请写成 --${name}；如果它是正文，请加上引号。`,
    ),
  needsValue: (name: string): Phrase => phrase(`--${name} needs a value.`, `--${name} 后面需要一个值。`),
  givenTwice: (name: string): Phrase => phrase(`--${name} is given twice.`, `--${name} 重复了。`),
  unclearValue: (name: string): Phrase =>
    phrase(
      `It is unclear where the value of --${name} ends, so nothing was done. Put it in quotes, and the option last.`,
      `无法确定 --${name} 的值到哪里结束，未执行任何操作。请给值加上引号，并把选项放在最后。`,
    ),
  continuity: phrase('Show or change where this chat continues from', '查看或更改本会话接续自哪里'),
  continuityHint: phrase(
    'off | on | use <id> | private | forget <id> | open | handoff | decide | withdraw <id> | decisions',
    'off | on | use <id> | private | forget <id> | open | handoff | decide | withdraw <id> | decisions',
  ),
  recall: phrase('Search earlier sessions', '搜索以前的会话'),
  recallHint: phrase('<words> [--all] [--page <n>]', '<关键词> [--all] [--page <n>]'),
  stashHint: phrase('save | load | list | rm | restore', 'save | load | list | rm | restore'),
  stash: phrase('Put context aside by name, or load it', '按名称暂存或加载上下文'),
}
