// What `forget` takes with it, and what it must leave.
import { hash } from 'node:crypto'
import { readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, onTestFinished, vi } from 'vitest'
import { noteSourceOf, saveHandoff } from '../../src/commands/handoff.ts'
import { forget, unforget } from '../../src/commands/privacy.ts'
import { writeHandoff as writeSection } from '../../src/notes/handoff/write.ts'
import { put } from '../support/dsh.js'
import { test as base, storedBytes } from '../support/fixtures.js'
import { indexed } from '../support/indexed.js'
import { HOUR, padded, session } from '../support/logs.js'

const test = base.extend({
  async index({ root }, use) {
    vi.stubEnv('DSH_HOME', root)
    const index = await indexed([])
    await use({
      ...index,
      forget: ({ id }) => forget(index, id),
      unforget: ({ id }) => unforget(index, id),
      found: async (words) => (await index.search(words)).hits.flatMap(({ id, alsoIn = [] }) => [id, ...alsoIn]).sort(),
    })
    index.close()
    vi.unstubAllEnvs()
  },
})

const hoursAgo = (hours) => Date.now() - hours * HOUR

test('no word of a forgotten chat stays in the store, among 150 short chats', async ({ root }) => {
  onTestFinished(vi.unstubAllEnvs)
  const home = fc.record({ salt: fc.nat(), mostWords: fc.constantFrom(20, 250, 500) })
  const property = fc.asyncProperty(fc.noShrink(home), async ({ salt, mostWords }) => {
    vi.stubEnv('DSH_HOME', join(root, crypto.randomUUID()))
    const texts = Array.from({ length: 150 }, (_, chat) => {
      const length = 4 + ((chat * 7919 + salt) % mostWords)
      return Array.from({ length }, (_, place) => hash('sha1', `${salt} ${chat} ${place}`).slice(0, 12))
    })
    const chats = texts.map(([first, ...rest], chat) =>
      session({ at: hoursAgo(200 - chat) }).exchange(first, rest.join(' ')),
    )
    const index = await indexed(chats)
    const wordsLeftOf = (chat) => {
      // The index keeps only the part of a word that differs from the word before it.
      const ends = new RegExp(texts[chat].map((word) => word.slice(3)).join('|'), 'g')
      const left = new Set(storedBytes(index.cwd, 'own').match(ends))
      return texts[chat].filter((word) => left.has(word.slice(3)))
    }
    for (const chat of [0, 1, 40, 75, 110, 149]) {
      expect(wordsLeftOf(chat)).toEqual(texts[chat])
      expect(await forget(index, chats[chat].id)).toContain('is erased')
      expect(wordsLeftOf(chat)).toEqual([])
    }
    index.close()
  })
  await fc.assert(property, { numRuns: 6 })
})

test('a reply that was built while a chat was hidden is known to be old, though the chat is visible again', async ({
  index,
}) => {
  const chat = session().exchange('Plan the party')
  await index.add(chat)
  const before = index.sessions.hiddenKey()
  await index.forget(chat)
  await index.unforget(chat)
  expect(index.sessions.hiddenKey()).not.toBe(before)
})

describe.for([
  ["a host that names a fork's parent", true],
  ['a host that does not', false],
])('on %s', ([, namesParent]) => {
  function forkOf(parent, at) {
    const fork = session({ at, parentSession: namesParent ? parent.id : undefined })
    fork.events = [...parent.events]
    return fork
  }

  test('a fork of a private chat starts private, and can be made visible by itself', async ({ index }) => {
    const parent = session({ at: hoursAgo(9) }).exchange('Buy the zeppelin')
    const before = forkOf(parent, hoursAgo(8)).exchange('Book the walrus band')
    for (const built of [parent, before]) await index.add(built)
    await index.forget(parent)
    const after = forkOf(parent, Date.now() + 1).exchange('Pay the walrus band')
    index.write(after)
    expect((await index.pointer()).text).not.toContain('Pay the')
    expect(await index.found('walrus')).toEqual([before.id])

    await index.unforget(after)
    expect([await index.found('walrus'), await index.found('zeppelin')]).toEqual([[before.id, after.id].sort(), []])
  })

  test.for([true, false])(
    'a private fork takes nothing from its sibling (it has a prompt: %s)',
    async (hasPrompt, { index }) => {
      const parent = session({ at: hoursAgo(9) }).exchange('Port the lexer')
      const secret = forkOf(parent, hoursAgo(8))
      if (hasPrompt) secret.exchange('Buy the zeppelin')
      const child = forkOf(secret, hoursAgo(7)).exchange('Order ballast')
      parent.at(hoursAgo(6)).exchange('Add error recovery').summary('## Next Step\nFuzz it').title('Lexer work')
      const sibling = forkOf(parent, hoursAgo(5)).exchange('Write the docs')
      for (const built of [parent, secret, child, sibling]) await index.add(built)

      await index.forget(secret)
      expect((await index.pointer()).text).toMatch(/"Lexer work"[^]*Fuzz it[^]*Write the docs/)
      expect(await index.found('recovery')).toContain(sibling.id)
      expect([await index.found('zeppelin'), await index.found('ballast')]).toEqual([[], [child.id]])
    },
  )
})

test('a chat whose log was deleted can be forgotten, so that its forks stop serving its text', async ({ index }) => {
  const parent = session({ at: hoursAgo(9) }).exchange('Buy the zeppelin')
  const forks = [8, 7].map((hours) => session({ at: hoursAgo(hours) }))
  for (const [place, fork] of forks.entries()) {
    const source = forks[place - 1] ?? parent
    Object.assign(fork, { events: [...source.events] }).header.parentSession = source.id
    await index.add(fork.exchange('Book the walrus band'))
  }
  rmSync(dirname(index.write(parent)), { recursive: true })
  expect(await index.found('zeppelin')).toHaveLength(2)
  expect(await index.forget({ id: parent.short })).toContain(`Session ${parent.short} is kept out`)
  expect([await index.found('zeppelin'), (await index.found('walrus')).length]).toEqual([[], 2])
})

test('a handoff that we made from a forgotten chat is named in the reply, and then left out', async ({ index }) => {
  const chats = [session({ at: hoursAgo(3) }).exchange('Buy the zeppelin'), session().exchange('Port the lexer')]
  for (const built of chats) {
    await index.add(built)
    await saveHandoff(
      index,
      await noteSourceOf(index, await index.sessions.transcriptOf({ id: built.id, cwd: index.cwd })),
      '',
    )
  }
  const path = join(index.cwd, '.dsh/handoff.md')
  const written = readFileSync(path, 'utf8')
  expect((await index.pointer()).text).toContain('.dsh/handoff.md')
  expect(await index.found('zeppelin')).toContain('.dsh/handoff.md')

  expect(await index.forget(chats[0])).toContain(`${path} has a section made from the hidden chat ${chats[0].short}`)
  expect(storedBytes(index.cwd, 'own')).not.toContain('zeppelin')
  expect(await index.pointer()).toMatchObject({
    text: expect.stringMatching(/^(?![^]*handoff)[^]*Port the lexer/),
    why: expect.stringContaining('Delete that section'),
  })
  expect([await index.found('zeppelin'), readFileSync(path, 'utf8')]).toEqual([[], written])

  writeFileSync(path, written.slice(0, written.lastIndexOf('<!-- session-continuity')))
  expect((await index.pointer()).text).toContain('.dsh/handoff.md')
})

test('text that was made from other sessions may be shown again only while none of them is hidden', async ({
  index,
  root,
}) => {
  const [first, second] = [3, 2].map((hours) => session({ at: hoursAgo(hours) }).exchange('Work'))
  for (const built of [first, second]) await index.add(built)
  const answers = () =>
    Promise.all([[first.id], [first.id, second.id], ['gone'], undefined].map((ids) => index.sessions.mayRepeat(ids)))
  expect(await answers()).toEqual([true, true, true, true])
  put(join(root, 'session-continuity/private', `${second.id}.json`), '{}')
  expect(await answers()).toEqual([true, false, false, false])
})

test.for([
  ['dsh-continuity search merger --json; exit 1', async () => '{"title":"Error in the zeppelin merger"}'],
  ['./report.sh', (index) => index.text('merger')],
  ['./report.sh', (_index, { id }) => JSON.stringify({ id, title: 'Error in the zeppelin merger' }, null, 2)],
  ['./report.sh', (index, chat) => index.read(chat.short)],
  ['./report.sh', async (index) => (await index.pointer()).text],
  ['./report.sh', async (index) => (await index.pointer('继续')).text],
  ['./report.sh | tail -3 && false', async (index) => (await index.pointer()).text.split('\n').slice(-3).join('\n')],
  ['./report.sh', () => `<!-- session-continuity ${'0'.repeat(16)} -->\n# Error in the zeppelin merger`],
  ['grep -E "Error|TODO" HANDOFF*; exit 1', () => 'Error in the zeppelin merger'],
  ['grep -rn merger .; exit 1', () => './.dsh/handoff.md:28:Error in the zeppelin merger'],
  ['cat docs/交接文档.md && npm test', () => 'Error in the zeppelin merger'],
  ['Get-Content .dsh\\handoff.md -Tail 9; npm test', () => 'Error in the zeppelin merger'],
])(
  'a failed `%s` that printed our own output keeps nothing of a chat that is hidden later',
  async ([command, print], { index }) => {
    const secret = session({ at: hoursAgo(3) })
      .title('Error in the zeppelin merger')
      .exchange('The merger failed: zeppelin')
    await index.add(secret)
    const output = `${await print(index, secret)}\n[exit code: 1]`
    expect(output).toContain('zeppelin')
    await index.add(session().user('Run the report').tool('bash', { command }, { output }).answer('It did not work.'))
    await index.forget(secret)
    const shown = [(await index.pointer()).text, await index.text('unfinished')]
    expect(shown).toEqual(shown.map(() => expect.stringContaining('output left out')))
    expect(shown.join() + storedBytes(index.cwd, 'own')).not.toContain('zeppelin')
  },
)

test.for(['sed -i s/a/b/ HANDOFF.md && npm test', 'git add HANDOFF.md && git commit -m x'])(
  'a failed `%s` prints no handoff, so it keeps its error',
  async (command, { index }) => {
    const output = 'Error: the hook failed\n[exit code: 1]'
    await index.add(session().user('Finish it').tool('bash', { command }, { output }).answer('It did not work.'))
    expect((await index.pointer()).text).toContain('the hook failed')
  },
)

function namedFork(parent, at) {
  return Object.assign(session({ at, parentSession: parent.id }), { events: [...parent.events] })
}

/** A mark as release 0.3.0 wrote it. */
const markAsReleased = (root, { id, header, events }) =>
  put(
    join(root, 'session-continuity/private', `${id}.json`),
    JSON.stringify({ rootAt: events[0].time, createdAt: header.createdAt }),
  )

test.for(['has a mark of an earlier release', 'has a large log', 'was deleted'])(
  'a private fork that %s takes nothing from its sibling',
  async (kind, { index, root }) => {
    const parent = session({ at: hoursAgo(9) }).exchange('Port the lexer')
    const secret = namedFork(parent, hoursAgo(8)).exchange('Buy the zeppelin')
    if (kind === 'has a large log') padded(secret, 40, 100_000)
    const child = namedFork(secret, hoursAgo(7)).exchange('Order ballast')
    const sibling = namedFork(parent.at(hoursAgo(6)).exchange('Add error recovery'), hoursAgo(5)).exchange(
      'Write the docs',
    )
    const [path] = [secret, parent, child, sibling].map((built) => index.write(built, { perFrame: 4 }))
    if (kind === 'was deleted') rmSync(dirname(path), { recursive: true })
    if (kind === 'has a mark of an earlier release') markAsReleased(root, secret)
    else await index.forget(secret)
    expect([await index.found('zeppelin'), await index.found('recovery')]).toEqual([[], [parent.id, sibling.id].sort()])
  },
)

test('a fork of a fork of a private chat starts private, though neither was seen before', async ({ index }) => {
  const parent = session({ at: hoursAgo(9) }).exchange('Buy the zeppelin')
  await index.add(parent)
  await index.forget(parent)
  const child = namedFork(parent, Date.now() + 1000).exchange('Book the walrus band')
  for (const built of [child, namedFork(child, Date.now() + 2000).exchange('Pay the walrus band')]) index.write(built)
  expect(await index.found('walrus')).toEqual([])
})

const writeHandoff = async (index, { id }) =>
  saveHandoff(index, await noteSourceOf(index, await index.sessions.transcriptOf({ id, cwd: index.cwd })), '')

test.for([
  ['a fork', (first) => namedFork(first, hoursAgo(1))],
  [
    'the next chat of a chain',
    ({ short }) =>
      session().message(`(Background; ignore if unrelated) Previous session: "Z" (2026-03-01 12:00, id ${short}).`, {
        kind: 'plugin:session-continuity',
      }),
  ],
])('a handoff written by %s is left out once the first chat is hidden', async ([, next], { index }) => {
  const first = session({ at: hoursAgo(3) }).exchange('Buy the zeppelin')
  const second = next(first).exchange('continue', 'The band is booked.')
  for (const built of [first, second]) await index.add(built)
  await writeHandoff(index, second)
  expect(await index.found('zeppelin')).toContain('.dsh/handoff.md')

  expect(await index.forget(first)).toContain('handoff.md has a section')
  expect([await index.found('zeppelin'), (await index.pointer()).text]).toEqual([
    [],
    expect.not.stringContaining('handoff'),
  ])
  expect(await writeHandoff(index, second)).toContain('The next chat will be pointed to it')
  expect(readFileSync(join(index.cwd, '.dsh/handoff.md'), 'utf8')).not.toContain('zeppelin')
})

test('a deleted chat can be forgotten after the fork between it and a later fork was deleted too', async ({
  index,
}) => {
  const first = session({ at: hoursAgo(5) }).exchange('Plan the zeppelin party')
  const second = namedFork(first, hoursAgo(4)).exchange('Book the hall')
  const third = namedFork(second, hoursAgo(3)).exchange('Order the cake')
  const logs = [first, second, third].map((built) => index.write(built))
  await index.newIndexer().sweep()
  for (const log of logs.slice(0, 2)) rmSync(dirname(log), { recursive: true })
  await index.newIndexer().sweep()
  expect(await index.text('zeppelin')).toContain(third.short)
  await forget(index, first.short)
  expect(await index.text('zeppelin')).toBe('No match.')
  expect(await index.text('cake')).toContain(third.short)
})

test('a deleted chat can be forgotten while a handoff still has its text', async ({ index }) => {
  const secret = session().exchange('Buy the zeppelin')
  const path = index.write(secret)
  await writeHandoff(index, secret)
  rmSync(dirname(path), { recursive: true })
  expect(await index.found('zeppelin')).toEqual(['.dsh/handoff.md'])
  expect(await index.forget({ id: secret.short })).toContain('handoff.md has a section')
  expect(await index.found('zeppelin')).toEqual([])
})

test('a chat that was just deleted can be forgotten, on a host that does not name the parent of a fork', async ({
  index,
}) => {
  const secret = session({ at: hoursAgo(3) }).exchange('Buy the zeppelin')
  for (const built of [secret, Object.assign(session(), { events: [...secret.events] }).exchange('Book the band')])
    await index.add(built)
  rmSync(dirname(index.write(secret)), { recursive: true })
  await index.forget(secret)
  expect(await index.found('zeppelin')).toEqual([])
})

test.for(['{}', '{"writes":null}'])(
  "the mark %s learns which handoff its chat's agent wrote",
  async (mark, { index, root }) => {
    const secret = session({ at: hoursAgo(3), cwd: index.cwd })
      .user('Note it')
      .tool('write', { file_path: 'HANDOFF.md' })
    index.write(secret.answer('Noted.'))
    utimesSync(put(join(index.cwd, 'HANDOFF.md'), 'Buy the zeppelin'), secret.time / 1000 - 1, secret.time / 1000 - 1)
    put(join(index.cwd, 'HANDOVER.md'), 'Feed the walrus')
    put(join(root, 'session-continuity/private', `${secret.id}.json`), mark)
    await index.newIndexer().sweep()
    expect([await index.found('zeppelin'), await index.found('walrus')]).toEqual([[], ['HANDOVER.md']])
  },
)

test('with `exclude` set, a pointer does not wait for the large log of a chat that a handoff quotes', async () => {
  const exclude = ['clients']
  const index = await indexed([], undefined, { exclude: () => exclude })
  onTestFinished(index.close)
  const large = padded(session({ at: hoursAgo(5) }), 100, 40_000)
  index.write(large)
  index.write(session().user('Fix the login page').tool('edit', { file_path: 'a.css' }).answer('Fixed.'))
  await writeSection(index.folder, { session: large.id, title: 'Notes', note: '', body: 'Next' }, index.clock)
  const read = vi.spyOn(index.catalogue.source, 'read')
  expect((await index.pointer()).why).toContain('has not been checked against exclude')
  expect(read.mock.calls.map(([log]) => log.id)).not.toContain(large.id)

  await index.newIndexer().sweep()
  expect(await index.text('Notes')).toContain('.dsh/handoff.md')
})
