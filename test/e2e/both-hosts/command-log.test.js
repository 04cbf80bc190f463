// DSH 0.2.1 uploads a chat's log with every model request, and it does so for a chat that rc.8 began too.
// So nothing that a command was given, or that it answered, may be in the log.
import { expect } from 'vitest'
import { API_KEY, test } from '../../support/fixtures.js'
import { HOST, V021 } from '../../support/hosts.js'
import { HOUR, session } from '../../support/logs.js'

/** Each of these words is only ever typed in a command, or shown in a reply. */
const UNSENT = new RegExp(`layoff|quarterly|zeppelin|walrus|narwhal|${API_KEY}`, 'i')

/** Sends a prompt, and returns all that DSH has logged of the chat's commands and all that has left the machine. */
async function afterPrompt(web, id) {
  await web.prompt(id, 'what is 2+2')
  const rows = (await web.events(id, 1000)).filter(({ type }) => type.startsWith('command/'))
  const raw = web.dsh.model.raw.join('\n')
  // Without this, the test would also pass on a host that uploads nothing.
  if (HOST === V021) for (const { data } of rows) expect(raw).toContain(JSON.stringify(data))
  return { rows, everything: JSON.stringify(await web.events(id, 1000)) + raw }
}

test('no command leaves its arguments or its reply in the log or in a request', async ({ dsh }) => {
  const secret = dsh.store(
    session()
      .title('Layoff list')
      .exchange('Draft the layoff list', 'Quarterly cuts.')
      .todos(['Layoff mail', 'pending']),
  )
  dsh.store(session({ cwd: dsh.workspace('other'), at: Date.now() - 2 * HOUR }).exchange('Buy the zeppelin'))
  const web = await dsh.web()
  const id = await web.newChat()
  const typed = []
  const run = async (line, shown, kind = 'success') => {
    typed.push(line)
    expect(await web.command(id, line), line).toEqual({ kind, text: expect.stringContaining(shown) })
  }

  await run('/continuity', 'Draft the layoff list')
  await run('/recall layoff', 'Quarterly cuts.')
  await run('/continuity recall zeppelin --all', 'Buy the zeppelin')
  await run('/continuity open', 'Layoff mail')
  await run(`/continuity use ${secret.short}`, 'Layoff list')
  await run('/continuity on', 'will get')
  await run('/continuity off', 'no pointer')
  await run(`/continuity forget ${secret.short}`, 'kept out')
  await run('/continuity forget', secret.id)
  await run(`/continuity unforget ${secret.short}`, 'found again')
  await web.prompt(id, 'Hello')
  await run(`/continuity decide Feed the walrus with ${API_KEY}`, 'Feed the walrus with [redacted]')
  await run('/continuity decisions', 'walrus')
  await run('/continuity withdraw d-1', 'walrus')
  await run('/continuity handoff Ask the narwhal', 'handoff.md')
  await run('/stash save narwhal', 'narwhal')
  await run('/stash', 'narwhal')
  await run('/stash load narwhal', 'narwhal')
  await run('/stash rm narwhal', 'narwhal')
  await run('/continuity stash restore narwhal', 'narwhal')
  await run('/continuity private', 'kept out')
  await run('/continuity private off', 'found again')
  await web.turn(id, () => run('/stash save walrus --write', 'note'))
  await run('/stash load zeppelin', 'zeppelin', 'error')
  await run('/continuity zeppelin', 'Usage', 'error')

  const { rows, everything } = await afterPrompt(web, id)
  expect(everything).not.toMatch(UNSENT)
  expect(everything).not.toContain(secret.short)
  const lines = rows.flatMap(({ data }) => data.text ?? [])
  expect(lines).toEqual(typed.map(() => expect.stringContaining('is not logged')))
  expect(lines[1]).toBe(
    "The reply is shown only in DSH's web page, and is not logged. In a shell, run: dsh-continuity search <words>",
  )

  for (const named of new Set(lines.map((line) => /dsh-continuity (\w+)/.exec(line)?.[1])))
    if (named) expect((await dsh.cli([named, '--help'])).stdout).toContain(`Usage: dsh-continuity ${named}`)
})

test('a secret that is typed in a command is not in its row, whether the command works or fails', async ({ dsh }) => {
  const web = await dsh.web()
  const { id } = await web.chat('Hello')
  const commands = ['decide Use', 'withdraw', 'handoff', 'use', 'forget', 'unforget', 'open', 'recall', 'private', '']
  const stashCommands = ['save', 'load', 'rm', 'restore', ''].map((each) => `stash ${each}`)
  for (const command of [...commands, ...stashCommands]) {
    const { commandId } = await web.execute(id, `/continuity ${command} ${API_KEY}`)
    const { result } = await web.rpc(id, 'reply', { id: commandId })
    expect(result.command).toContain('[redacted]')
    expect(JSON.stringify(result), command).not.toContain(API_KEY.slice(3, 12))
  }
  expect((await afterPrompt(web, id)).everything).not.toContain(API_KEY.slice(3, 12))
})

test('while the plugin is off, the log does not say why', async ({ dsh }) => {
  dsh.configure({ exlude: ['zeppelin'] })
  const web = await dsh.web()
  const id = await web.newChat()
  expect(await web.command(id, '/recall walrus')).toEqual({ kind: 'error', text: expect.stringContaining('exlude') })
  const { rows, everything } = await afterPrompt(web, id)
  expect(everything).not.toMatch(/walrus|exlude/)
  expect(rows.at(-1).data.text).toMatch(/^The command failed\..*dsh-continuity doctor$/)
})

test('a reply stops showing a chat that is hidden later', async ({ dsh }) => {
  const twins = ['1', '2'].map((digit) => `session-abcdef0${digit}-0000-4000-8000-000000000000`)
  const [secret] = twins.map((id, n) => dsh.store(session({ id }).exchange(['Layoff list', 'Lunch list'][n])))
  const web = await dsh.web()
  const id = await web.newChat()
  const lines = ['/recall list', `/continuity use ${secret.short}`, '/continuity', '/continuity use abcdef0']
  const ids = []
  for (const line of lines) ids.push((await web.execute(id, line)).commandId)
  const replies = () => Promise.all(ids.map(async (each) => JSON.stringify(await web.rpc(id, 'reply', { id: each }))))

  expect(await replies()).toEqual(lines.map(() => expect.stringContaining('Layoff')))
  await dsh.cli(['forget', secret.short])
  expect(await replies()).toEqual(lines.map(() => expect.not.stringContaining('Layoff')))
  expect((await replies())[0]).toMatch(/Lunch list.*Searched again/)
})

test('the label of a pointer has no more of the title than the model is sent', async ({ dsh }) => {
  dsh.store(session().title('Planning for the layoff').exchange('Draft a list'))
  dsh.configure({ maxTitleChars: 10 })
  const web = await dsh.web()
  const { id, pointer } = await web.chat('Hello')
  expect(pointer).toContain('"Planning…"')
  expect((await afterPrompt(web, id)).everything).not.toMatch(UNSENT)
})
