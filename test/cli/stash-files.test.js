// What the built command line does to stashes, and says that it did, when files and disks are not ideal.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { put, ROOT } from '../support/dsh.js'
import { API_KEY, test } from '../support/fixtures.js'

const at = (dsh, name) => join(dsh.cwd, '.dsh/stashes', name)
const stash = async (dsh, args, input) => (await dsh.cli(['stash', ...args], { input })).stdout

/** A file size limit of zero fails every write, as a full disk does. */
const onFullDisk = (dsh, args, input) =>
  execFileSync(
    'sh',
    ['-c', 'ulimit -f 0; exec "$@"', '-', process.execPath, join(ROOT, 'lib/cli.js'), 'stash', ...args],
    {
      cwd: dsh.cwd,
      env: dsh.env,
      input,
      encoding: 'utf8',
      stdio: 'pipe',
    },
  )

test('a stray byte in piped text is refused, and nothing is saved', async ({ dsh }) => {
  const input = Buffer.concat([Buffer.from('登录流程'), Buffer.of(0xff), Buffer.from('的说明')])
  expect(await dsh.cli(['stash', 'save', 'x'], { input })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Standard input is not valid UTF-8'),
  })
  expect(readdirSync(dsh.cwd)).toEqual([])
})

test.for([
  ['UTF-16', Buffer.from('\ufeff---\r\naccessed: 2020-01-01\r\n---\r\n交接\r\n', 'utf16le')],
  ['GBK', Buffer.from('bdbbbdd30d0a', 'hex')],
  ['UTF-8 with no front matter', Buffer.from('\ufeff交接\r\n')],
])('loading a stash in %s changes no byte, and counts as a use', async ([, data], { dsh }) => {
  put(at(dsh, '1-notes.md'), data)
  expect(await stash(dsh, ['1'])).toBe('交接\n')
  expect(await stash(dsh, [])).toContain(`accessed ${new Date().getUTCFullYear()}`)
  expect(readFileSync(at(dsh, '1-notes.md'))).toEqual(data)
})

test('a stash in mixed encodings is refused, left alone, and can still be removed', async ({ dsh }) => {
  const data = Buffer.concat([Buffer.from('\ufeffnotes\r\n', 'utf16le'), Buffer.from('one more!\n')])
  put(at(dsh, '1-mixed.md'), data)
  expect((await dsh.cli(['stash', '1'])).stderr).toMatch(/1-mixed\.md .* mixes encodings/)
  expect(readFileSync(at(dsh, '1-mixed.md'))).toEqual(data)
  expect(await stash(dsh, ['rm', '1'])).toContain('Removed stash 1')
})

test('coloured output cannot carry a token, and the reply says what was taken out', async ({ dsh }) => {
  const input = `key \x1b[32m${API_KEY.slice(0, 8)}\x1b[1m${API_KEY.slice(8)}\x1b[0m\ndef login(user, password=None):`
  expect(await stash(dsh, ['save', 'log'], input)).toMatch(
    /Redacted what looked like a secret: key \[redacted\]\nTerminal colour/,
  )
  expect(await stash(dsh, ['load', 'log'])).toBe('key [redacted]\ndef login(user, password=None):\n')
})

test('a removed stash can be restored, and its id is not given out meanwhile', async ({ dsh }) => {
  await stash(dsh, ['save', 'long story'], 'first')
  expect(await stash(dsh, ['rm', 'lon'])).toContain('`stash restore 1` brings it back')
  expect(await stash(dsh, [])).toBe('No stashes.\n')
  expect(await stash(dsh, ['save', 'long story'], 'second')).toContain('Saved stash 2')
  expect(await stash(dsh, ['restore', '1'])).toBe('Restored stash 1 "long story".\n')
  expect(await stash(dsh, ['1'])).toBe('first\n')
  expect((await dsh.cli(['stash', 'restore', '1'])).stderr).toContain('no removed stashes')
})

test('a taken name and a cut are both told', async ({ dsh }) => {
  await stash(dsh, ['save', 'Log'], 'short')
  const lines = Array.from({ length: 300 }, (_, n) => `line ${n}`).join('\n')
  expect(await stash(dsh, ['save', 'log'], lines)).toContain('Stash 1 has that name too, and is kept.')
  expect((await dsh.cli(['stash', '2'])).stderr).toMatch(/300 lines, 2\.5 KiB.*--full/)
  expect(await dsh.cli(['stash', '2', '--full'])).toMatchObject({ stdout: `${lines}\n`, stderr: '' })
})

test('on a full disk stashes load, list and can be removed', async ({ dsh }) => {
  put(at(dsh, '1-old.md'), '---\ncreated: 2020-01-01\naccessed: 2020-01-01\n---\ntext\n')
  expect(onFullDisk(dsh, ['1'])).toBe('text\n')
  expect(onFullDisk(dsh, ['list'])).toMatch(/\b1\b/)
  expect(onFullDisk(dsh, ['rm', '1'])).toContain('Removed stash 1')
})

test('a save repairs what a full disk and a killed writer left', async ({ dsh }) => {
  expect(() => onFullDisk(dsh, ['save', 'a'], 'text')).toThrow(/EFBIG/)
  expect(readFileSync(at(dsh, '.gitignore'), 'utf8')).toBe('')
  const draft = put(at(dsh, '.0b6f1c1e-5d3a-4a55-9c1e-7a1f3e2d4c5b.tmp'), 'half')
  expect(await stash(dsh, ['save', 'a'], 'text')).toContain('Saved stash 1')
  expect([readFileSync(at(dsh, '.gitignore'), 'utf8'), existsSync(draft)]).toEqual(['*\n', false])
})

test('8 MB of one token prefix is saved', async ({ dsh }) => {
  expect(await stash(dsh, ['save', 'run'], 'sk-'.repeat(2_700_000))).toContain('Saved stash 1')
})
