// Recalling commands, a chat's own compacted part, and later pages, in the real dsh.
import { expect } from 'vitest'
import { bytes, test as withOwnDsh } from '../support/fixtures.js'
import { test } from '../support/workspace-fixtures.js'

const recall = (args) => ({ tool: 'continuity_recall', args })
const bash = (command) => ({ tool: 'bash', args: { command, description: 'Run it' } })

test("a background job's failure is found as its command's", async ({ here }) => {
  const command = 'echo fatal: no wal""rus >&2; exit 3'
  const start = { tool: 'bash', args: { command, description: 'Run it', run_in_background: true } }
  const jobId = () => here.dsh.model.requests.at(-1).results.at(-1).split(' ').at(-1)
  const read = () => ({ tool: 'job_output', args: { job_id: jobId(), wait: true } })
  const { id } = await here.chat('Build it', start, read, 'It failed.')
  const { results } = await here.chat('Look', recall({ id, query: 'fatal: no walrus' }))
  expect(results[0].replace(/\[\d{4}.*?\] /g, '')).toContain(`> $ ${command}\n> fatal: no walrus\n> [exit code: 3]`)
})

test("an error of DSH's own shell is found, and read with what was run next", async ({ here }) => {
  const build = `sh -c 'test -n "$ZEPPELIN_HOME" || { echo fatal: no wal""rus at line 12 >&2; exit 3; }'`
  const { id } = await here.chat('Fix the build', bash(build), bash(`ZEPPELIN_HOME=/opt ${build}`), 'Fixed.')
  const error = 'fatal: no walrus at line 99'
  const { results } = await here.chat('Look', recall({ query: error }), recall({ id, query: error }))
  expect(results[0]).toMatch(/1\. session .*\n> \$ .*\[exit code: 3\] → fatal: no walrus at line 12 → Fixed\.$/)
  expect(results[1].replace(/\[\d{4}.*?\] /g, '')).toContain(
    `> $ ${build}\n> fatal: no walrus at line 12\n> [exit code: 3]\n> $ ZEPPELIN_HOME=/opt ${build}`,
  )
  expect((await here.dsh.cli(['search', 'ZEPPELIN_HOME', '--cwd', here.cwd])).stdout).toContain('Fix the build')
})

withOwnDsh('a command that code mode ran is found by its error', async ({ dsh }) => {
  const code = `await tools.bash({ command: 'echo fatal: no wal""rus >&2; exit 3', description: 'Run it' })`
  const replies = [{ tool: 'run_code', args: { code, description: 'Build' } }, 'It fails.']
  await dsh.chat('Fix the build', { replies, env: { DSH_TOOLS_MODE: 'ptc' } })
  expect((await dsh.cli(['search', 'walrus'])).stdout).toMatch(/\$ echo .*\[exit code: 3\] → fatal: no walrus/)
})

test('a chat finds and reads what compaction took from it, and nothing else of itself', async ({ here, web }) => {
  here.dsh.model.summary = '## Next Step\nFeed the okapi'
  const { id } = await here.chat(
    'Use the narwhal port 4471',
    bash('echo quokka'),
    { tool: 'write', args: { file_path: 'src/turtle.ts', content: 'x' } },
    'Noted. '.repeat(2000),
  )
  const short = id.slice(8, 16)
  const ask = async (prompt, ...calls) =>
    (await web.prompt(id, prompt, { replies: calls.map(recall) })).results.slice(-calls.length)
  here.dsh.model.replies.push(recall({ query: 'narwhal' }), 'The ibex is next.')
  expect((await web.prompt(id, 'Go on')).results.at(-1)).toMatch(/No match\.$/)
  expect((await web.command(id, '/compact')).kind).toBe('success')

  const queries = ['narwhal', 'quokka', 'ibex okapi tapir'].map((query) => ({ query }))
  const [said, ran, kept, read] = await ask('Now the tapir', ...queries, { id: short, query: 'port' })
  expect(said).toMatch(
    new RegExp(
      `1\\. session ${short} · This chat, before its compaction .*\\n> Use the narwhal port 4471 → Noted\\..*$`,
    ),
  )
  expect([ran, kept, read]).toEqual(
    [/\$ echo quokka → Noted\./, /No match\.$/, /user: Use the narwhal port 4471$/].map((end) =>
      expect.stringMatching(end),
    ),
  )
  expect((await web.command(id, '/recall src/turtle.ts')).text).toMatch(/before its compaction[^]*changed/i)
  expect((await web.command(id, '/recall narwhal')).text).toContain('This chat, before its compaction')
})

test('every front end pages, and says how many more there are', async ({ here, web }) => {
  for (let n = 1; n <= 12; n++)
    here.store(n * 1000, (built) =>
      built
        .title(`任务${n}${'很长的标题'.repeat(20)}`)
        .user(`kafka ${n}`)
        .todos(['很长的待办'.repeat(30), 'pending'])
        .answer('很长的回答。'.repeat(50)),
    )
  const calls = [{ query: 'kafka' }, { query: 'kafka', page: 3 }, { query: 'yesterday today' }]
  const { id, results } = await here.chat('Look', ...calls.map(recall))
  expect(results[0]).toMatch(/\n5\. .*\n.*\n7 more: the same call with "page":2$/)
  expect(results[1].match(/^\d+(?=\. )/gm)).toEqual(['11', '12'])
  expect(results[2]).toMatch(/\n8\. .*\n> .*\n> Open todos.*\n4 more: the same call with "page":2$/)
  expect(bytes(results[2])).toBeLessThanOrEqual(4000)
  expect((await web.command(id, '/recall kafka')).text).toMatch(/^Matches: 12\n[^]*\n4 more: add --page 2$/)
  expect((await web.command(id, '/recall kafka --page 2')).text).toMatch(/^Matches: 12\n9\. /)
  const cli = (...args) => here.dsh.cli(['search', 'kafka', '--cwd', here.cwd, ...args])
  expect((await cli()).stderr).toBe('2 more: add --page 2\n')
  expect(JSON.parse((await cli('--page', '2', '--json')).stdout)).toMatchObject({ results: { length: 2 }, more: 0 })
})
