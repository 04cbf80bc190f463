import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { list, load, remove, save } from '../../src/commands/stash.ts'
import { DEFAULTS } from '../../src/config.ts'
import { put } from '../support/dsh.js'
import { API_KEY, test } from '../support/fixtures.js'
import { DAY } from '../support/logs.js'

const NOW = Date.parse('2026-03-25T12:00Z')
const at = (root, days = 0, { readOnly = false, ...settings } = {}) => ({
  folder: { root, readOnly },
  settings: { ...DEFAULTS, ...settings },
  clock: { now: NOW + days * DAY, zone: 'UTC' },
  language: 'en',
})
const keep = (context, name, body = `about ${name}`) => save(context, { name, body, mode: 'summary' })
const names = (root, folder = '') =>
  readdirSync(join(root, '.dsh/stashes', folder)).filter((name) => name.endsWith('.md'))
const content = (root, name) => readFileSync(join(root, '.dsh/stashes', name), 'utf8')

test('the file format, redacted, in a folder that ignores itself', async ({ root }) => {
  await keep(at(root), `Auth: 登录 ${API_KEY}`, `key ${API_KEY}`)
  expect(content(root, '1-auth-登录-redacted.md')).toBe(
    "---\nid: 1\nname: 'Auth: 登录 [redacted]'\ncreated: 2026-03-25T12:00:00Z\naccessed: 2026-03-25T12:00:00Z\nmode: summary\n---\n\nkey [redacted]\n",
  )
  expect(content(root, '.gitignore')).toBe('*\n')
})

test('any name makes a safe file name', async ({ root }) => {
  for (const name of ['../../etc/passwd', 'a\\b:c*?\n---', '???', '长'.repeat(300)]) await keep(at(root), name)
  expect(names(root)).toEqual(['1-etc-passwd.md', '2-a-b-c.md', '3-stash.md', `4-${'长'.repeat(31)}.md`])
})

test('ids are never reused, and a name saved again overwrites nothing', async ({ root }) => {
  put(join(root, '.dsh/stashes/007-dropped.md'), 'in by hand')
  await remove(at(root), '7')
  await Promise.all([1, 2, 3].map(() => keep(at(root), 'same')))
  await remove(at(root), '10')
  await keep(at(root), 'same')
  expect(names(root).sort()).toEqual(['11-same.md', '8-same.md', '9-same.md'])
})

test('a reference is an id, then the newest of a name, then a unique prefix', async ({ root }) => {
  for (const [index, name] of ['auth', 'auth', 'author', '2', '9 lives'].entries())
    await keep(at(root, index / 10), name, `body ${index + 1}`)
  const body = async (ref) => (await load(at(root), ref, false)).text
  expect([await body('2'), await body('AUTH'), await body('autho')]).toEqual(['body 2', 'body 2', 'body 3'])
  await expect(remove(at(root), 'au')).rejects.toThrow(/Several stashes match "au":\n {2}1 {2}auth[^]*3 {2}author/)
  await expect(remove(at(root), '9')).rejects.toThrow(/No stash matches "9"\. There are:/)
  expect(names(root)).toHaveLength(5)
})

test('names that share a file name are not confused', async ({ root }) => {
  for (const name of ['C++', 'C#']) await keep(at(root), name)
  await expect(remove(at(root), 'c')).rejects.toThrow('Several stashes')
  expect((await load(at(root), 'c++', false)).text).toBe('about C++')
})

test('over 200 lines it loads as the first 50 and the last 20', async ({ root }) => {
  const lines = Array.from({ length: 201 }, (_, index) => `line ${index + 1}`)
  await keep(at(root), 'long', lines.join('\n'))
  await keep(at(root), 'just', lines.slice(1).join('\n'))
  expect((await load(at(root), 'long', false)).text.split('\n')).toEqual([
    ...lines.slice(0, 50),
    expect.stringContaining('.dsh/stashes/1-long.md'),
    ...lines.slice(-20),
  ])
  expect((await load(at(root), 'long', true)).text).toBe(lines.join('\n'))
  expect((await load(at(root), 'just', false)).text).toBe(lines.slice(1).join('\n'))
})

test('a stash warns, expires, and comes back when loaded', async ({ root }) => {
  await keep(at(root), 'a')
  expect(await list(at(root, 4.9))).toBe(
    '1  a · summary · 106 B · created 2026-03-25 12:00 · accessed 2026-03-25 12:00',
  )
  expect(await list(at(root, 5))).toContain('⚠ expires 2026-04-01 12:00')
  expect(await list(at(root, 99, { stashTtlDays: 0 }))).not.toContain('expire')
  expect(await list(at(root, 7))).toBe('No stashes.\nIn expired/, and still loadable: 1')
  expect(names(root, 'expired')).toEqual(['1-a.md'])
  expect((await load(at(root, 8), 'a', false)).text).toBe('about a')
  expect(await list(at(root, 9))).toMatch(/^1 {2}a .* accessed 2026-04-02 12:00$/)
})

test('loading a hand-edited file changes its `accessed` and nothing else', async ({ root }) => {
  const file = (accessed) =>
    `\ufeff---\r\nID: "3"\r\nname: fix: it\r\ncreated: 2026/03/24\r\naccessed: ${accessed}\r\nmine: kept\r\n---\r\nText\r\n`
  put(join(root, '.dsh/stashes/x.MD'), file('Mar 24, 2026'))
  expect(await list(at(root))).toMatch(/^3 {2}fix: it .* created 2026-03-24 00:00/)
  expect((await load(at(root), '3', false)).text).toBe('Text')
  expect(content(root, 'x.MD')).toBe(file('2026-03-25T12:00:00Z'))
})

test('a file in a legacy encoding keeps its bytes', async ({ root }) => {
  const gbk = Buffer.from('bdbbbdd3', 'hex')
  const path = put(join(root, '.dsh/stashes/1-a.md'), Buffer.concat([Buffer.from('---\nid: 1\n---\n'), gbk]))
  expect((await load(at(root), '1', false)).text).toBe('交接')
  expect(readFileSync(path).subarray(-4)).toEqual(gbk)
})

test('a read-only folder is read and never written', async ({ root }) => {
  await keep(at(root), 'a')
  const before = content(root, '1-a.md')
  const readOnly = at(root, 30, { readOnly: true })
  await expect(keep(readOnly, 'b')).rejects.toThrow('read-only')
  await expect(remove(readOnly, 'a')).rejects.toThrow('read-only')
  await list(readOnly)
  expect((await load(readOnly, 'a', false)).text).toBe('about a')
  expect(content(root, '1-a.md')).toBe(before)
})

test('nothing is created by looking, or by a refused save', async ({ root }) => {
  await list(at(root))
  await expect(load(at(root), '1', false)).rejects.toThrow('This workspace has none')
  await expect(keep(at(root), 'a', ' ')).rejects.toThrow('nothing to stash')
  await expect(keep(at(root), 'a', 'x'.repeat(9e6))).rejects.toThrow('over the limit of 8 MiB')
  expect(readdirSync(root)).toEqual([])
})

test.for(['.dsh', '.dsh/stashes', '.dsh/stashes/.lock', '.dsh/stashes/.last-id'])(
  'nothing is written through %s if it leads out',
  async (link, { root }) => {
    const [outside, workspace] = [join(root, 'outside'), join(root, 'w')]
    mkdirSync(outside)
    mkdirSync(join(workspace, link, '..'), { recursive: true })
    symlinkSync(link.includes('/.l') ? join(outside, 'file') : outside, join(workspace, link))
    await expect(keep(at(workspace), 'a')).rejects.toThrow(/is behind a .*link/)
    expect(readdirSync(outside)).toEqual([])
  },
)
