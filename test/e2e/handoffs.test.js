import { appendFileSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { put } from '../support/dsh.js'
import { HOUR } from '../support/logs.js'
import { ago, MINUTE, test } from '../support/workspace-fixtures.js'

const ONLY_THE_FILE = /\)\. Read \S+ \([\d :-]+\)\.$/
const writes = { tool: 'write', args: { file_path: 'HANDOFF.md', content: '# Handoff\nUpdated: 2024-01-01\n' } }

function byHand({ cwd }, age) {
  utimesSync(put(join(cwd, 'HANDOFF.md'), 'Notes'), ago(age) / 1000, ago(age) / 1000)
}

test('a file that the session wrote stands alone, whatever date the model put in it, until the next request', async ({
  here,
}) => {
  here.work(HOUR, 'Dark mode')
  const { id } = await here.chat('Write a handoff for the webhook work', writes, 'Written.')
  await here.web.prompt(id, 'thanks')
  expect((await here.pointer()).text).toMatch(ONLY_THE_FILE)
  await here.web.prompt(id, 'Now drop the queue table')
  expect((await here.pointer()).text).toContain('the session went on after it).\nLast exchange')
})

test('a push after the file leaves it standing, unless it failed', async ({ here }) => {
  const { id } = await here.chat('写个交接文档', writes, '已写好。')
  here.dsh.model.replies.push('已推送，没有冲突。')
  await here.web.prompt(id, '提交并推送')
  expect((await here.pointer()).text).toMatch(ONLY_THE_FILE)
  here.dsh.model.replies.push('推送被拒绝，目前停在 rebase 中间。')
  await here.web.prompt(id, '再推送一下')
  expect((await here.pointer()).text).toMatch(/went on after it\)\.\n[^]*停在 rebase 中间/)
})

test("another session's file is not this one's", async ({ here }) => {
  const older = here.work(HOUR, 'Dark mode')
  await here.chat('Write a handoff for the webhook work', writes, 'Written.')
  expect(await here.status(await here.pick(older.short))).toMatch(
    /Another session wrote HANDOFF\.md .*\nLast exchange.*\n> User: Dark mode/,
  )
  await here.chat('Export the invoices as CSV', 'Exported.')
  expect((await here.pointer()).text).toMatch(/Another session wrote HANDOFF\.md .*\nLast exchange.*\n> User: Export/)
})

test("a file by an unknown hand is the latest session's, and in doubt for any other", async ({ here }) => {
  const older = here.work(5 * HOUR, 'Dark mode')
  here.work(HOUR, 'Retry failed webhooks')
  byHand(here, 50 * MINUTE)
  expect((await here.pointer()).text).toMatch(ONLY_THE_FILE)
  const inDoubt = /See also HANDOFF\.md .*other work\)\.\nLast exchange/
  expect(await here.status(await here.pick(older.short))).toMatch(inDoubt)
  here.work(48 * MINUTE, 'Export the invoices')
  expect((await here.pointer()).text).toMatch(inDoubt)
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
  here.work(HOUR, 'Retry failed webhooks')
  byHand(here, HOUR - MINUTE)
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

test('the journal clause names a file that holds the decisions', async ({ here }) => {
  const { id } = await here.chat('Pick a database')
  await here.web.command(id, '/continuity decide Use Postgres -- JSONB')
  const [, path] = /Journal: 1 standing decision in (\S+)/.exec((await here.pointer()).text)
  expect(readFileSync(join(here.cwd, path), 'utf8')).toContain('Use Postgres')
})
