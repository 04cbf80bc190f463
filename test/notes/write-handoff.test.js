import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { signatureOf, writeHandoff } from '../../src/notes/handoff/write.ts'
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
    /^\ufeff---\r\nowner: me\r\nupdated: 2026-03-25T12:00:00.000Z\r\n---\r\n[^]*From B \[redacted\][^]*From A[^]*By hand\r\n$/,
  )
  expect(text).not.toMatch(/[^\r]\n/)
})

test('a session replaces its own section, but not its note, and not once someone has edited it', async ({ root }) => {
  await write(root, 'a', 'First', 'My note')
  const second = await write(root, 'a', 'Second')
  expect(second).toMatch(/Second[^]*My note/)
  expect(second).not.toContain('First')
  put(path(root), second.replace('Second', 'Second, edited'))
  expect(await write(root, 'a', 'Third')).toMatch(/Third[^]*Second, edited/)
})

test('the signature is that of the newest section', async ({ root }) => {
  put(path(root), '---\nupdated: the API docs\n---\nBy hand\n')
  await write(root, 'a', 'From A')
  expect(signatureOf(await write(root, 'b', 'From B', 'A note'))).toEqual({
    writer: 'b',
    at: Date.parse('2026-03-25T12:00Z'),
  })
})

test.for([
  ['trailing spaces', (text) => text.replaceAll('\n', '  \n')],
  ['a no-break space', (text) => text.replace(', session ', ',\u00a0session\u00a0')],
  ['words after the heading', (text) => text.replace('session a)', 'session a) 待复核')],
])('the signature outlasts %s', async ([, edit], { root }) => {
  expect(signatureOf(edit(await write(root, 'a', 'From A')))?.writer).toBe('a')
})

test('what the agent wrote is never replaced', async ({ root }) => {
  await write(root, 'a', 'By the agent', '', false)
  expect(await write(root, 'a', 'Generated')).toMatch(/Generated[^]*By the agent/)
})

test('handoffs written at once all survive', async ({ root }) => {
  await Promise.all([...'abcde'].map((session) => write(root, session, `From ${session}`)))
  expect(readFileSync(path(root), 'utf8').match(/From \w/g)).toHaveLength(5)
})

test('in a CRLF file too, a session replaces its own section', async ({ root }) => {
  put(path(root), 'By hand\r\n')
  await write(root, 'a', 'First\nline')
  expect(await write(root, 'a', 'Second')).not.toContain('First')
})

test.for(['Updated: the API docs, not yet the README', 'updated:\n  - the docs'])(
  "a person's own %j is not ours to overwrite",
  async (line, { root }) => {
    put(path(root), `---\n${line}\n---\nBy hand\n`)
    await write(root, 'a', 'First')
    expect((await write(root, 'a', 'Second')).split('---\n')[1]).toBe(
      `${line}\nhandoff-updated: 2026-03-25T12:00:00.000Z\n`,
    )
  },
)

test.for([
  ['Latin-1', Buffer.from('caf\xe9 au lait', 'latin1'), 'is not valid UTF-8'],
  [
    'UTF-16 with a UTF-8 line appended',
    Buffer.concat([Buffer.from('\ufeff交接\r\n', 'utf16le'), Buffer.from('appended!\n')]),
    'mixes encodings',
  ],
  ['GBK', Buffer.from('bdbbbdd30d0a', 'hex'), 'is not UTF-8'],
])('a file in %s is left alone', async ([, data, cause], { root }) => {
  put(path(root), data)
  await expect(write(root, 'a', 'New')).rejects.toThrow(cause)
  expect(readFileSync(path(root))).toEqual(data)
})

test("an agent's note, which may be a refusal, replaces nothing", async ({ root }) => {
  await write(root, 'a', 'The whole work')
  expect(await write(root, 'a', '抱歉，我无法完成。', '', false)).toMatch(/抱歉[^]*The whole work/)
})

test('a section still names its writer once the front matter is gone', async ({ root }) => {
  expect(signatureOf((await write(root, 'a', 'From A')).replace(/^---[^]*?---\n/, ''))).toEqual({ writer: 'a', at: 0 })
})
