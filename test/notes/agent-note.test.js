import { expect, test } from 'vitest'
import { AGENT_NOTE, hasNoteStart, NOTE_END, NOTE_START } from '../../src/messages/agent-note.ts'
import { markedNoteIn } from '../../src/notes/agent-note.ts'

const [START, END] = [NOTE_START, NOTE_END].map(({ en }) => `**${en}**`)

test.for([
  "I don't have enough context to write a meaningful note.",
  '## Findings\n- The cache is stale',
  `I will put it between ${START} and ${END}`,
  `${START}\n \n${END}`,
  `${START}\n## Findings\n- The cache is`,
  `${START}\nThe list is at the end of the note.`,
  AGENT_NOTE.request.en,
  AGENT_NOTE.request.zh,
])('%j holds no note', (answer) => {
  expect(markedNoteIn(answer)).toBeUndefined()
})

test.for([
  [`Here it is:\n\n${START}\n## Findings\n- Stale\n${END}\n\nAnything else?`, '## Findings\n- Stale'],
  [`${START}\nI can't reproduce it. Is it the cache?\n${END}`, "I can't reproduce it. Is it the cache?"],
  ['## 给下一个会话的笔记：\n登录已完成。\n\n*笔记结束。*', '登录已完成。'],
  ['# Note for the Next Chat\nShip it.\nEnd of the note.', 'Ship it.'],
  [`\`\`\`markdown\r\n${START}\r\nShip it.\r\n${END} \r\n\`\`\``, 'Ship it.'],
  [`${START}\nDraft\n${END}\nOr rather:\n${START}\nFinal\n${END}`, 'Final'],
  [`${START}\nFindings\n## Note for the next chat\nTest\n${END}`, 'Findings\n## Note for the next chat\nTest'],
  [
    '**给下一个会话的笔记**\n发现\n### 给下一个会话的笔记\n测试\n**（笔记结束）**',
    '发现\n### 给下一个会话的笔记\n测试',
  ],
  [`${START}\nFinal\n${END}\n${START}\nUnfinished`, 'Final'],
  [`${START}\nShip it.\n**End of note**`, 'Ship it.'],
  [`${START}\nShip **it** ${END}\nAnything else?`, 'Ship **it**'],
  [`${START}\n登录已完成。笔记结束。`, '登录已完成。'],
  [`${START}\nIt stops at ${END}\nShip it.\n${END}`, `It stops at ${END}\nShip it.`],
  [`${START}\nWe parse \`${START}\` and \`${END}\` now.\n${END}`, `We parse \`${START}\` and \`${END}\` now.`],
])('the note in %j is %j', ([answer, note]) => {
  expect([markedNoteIn(answer), hasNoteStart(answer)]).toEqual([note, true])
})

test('the tag of older releases starts a note, and a mention of the marker does not', () => {
  expect(['<continuity-note>\nShip it.', 'I cannot write a Note for the next chat'].map(hasNoteStart)).toEqual([
    true,
    false,
  ])
})
