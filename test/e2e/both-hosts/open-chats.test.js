// Each host shows an open chat to a plugin in its own way: its messages, its events, its queue and the page's calls.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { BODY, file, marked, NOTE, noteRequestsIn, outcome, queueBehindTurn } from '../../support/agent-notes.js'
import { test as withOwnDsh } from '../../support/fixtures.js'
import { HOST } from '../../support/hosts.js'
import { HOUR, session } from '../../support/logs.js'
import { test } from '../../support/workspace-fixtures.js'

test("a pointer's source has the only shape that the host's log format allows", async ({ here, web }) => {
  here.work(HOUR, 'Earlier work')
  const { id } = await here.chat('Start')
  const messages = (await web.events(id, 100)).filter(({ type }) => type === 'user/message')
  const author =
    HOST.logFormat < 4 ? { kind: 'plugin', plugin: 'session-continuity' } : { kind: 'plugin:session-continuity' }
  expect(messages[0].data.source).toEqual({ ...author, form: 'notice', summary: 'Continuing from Earlier work' })
})

withOwnDsh('it comes once: not on later steps or turns, in a subagent, a fork or after a restart', async ({ dsh }) => {
  dsh.store(session().exchange('Earlier work'))
  dsh.configure({ timeoutMs: 60_000 })
  let web = await dsh.web()
  const id = await web.newChat()
  expect((await web.delegate(id, 'Start', 'Delegated task')).pointers).toEqual([])
  const { pointers } = await web.prompt(id, 'A later turn')
  expect(pointers).toHaveLength(1)

  const fork = (await web.api('session.fork', { sessionId: id })).sessionId
  expect((await web.prompt(fork, 'In the fork')).pointers).toEqual(pointers)
  await web.stop()
  web = await dsh.web()
  expect((await web.command(await web.newChat(), '/continuity')).text).toContain('> User: In the fork')
  expect((await web.prompt(id, 'Resumed')).pointers).toEqual(pointers)
  expect((await web.command(id, '/continuity')).text).toContain(`${pointers[0]}\n\nSession `)
})

// DSH rc.8 logs no end for such a turn.
test('a turn that the user stopped is said to be stopped, and not to be running', async ({ here, web }) => {
  const { id } = await here.chat('Port the lexer to Rust', 'The tokens are ported.')
  await web.startTurn(id, 'Now port the parser as well')
  await web.api('session.cancel', { sessionId: id })
  await expect.poll(async () => (await here.pointer()).text, { timeout: 20_000 }).toContain('stopped by the user')
})

test("the page's calls are answered, and their input is checked", async ({ here, web }) => {
  const previous = here.work(HOUR, 'Fix the parser')
  const id = await web.newChat()
  expect((await web.rpc(id, 'state', { draft: '' })).result.pointer.id).toBe(previous.id)
  expect(await web.rpc(id, 'constructor')).toEqual({ error: 'unknown method' })
  expect((await web.rpc(id, 'state', { draft: 5 })).error).toContain('"draft" must be a string')
  const url = web.url + web.pluginRoute.join('/')
  expect((await fetch(url, { method: 'POST', headers: web.headers, body: '{' })).status).toBe(400)
})

describe('with `--write`', () => {
  test('a request that is queued runs after the turn before it', async ({ here, web }) => {
    const { id } = await here.chat('Add login')
    const running = await queueBehindTurn(web, id)
    here.dsh.model.replies.push(NOTE)
    running.release(marked('Not asked for yet'))
    await outcome(web, id).toContain('Saved stash 1')
    expect(file(here, 'stashes/1-queued.md')).toContain(BODY)
  })

  test('a request that was queued does not run after Stop', async ({ here, web }) => {
    const { id } = await here.chat('Add login')
    await queueBehindTurn(web, id)
    await web.api('session.cancel', { sessionId: id })
    await outcome(web, id).toContain('The agent did not finish')
    expect(noteRequestsIn(await web.prompt(id, 'Add a footer'))).toEqual([])
    expect(existsSync(join(here.cwd, '.dsh'))).toBe(false)
  })

  test('a request that was steered into the running turn does not run after Stop', async ({ here, web }) => {
    const { id } = await here.chat('Add login')
    await queueBehindTurn(web, id)
    const queued = (await web.events(id)).findLast(({ type }) => type === 'agent/inbox/spliced').data.inserted[0]
    await web.api('session.updateQueue', { sessionId: id, itemId: queued.id, action: { kind: 'steer' } })
    await web.api('session.cancel', { sessionId: id })
    await outcome(web, id).toContain('The agent did not finish')
    expect(noteRequestsIn(await web.prompt(id, 'Add a footer'))).toEqual([])
  })
})
