import { appendFileSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { put } from '../support/dsh.js'
import { bytes, test as withOwnDsh } from '../support/fixtures.js'
import { DAY, HOUR, session } from '../support/logs.js'
import { ago, MINUTE, test } from '../support/workspace-fixtures.js'

const ONLY_THE_FILE = /\)\. Read \S+ \([\d :-]+\)\.$/
const writing = (file_path) => ({ tool: 'write', args: { file_path, content: '# Handoff\nUpdated: 2024-01-01\n' } })
const writes = writing('HANDOFF.md')
const withoutFileBeside = (request) => new RegExp(`^(?!.*(?:Read|See also) ).*\\n[^]*> User: ${request}`)

function byHand({ cwd }, age, text = 'Notes', path = 'HANDOFF.md') {
  utimesSync(put(join(cwd, path), text), ago(age) / 1000, ago(age) / 1000)
}

test('a file that the session wrote stands alone, whatever date the model put in it, until the next request', async ({
  here,
}) => {
  here.work(HOUR, 'Dark mode')
  const { id } = await here.chat('Write a handoff for the webhook work', writes, 'Written.')
  await here.web.prompt(id, 'thanks')
  expect((await here.pointer()).text).toMatch(ONLY_THE_FILE)
  await here.web.prompt(id, 'Now drop the queue table')
  expect((await here.pointer()).text).toMatch(/went on after it\)\.\n[^]*> User: Now drop the queue table/)
})

test('"ok" after the file outruns it if the model then does something', async ({ here }) => {
  const { id } = await here.chat('写个交接文档', writes, '已写好。要推送吗？')
  await here.web.prompt(id, '好的', {
    replies: [{ tool: 'bash', args: { command: 'false', description: 'Push' } }, '推送被拒绝。'],
  })
  expect((await here.pointer()).text).toMatch(/went on after it\)\.\n[^]*推送被拒绝/)
})

test("another session's file is left out, however many chats came after it", async ({ here }) => {
  const older = here.work(9 * HOUR, 'Dark mode')
  const writer = await here.chat('Write a handoff for the webhook work', writes, 'Written.')
  expect(await here.status(await here.pick(older.short))).toMatch(
    /id \w+\)\. The user picked it\.\n[^]*HANDOFF\.md: left out/,
  )
  for (let count = 1; count <= 8; count++) here.work(0, `Export table ${count}`)
  expect(await here.status(await here.pick(older.short))).toMatch(
    /id \w+\)\. The user picked it\.\n[^]*HANDOFF\.md: left out/,
  )
  expect((await here.pointer()).text).toMatch(withoutFileBeside('Export table'))
  expect(await here.status(await here.pick(writer.id))).toMatch(/ Read HANDOFF\.md \([\d :-]+\)\.\n(?!Last)/)
})

test.for([
  ['private', (web, id) => web.command(id, '/continuity private')],
  ['archived', (web, sessionId) => web.api('workspace.archiveSession', { sessionId })],
])('a file does not pass to an earlier session when its writer is %s', async ([, hide], { here, web }) => {
  here.work(HOUR, 'Dark mode')
  await hide(web, (await here.chat('Write a handoff for the webhook work', writes, 'Written.')).id)
  expect((await here.pointer()).text).toMatch(withoutFileBeside('Dark mode'))
})

test('a file does not pass to the last prompted session from one that ran on beside it', async ({ here }) => {
  here.store(HOUR, (built) =>
    built.user('Port the lexer').at(ago(MINUTE)).tool('write', { file_path: 'HANDOFF.md' }).answer('Ported.'),
  )
  here.work(30 * MINUTE, 'Dark mode')
  byHand(here, MINUTE)
  expect((await here.pointer()).text).toMatch(withoutFileBeside('Dark mode'))
})

test("a tool's card that names an older session is that session's", async ({ here }) => {
  const [older, latest] = [here.work(5 * HOUR, 'Dark mode'), here.work(HOUR, 'Retry failed webhooks')]
  byHand(here, MINUTE, `Session: ${older.id}`, '.dsh-handoff/card.md')
  expect((await here.pointer()).text).toMatch(withoutFileBeside('Retry failed webhooks'))
  byHand(here, MINUTE, `Session: ${latest.id}`, '.dsh-handoff/card.md')
  expect((await here.pointer()).text).toMatch(ONLY_THE_FILE)
})

test.for(['docs/agents/Handoff_17.md', 'notes/handover/refunds.txt', '文档/退款交接.md'])(
  '%s is the handoff of the work that wrote it, though a listed file is newer',
  async (path, { here }) => {
    await here.chat('Hand the refunds work over', writing(path), 'Written.')
    byHand(here, 0, 'How to write a handoff', 'docs/agents/Handoff.md')
    expect((await here.pointer()).text).toMatch(new RegExp(` Read ${path} \\([\\d :-]+\\)\\.$`))
  },
)

test('a handoff outside the workspace has its whole path', async ({ here }) => {
  const path = join(here.dsh.workspace('scratch'), 'handoff-refunds.md')
  await here.chat('Hand the refunds work over', writing(path), 'Written.')
  expect((await here.pointer()).text).toContain(` Read ${path} (`)
  expect((await here.pointer()).text).toMatch(ONLY_THE_FILE)
})

test('code about handoffs is no handoff, nor is a file from before later edits', async ({ here }) => {
  const { id } = await here.chat('Describe the call transfer', writing('docs/call-handover.md'), 'Written.')
  await here.web.prompt(id, 'Now build it', { replies: [writing('src/handover.ts'), 'Built.'] })
  expect((await here.pointer()).text.split('\n')[0]).toMatch(/id \w+\)\.$/)
})

withOwnDsh('a handoff in an excluded folder is not named', async ({ dsh }) => {
  dsh.configure({ exclude: [join(dsh.cwd, 'secret')] })
  const built = session().user('Hand the refunds work over').tool('write', { file_path: 'secret/handoff.md' })
  dsh.store(built.answer('Written.'))
  byHand(dsh, HOUR, 'Notes', 'secret/handoff.md')
  // The chat that wrote it has worked in that folder, so it is hidden too.
  expect((await dsh.chat('Hi')).pointers).toEqual([])
  dsh.keepOnly([built])
  dsh.configure({})
  expect((await dsh.chat('Hi')).pointer).toContain('Read secret/handoff.md')
})

test.for([
  ['Retry failed webhooks with exponential backoff and a dead-letter queue', 'continue'],
  ['把订单列表的导出功能改成超过十万行时走异步任务并在完成后发送站内通知', '继续'],
])('with a fresh handoff the pointer stays within 180 bytes: %s', async ([title, prompt], { here }) => {
  here.work(12 * DAY, title)
  byHand(here, 12 * DAY, 'Notes', '.dsh/handoff.md')
  const { pointer } = await here.chat(prompt)
  expect(pointer).toContain(title.slice(0, 8))
  expect(pointer).toContain('.dsh/handoff.md')
  expect(bytes(pointer)).toBeLessThanOrEqual(180)
})

test("a file by an unknown hand is the latest session's, and is left out for any other", async ({ here }) => {
  const older = here.work(5 * HOUR, 'Dark mode')
  here.work(HOUR, 'Retry failed webhooks')
  byHand(here, 50 * MINUTE)
  expect((await here.pointer()).text).toMatch(ONLY_THE_FILE)
  expect(await here.status(await here.pick(older.short))).toContain('HANDOFF.md: left out')
  here.work(48 * MINUTE, 'Export the invoices')
  expect((await here.pointer()).text).toMatch(/See also HANDOFF\.md .*other work\)\.\nLast exchange/)
})

test('a turn that ran on for 40 minutes after the file has outrun it', async ({ here }) => {
  here.store(HOUR, (built) =>
    built
      .user('Port the lexer')
      .at(ago(50 * MINUTE))
      .tool('write', { file_path: 'HANDOFF.md' })
      .at(ago(10 * MINUTE))
      .answer('Ported.'),
  )
  byHand(here, 50 * MINUTE)
  expect((await here.pointer()).text).toMatch(/went on after it\)\.\n[^]*> Assistant: Ported\./)
})

test('with a fresh handoff, other work is named only if a later session was passed over', async ({ here }) => {
  here.work(5 * HOUR, 'Dark mode')
  here.work(HOUR, 'Retry failed webhooks', (built) =>
    built.user('Hand it over').tool(writes.tool, writes.args).answer('Written.'),
  )
  byHand(here, HOUR)
  expect((await here.pointer()).text).toMatch(ONLY_THE_FILE)
  here.store(MINUTE, (built) => built.exchange('What is a CRDT?', 'A data type.'))
  expect((await here.pointer()).text).toMatch(
    / Read HANDOFF\.md \([\d :-]+\)\.\nOther recent work: "What is a CRDT\?"[^\n]*$/,
  )
})

test('`/continuity handoff` is still named once its chat is archived, and a later edit outranks its date', async ({
  here,
}) => {
  const { id } = await here.chat('Why do webhooks fail?', 'They time out.')
  await here.web.command(id, '/continuity handoff')
  await here.web.api('workspace.archiveSession', { sessionId: id })
  expect((await here.pointer()).text).toMatch(ONLY_THE_FILE)

  const path = join(here.cwd, '.dsh/handoff.md')
  const earlier = ago(2 * HOUR)
  writeFileSync(path, readFileSync(path, 'utf8').replace(/updated: .*/, `updated: ${new Date(earlier).toISOString()}`))
  utimesSync(path, earlier / 1000, earlier / 1000)
  expect((await here.pointer()).text).toContain('the session went on after it')
  appendFileSync(path, '\nAlso rotate the key.\n')
  expect((await here.pointer()).text).toMatch(ONLY_THE_FILE)
})

test('`/continuity handoff` in a chat that is not the latest leads the next chat there', async ({ here, web }) => {
  const { id } = await here.chat('Why do webhooks fail?', 'They time out.')
  await here.chat('Export the invoices as CSV', writing('export.ts'), 'Exported.')
  expect((await web.command(id, '/continuity handoff')).text).toContain('The next chat will be pointed to it.')
  const { pointer } = await here.chat('Add a cookie banner to the footer', writing('banner.ts'), 'Added.')
  expect(pointer).toMatch(/"Why do webhooks fail\?" .* Read \.dsh\/handoff\.md \([\d :-]+\)\.\n/)
  expect((await here.pointer()).text).toMatch(withoutFileBeside('Add a cookie banner'))
})

test("a handoff made in a chain's first chat does not stand for its second", async ({ here, web }) => {
  const { id } = await here.chat('Retry failed webhooks', writing('retry.ts'), 'Half done.')
  await here.chat('continue', writing('backoff.ts'), 'Backoff is in.')
  await web.command(id, '/continuity handoff')
  expect((await here.pointer()).text).toMatch(/Read \.dsh\/handoff\.md .*went on after it[^]*Backoff is in/)
})

test('a handoff made in a private chat promises no pointer', async ({ here, web }) => {
  const { id } = await here.chat('Why do webhooks fail?')
  await web.command(id, '/continuity private')
  expect((await web.command(id, '/continuity handoff')).text).toContain('so pointers and search leave the file out')
  expect(await here.pointer()).toBeFalsy()
})

test('standing decisions are quoted beside a fresh handoff', async ({ here }) => {
  const { id } = await here.chat('Pick a database', writes, 'Written.')
  await here.web.command(id, '/continuity decide Use Postgres -- JSONB')
  expect((await here.pointer()).text).toMatch(/ Read HANDOFF\.md .*\nStanding decisions.*\n> Use Postgres -- JSONB$/)
})
