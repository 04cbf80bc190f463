// Real headless chats on Windows' Node.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { idIn, QUIET, test } from './support/fixtures.js'

const general = (pointer) => pointer?.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/, 'WHEN').replace(/\b[0-9a-f]{8}\b/g, 'ID')

const pointerTo = (prompt, answer) => `(Background; ignore if unrelated) Previous session: "${prompt}" (WHEN, id ID).
Last exchange (quoted):
> User: ${prompt}
> Assistant: ${answer}
Full history: continuity_recall {"id":"ID"}`

test("a chat knows of the one before, and from the logs alone once the plugin's folder is deleted", async ({ dsh }) => {
  const first = await dsh.chat('Fix the tokenizer', { replies: ['It handles tabs now.'] })
  const second = await dsh.chat('Write the changelog', { replies: ['It lists three changes.'] })
  expect(first.pointers).toEqual([])
  expect(second.pointers.map(general)).toEqual([pointerTo('Fix the tokenizer', 'It handles tabs now.')])
  expect([first.stderr, second.stderr, second.stdout]).toEqual(['', '', 'It lists three changes.\n'])

  rmSync(join(dsh.home, 'session-continuity'), { recursive: true })
  const id = idIn(second.pointer)
  const third = await dsh.chat('What next?', {
    replies: [{ query: 'tabs' }, { id }].map((args) => ({ tool: 'continuity_recall', args })),
  })
  expect(third).toMatchObject(QUIET)
  expect(third.pointers.map(general)).toEqual([
    `${pointerTo('Write the changelog', 'It lists three changes.')}\nOther recent work: "Fix the tokenizer" (id ID)`,
  ])
  const [found, read] = third.results
  expect(found).toContain(id)
  expect(found).not.toContain(idIn(third.pointer))
  expect(read).toMatch(/Fix the tokenizer[^]*It handles tabs now\./)
})
