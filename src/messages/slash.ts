/** The texts for slash commands in DSH's menu and log, and the error messages for wrong options. */
import type { Language } from '../text/language.ts'
import { type Phrase, phrase } from './phrase.ts'

const same = (text: string): Phrase => phrase(text, text)

/** The main commands and what each does. DSH's Plugins page lists only these. `/continuity help` lists all commands. */
const MAIN_COMMANDS: [typed: Phrase, does: Phrase][] = [
  [same('/continuity'), phrase("Show this chat's pointer, and why it was chosen", '查看本会话的提示及选择原因')],
  [phrase('/recall <words>', '/recall <关键词>'), phrase('Search earlier chats', '搜索以前的会话')],
  [same('/continuity open'), phrase('List unfinished work', '列出未完成的工作')],
  [
    phrase('/stash save|load <name>', '/stash save|load <名称>'),
    phrase('Save a note of this chat, or send one with your next message', '暂存本会话的笔记，或随下一条消息发送'),
  ],
  [
    phrase('/continuity decide <rule>', '/continuity decide <规则>'),
    phrase('Record a rule that later pointers quote', '记录一条规则，之后的提示都会引用'),
  ],
  [same('/continuity private'), phrase('Hide this chat from pointers and search', '不让本会话出现在提示和搜索中')],
  [same('/continuity help'), phrase('List all commands', '列出全部命令')],
]
const OTHER_COMMANDS: typeof MAIN_COMMANDS = [
  [
    same('/continuity off|on|use <id>'),
    phrase('Start with no pointer, or from another chat', '不带提示开始，或改从另一个会话接续'),
  ],
  [same('/continuity private off'), phrase('Stop hiding this chat', '取消本会话的私密状态')],
  [
    same('/continuity close|reopen <id>'),
    phrase('Close unfinished work, or undo that', '关闭未完成的工作，或撤销关闭'),
  ],
  [same('/continuity forget|unforget <id>'), phrase('Hide another chat, or undo that', '隐藏另一个会话，或撤销隐藏')],
  [
    phrase('/continuity handoff [note]', '/continuity handoff [备注]'),
    phrase('Write a file for the next chat to read', '写一份交接文件给下一个会话'),
  ],
  [same('/continuity decisions|withdraw <id>'), phrase('List the rules, or withdraw one', '列出决定，或撤回一条')],
  [same('/stash list|rm|restore'), phrase('List stashes, remove one, or bring it back', '列出、删除或恢复暂存')],
  [same('/stash save --write, /continuity handoff --write'), phrase('Have the agent write the note', '让助手撰写笔记')],
]

export const SLASH = {
  mainCommands: MAIN_COMMANDS,
  help(settingsFile: string): Phrase {
    const all = [...MAIN_COMMANDS.slice(0, -1), ...OTHER_COMMANDS]
    const list = (language: Language): string =>
      all.map(([typed, does]) => `\n${typed[language]} — ${does[language]}`).join('')
    return phrase(
      `The settings are under Plugins → Session Continuity (on DSH 0.1: Settings → Plugins, read-only), and are kept in ${settingsFile}\n${list('en')}`,
      `设置见“插件 → 会话接续”（DSH 0.1 中为“设置 → 插件”，只能查看），保存在 ${settingsFile}\n${list('zh')}`,
    )
  },
  titles: {
    continuity: phrase('Continuity', '接续'),
    recall: phrase('Recall', '回顾'),
    stash: phrase('Stash', '暂存'),
  },
  /** We write one of these lines to DSH's log instead of the command's real reply. */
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
    'Usage: /continuity [off | on | use <id> | private [off] | forget <id> | unforget <id> | open | close <id> | reopen <id> | recall <words> | stash … | handoff [note] | decide <decision> [-- <why>] | withdraw <id> | decisions | help]',
    '用法：/continuity [off | on | use <id> | private [off] | forget <id> | unforget <id> | open | close <id> | reopen <id> | recall <关键词> | stash … | handoff [备注] | decide <决定> [-- <理由>] | withdraw <id> | decisions | help]',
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
  continuityHint: same(
    'help | off | on | use <id> | private | forget <id> | open | close <id> | handoff | decide | withdraw <id> | decisions',
  ),
  recall: phrase('Search earlier sessions', '搜索以前的会话'),
  recallHint: phrase('<words> [--all] [--page <n>]', '<关键词> [--all] [--page <n>]'),
  stashHint: phrase('save | load | list | rm | restore', 'save | load | list | rm | restore'),
  stash: phrase('Put context aside by name, or load it', '按名称暂存或加载上下文'),
}
