import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { put } from '../support/dsh.js'
import { test as withOwnDsh } from '../support/fixtures.js'
import { repositoryIn } from '../support/git.js'
import { DAY, HOUR, session } from '../support/logs.js'
import { ago, recall, test } from '../support/workspace-fixtures.js'

const firstLine = async (here) => (await here.pointer()).text.split('\n')[0]

test("on a branch, that branch's latest session is chosen, and on the default branch the latest", async ({ here }) => {
  const git = repositoryIn(here.cwd, ago(DAY))
  here.work(10 * HOUR, 'Old work on main')
  git(ago(9 * HOUR), 'checkout', '-b', 'retry')
  const onBranch = here.work(8 * HOUR, 'Retry failed webhooks')
  git(ago(7 * HOUR), 'branch', '-m', 'feat/retry')
  git(ago(6 * HOUR), 'checkout', '-b', 'hotfix', 'main')
  const latest = here.work(5 * HOUR, 'Fix the login redirect')

  git(ago(4 * HOUR), 'checkout', 'feat/retry')
  expect((await here.pointer()).text).toMatch(
    new RegExp(`id ${onBranch.short}\\)\\.\\n[^]*Other recent work: "Fix the login redirect"`),
  )
  expect(await here.status()).toContain('the latest on this git branch')
  expect((await here.pointer('back to the login redirect')).id).toBe(latest.id)

  git(ago(3 * HOUR), 'checkout', 'main')
  expect(await firstLine(here)).toContain(`id ${latest.short}). It was on branch hotfix; you are on main.`)
  git(ago(2 * HOUR), 'checkout', '-b', 'brand-new')
  expect((await here.pointer()).id).toBe(latest.id)
  git(ago(HOUR), 'checkout', 'feat/retry')
  git(ago(HOUR), 'symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/feat/retry')
  expect((await here.pointer()).id).toBe(latest.id)
})

test('commits since are counted, those that a merge brings too', async ({ here }) => {
  const git = repositoryIn(here.cwd, ago(9 * DAY))
  git(ago(8 * DAY), 'checkout', '-b', 'side')
  for (const days of [7, 6, 5]) git.commit(ago(days * DAY))
  git(ago(4 * DAY), 'checkout', 'main')
  here.work(3 * DAY + HOUR, 'Retry failed webhooks')
  expect(await firstLine(here)).toMatch(/, 3 days ago, id \w+\)\.$/)
  git.commit(ago(2 * DAY))
  expect(await firstLine(here)).toMatch(/\)\. 1 commit since\.$/)
  git(ago(DAY), 'merge', '--no-edit', 'side')
  expect(await firstLine(here)).toMatch(/\)\. 5 commits since\.$/)
  rmSync(join(here.cwd, '.git/logs'), { recursive: true })
  expect(await firstLine(here)).toMatch(/\)\. 2 commits since\.$/)
})

test('the subjects of the latest commits are quoted, and a rebased copy is no new commit', async ({ here }) => {
  const git = repositoryIn(here.cwd, ago(DAY))
  git(ago(9 * HOUR), 'checkout', '-b', 'retry')
  git.commit(ago(8 * HOUR), { 'queue.ts': 'a' }, 'Add a queue')
  here.work(7 * HOUR, 'Retry failed webhooks')
  git(ago(6 * HOUR), 'rebase', '--force-rebase', 'main')
  expect((await here.pointer()).text).not.toContain('commit')
  for (const subject of ['One', 'Two', 'Three', 'Add backoff']) git.commit(ago(HOUR), {}, subject)
  expect((await here.pointer()).text).toContain(' 4 commits since.\n> Latest commits since: Add backoff; Three; Two\n')
})

test('a checked-out handoff has its commit date, whatever its line ends, until it is edited', async ({ here }) => {
  const git = repositoryIn(here.cwd, ago(200 * DAY))
  const at = ago(10 * DAY)
  git.commit(ago(100 * DAY), { 'handoffs/b.md': 'Older\n' })
  git.commit(at, { 'handoffs/交接 a.md': 'Notes\n' })
  here.work(HOUR, 'Retry failed webhooks')
  const inDoubt = `See also "handoffs/交接 a.md" (${new Date(at).toISOString().slice(0, 10)}`
  expect((await here.pointer()).text).toContain(inDoubt)
  put(join(here.cwd, 'handoffs/交接 a.md'), 'Notes\r\n')
  expect((await here.pointer()).text).toContain(inDoubt)
  put(join(here.cwd, 'handoffs/b.md'), 'Edited\n')
  expect((await here.pointer()).text).toMatch(/ Read handoffs\/b\.md \([\d :-]+\)\.$/)
})

test('a commit that rewrote a handoff outranks the date in its text', async ({ here }) => {
  const git = repositoryIn(here.cwd, ago(9 * DAY))
  here.work(5 * HOUR, 'Retry failed webhooks')
  const at = ago(4 * HOUR)
  git.commit(at, { 'HANDOFF.md': '# Handoff\nUpdated: 2024-01-01\n' })
  const when = new Date(at).toISOString().slice(0, 16).replace('T', ' ')
  expect((await here.pointer()).text.split('). ').at(-1)).toBe(`1 commit since. Read HANDOFF.md (${when}).`)
})

test("nothing in a repository's config gets to run a command", async ({ here }) => {
  const git = repositoryIn(here.cwd, ago(9 * DAY))
  git.commit(ago(8 * DAY), { 'HANDOFF.md': 'Notes\n', '.gitattributes': '* filter=x diff=x\n' })
  // A commit with a signature, which `git log` can be set to check.
  const signed = git(0, 'cat-file', 'commit', 'HEAD').replace(
    '\n\n',
    '\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n',
  )
  git(
    ago(7 * DAY),
    'update-ref',
    'HEAD',
    git(0, 'hash-object', '-t', 'commit', '-w', put(join(here.cwd, 'commit'), signed)).trim(),
  )
  here.work(7.5 * DAY, 'Retry failed webhooks')
  const mark = join(here.cwd, 'ran')
  const script = put(join(here.cwd, 'mark.sh'), `#!/bin/sh\necho "$@" >> ${mark}\n`)
  chmodSync(script, 0o755)
  const commands =
    'core.fsmonitor core.pager pager.log core.sshCommand gpg.program diff.external diff.x.textconv diff.x.command filter.x.clean filter.x.smudge'
  for (const key of commands.split(' ')) git(0, 'config', key, script)
  git(0, 'config', 'log.showSignature', 'true')
  expect(await firstLine(here)).toMatch(/id \w+\)\. See also HANDOFF\.md /)

  // A partial clone fetches an object that it lacks.
  const remote = {
    'extensions.partialClone': 'origin',
    'remote.origin.promisor': 'true',
    'remote.origin.url': `ext::${script}`,
    'protocol.ext.allow': 'always',
  }
  const tree = git(0, 'rev-parse', 'HEAD^{tree}').trim()
  for (const [key, value] of Object.entries(remote)) git(0, 'config', key, value)
  rmSync(join(here.cwd, '.git/objects', tree.slice(0, 2), tree.slice(2)))
  expect(await firstLine(here)).toContain('Retry failed webhooks')
  expect(existsSync(mark) && readFileSync(mark, 'utf8')).toBe(false)
  git(0, 'log', '-1')
  expect(existsSync(mark)).toBe(true)
})

withOwnDsh.for([
  ['is missing', undefined],
  ['refuses the repository', '#!/bin/sh\necho "fatal: detected dubious ownership" >&2\nexit 128\n'],
  ['hangs', '#!/bin/sh\nexec /bin/sleep 60\n'],
])('the pointer comes, with the handoff in doubt, though git %s', async ([, script], { dsh }) => {
  repositoryIn(dsh.cwd, ago(DAY)).commit(ago(DAY), { 'HANDOFF.md': 'Notes' })
  dsh.store(session().exchange('Retry failed webhooks'))
  dsh.configure({ timeoutMs: 30_000 })
  if (script) chmodSync(put(join(dsh.folder, 'bin/git'), script), 0o755)
  expect((await dsh.chat('Hi', { env: { PATH: join(dsh.folder, 'bin') } })).pointer).toMatch(
    /See also HANDOFF\.md .*\nLast exchange/,
  )
})

withOwnDsh('with `scope: repository` a submodule belongs to its parent', async ({ dsh }) => {
  dsh.configure({ scope: 'repository' })
  repositoryIn(dsh.workspace('library'), ago(2 * DAY))
  repositoryIn(dsh.cwd, ago(DAY))(ago(DAY), 'submodule', 'add', '../library', 'vendor/library')
  await dsh.chat('Retry failed webhooks')
  const inSubmodule = await dsh.chat('Hi', { cwd: join(dsh.cwd, 'vendor/library') })
  expect(inSubmodule.pointer).toContain(`It ran in "${dsh.cwd}"`)
})

test('reading a session says what has changed in the repository since', async ({ here }) => {
  const git = repositoryIn(here.cwd, ago(DAY))
  const { short } = here.work(5 * HOUR, 'Retry failed webhooks')
  for (const hours of [3, 2]) git.commit(ago(hours * HOUR), {}, `${hours} hours ago`)
  // A read leaves out what the reader's pointer said, so the pointer must name another chat.
  here.work(HOUR, 'Draw a logo')
  const { results } = await here.chat('Look', recall(short))
  expect(results[0]).toContain('\n2 commits since.\n> Latest commits since: 2 hours ago; 3 hours ago\n')
})

test('no line of a session falls between its pages, though only the first says what changed', async ({ here }) => {
  const git = repositoryIn(here.cwd, ago(9 * DAY))
  const steps = Array.from({ length: 400 }, (_, step) => `step ${step}`)
  const { short } = here.store(3 * DAY, (built) => steps.reduce((each, step) => each.user(step), built))
  git(ago(2 * DAY), 'checkout', '-b', 'a-branch-with-a-name-as-long-as-a-line')
  // The pointer names this other chat. Otherwise it would say what changed, and the page would not repeat that.
  here.work(HOUR, 'Other work')
  const pages = [1, 2, 3, 4, 5].map((page) => ({ tool: 'continuity_recall', args: { id: short, page } }))
  const { results } = await here.chat('Look', ...pages)
  expect(results[0]).toContain('It was on branch main')
  expect(results.join('\n').match(/(?<=user(?: \(.*\))?: )step \d+/g)).toEqual(steps.toReversed())
})
