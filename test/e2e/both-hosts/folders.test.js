// Where calls ran on the real DSH, and whose work a subagent's messages and edits are.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { put } from '../../support/dsh.js'
import { storedBytes } from '../../support/fixtures.js'
import { HOST, RC8 } from '../../support/hosts.js'
import { until } from '../../support/web.js'
import { withSharedDsh } from '../../support/workspace-fixtures.js'

const isRc8 = HOST === RC8
const bash = (command, more) => ({ tool: 'bash', args: { command, description: 'Run it', ...more } })
const write = (file_path) => ({ tool: 'write', args: { file_path, content: 'text' } })
const cd = (folder) => ({ tool: 'working_directory', args: { cd: folder } })

const TEAM = ['agent-team', 'tool-agent-team'].map((id) => ({ id, name: `@deepseek-ai/dsh-experimental-${id}` }))

const test = withSharedDsh({ config: { exclude: ['vault'] }, moreRows: () => (isRc8 ? [] : [{ insert: TEAM }]) })

const typed = async ({ web, cwd }, line) => (await web.command(await web.newChat(cwd), line)).text

describe.skipIf(isRc8)('after a move', () => {
  test('into a folder, files are told and found by their whole paths', async ({ here }) => {
    put(join(here.cwd, 'api/.keep'), '')
    await here.chat('Add the entry points', write('main.js'), cd('api'), write('index.js'), write('../README.md'))
    const pointer = await here.status()
    expect(pointer).toContain('> File tools edited: README.md, api/index.js, main.js')
    expect(pointer).not.toContain('It ran in')
    expect(await typed(here, '/recall api/index.js')).toContain('changed it')
    // A snippet leaves out a path that only repeats the query.
    expect(await typed(here, '/recall index.js')).toMatch(/changed it\n> api\/index\.js/)
  })

  test('into a worktree, the worktree is named', async ({ here }) => {
    const git = (line) => execFileSync('git', line.split(' '), { cwd: here.cwd, stdio: 'pipe' })
    git('init')
    git('-c user.name=A -c user.email=a@example.com commit --allow-empty -m First')
    git('worktree add trees/fix')
    await here.chat('Fix the parser', cd('trees/fix'), write('parser.js'))
    const pointer = await here.status()
    expect(pointer).toContain(`It ran in "${join(here.cwd, 'trees/fix')}", not here.`)
    expect(pointer).toContain('> File tools edited: trees/fix/parser.js')
  })
})

test.for([
  ['ran a command', bash('sh zeppelin.sh', { workdir: 'vault' })],
  ['edited a file', write('vault/zeppelin.txt')],
])('nothing is stored or quoted of a chat that %s in an excluded folder', async ([, call], { here }) => {
  const { web, cwd, dsh } = here
  put(join(cwd, 'vault/zeppelin.sh'), `echo 'Error: the zeppelin is late'; exit 2`)
  await here.chat('Fix the parser')
  const { id, results } = await here.chat('Look at the accounts', call)
  expect(results[0]).toContain('zeppelin')

  expect(await here.status()).toContain('Previous session: "Fix the parser"')
  expect(await typed(here, '/recall zeppelin')).toContain('No match.')
  expect(await typed(here, '/continuity open')).toContain('No unfinished work.')
  expect(storedBytes(dsh.home)).not.toContain('zeppelin is late')
  expect(storedBytes(dsh.home)).not.toContain('vault/zeppelin')
  await web.command(id, '/continuity handoff')
  const handoff = readFileSync(join(cwd, '.dsh/handoff.md'), 'utf8')
  expect(handoff).toContain('Look at the accounts')
  expect(handoff).not.toContain('zeppelin')
})

/** The chat starts a child, which edits a file and reports. The chat acts on the report, and then hears that the child ended. */
async function delegate({ web, cwd, dsh }, start, report) {
  put(join(cwd, 'api/check.sh'), `echo 'Error: no walrus'; exit 2`)
  const id = await web.newChat(cwd)
  const untilTurns = (count) =>
    until(async () => (await web.events(id, 100)).filter(({ type }) => type === 'turn/end').length >= count, 'a turn')
  const child = [
    () => write('audit.md'),
    () => untilTurns(1).then(() => report(id)),
    () => untilTurns(2).then(() => 'Sent.'),
  ]
  const parent = [
    start,
    'I have asked the auditor.',
    write('fix.js'),
    bash('sh api/check.sh'),
    'The audit found two leaks.',
  ]
  const reply = ({ texts }) =>
    texts.includes('Audit the API') ? (parent.shift() ?? 'The auditor has finished.') : child.shift()()
  dsh.model.replies.push(...Array(9).fill(reply))
  await web.send(id, 'Audit the API')
  await untilTurns(3)
}

test.for([
  isRc8
    ? ['subagent', {}, () => ({ tool: 'report', args: { output: 'Two leaks.' } }), 'audit.md']
    : [
        'subagent',
        { cwd: 'api' },
        (agent_id) => ({ tool: 'send_message', args: { agent_id, target: 'lead', message: 'Two leaks.' } }),
        'api/audit.md',
      ],
  ...(isRc8
    ? []
    : [
        [
          'spawn_teammate',
          { name: 'auditor' },
          () => ({ tool: 'send_message', args: { target: 'lead', message: 'Two leaks.' } }),
          'audit.md',
        ],
      ]),
])("the turn that a report from %s wakes is the user's work", async ([tool, args, report, path], { here }) => {
  await delegate(here, { tool, args: { description: 'Audit', prompt: 'Look for leaks', ...args } }, report)
  const [pointer, open] = [await here.status(), await typed(here, '/continuity open')]
  expect(pointer).toContain('> Assistant: The audit found two leaks.\n> Assistant: The auditor has finished.')
  expect(pointer).toContain(`> File tools edited: fix.js, ${path}`)
  expect(pointer).toContain('> Failed: sh api/check.sh → Error: no walrus')
  expect(open).toContain('The audit found two leaks.')
  expect(await typed(here, `/recall ${path}`)).toContain('changed it')
})
