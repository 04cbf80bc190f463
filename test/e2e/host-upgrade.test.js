// One DSH home that is made with the real rc.8, and then used with the real 0.2.1.
import { expect, onTestFinished } from 'vitest'
import { installedHome } from '../support/dsh.js'
import { test } from '../support/fixtures.js'
import { RC8, V021 } from '../support/hosts.js'

const short = ({ id }) => id.slice(8, 16)

test('the pointer, search, stashes, decisions and private marks hold through an upgrade of DSH', async () => {
  const dsh = await installedHome(RC8)
  onTestFinished(() => dsh.close())
  const old = await dsh.web()
  const todos = [{ content: 'Fuzz the lexer', status: 'pending' }]
  const work = await old.chat('Port the lexer', { replies: [{ tool: 'todo_write', args: { todos } }, 'It is ported.'] })
  await old.command(work.id, '/stash save lexer notes')
  await old.command(work.id, '/continuity decide Leave legacy/ alone')
  const secret = await old.chat('Plan the zeppelin party', { cwd: dsh.workspace('other') })
  const { sessionId: fork } = await old.api('session.fork', { sessionId: secret.id })
  await old.prompt(fork, 'Book the walrus band')
  await old.command(secret.id, '/continuity private')
  await old.stop()

  dsh.host = V021
  const web = await dsh.web()
  const id = await web.newChat()
  expect((await web.command(id, '/recall lexer')).text).toContain(short(work))
  expect((await web.command(id, '/recall zeppelin --all')).text).toBe('No match.')
  expect((await web.command(id, '/recall walrus --all')).text).toContain(short({ id: fork }))
  expect((await web.command(id, '/continuity forget')).text).toContain(secret.id)
  await web.command(id, '/stash load lexer notes')
  const { pointer, texts } = await web.prompt(id, 'continue', { replies: ['The fuzzer runs.'] })
  expect(pointer).toMatch(new RegExp(`${short(work)}[^]*It is ported\\.[^]*Fuzz the lexer[^]*Leave legacy/ alone`))
  expect(texts).toContainEqual(expect.stringMatching(/^Stash 1 "lexer notes"[^]*It is ported\./))
  expect(web.stderr).toBe('')
  await web.stop()

  // The chain now runs across two log formats.
  expect((await dsh.chat('continue')).pointer).toMatch(/"Port the lexer"[^]*The fuzzer runs\./)
  expect(dsh.model.raw.at(-1)).not.toContain('zeppelin')
  expect((await dsh.cli(['doctor'])).stdout).toContain('All is well')
})
