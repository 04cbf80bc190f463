// What headless users do from a shell, beside the real dsh.
import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { ROOT } from '../support/dsh.js'
import { test } from '../support/fixtures.js'
import { session } from '../support/logs.js'

test('`pointer` prints just what the next chat gets, for that prompt', async ({ dsh }) => {
  await dsh.chat('Elsewhere', { cwd: dsh.workspace('other') })
  expect(JSON.parse((await dsh.cli(['pointer', '--json'])).stdout)).toEqual({
    text: null,
    bytes: 0,
    session: null,
    why: [expect.any(String)],
  })
  dsh.store(session().exchange('Retry failed webhooks with backoff'))
  await dsh.chat('Write the billing export')
  expect((await dsh.cli(['pointer'])).stdout).toMatch(
    /would get this pointer[^]*> User: Write the billing export[^]*latest/,
  )
  const prompt = '继续 retry failed webhooks 的工作'
  const { text } = JSON.parse((await dsh.cli(['pointer', prompt, '--json'])).stdout)
  expect(text).toContain('用户：Retry failed webhooks')
  expect((await dsh.chat(prompt)).pointer).toBe(text)
  expect((await dsh.cli(['pointer'], { env: { DSH_CONTINUITY: 'off' } })).stdout).toMatch(/^No pointer/)
  dsh.configure({ summaryBytes: 0, tailBytes: 0 })
  expect((await dsh.cli(['pointer'])).stdout).not.toContain('> User')
})

test('`handoff` describes the latest work, and the next chat is sent to it', async ({ dsh }) => {
  expect(await dsh.cli(['handoff'])).toMatchObject({ code: 1, stderr: expect.stringContaining('give a note') })
  expect((await dsh.cli(['handoff', '-'], { input: 'Start with SSO' })).stdout).toContain('will be pointed to it')
  await dsh.chat('Add a login page', { replies: ['Login works.'] })
  expect((await dsh.cli(['handoff', 'Ask', 'about', 'SSO'])).stdout).toContain('"Add a login page"')
  expect(readFileSync(join(dsh.cwd, '.dsh/handoff.md'), 'utf8')).toMatch(
    /Ask about SSO[^]*Login works\.[^]*Start with SSO/,
  )
  expect((await dsh.chat('continue')).pointer).toMatch(/Read \.dsh\/handoff\.md \(.*\)\.$/)
})

test('`handoff` says so if the latest log cannot be read', async ({ dsh }) => {
  await dsh.chat('Add a login page')
  const latest = dsh.store(session({ at: Date.now() }).exchange('Add SSO'))
  appendFileSync(latest.path, Buffer.alloc(512))
  expect((await dsh.cli(['handoff'])).stderr).toMatch(new RegExp(`${latest.short}.*corrupt log`))
})

test('`decide` takes its options on either side, and `decisions` lists those that stand', async ({ dsh }) => {
  const decide = (...args) => dsh.cli(['decide', ...args], { cwd: dsh.folder })
  const here = ['--cwd', dsh.cwd]
  await decide(...here, 'Use', 'MySQL', '--', 'we', 'know', 'it')
  await decide('--domain', 'user auth', 'Use SSO', '--', 'runs with --strict', ...here)
  await decide(...here, 'Use Postgres', '--', 'JSONB', '--supersedes', 'd-1')
  await decide(...here, '用 Vue', '团队熟悉')
  await decide(...here, 'Cache', '--', '-5% latency', '--', 'measured')
  await decide(...here, 'Shard', '——', 'size')
  await decide(...here, 'Queue -- load --supersedes d-6')
  await decide(...here, 'Stream', '--', 'lag', '—supersedes', 'd-7')
  await decide(...here, '用缓存--太慢')
  for (const args of [
    ['--', 'fast'],
    ['Use C', '--', 'fast', '--supersede', 'd-1'],
  ])
    expect((await decide(...here, ...args)).code).toBe(2)
  expect((await dsh.cli(['decisions'])).stdout.match(/d-\d \[.*/g)).toEqual([
    'd-2 [user auth, user] Use SSO — runs with --strict',
    expect.stringMatching(/^d-3 \[general, user\] Use Postgres — JSONB/),
    'd-4 [general, user] 用 Vue — 团队熟悉',
    'd-5 [general, user] Cache — -5% latency -- measured',
    'd-8 [general, user] Stream — lag — supersedes d-7',
    'd-9 [general, user] 用缓存 — 太慢',
  ])
})

test("`doctor` names each profile's version, and finds no fault after a chat", async ({ dsh }) => {
  await dsh.chat('Hi')
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  const { stdout, code } = await dsh.cli(['doctor'])
  expect(stdout).toContain(`Profile headless: version ${version}\nProfile web: version ${version}\n`)
  expect(code).toBe(0)
})
