// What the model gets when it follows its pointer, and what a search says about forks and running chats.
import { expect } from 'vitest'
import { test } from '../../support/workspace-fixtures.js'

const recall = (args) => ({ tool: 'continuity_recall', args })
const short = (id) => id.replace('session-', '').slice(0, 8)

test('a read goes on from the pointer, and can ask for a turn of an earlier chat in the chain', async ({
  here,
  web,
}) => {
  const todos = { tool: 'todo_write', args: { todos: [{ content: 'Switch reads', status: 'pending' }] } }
  const echo = { tool: 'bash', args: { command: 'echo quokka', description: 'Print a word' } }
  const first = await here.chat('Move billing to Postgres', echo, 'The schema is ready.')
  const answer = Array.from({ length: 150 }, (_, n) => `第 ${n} 批已经复制完成。`).join('\n')
  const second = await here.chat('continue', todos, answer)
  const id = short(second.id)
  const show = async (...args) => (await here.dsh.cli(['show', id, ...args], { cwd: here.cwd })).stdout
  expect(await show()).toContain('> Open todos: Switch reads')
  expect(await show('--turn', '1')).toContain('$ echo quokka')

  const { pointer, results } = await here.chat('continue', ...[{ id }, { id, turn: 1 }, { id, turn: 0 }].map(recall))
  expect(pointer).toContain('Switch reads')
  expect(results[0]).not.toContain('Switch reads')
  expect(results[0]).toContain(`session ${short(first.id)}\n> 1. Move billing to Postgres`)
  expect(results[0]).toContain(`turn 2] assistant: ${answer.replaceAll('\n', '\n> ')}\n`)
  expect(results[1]).toMatch(/turn 1\] assistant: The schema is ready\.\n.*\n.*\$ echo quokka$/)
  expect(results[2]).toContain('The turn must be a whole number from 1.')

  await web.command(first.id, '/continuity private')
  const hidden = await here.chat('Look', ...[{ id }, { id, turn: 1 }, { id, query: 'schema' }].map(recall))
  expect(hidden.results[0]).toContain('turn 1] user: continue')
  expect(hidden.results.join()).not.toMatch(/Postgres|schema|quokka/)
})

test('a hit in a running chat says so, and so does its page', async ({ here, web }) => {
  const { id } = await here.chat('Port the lexer to Rust', 'The tokens are ported.')
  const running = await web.startTurn(id, 'Now port the parser as well')
  const { results } = await here.chat('Look', recall({ query: 'lexer' }), recall({ id }))
  expect(results[0]).toContain(' · still running\n')
  expect(results[1]).toContain(' · still running · page 1 of 1\n')
  await web.turn(id, () => running.release('Ported.'))
  expect((await web.command(await web.newChat(), '/recall lexer')).text).toMatch(/^Matches: 1\n(?![^]*running)/)
})

test('a search lists a chat and its two forks once, and its heading has one line of a pasted trace', async ({
  here,
  web,
}) => {
  const trace = `Traceback (most recent call last):\n${'  File "app.py", line 3, in load\n'.repeat(9)}KeyError: zeppelin`
  const { id } = await here.chat(trace, 'The key is missing from the settings.')
  const forks = []
  for (const prompt of ['Fix the footer', 'Fix the header']) {
    forks.push((await web.api('session.fork', { sessionId: id })).sessionId)
    await web.prompt(forks.at(-1), prompt)
  }
  const chat = await web.newChat()
  const { commandId } = await web.execute(chat, `/recall ${trace}`)
  const { command, found } = (await web.rpc(chat, 'reply', { id: commandId })).result
  expect(command).toBe('/recall Traceback (most recent call last): …')
  expect(found.hits).toMatchObject([{ id, notes: [`also in fork ${forks.map(short).join(', ')}`] }])
  expect(found.hits[0].snippet).toContain('→ The key is missing from the settings.')
})
