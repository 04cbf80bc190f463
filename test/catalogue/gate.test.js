// Two processes share a store, and forget, fork, index, lock and search in any order.
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import * as fc from 'fast-check'
import { expect, onTestFinished, vi } from 'vitest'
import { forget, unforget } from '../../src/commands/privacy.ts'
import { storedBytes, test } from '../support/fixtures.js'
import { indexed } from '../support/indexed.js'
import { HOUR, noise, padded, session } from '../support/logs.js'

// A locked store is given up on at once, and not after a second.
vi.mock('node:timers/promises', async (original) => {
  const timers = await original()
  return { ...timers, setTimeout: () => timers.setImmediate() }
})

const SECRET = 'zeppelin'
const FRAMES = { perFrame: 3 }

function secretChat() {
  const built = session({ at: Date.now() - 9 * HOUR }).title(`The ${SECRET}`)
  built
    .user(`Buy a ${SECRET}`)
    .tool('edit', { file_path: `${SECRET}.ts` })
    .todos([`Moor the ${SECRET}`, 'pending'])
  built.tool('bash', { command: `make ${SECRET}` }, { output: `error: no ${SECRET}\n[exit code: 1]` })
  return padded(built.answer(`A ${SECRET} it is.`), 3, 60_000).summary(`## Next Step\nFly the ${SECRET}`)
}

/** Newer hosts do not name a fork's parent. */
function forkOf(parent, namesParent, number) {
  const fork = session({ at: Date.now() - HOUR + number, parentSession: namesParent ? parent.id : undefined })
  fork.events = [...parent.events]
  return fork.exchange(`About ballast ${number}`, 'Noted.')
}

async function outputsOf(index, forks) {
  const asks = [
    ...[SECRET, 'ballast', 'today', `${SECRET}.ts`].map((words) => () => index.text(words)),
    ...['', `the ${SECRET}`].map((prompt) => async () => (await index.pointer(prompt)).text),
    ...forks.map((fork) => () => index.read(fork.short)),
  ]
  const outputs = []
  for (const ask of asks) outputs.push(await ask().catch(({ message }) => message))
  return outputs.join('\n')
}

test('once a chat is forgotten nothing of it is served, and once the store is free nothing of it is kept', async ({
  root,
}) => {
  onTestFinished(vi.unstubAllEnvs)
  const step = fc.tuple(
    fc.constantFrom('forget', 'fork', 'index', 'lock', 'look', 'unforget'),
    fc.nat(40),
    fc.boolean(),
  )
  const seen = { whileIndexing: 0, whileLocked: 0, before: 0 }
  const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 10 }), async (steps) => {
    vi.stubEnv('DSH_HOME', join(root, crypto.randomUUID()))
    const [chat, forks, running] = [secretChat(), [], new Set()]
    const index = await indexed([])
    const other = index.otherProcess()
    const lock = new DatabaseSync(join(index.cwd, 'own', 'store.db'))
    index.write(chat, FRAMES)
    let isHidden = false
    const actions = {
      async forget() {
        if (running.size > 0) seen.whileIndexing++
        if (lock.isTransaction) seen.whileLocked++
        const reply = await forget(index, chat.id)
        isHidden = true
        if (!/not yet|locked|later/i.test(reply) && !lock.isTransaction)
          expect(storedBytes(index.cwd, 'own')).not.toContain(SECRET)
      },
      async unforget() {
        if (isHidden) await unforget(index, chat.id)
        isHidden = false
      },
      fork: (namesParent) => index.write(forks[forks.push(forkOf(chat, namesParent, forks.length)) - 1], FRAMES),
      index() {
        const sweep = other.sweep().finally(() => running.delete(sweep))
        running.add(sweep)
      },
      lock: () => lock.exec(lock.isTransaction ? 'ROLLBACK' : 'BEGIN IMMEDIATE'),
      async look() {
        const hasSecret = (await outputsOf(index, forks)).includes(SECRET)
        if (isHidden) expect(hasSecret).toBe(false)
        else if (hasSecret) seen.before++
      },
    }
    for (const [name, turns, flag] of [['fork', 0, true], ...steps, ['forget', 0], ['look', 0]]) {
      await actions[name](flag)
      for (let turn = 0; turn < turns; turn++) await new Promise(setImmediate)
    }
    lock.close()
    await Promise.all(running)
    await other.sweep()
    expect(storedBytes(index.cwd, 'own')).not.toContain(SECRET)
    expect(await outputsOf(index, forks)).toContain('About ballast 0')
    other.close()
    index.close()
  })
  await fc.assert(property, { numRuns: 25 })
  expect(
    Object.values(seen).every((count) => count > 2),
    JSON.stringify(seen),
  ).toBe(true)
})

test('a message that is scrubbed from a log goes from the store, though every time is kept', async () => {
  const logWith = (word) =>
    padded(session({ id: 'a', at: 1e12 }).exchange('Begin').exchange(`About ${word}`), 20, 10).exchange(noise(9000))
  const index = await indexed([logWith(SECRET)])
  onTestFinished(index.close)
  await index.add(logWith('nothing at all'))
  expect((await index.search(SECRET)).hits).toEqual([])
  expect(storedBytes(index.cwd, 'own')).not.toContain(SECRET)
})

test('with `exclude` set, a large log that moves into that folder midway is neither quoted nor stored', async () => {
  const built = padded(session().exchange(`Buy a ${SECRET}`), 10, 100_000).add('working-directory/change', {
    cwd: '/clients/acme',
  })
  const exclude = []
  const index = await indexed([session({ at: Date.now() - 5 * HOUR }).exchange('About ballast')], undefined, {
    exclude: () => exclude[0] ?? [],
  })
  onTestFinished(index.close)
  index.write(padded(built, 20, 100_000), FRAMES)
  expect((await index.pointer()).id).toBe(built.id)
  exclude.push(['/clients'])
  for (const round of [1, 2]) {
    expect([round, await outputsOf(index, [])]).toEqual([round, expect.not.stringContaining(SECRET)])
    await index.newIndexer().sweep()
    expect(storedBytes(index.cwd, 'own')).not.toMatch(/zeppelin|acme/)
  }
})

test('a chat is not served if a subagent with a large log was in an excluded folder', async () => {
  const index = await indexed([], undefined, { exclude: () => ['/secret'] })
  onTestFinished(index.close)
  const chat = session({ at: Date.now() - 2 * HOUR })
    .user('Audit it')
    .tool('subagent', {})
    .answer(`It is a ${SECRET}.`)
  const subagent = session({ at: Date.now() - HOUR, origin: 'subagent', parentSession: chat.id })
  subagent.user('Look').add('working-directory/change', { cwd: '/secret/acme' }).answer('Seen.')
  padded(subagent, 3, 500_000)
  for (const built of [chat, subagent]) index.write(built)
  expect((await index.pointer('continue')).text).toBeUndefined()
})

test('a session that passed one `exclude` is checked again under the next', async () => {
  let exclude = ['/elsewhere']
  const index = await indexed([], undefined, { exclude: () => exclude })
  onTestFinished(index.close)
  await index.add(session().user('Audit it').tool('bash', { command: 'ls', workdir: '/clients/acme' }).answer(SECRET))
  expect(await outputsOf(index, [])).toContain(`Assistant: ${SECRET}`)
  exclude = ['/clients']
  expect(await outputsOf(index, [])).not.toContain(SECRET)
})
