// Which handoff file a pointer names, through the product's own path from log files, with no host.
import { mkdirSync, symlinkSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { writeHandoff } from '../../src/notes/handoff/write.ts'
import { filesWrittenBy } from '../../src/text/written-files.ts'
import { put } from '../support/dsh.js'
import { repositoryIn } from '../support/git.js'
import { indexed } from '../support/indexed.js'
import { DAY, HOUR, session, writeLog } from '../support/logs.js'
import { edit, run } from '../support/pointers.js'

const FILE = '.dsh/handoff.md'
const namedIn = (pointer) => / (?:Read|See also) (\S+) \(/.exec(pointer)?.[1]

/** Two workspaces, `here` and `there`, in which one thing happens each hour. */
async function twoWorkspaces() {
  const index = await indexed([])
  const folders = { here: index.cwd, there: join(index.cwd, 'there') }
  mkdirSync(folders.there)
  let now = Date.now() - 2 * DAY
  const path = (folder) => join(folders[folder], FILE)
  const touch = (folder) => utimesSync(path(folder), now / 1000, now / 1000)
  const replace = (folder) => (put(path(folder), 'Notes'), touch(folder))
  const save = (chat) => (writeLog(join(index.cwd, 'sessions'), chat), chat)
  return {
    ...index,
    folders,
    sweep: () => index.newIndexer().sweep(),
    begin: (folder = 'here') => session({ cwd: folders[folder], at: now + HOUR }),
    /** One turn, which edits code. With `by`, it then writes the handoff of the workspace `to`. */
    turn(chat, { by, to = 'here', source } = {}) {
      edit(chat.at((now += HOUR)).user(`Task ${now}`, source), `src/${now}.ts`)
      const named = chat.header.cwd === folders[to] ? FILE : path(to)
      if (by === 'tool') chat.tool('write', { file_path: named })
      if (by === 'shell') run(chat, `cat > ${named} <<'END'\n# Notes\nEND`)
      if (by) replace(to)
      return save(chat.answer('Done.'))
    },
    async sign(chat, folder = 'here') {
      const draft = { session: chat.id, title: 'Task', note: '', body: 'Notes', replaceable: true }
      await writeHandoff({ root: folders[folder], readOnly: false }, draft, { now: (now += HOUR) })
      touch(folder)
    },
    /** Changes the file at `time`, with no trace in any log. */
    changeAt: (time, text = 'Notes') => utimesSync(put(path('here'), text), time / 1000, time / 1000),
    byHand: (folder = 'here') => ((now += HOUR), replace(folder)),
  }
}

async function setUp() {
  const world = await twoWorkspaces()
  onTestFinished(world.close)
  return world
}

const folder = fc.constantFrom('here', 'here', 'there')
const step = fc.record({
  kind: fc.constantFrom('begin', 'begin', 'resume', 'resume', 'schedule', 'sign', 'by hand', 'archive'),
  chat: fc.nat(5),
  folder,
  to: folder,
  by: fc.constantFrom(undefined, 'tool', 'shell'),
  isIndexed: fc.boolean(),
})

test('after any order of chats, writes and archiving, a handoff goes with the work of its owner and no other', () =>
  fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 8 }), async (steps) => {
      const world = await twoWorkspaces()
      const [chats, archived, files, latest] = [[], [], {}, {}]
      const homeOf = (chat) => (chat.header.cwd === world.folders.here ? 'here' : 'there')
      try {
        await world.catalogue.workspaces.add(world.folders.there)
        for (const { kind, folder: home, to, by, isIndexed, ...picked } of steps) {
          const old = chats[picked.chat % chats.length]
          if (kind === 'by hand') {
            world.byHand(to)
            // The new text has no signature, so it belongs to the chat whose log records the last write.
            files[to] = { logged: files[to]?.logged, owner: files[to]?.logged, isCurrent: false }
          } else if (kind === 'archive') archived.push(old?.id)
          else if (kind === 'sign' && old) {
            await world.sign(old, homeOf(old))
            files[homeOf(old)] = { ...files[homeOf(old)], owner: old, isCurrent: true }
          } else if (kind !== 'sign') {
            const chat = kind === 'resume' && old ? old : world.begin(home)
            world.turn(chat, { by, to, source: kind === 'schedule' ? { kind } : undefined })
            if (kind !== 'schedule') latest[homeOf(chat)] = chat
            if (kind !== 'schedule' && !chats.includes(chat)) chats.push(chat)
            for (const file of Object.values(files)) if (file.owner === chat) file.isCurrent = false
            if (by) files[to] = { logged: chat, owner: chat, isCurrent: true }
            // We learn of a write from another workspace only through the index.
            if (isIndexed || (by && homeOf(chat) !== to)) await world.sweep()
          }
        }
        for (const use of [undefined, ...chats.map(({ id }) => id)]) {
          const { id, text } = await world.pointer('', { use, archived })
          const chat = chats.find((each) => each.id === id)
          if (!chat) continue
          const isItsOwn = (to) => files[to] !== undefined && (files[to].owner ?? latest[to]) === chat
          const path = namedIn(text)
          const named = path && (path.includes('there/') ? 'there' : 'here')
          // A chat can own the files of both workspaces, and then either may be named.
          expect(named ? isItsOwn(named) : !isItsOwn(homeOf(chat)), text).toBe(true)
          const isQuoted = text.includes('> User: Task')
          if (!named) expect(isQuoted, text).toBe(true)
          else if (files[named].isCurrent) expect(isQuoted, text).toBe(false)
        }
        expect(world.faults.list()).toEqual([])
      } finally {
        world.close()
      }
    }),
    { numRuns: 60 },
  ))

test.for(['tool', 'shell'])('a resumed chat does not get the file that another wrote by %s meanwhile', async (by) => {
  const world = await setUp()
  const lexer = world.turn(world.begin())
  const invoices = world.turn(world.begin(), { by })
  world.turn(lexer)
  const { id, text, why } = await world.pointer()
  expect([id, text.includes(FILE), why]).toEqual([lexer.id, false, expect.stringContaining('another chat wrote it')])
  expect((await world.pointer('', { use: invoices.id })).text).toMatch(/ Read \.dsh\/handoff\.md \([\d :-]+\)\./)
})

test("a file that a schedule rewrote in the chat itself does not replace the chat's quotation", async () => {
  const world = await setUp()
  const chat = world.turn(world.begin(), { by: 'tool' })
  world.turn(chat, { by: 'tool', source: { kind: 'schedule' } })
  expect((await world.pointer()).text).toMatch(/See also \.dsh\/handoff\.md [^]*> User: Task/)
})

const SCHEDULE = { kind: 'schedule' }
/** A call that takes a minute, and changes the file half way. */
function slowCall(world, chat, name, args, result) {
  const { length } = chat.events
  const startedAt = chat.time
  chat.tool(name, args, result)
  for (const event of chat.events.slice(length)) if (event.type === 'tool/result') event.time = startedAt + 60_000
  world.changeAt(startedAt + 30_000)
  return chat.at(startedAt + 60_000).answer('Done.')
}
/** The chat starts a subagent, which writes the file after the chat's turn has ended. */
function delegate(world, chat, name = 'write', args = { file_path: FILE }) {
  chat.tool('subagent', { prompt: 'Write it' }).answer('Started.')
  const header = { cwd: world.cwd, at: chat.time + 60_000, origin: 'subagent', parentSession: chat.id }
  const child = session(header).user('Write it').tool(name, args)
  world.changeAt(child.time)
  world.write(child.answer('Written.'))
  return chat
}

test.for([
  ['a script', (world, chat) => slowCall(world, chat, 'bash', { command: 'python3 report.py' })],
  ['Set-Content', (world, chat) => slowCall(world, chat, 'pwsh', { command: `Set-Content -Value $x -Path ${FILE}` })],
  ['a subagent', delegate],
])('a file that a scheduled run rewrote by %s does not replace the quotation', async ([, rewrite]) => {
  for (const isInChat of [true, false]) {
    const world = await setUp()
    const lexer = world.turn(world.begin())
    const chat = (isInChat ? lexer : world.begin()).at(lexer.time + HOUR).user('Nightly report', SCHEDULE)
    world.write(rewrite(world, chat))
    const { text } = await world.pointer()
    expect([text.includes('> User: Task'), text.includes(' Read ')], text).toEqual([true, false])
  }
})

test.for([
  ["a subagent's tool", delegate],
  ["a subagent's shell", (world, chat) => delegate(world, chat, 'bash', { command: `echo x > ${FILE}` })],
  ['a slow command', (world, chat) => slowCall(world, chat, 'bash', { command: `npm test > ${FILE}; sleep 30` })],
])('a chat owns what it wrote by %s', async ([, write]) => {
  const world = await setUp()
  const lexer = world.turn(world.begin())
  const invoices = world.turn(world.begin())
  world.write(write(world, invoices.user('Hand it over')))
  world.turn(lexer)
  expect((await world.pointer()).text).not.toContain(FILE)
  expect((await world.pointer('', { use: invoices.id })).text).toContain(` Read ${FILE}`)
})

test('a file whose time was renewed, as by `git stash`, still belongs to the chat that wrote it', async () => {
  const world = await setUp()
  const lexer = world.turn(world.begin())
  const invoices = world.turn(world.begin(), { by: 'tool' })
  world.changeAt(world.turn(lexer).time)
  expect(namedIn((await world.pointer()).text)).toBeUndefined()
  expect(namedIn((await world.pointer('', { use: invoices.id })).text)).toContain(FILE)
})

test('a chat that is only mentioned in the file does not own it', async () => {
  const world = await setUp()
  const lexer = world.turn(world.begin())
  world.changeAt(world.turn(world.begin()).time, `Invoices. The session ${lexer.short} is unrelated.`)
  expect((await world.pointer()).text).toContain(` Read ${FILE}`)
  expect(namedIn((await world.pointer('', { use: lexer.id })).text)).toBeUndefined()
})

test('a call that failed owns nothing', async () => {
  const world = await setUp()
  const lexer = world.turn(world.begin())
  world.write(slowCall(world, lexer.user('Hand it over'), 'bash', { command: `echo x > ${FILE}` }, { isError: true }))
  world.turn(world.begin())
  expect((await world.pointer('', { use: lexer.id })).text).not.toContain(FILE)
})

test("a teammate's file is named beside the quotation, even of a side question", async () => {
  const world = await setUp()
  world.write(world.begin().exchange('What is a CRDT?'))
  await world.sign(session())
  await world.sign(session())
  expect((await world.pointer()).text).toMatch(/See also \.dsh\/handoff\.md [^]*> User: What is a CRDT/)
})

test('a workspace with no chat does not get the file that a chat elsewhere wrote, and says why once', async () => {
  const world = await setUp()
  await world.catalogue.workspaces.add(world.folders.there)
  world.turn(world.begin('there'), { by: 'tool' })
  await world.sweep()
  expect((await world.pointer()).notes).toBeUndefined()
  const lexer = world.turn(world.begin(), { by: 'tool' })
  world.turn(world.begin(), { by: 'tool' })
  expect((await world.pointer('', { use: lexer.id })).why.match(/left out/g)).toHaveLength(1)
})

test.for([
  ['got no answer', (chat) => chat.user('Export the invoices as CSV. '.repeat(20)).end('error')],
  ['only set a schedule', (chat) => chat.user('Report daily. '.repeat(30)).tool('schedule_create', {}).answer('Set.')],
])('a later chat that %s leaves the file with the latest work', async ([, build]) => {
  const world = await setUp()
  const lexer = world.turn(world.begin())
  world.byHand()
  world.write(build(world.begin()))
  expect(await world.pointer()).toMatchObject({ id: lexer.id, text: expect.stringContaining(` Read ${FILE}`) })
})

test('a writer that reached the folder through a link still owns the file', async () => {
  const world = await setUp()
  const lexer = world.turn(world.begin())
  symlinkSync(world.cwd, (world.folders.here = join(world.cwd, 'link')))
  world.turn(world.begin(), { by: 'tool' })
  await world.sweep()
  world.folders.here = world.cwd
  world.turn(lexer)
  expect((await world.pointer()).text).not.toContain(FILE)
})

test('a file by an unknown hand still goes with the latest work after a side question', async () => {
  const world = await setUp()
  world.turn(world.begin())
  world.byHand()
  world.write(world.begin().exchange('What is a CRDT?'))
  expect((await world.pointer()).text).toContain(` Read ${FILE}`)
})

test("after a checkout, the file belongs to the chat that wrote this branch's version", async () => {
  const world = await setUp()
  const git = repositoryIn(world.cwd, Date.now() - 9 * DAY)
  const lexer = world.turn(world.begin(), { by: 'tool' })
  git.commit(lexer.time + 60_000, { [FILE]: 'Lexer' })
  git(lexer.time + 120_000, 'checkout', '-b', 'invoices')
  const invoices = world.turn(world.begin(), { by: 'tool' })
  git.commit(invoices.time + 60_000, { [FILE]: 'Invoices' })
  git(Date.now(), 'checkout', 'main')
  const names = async ({ id }) => namedIn((await world.pointer('', { use: id })).text)
  expect([await names(lexer), await names(invoices)]).toEqual([FILE, undefined])
})

test('a pointer with a handoff still names a plan and a failure, and no other fact', async () => {
  const world = await setUp()
  const plan = { plan: '# Port the lexer\n1. Tokens\n2. Errors' }
  const chat = world.begin().user('Port it').tool('exit_plan_mode', plan).todos(['Add tokens', 'pending'])
  world.write(run(chat, 'npm test', 'Error: no tokens\n[exit code: 1]').answer('It fails.'))
  await world.sign(chat)
  await world.sign(chat)
  const { text } = await world.pointer()
  expect(text).toMatch(
    / Read \.dsh\/handoff\.md \([\d :-]+\)\.\n> Approved plan.*Port the lexer.*\n> .*npm test → Error: no tokens/,
  )
  expect(text).not.toMatch(/Add tokens|It fails/)

  const waiting = world.begin().user('Plan the invoices')
  world.write(waiting.tool('exit_plan_mode', { plan: '# Invoices as CSV' }, { output: '', isError: true }).end())
  await world.sign(waiting)
  expect((await world.pointer()).text).toMatch(/ Read \.dsh\/handoff\.md \([\d :-]+\)\.\n> Plan.*Invoices as CSV/)
})

test('a workspace with no chat gets the path of its handoff, unless that is too old or an archived chat wrote it', async () => {
  const world = await setUp()
  await world.sign(session())
  const alone =
    /^\(Background; ignore if unrelated\) This workspace has a handoff .* Read \.dsh\/handoff\.md \([\d :-]+\)\.$/
  expect((await world.pointer()).notes).toMatch(alone)
  expect((await world.pointer('继续')).notes).toContain('请先读 .dsh/handoff.md（')
  expect(await world.pointer('', { handoffMaxAgeDays: 1 })).toMatchObject({ notes: undefined, why: /over 1 days/ })

  world.turn(world.begin('there'))
  await world.sweep()
  expect((await world.pointer('', { scope: 'global' })).notes).toMatch(alone)
  const { id } = world.turn(world.begin(), { by: 'tool' })
  expect(await world.pointer('', { archived: [id] })).toMatchObject({ id: undefined, notes: undefined })
})

test.for([
  ["cat > HANDOFF.md <<'EOF'\n# Notes > other.md\nEOF", ['HANDOFF.md']],
  ['cat <<EOF >> docs/交接文档.md\nText\nEOF\ngit add -A', ['docs/交接文档.md']],
  ['cd docs && echo done >"my notes.md" 2> errors.log', ['docs/my notes.md']],
  ['Set-Location docs; "x" > HANDOFF.md', ['docs/HANDOFF.md']],
  ['printf x | tee -a HANDOFF.md', ['HANDOFF.md']],
  ["sed -i 's/a/b/' HANDOFF.md", ['HANDOFF.md']],
  ['cp HANDOFF.md /backup/old.md', ['/backup/old.md']],
  ['$text | Set-Content -Encoding utf8 -Path HANDOFF.md', ['HANDOFF.md']],
  ['Set-Content -Value $x -Path HANDOFF.md', ['HANDOFF.md']],
  ['Copy-Item a.md -Destination HANDOFF.md -Force', ['HANDOFF.md']],
  ["@'\nDon't > a.md\n'@ | Out-File -Append -Encoding utf8 HANDOFF.md", ['HANDOFF.md']],
  ['cat > "$PWD/HANDOFF.md" <<E\nx\nE', ['HANDOFF.md']],
  ['cat HANDOFF.md; grep "a > b.md" HANDOFF.md > /dev/null', []],
])('the shell command %j writes %j', ([script, files]) => {
  expect(filesWrittenBy(script)).toEqual(files)
})
