/** The slash commands as the menu shows them. */
import { type Phrase, phrase } from './phrase.ts'

export const SLASH = {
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
