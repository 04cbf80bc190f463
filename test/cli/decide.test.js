// `decide` in a shell, where the shell has already split the line into arguments.
import { expect } from 'vitest'
import { test } from '../support/fixtures.js'

test.for([
  [['Use', 'C', '--', 'it', 'is', 'fast'], { rationale: 'it is fast' }],
  [['--domain', 'user auth', 'Use C', '--', 'runs with --strict'], { domain: 'user auth' }],
  [['Use C', '--', 'fast', '--supersedes', 'd-1', '--owner', 'the lead'], { supersedes: 'd-1', owner: 'the lead' }],
  [['Use C', '--', 'fast', '—supersedes', 'd-1'], { rationale: 'fast', supersedes: 'd-1' }],
  [['Use C -- fast --supersedes d-1 --domain "a b"'], { rationale: 'fast', supersedes: 'd-1', domain: 'a b' }],
  [['Use C', '--domain', 'db', 'it is fast'], { rationale: 'it is fast', domain: 'db' }],
  [['Use C', '--', 'pass --domain to it'], { rationale: 'pass --domain to it', domain: 'general' }],
  [['Use C', '--', '-5% latency', '--', 'measured'], { rationale: '-5% latency -- measured' }],
  [
    ['Always run certbot with --domain example.com'],
    { decision: 'Always run certbot with --domain example.com', domain: 'general' },
  ],
  [['Run rsync with --owner -- fast --domain ops'], { decision: 'Run rsync with --owner', domain: 'ops' }],
  [['Use C', '--', 'it has --domain x'], { rationale: 'it has --domain x', domain: 'general' }],
  [['Use C --supersedes d-1'], { supersedes: 'd-1' }],
  [['Use C —— size'], { rationale: 'size' }],
  [['Run git checkout -- file', '--', 'safe'], { decision: 'Run git checkout -- file', rationale: 'safe' }],
  [['用 Vue', '团队熟悉'], { decision: '用 Vue', rationale: '团队熟悉' }],
  [['用缓存--太慢'], { decision: '用缓存', rationale: '太慢' }],
])('decide %j', async ([args, fields], { dsh }) => {
  await dsh.cli(['decide', 'Use B'])
  await dsh.cli(['decide', ...args, '--cwd', dsh.cwd], { cwd: dsh.folder })
  const entries = JSON.parse((await dsh.cli(['journal', 'tail', 'decisions', '--json'])).stdout)
  expect(entries[1]).toMatchObject({ decision: 'Use C', ...fields })
})

test.for([
  [['--', 'fast'], 'Usage'],
  [['Use C', '--', 'fast', '--supersede', 'd-1'], 'Write --supersedes'],
  [['Use C', '--', 'fast', '--domain', 'user', 'auth'], 'unclear where the value of --domain ends'],
])('decide %j is wrong usage', async ([args, cause], { dsh }) => {
  expect(await dsh.cli(['decide', ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) })
  expect((await dsh.cli(['decisions'])).stdout).toBe('Standing decisions: 0\n')
})
