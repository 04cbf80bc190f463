// A released config, slash command or tool call keeps working in the real dsh. Lists here may grow, and never shrink.
import { readFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { afterFrontMatter, copyFormat1, format1 } from '../promises/format-1.js'
import { put } from '../support/dsh.js'
import { bytes, test } from '../support/fixtures.js'
import { DAY, session } from '../support/logs.js'

const EVERY_KEY = {
  enabled: true,
  language: 'zh',
  handoffPaths: ['notes/*.md'],
  handoffMaxAgeDays: 5,
  maxTitleChars: 10,
  summaryBytes: 0,
  tailBytes: 200,
  maxBytes: 600,
  scope: 'global',
  exclude: ['secret-*'],
  related: false,
  tools: ['recall', 'journal'],
  stashTtlDays: 0,
  timeoutMs: 30_000,
  debug: true,
}

test('a config with every key, and the arguments of both tools', async ({ dsh }) => {
  const cwd = dsh.workspace('other')
  const built = session({ cwd, at: Date.now() - DAY }).title('Abcdefghijklmnop')
  const previous = dsh.store(built.exchange('Tune the zeppelin', 'Tuned. '.repeat(99)).summary('## Next Step\nLand it'))
  dsh.store(session({ cwd: dsh.workspace('secret-client') }).exchange('Hidden'))
  const written = new Date(Date.now() - 8 * DAY)
  utimesSync(put(join(cwd, 'notes/old.md'), 'Notes'), written, written)
  put(join(cwd, 'HANDOFF.md'), 'Notes')
  dsh.configure(EVERY_KEY)

  const entry = { kind: 'note', from: 'a', content: 'Mind the ballast' }
  const replies = [
    ...[{ query: 'zeppelin' }, { id: previous.short, query: 'zeppelin', page: 1 }].map((args) => ({
      tool: 'continuity_recall',
      args,
    })),
    ...[{ entry }, { query: 'ballast' }, {}].map((args) => ({
      tool: 'continuity_journal',
      args: { stream: 'context', ...args },
    })),
  ]
  const { pointer, stderr, results } = await dsh.chat('Hello', { replies })
  expect(pointer).toMatch(new RegExp(`「Abcdefghi…」.*${previous.short}[^]*用户：Tune the zeppelin`))
  expect(pointer).not.toMatch(/\.md|Land it/)
  expect(bytes(pointer)).toBeLessThanOrEqual(600)
  expect(stderr).toMatch(/^session-continuity: pointer of \d+ bytes\..*over 5 days older.*\n$/)
  expect(results).toEqual(
    [previous.short, 'Tune the zeppelin', 'context.jsonl', 'ballast', 'ballast'].map((text) =>
      expect.stringContaining(text),
    ),
  )
})

test('every slash command and flag, on files of format 1', async ({ dsh }) => {
  copyFormat1(dsh.cwd)
  const previous = dsh.store(session({ at: Date.parse('2026-12-25T15:50:00Z') }).exchange('Add a login page'))
  const web = await dsh.web()
  const id = await web.newChat()
  const run = async (line, text) =>
    expect(await web.command(id, line), line).toEqual({ kind: 'success', text: expect.stringContaining(text) })

  await run('/continuity', 'Read .dsh/handoff.md')
  await run('/continuity off', 'no pointer')
  await run('/continuity on', 'will get')
  await run(`/continuity use ${previous.short}`, previous.short)
  for (const recall of ['/recall', '/continuity recall']) await run(`${recall} deploy --all`, 'stash:3')
  for (const load of ['/stash load 3 --full', '/stash l piped', '/stash 3']) await run(load, 'piped')
  await web.prompt(id, 'Add logout')
  for (const save of ['/stash save a --full', '/continuity stash s b']) await run(save, '.dsh/stashes/')
  for (const list of ['/stash', '/stash list', '/stash ls']) await run(list, '5  a · full')
  for (const [index, word] of ['rm', 'd', 'delete'].entries()) await run(`/stash ${word} ${index + 1}`, `${index + 1}`)
  await run('/stash remove b', '"b"')
  await run('/continuity decide Shard -- size --domain db --owner architect --supersedes d-2', 'd-3 [db, architect]')
  await run('/continuity decisions', 'Shard')
  await run('/stash restore b', '"b"')
  await run('/recall deploy --page 1', '')
  await run('/continuity private', 'kept out')
  await run('/continuity private off', 'found again')
  await run(`/continuity forget ${previous.short}`, 'kept out')
  await run('/continuity forget', previous.id)
  await run(`/continuity unforget ${previous.short}`, 'found again')
  await run('/continuity handoff A new note', '.dsh/handoff.md')
  for (const line of ['/stash save c --write', '/continuity handoff --write'])
    await web.turn(id, () => run(line, 'the note'))
  expect(readFileSync(join(dsh.cwd, '.dsh/handoff.md'), 'utf8')).toContain(afterFrontMatter(format1('handoff.md')))
  expect((await dsh.cli(['doctor'])).stdout).toContain('store.db')
})
