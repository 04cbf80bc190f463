import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { writeHandoff } from '../../src/notes/handoff/write.ts'
import { put } from '../support/dsh.js'
import { API_KEY, test } from '../support/fixtures.js'

const path = (root) => join(root, '.dsh/handoff.md')

async function write(root, session, body, note = '', replaceable = true) {
  await writeHandoff(
    { root, readOnly: false },
    { session, title: 'T', note, body, replaceable },
    { now: Date.parse('2026-03-25T12:00Z') },
  )
  return readFileSync(path(root), 'utf8')
}

test("a person's text and another session's are kept, below the new", async ({ root }) => {
  put(path(root), '\ufeff---\r\nowner: me\r\nupdated: 2020-01-01\r\n---\r\nBy hand\r\n')
  await write(root, 'a', 'From A')
  const text = await write(root, 'b', `From B ${API_KEY}`)
  expect(text).toMatch(
    /^---\nowner: me\nupdated: 2026-03-25T12:00:00.000Z\n---\n[^]*From B \[redacted\][^]*From A[^]*By hand\n$/,
  )
})

test('a session replaces its own section, but not its note, and not once someone has edited it', async ({ root }) => {
  await write(root, 'a', 'First', 'My note')
  const second = await write(root, 'a', 'Second')
  expect(second).toMatch(/Second[^]*My note/)
  expect(second).not.toContain('First')
  put(path(root), second.replace('Second', 'Second, edited'))
  expect(await write(root, 'a', 'Third')).toMatch(/Third[^]*Second, edited/)
})

test('what the agent wrote is never replaced', async ({ root }) => {
  await write(root, 'a', 'By the agent', '', false)
  expect(await write(root, 'a', 'Generated')).toMatch(/Generated[^]*By the agent/)
})

test('handoffs written at once all survive', async ({ root }) => {
  await Promise.all([...'abcde'].map((session) => write(root, session, `From ${session}`)))
  expect(readFileSync(path(root), 'utf8').match(/From \w/g)).toHaveLength(5)
})

test('a file whose encoding is a guess is left alone', async ({ root }) => {
  put(path(root), Buffer.from('caf\xe9 au lait', 'latin1'))
  await expect(write(root, 'a', 'New')).rejects.toThrow('is not UTF-8')
  expect(readFileSync(path(root), 'latin1')).toBe('caf\xe9 au lait')
})
