/** The slash commands as the menu shows them. */
import { phrase } from './phrase.ts'

export const SLASH = {
  usage: phrase(
    'Usage: /continuity [off | on | use <id> | recall <words> | stash … | handoff [note] | decide <decision> -- <why> | decisions]',
    '用法：/continuity [off | on | use <id> | recall <关键词> | stash … | handoff [备注] | decide <决定> -- <理由> | decisions]',
  ),
  continuity: phrase('Show or change where this chat continues from', '查看或更改本会话接续自哪里'),
  continuityHint: phrase(
    'off | on | use <id> | handoff | decide | decisions',
    'off | on | use <id> | handoff | decide | decisions',
  ),
  recall: phrase('Search earlier sessions', '搜索以前的会话'),
  recallHint: phrase('<words> [--all]', '<关键词> [--all]'),
  stashHint: phrase('save | load | list | rm', 'save | load | list | rm'),
  stash: phrase('Put context aside by name, or load it', '按名称暂存或加载上下文'),
}
