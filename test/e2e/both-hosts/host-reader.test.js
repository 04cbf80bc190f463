// Each host has its own log format, and its own way to read a log.
import { globSync, readFileSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { expect } from 'vitest'
import { readWhole } from '../../../src/logs/read.ts'
import { test } from '../../support/fixtures.js'
import { readByHost } from '../../support/host-store.js'
import { HOST } from '../../support/hosts.js'
import { NO_FILES, tamper } from '../../support/tamper.js'

const logsOf = (dsh) => globSync(join(dsh.home, 'sessions/*/*/session*.jsonl*'))
const forgetStore = (dsh) => rmSync(join(dsh.home, 'session-continuity'), { recursive: true })
const streamed = (text) => ({ chunks: text.match(/.{1,3}/gs) })

test.for(['zstd', 'none'])(
  "our transcript is the host's, after a compaction, a fork, a subagent and a crash (%s)",
  async (compression, { dsh }) => {
    const logStore = { id: 'session-persistence-jsonl', config: { root: join(dsh.home, 'sessions'), compression } }
    dsh.configure({}, logStore)
    dsh.cwd = dsh.workspace('项目 (1)')
    dsh.model.summary = '## Next Step\n补测试'
    const web = await dsh.web()
    const replies = [
      { tool: 'write', args: { file_path: 'a.ts', content: 'x' }, text: 'Writing.' },
      { tool: 'edit', args: { file_path: 'missing.ts', old_string: 'a', new_string: 'b' } },
      { tool: 'todo_write', args: { todos: [{ content: 'Test it', status: 'pending' }] } },
      streamed('A long answer, 很长。'.repeat(1500)),
    ]
    const id = await web.newChat()
    await web.delegate(id, 'Start the work', 'Delegated task', { replies })
    await web.prompt(id, 'Keep at it')
    expect(await web.command(id, '/compact')).toMatchObject({ kind: 'success' })
    const fork = (await web.api('session.fork', { sessionId: id })).sessionId
    await web.prompt(fork, 'In the fork', { replies: [streamed('Forked and done.')] })
    await web.startTurn(id, 'Cut off by a crash')
    await web.stop('SIGKILL')

    const before = logsOf(dsh).map((path) => readFileSync(path))
    const ours = {}
    for (const path of logsOf(dsh)) {
      const each = basename(dirname(path))
      expect(basename(path).startsWith(HOST.logFormat ? `session.v${HOST.logFormat}.` : 'session.jsonl')).toBe(true)
      ours[each] = await readWhole(path, each)
    }
    const last = (each, role) => ours[each].entries.findLast((entry) => entry.role === role)
    expect(ours[id].phase).toBe('running')
    expect(['todos', 'file', 'summary', 'user'].map((role) => last(id, role))).toMatchObject([
      { open: ['Test it'] },
      { text: 'a.ts' },
      { text: expect.stringContaining('补测试') },
      { text: 'Cut off by a crash' },
    ])
    expect(last(fork, 'assistant').text).toBe('Forked and done.')
    expect(Object.values(ours).filter(({ header }) => header.origin)).toHaveLength(1)

    forgetStore(dsh)
    const host = readByHost(dsh, Object.keys(ours))
    dsh.configure({ timeoutMs: 60_000 }, logStore, host.row)
    expect((await dsh.chat('Hi')).pointer).toMatch(/补测试[^]*cut short[^]*: Cut off by a crash/)
    expect(Object.values(ours)).toEqual(host.transcripts())
    expect(logsOf(dsh).map((path) => readFileSync(path))).toEqual(expect.arrayContaining(before))
  },
)

test("with no log files, the host's reader gives the pointer and the search", async ({ dsh }) => {
  await dsh.chat('Tune the zeppelin', { replies: ['It flies.'] })
  forgetStore(dsh)
  dsh.configure({ timeoutMs: 60_000 }, tamper(dsh, NO_FILES))
  const replies = [{ tool: 'continuity_recall', args: { query: 'zeppelin' } }]
  expect(await dsh.chat('Hi', { replies })).toMatchObject({
    pointer: expect.stringContaining('> User: Tune the zeppelin\n> Assistant: It flies.'),
    results: [expect.stringContaining('Tune the zeppelin → It flies.')],
    stderr: '',
  })
  expect(await dsh.cli(['search', 'anything'])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('keeps no log files'),
  })
})
