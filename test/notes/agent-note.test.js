import { expect, test } from 'vitest'
import { noteAmong } from '../../src/notes/agent-note.ts'

test.for([
  'Checking the files now.',
  '没问题，我这就去看一下项目里的文件。',
  'There is nothing to summarize yet.',
  'Could you tell me which part to cover? I can do either.',
  'NOTES.md now has the handoff. It covers:\n- findings\n- next steps',
  "Before writing, I'll check:\n1. git status\n2. the test output",
  'I wrote the note to NOTES.md.',
  'I wrote it to NOTES.md.',
  "Done. I've saved everything to NOTES.md.",
  '好的，我已经把要点整理到 NOTES.md 里了。',
  '已创建 `HANDOFF.md`，包含：\n- 当前进度\n- 下一步',
  '好的，我看一下相关文件。',
  '目前没有需要记录的内容。',
  'Got it. Let me check the files first.',
  '我会先查看一下项目文件，然后再写交接内容。',
  '已更新 NOTES.md，包含：\n- 目标\n- 下一步',
  '**Done**\n\nI wrote the note to NOTES.md.',
  '服务器繁忙，请稍后再试。',
  '收到。',
  'Done.',
])('%j is not the note', (text) => {
  expect(noteAmong([text], false)).toBeUndefined()
})

test.for([
  'Updated the login handler and release notes; SSO is still open.\n- next: add tests\n- run npm test',
  "I've written the note:\n\n## Findings\nThe cache is stale.",
  '登录已完成，下一步接入 SSO。',
  '目标：更新 docs/api.md 里的分页说明\n\n## 已完成\n- 游标分页',
  '# 交接\n订单导出已写好，交接给小王，下一步保存到 OSS。',
])('%j is the note', (text) => {
  expect(noteAmong([text], false)).toBe(text)
})

test('what came before a tool call counts only with headings, and yields to a later note', () => {
  expect(noteAmong(['Steps:\n1. Read the files\n2. Write the note', 'Done.'], true)).toBeUndefined()
  expect(noteAmong([`## Progress\n${'Reading. '.repeat(20)}`, '## Note\nShip it.'], true)).toBe('## Note\nShip it.')
})
