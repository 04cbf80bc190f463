// `--write`, in the real dsh.
import { existsSync, globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdDecompressSync } from 'node:zlib'
import { expect } from 'vitest'
import { BODY, file, marked, NOTE, noteRequestsIn, outcome, queueBehindTurn } from '../support/agent-notes.js'
import { API_KEY, test as withOwnDsh } from '../support/fixtures.js'
import { held } from '../support/model.js'
import { test } from '../support/workspace-fixtures.js'

const withTool = (text) => ({ text, tool: 'todo_write', args: { todos: [] } })

async function chatThatWrites(here, line, ...replies) {
  const { web } = here
  const { id } = await here.chat('Add login', 'Login works.')
  here.dsh.model.replies.push(...replies)
  await web.turn(id, () => web.command(id, line))
  return id
}

test.for([
  ['alone', [marked(`${BODY} ${API_KEY}`)], `${BODY} [redacted]`],
  ['without the talk around it', [`Here it is:\n${NOTE}\nAnything else?`], BODY],
  ['however it starts', [marked("I can't flush the cache yet.")], "I can't flush the cache yet."],
  ['after narration', [withTool('Let me check the files.'), NOTE], BODY],
  ['before a last word', [withTool(NOTE), 'See above.'], BODY],
])('the note is saved: %s', async ([, replies, body], { here, web }) => {
  const id = await chatThatWrites(here, '/stash save --write findings', ...replies)
  await outcome(web, id).toContain('/stash save --write findings: Saved stash 1')
  expect(file(here, 'stashes/1-findings.md').split('---\n\n')[1]).toBe(`${body}\n`)

  await web.command(id, '/stash save later')
  expect(file(here, 'stashes/2-later.md') + (await here.pointer()).text).not.toContain('cache')
  expect((await here.pointer()).text).toContain('> Assistant: Login works.')
})

test.for([
  ['a refusal', ["I don't have enough context to write a meaningful note."], 'no note between the markers'],
  ['a report', [withTool(''), '## 完成\n笔记已写入 NOTES.md：\n- 结论\n- 下一步'], 'no note between the markers'],
  ['reasoning', [`<think>\n${NOTE}\n</think>Which part should it cover?`], 'no note between the markers'],
  ['a failure', [{ status: 400 }], 'did not finish'],
])("nothing is saved of %s, but the user's own note is", async ([, replies, why], { here, web }) => {
  const id = await chatThatWrites(here, '/continuity handoff Ask about SSO --write', ...replies)
  await outcome(web, id).toMatch(new RegExp(`${why}.*nothing was saved.*Your own note was saved`))
  expect(file(here, 'handoff.md')).toMatch(/Ask about SSO[^]*Login works\.\n<!--[^\n]*\n$/)
})

test("a refusal between the markers does not take a good stash's name", async ({ here, web }) => {
  const id = await chatThatWrites(here, '/stash save --write Findings', NOTE)
  await outcome(web, id).toContain('Saved stash 1 "Findings"')
  here.dsh.model.replies.push(marked('抱歉，我没有足够的上下文来写这份笔记。'))
  await web.turn(id, () => web.command(id, '/stash save --write findings'))
  await outcome(web, id).toMatch(/Saved stash 2 "findings \(2\)".*\nThe name "Findings" still loads stash 1/)
  expect((await web.command(id, '/stash load findings')).text).toContain('Stash 1 "Findings"')
})

test('an answer to a side question is not the note', async ({ here, web }) => {
  const { id } = await here.chat('Add login')
  const first = held()
  here.dsh.model.replies.push(first.reply, '## Ports\n- 80\n- 443')
  await web.command(id, '/stash save --write')
  await first.asked
  await web.api('session.prompt', {
    sessionId: id,
    mode: 'steer',
    content: [{ type: 'text', text: 'Which ports are open?' }],
  })
  first.release(withTool('Let me look.'))
  await outcome(web, id).toContain('no note between the markers')
  expect(existsSync(join(here.cwd, '.dsh'))).toBe(false)
})

test('each of two commands shows its own outcome, also after Stop', async ({ here, web }) => {
  const { id } = await here.chat('Add login')
  const twice = async (names) => {
    const first = held()
    here.dsh.model.replies.push(first.reply, NOTE)
    for (const name of names) await web.command(id, `/stash save ${name} --write`)
    await first.asked
    return first
  }
  ;(await twice(['a', 'b'])).release(NOTE)
  await outcome(web, id).toMatch(/a --write: Saved stash 1 "a".*\n.*b --write: Saved stash 2 "b"/)
  await twice(['c', 'd'])
  await web.api('session.cancel', { sessionId: id })
  await outcome(web, id).toMatch(/c --write: The agent did not finish.*\n.*d --write: The agent did not finish/)
})

/** What has reached the disk of the one session. Each zstd frame starts with the same four bytes. */
function loggedText({ home }) {
  const frames = readFileSync(globSync(join(home, 'sessions/*/*/*.zstd'))[0], 'latin1').split(/(?=\(\xb5\/\xfd)/)
  return frames.map((frame) => zstdDecompressSync(Buffer.from(frame, 'latin1'))).join('')
}

test('a request that was queued does not run after an error', async ({ here, web }) => {
  const { id } = await here.chat('Add login')
  const running = await queueBehindTurn(web, id)
  running.release({ status: 400 })
  await outcome(web, id).toContain('The agent did not finish')
  expect(noteRequestsIn(await web.prompt(id, 'Add a footer'))).toEqual([])
  expect(existsSync(join(here.cwd, '.dsh'))).toBe(false)
})

withOwnDsh('a request that was queued does not run after the plugin is turned off', async ({ dsh }) => {
  const web = await dsh.web()
  const { id } = await web.chat('Add login')
  const running = await queueBehindTurn(web, id)
  dsh.configure({ enabled: false })
  await expect.poll(async () => (await web.command(id, '/stash'))?.kind, { timeout: 20_000 }).toBe('error')
  await web.turn(id, () => running.release('Logout works.'))
  expect(noteRequestsIn(await web.prompt(id, 'Add a footer'))).toEqual([])
})

withOwnDsh('a request that was queued does not run after a restart', async ({ dsh }) => {
  let web = await dsh.web()
  const { id } = await web.chat('Add login')
  await queueBehindTurn(web, id)
  await expect.poll(() => loggedText(dsh), { timeout: 20_000 }).toContain('**Note for the next chat**')
  await web.stop('SIGKILL')
  web = await dsh.web()
  await outcome(web, id).toContain('DSH stopped before')
  expect(noteRequestsIn(await web.prompt(id, 'Add a footer'))).toEqual([])
})

withOwnDsh('after a restart a command still shows its outcome', async ({ dsh }) => {
  let web = await dsh.web()
  const { id } = await web.chat('Add login')
  const second = held()
  dsh.model.replies.push(NOTE, second.reply)
  await web.turn(id, () => web.command(id, '/stash save a --write'))
  await outcome(web, id).toContain('Saved stash 1')
  await web.command(id, '/stash save b --write')
  await second.asked
  const { commandId } = (await web.events(id)).findLast(({ type }) => type === 'command/run').data
  await web.stop('SIGKILL')
  web = await dsh.web()
  await outcome(web, id).toMatch(/a --write: Saved stash 1.*\n.*b --write: DSH stopped before/)
  expect((await web.rpc(id, 'reply', { id: commandId })).result).toMatchObject({
    kind: 'error',
    text: expect.stringContaining('DSH stopped'),
  })
})

test('work that follows a request in a running turn is still that of the user, but the note is not', async ({
  here,
  web,
}) => {
  const { id } = await here.chat('Add login')
  const turn = await web.startTurn(id, 'Add logout')
  await web.command(id, '/stash save findings --write')
  const [request] = (await web.events(id)).findLast(({ type }) => type === 'agent/inbox/spliced').data.inserted
  await web.api('session.updateQueue', { sessionId: id, itemId: request.id, action: { kind: 'steer' } })
  const write = (file_path) => ({ tool: 'write', args: { file_path, content: 'text' } })
  here.dsh.model.replies.push(
    write('b.js'),
    { tool: 'bash', args: { command: 'sh check.sh', description: 'Check' } },
    NOTE,
  )
  await web.turn(id, () => turn.release(write('a.js')))
  await outcome(web, id).toContain('Saved stash 1')
  const { text } = await here.pointer('continue')
  expect(text).toContain('b.js')
  expect(text).toContain('Failed: sh check.sh')
  expect(text).not.toContain(BODY)
})
