import { expect, test } from 'vitest'
import { AGENT_NOTE, NOTE_END as END, NOTE_START as START } from '../../src/messages/agent-note.ts'
import { markedNoteIn } from '../../src/notes/agent-note.ts'

test.for([
  "I don't have enough context to write a meaningful note.",
  '## Findings\n- The cache is stale',
  `I will put it between ${START} and ${END}`,
  `${START}\n \n${END}`,
  `${START}\n## Findings\n- The cache is`,
  AGENT_NOTE.request.en,
  AGENT_NOTE.request.zh,
])('%j holds no note', (answer) => {
  expect(markedNoteIn(answer)).toBeUndefined()
})

test.for([
  [`Here it is:\n\n${START}\n## Findings\n- Stale\n${END}\n\nAnything else?`, '## Findings\n- Stale'],
  [`${START}\nI can't reproduce it. Is it the cache?\n${END}`, "I can't reproduce it. Is it the cache?"],
  [`${START}登录已完成。${END}`, '登录已完成。'],
  [`\`\`\`markdown\r\n${START}\r\nShip it.\r\n${END} \r\n\`\`\``, 'Ship it.'],
  [`${START}\nDraft\n${END}\nOr rather:\n${START}\nFinal\n${END}`, 'Final'],
  [`${START}\nDraft\n${START}\nFinal\n${END}`, 'Final'],
  [`${START}\nWe parse \`${START}\` and \`${END}\` now.\n${END}`, `We parse \`${START}\` and \`${END}\` now.`],
])('the note in %j is %j', ([answer, note]) => {
  expect(markedNoteIn(answer)).toBe(note)
})
