// Released versions wrote these words into users' logs. Every later version must still understand them.
import { expect, test } from 'vitest'
import { transcriptOf } from '../../src/logs/fold.ts'
import { AGENT_NOTE } from '../../src/messages/agent-note.ts'
import { session } from '../support/logs.js'

/** The source of our messages on DSH 0.1, and on DSH 0.2. */
const SOURCES = [{ kind: 'plugin', plugin: 'session-continuity' }, { kind: 'plugin:session-continuity' }]
const read = ({ header, events }) => transcriptOf(header, events)

test.for([
  ['(Background; ignore if unrelated) Previous session: "Fix (it)" (2026-03-25 06:30, id 550e8400).', false],
  [
    '(Background; ignore if unrelated) Previous session: "Fix it" (2026-03-25 06:30, 2 days ago, id 550e8400). The user picked it.',
    true,
  ],
  ['（背景，无关则忽略）上次会话「修复（登录）」（2026-03-25 06:30，550e8400）。', false],
  ['（背景，无关则忽略）上次会话「修复登录」（2026-03-25 06:30，2 天前，550e8400）。由用户指定。', true],
])('the logged pointer %s still names the earlier chat', ([firstLine, picked]) => {
  const pointer = `${firstLine}\n> User: Fix it`
  for (const source of SOURCES) {
    const built = session().user(pointer, source).message('Go on', { kind: 'user' }).answer('Done.')
    expect(read(built)).toMatchObject({ pointer, pointedTo: { shortId: '550e8400', picked } })
  }
})

test.for([
  'The user wants a note from which a new chat can take up this work. Reply with the note alone, in Markdown',
  'The user wants a note from which a new chat can take up this work. Reply with it in Markdown, between a line',
  '用户需要一份笔记，让新会话能接着做这项工作。请只用带标题的 Markdown 回复笔记本身',
  '用户需要一份笔记，让新会话能接着做这项工作。请用 Markdown 回复，笔记前单独写一行',
  ...Object.values(AGENT_NOTE.request),
])('the answer to the logged request %s is not taken for a part of the chat', (request) => {
  for (const source of SOURCES) {
    const built = session().exchange('Fix the parser', 'It is fixed.').user(request, source).answer('The note.')
    expect(read(built).entries.flatMap(({ text }) => text ?? [])).toEqual(['Fix the parser', 'It is fixed.'])
  }
})
