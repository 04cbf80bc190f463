// Plans, cards, failures and subagents as the real DSH records them, and what is sent again after it compacts a chat.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { test as withOwnDsh } from '../support/fixtures.js'
import { HOUR } from '../support/logs.js'
import { recall, test } from '../support/workspace-fixtures.js'

const PLAN = '# Retry webhooks\n\n1. Add the attempts column\n2. Add a zeppelin queue'
const write = (file_path) => ({ tool: 'write', args: { file_path, content: 'x' } })
const bash = (command) => ({ tool: 'bash', args: { command, description: 'Run it' } })

async function planning({ web, cwd }, answer) {
  const id = await web.newChat(cwd)
  await web.command(id, '/plan')
  const replies = [{ tool: 'exit_plan_mode', args: { plan: PLAN } }, 'Understood.']
  await Promise.all([web.prompt(id, 'Plan the retries', { replies }), web.answerCard(id, answer)])
  return id
}

test('a plan that is approved in one chat is quoted, read and found in the next', async ({ here, web }) => {
  const planned = await planning(here, { selected: ['Approve'] })
  const { id, pointer, results } = await here.chat('Build it', recall(planned.slice(8, 16)), 'Read.')
  expect(pointer).toContain('> Approved plan: Retry webhooks; 1. Add the attempts column; 2. Add a zeppelin queue')
  expect(results.join()).toContain('approved plan: # Retry webhooks')
  expect((await web.command(id, '/recall zeppelin')).text).toContain(planned.slice(8, 16))
})

test("of a plan that is sent back, the user's feedback is quoted", async ({ here }) => {
  await planning(here, { custom: '不要用队列' })
  expect((await here.pointer()).text).toMatch(
    /> User, sending a plan back: 不要用队列\n> Assistant: Understood\.\n> Plan, sent back by the user: Retry webhooks/,
  )
})

test("a chat with a question on a card is waiting, and the answer is then the user's words", async ({ here, web }) => {
  const id = await web.newChat(here.cwd)
  const questions = [{ id: 'db', question: 'Which database?', options: [{ label: 'Postgres' }, { label: 'SQLite' }] }]
  const turn = web.prompt(id, 'Add storage', {
    replies: [{ tool: 'ask_user_question', args: { questions } }, 'Added.'],
  })
  await web.answerCard(id)
  expect((await here.pointer()).text).toMatch(
    /It is waiting for an answer in another chat\.\nLast exchange \(quoted\):\n> User: Add storage\n> Unanswered question: Which database\? \(Postgres \/ SQLite\)\n/,
  )
  await Promise.all([turn, web.answerCard(id, { selected: ['SQLite'] })])
  expect((await here.pointer()).text).toMatch(
    /> User, on being asked: Which database\? → SQLite\n> Assistant: Added\.\nFull/,
  )
})

test('a command that fails after the last edit is quoted until it passes', async ({ here, web }) => {
  const check = bash('node -e "require(\'./ready.js\')"')
  const { id } = await here.chat('Add the check', write('a.js'), check, 'Added.')
  expect((await here.pointer()).text).toMatch(/> Failed: node -e .* → Error: Cannot find module '\.\/ready\.js'/)
  await web.prompt(id, 'Mend it', { replies: [bash('touch ready.js'), check, 'It passes.'] })
  expect((await here.pointer()).text).not.toContain('Failed')
})

test('a command that the user stops has not failed', async ({ here, web }) => {
  const id = await web.newChat(here.cwd)
  const turn = web.prompt(id, 'Start the server', { replies: [bash('touch started; sleep 60')] })
  await expect.poll(() => existsSync(join(here.cwd, 'started')), { timeout: 30_000 }).toBe(true)
  await web.api('session.cancel', { sessionId: id })
  void turn.catch(() => 'DSH may log no end')
  await expect
    .poll(async () => (await here.pointer()).text, { timeout: 30_000 })
    .toMatch(/stopped by the user\):\n> User: Start the server\nFull/)
})

test("a subagent's edits count for its chat", async ({ here, web }) => {
  const replies = { subagentReplies: [write('lexer.rs'), 'Ported.'], replies: ['It has begun.', 'All done.'] }
  await web.delegate(await web.newChat(), 'Port it', 'Port the lexer', replies)
  await expect
    .poll(async () => (await here.pointer()).text)
    .toContain('> Assistant: All done.\n> File tools edited: lexer.rs')
})

describe('after compaction', () => {
  const remindersIn = ({ texts }) => texts.filter((text) => text.includes('This chat was compacted'))

  async function compacted({ web, dsh }, id) {
    dsh.model.summary = '## Current Work\nRetries'
    await web.prompt(id, 'Tell me more', { replies: ['A long answer. '.repeat(2000)] })
    await web.prompt(id, 'And then?')
    expect((await web.command(id, '/compact')).kind).toBe('success')
    return remindersIn(await web.prompt(id, 'What now?'))
  }

  test('the standing decisions and the plan are sent once more, with a call that works', async ({ here, web }) => {
    const id = await planning(here, { selected: ['Approve'] })
    await web.command(id, '/continuity decide 不要动 legacy 目录')
    const reminders = await compacted(here, id)
    expect(reminders).toEqual([
      `(Background) This chat was compacted.
> Approved plan (2 requests ago): Retry webhooks; 1. Add the attempts column; 2. Add a zeppelin queue
> After that plan, the user asked: Tell me more; And then?
Standing decisions (quoted, newest first):
> 不要动 legacy 目录
What was compacted: continuity_recall {"id":"${id.slice(8, 16)}"}`,
    ])
    const later = await web.prompt(id, 'Go on', { replies: [recall(id.slice(8, 16)), 'Read.'] })
    expect([remindersIn(later), later.results.at(-1)]).toEqual([reminders, expect.stringContaining('A long answer.')])
  })

  test('nothing is sent if nothing stands, and a dismissed pointer does not stop the decisions', async ({
    here,
    web,
  }) => {
    here.work(HOUR, 'Earlier work')
    expect(await compacted(here, (await here.chat('Begin')).id)).toEqual([])
    const id = await web.newChat(here.cwd)
    await web.command(id, '/continuity decide Use pnpm')
    await web.command(id, '/continuity off')
    expect(await compacted(here, id)).toEqual([expect.stringContaining('\n> Use pnpm\n')])
  })

  withOwnDsh('in the middle of a turn they come on the next step, and cause no call of their own', async ({ dsh }) => {
    dsh.configure(
      { timeoutMs: 60_000 },
      { id: 'compaction-basic', config: { thresholdRatio: 0.02, retainTokens: 100 } },
    )
    dsh.model.summary = '## Current Work\nReading'
    await dsh.cli(['decide', 'Use pnpm'])
    const reads = [1, 2].map(() => ({ ...bash('true'), text: 'Some long thought. '.repeat(5000) }))
    await dsh.chat('Read it all', { replies: [...reads, bash('true'), 'Read.'] })
    expect(dsh.model.otherRequests).toBeGreaterThan(1)
    expect(dsh.model.requests.map((request) => remindersIn(request).length)).toEqual([0, expect.any(Number), 1, 1])
  })
})

withOwnDsh("a model's reasoning is neither quoted nor found", async ({ dsh }) => {
  await dsh.chat('Pick a queue', { replies: ['<think>Perhaps a zeppelin.</think>Use BullMQ.'] })
  expect((await dsh.chat('continue')).pointer).toContain('> Assistant: Use BullMQ.\n')
  expect((await dsh.cli(['search', 'zeppelin'])).stdout).not.toContain('Pick a queue')
  expect((await dsh.cli(['search', 'BullMQ'])).stdout).toContain('Pick a queue')
})
