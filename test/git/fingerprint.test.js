import { execFileSync } from 'node:child_process'
import { mkdirSync, renameSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { workspaceAt } from '../../src/catalogue/workspaces.ts'
import { test } from '../support/fixtures.js'
import { hasReftable, hour, repositoryIn } from '../support/git.js'

const fingerprintAt = async (...path) => (await workspaceAt(join(...path))).fingerprint

test.for(['files', 'reftable'])(
  'a fingerprint outlasts the reflog and a move, with refs in %s',
  async (format, { root, skip }) => {
    skip(format === 'reftable' && !hasReftable())
    mkdirSync(join(root, 'app'))
    const git = repositoryIn(join(root, 'app'), hour(0), format)
    const fingerprint = await fingerprintAt(root, 'app')
    expect(fingerprint).not.toBeNull()
    git(hour(1), 'reflog', 'expire', '--expire=all', '--all')
    git.commit(hour(2))
    git(hour(3), 'gc')
    git(hour(4), 'clone', '.', '../clone')
    renameSync(join(root, 'app'), join(root, 'renamed'))
    // What a move to another disk does.
    execFileSync('cp', ['-Rp', 'renamed', 'copied'], { cwd: root })
    expect(await fingerprintAt(root, 'renamed')).toBe(fingerprint)
    expect(await fingerprintAt(root, 'copied')).toBe(fingerprint)
    expect(await fingerprintAt(root, 'clone')).not.toBe(fingerprint)
  },
)

test('repositories from one archive do not share a fingerprint', async ({ root }) => {
  for (const name of ['a', 'b']) {
    mkdirSync(join(root, name))
    repositoryIn(join(root, name), hour(0))
    utimesSync(join(root, name, '.git/description'), 1, 1)
  }
  const [a, b] = [await fingerprintAt(root, 'a'), await fingerprintAt(root, 'b')]
  expect(a === null || a !== b).toBe(true)
})
