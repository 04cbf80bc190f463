import { execFileSync } from 'node:child_process'
import { chmodSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { afterEach, expect, vi } from 'vitest'
import { commitDates } from '../../src/git/commits.ts'
import { put } from '../support/dsh.js'
import { test } from '../support/fixtures.js'
import { hour, repositoryIn } from '../support/git.js'

async function datesIn(folder, ...paths) {
  const dates = await commitDates(folder, paths, (path) => readFile(join(folder, path)), new AbortController().signal)
  return dates && Object.fromEntries(dates)
}

afterEach(() => vi.unstubAllEnvs())

test('only a tracked, unmodified file has a date', async ({ root }) => {
  put(join(root, 'new.md'), 'New')
  expect(await datesIn(root, 'new.md')).toEqual({})
  const git = repositoryIn(root, hour(0))
  git.commit(hour(1), { 'a.md': 'A', 'edited.md': 'Before' })
  git.commit(hour(2), { 'b.md': 'B' })
  put(join(root, 'edited.md'), 'After')
  expect(await datesIn(root, 'a.md', 'b.md', 'edited.md', 'new.md')).toEqual({ 'a.md': hour(1), 'b.md': hour(2) })
  git(hour(3), 'checkout', '--orphan', 'pages')
  expect(await datesIn(root, 'a.md')).toEqual({})
})

test('without git, dates are in doubt only in a checkout', async ({ root }) => {
  put(join(root, 'app/a.md'), 'A')
  repositoryIn(join(root, 'app'), hour(0)).commit(hour(1), { 'a.md': 'A' })
  vi.stubEnv('PATH', root)
  expect(await datesIn(join(root, 'app'), 'a.md')).toBeUndefined()
  expect(await datesIn(root, 'a.md')).toEqual({})
})

test("another owner's repository leaves dates in doubt, until the user's config trusts it", async ({ root }) => {
  repositoryIn(root, hour(0)).commit(hour(1), { 'a.md': 'A' })
  // Only root can give a folder away, so git is told to pretend.
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim()
  chmodSync(put(join(root, 'bin/git'), `#!/bin/sh\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec "${real}" "$@"\n`), 0o755)
  vi.stubEnv('PATH', join(root, 'bin'))
  vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1')
  vi.stubEnv('GIT_CONFIG_GLOBAL', put(join(root, 'config'), ''))
  vi.stubEnv('GIT_CONFIG_COUNT', '0')
  expect(await datesIn(root, 'a.md')).toBeUndefined()

  vi.stubEnv('GIT_CONFIG_COUNT', '1')
  vi.stubEnv('GIT_CONFIG_KEY_0', 'safe.directory')
  vi.stubEnv('GIT_CONFIG_VALUE_0', root)
  vi.stubEnv('GIT_DIR', join(root, 'elsewhere'))
  expect(await datesIn(root, 'a.md')).toEqual({ 'a.md': hour(1) })
})

test("a shallow clone's oldest commit dates no file", async ({ root }) => {
  const git = repositoryIn(root, hour(0))
  git.commit(hour(1), { 'old.md': 'Old' })
  git.commit(hour(2), { 'new.md': 'First' })
  git.commit(hour(3), { 'new.md': 'Second', 'other.md': 'Other' })
  git(hour(4), 'clone', '--depth=2', `file://${root}`, 'clone')
  const clone = join(root, 'clone')
  expect(await datesIn(clone, 'old.md')).toBeUndefined()
  expect(await datesIn(clone, 'old.md', 'new.md')).toBeUndefined()
  expect(await datesIn(clone, 'new.md', 'other.md')).toEqual({ 'new.md': hour(3), 'other.md': hour(3) })
})
