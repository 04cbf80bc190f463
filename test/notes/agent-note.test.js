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
])('%j is not the note', (text) => {
  expect(noteAmong([text], false)).toBeUndefined()
})

test.for([
  'Updated the login handler and release notes; SSO is still open.\n- next: add tests\n- run npm test',
  "I've written the note:\n\n## Findings\nThe cache is stale.",
  '登录已完成，下一步接入 SSO。',
])('%j is the note', (text) => {
  expect(noteAmong([text], false)).toBe(text)
})
