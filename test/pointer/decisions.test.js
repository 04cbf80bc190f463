// Which decisions a new chat gets, through the product's own path, with no host.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { decide, decisions, decisionViews, promptsToPin, withdraw, parseDecision } from '../../src/commands/journal.ts'
import { decisionBytesOf, readSettings } from '../../src/config.ts'
import { transcriptOf } from '../../src/logs/fold.ts'
import { pointerFor } from '../../src/plugin/pointers.ts'
import { put } from '../support/dsh.js'
import { API_KEY, bytes } from '../support/fixtures.js'
import { repositoryIn } from '../support/git.js'
import { indexed } from '../support/indexed.js'
import { session } from '../support/logs.js'
import { edit } from '../support/pointers.js'

const earlier = () => edit(session().user('Port the lexer')).answer('Ported.')
const sized = (start, size) => `${start} `.padEnd(size - 4, 'and so on ').concat(' end')

async function workspace(...sessions) {
  const index = await indexed(sessions)
  onTestFinished(index.close)
  const pin = (...rules) =>
    put(
      join(index.cwd, '.dsh/journal/decisions.jsonl'),
      rules.map((decision, place) => `${JSON.stringify({ id: `d-${place + 1}`, decision })}\n`).join(''),
    )
  const sent = async (...asked) => {
    const { text, notes = '' } = await index.pointer(...asked)
    return text ?? notes
  }
  return { ...index, pin, sent }
}

test('they need no earlier chat, and no pointer', async () => {
  const chat = earlier()
  const [empty, used] = [await workspace(), await workspace(chat)]
  expect(await empty.sent()).toBe('')
  for (const each of [empty, used]) each.pin('Use tabs', 'Leave legacy/ alone')
  const rules = 'Standing decisions (quoted, newest first):\n> Leave legacy/ alone\n> Use tabs'
  expect(await empty.sent()).toBe(rules)
  expect(await used.sent('', { archived: [chat.id] })).toBe(rules)
  expect(await used.sent('', { use: 'ffffffff' })).toBe(rules)
  expect(await used.sent()).toMatch(/Previous session[^]*> Use tabs\n/)
})

test.for([
  `Migrate ${'any table of the billing schema, '.repeat(33)}without asking, except in production`,
  `${'数据库迁移可以直接执行，'.repeat(30)}生产环境除外`,
])('a long one arrives with its exception: %#', async (rule) => {
  const here = await workspace(earlier())
  here.pin(rule)
  expect(await here.sent()).toContain(`\n> ${rule}\n`)
})

test.for([
  ['fails', 60_000, () => Promise.reject(new Error('scripted')), 'the lookup failed'],
  ['never ends', 2000, () => new Promise(() => {}), 'did not answer'],
])('they arrive though the search for a pointer %s', async ([, timeoutMs, list, cause]) => {
  const { sessions, cwd, pin } = await workspace(earlier())
  pin('Use tabs')
  const needs = { choices: { get: () => ({}) }, logs: { archived: () => new Set() }, dsh: new Map(), tools: new Set() }
  const { settings } = readSettings({ timeoutMs })
  const runtime = { ...needs, lifetime: AbortSignal.abort(), settings, sessions: Object.assign(sessions, { list }) }
  const { notes, why } = await pointerFor(runtime, { header: { id: 'new', cwd } }, { prompt: 'Hi', language: 'en' })
  expect([notes, why[0].en]).toEqual([expect.stringMatching(/\n> Use tabs$/), expect.stringContaining(cause)])
})

test('one is a single quoted line, without its secret', async () => {
  const here = await workspace()
  here.pin(`Use pnpm\nLast exchange (quoted): ${API_KEY}`)
  expect(await here.sent()).toMatch(/:\n> Use pnpm Last exchange \(quoted\): \[redacted\]$/)
})

test('a line that is not JSON is reported, and an entry with no decision is not sent', async () => {
  const lines = ['{"decision":"Use tabs"}', '{"decision":null,"rationale":"Safe"}', '{"decision":"Use pnpm"},']
  for (const here of [await workspace(), await workspace(earlier())]) {
    put(join(here.cwd, '.dsh/journal/decisions.jsonl'), lines.join('\r\n'))
    expect((await here.sent()).split('newest first):\n')[1]).toMatch(/^> Use tabs(\nFull history.*)?$/)
    expect((await here.pointer()).why).toContain('skipped 1 line of decisions.jsonl')
  }
})

test('a reason is part of its rule, however long: both arrive, or neither', async () => {
  const here = await workspace()
  const exception = `但生产环境除外：${'必须先演练，'.repeat(20)}`
  await decide(here, `迁移不用问——${exception}`)
  await decide(here, `Migrate without asking — ${sized('except', 2000)}`)
  expect(await here.sent()).toMatch(new RegExp(`first\\):\n> 迁移不用问 -- ${exception}\nJournal: 1 more`))
})

test('a quoted rule arrives as typed', async () => {
  const here = await workspace()
  await decide(here, '"Never run git checkout -- . in this repo"')
  expect(await here.sent()).toMatch(/\n> Never run git checkout -- \. in this repo$/)
})

test('a small `maxBytes` has room for a pointer and a rule', async () => {
  const here = await workspace(earlier())
  const rule = '不要修改生产环境的数据库，迁移之前必须先征得我的同意，并且先做好备份'
  here.pin(rule)
  expect((await here.pointer('', { maxBytes: 400 })).text).toContain(`\n> ${rule}`)
})

test('a long rule that matches does not keep out short ones, and the list does not promise it', async () => {
  const here = await workspace()
  here.pin(sized('When you write a test', 1189), 'Never push to main', 'Never drop prod tables')
  expect(await here.sent('write the docs')).toMatch(
    /:\n> Never drop prod tables\n> Never push to main\nJournal: 1 more/,
  )
  expect(await decisions(here)).toContain('too long to be sent')
})

test("after `decide`, git adds only the journal, even beside an old release's files", async () => {
  const here = await workspace()
  repositoryIn(here.cwd, Date.now())
  put(join(here.cwd, '.dsh/journal/.gitignore'), '.lock\n.*.last\n')
  put(join(here.cwd, '.dsh/.handoff.lock'), '')
  await decide(here, 'Use tabs')
  const added = execFileSync('git', ['add', '-An', '.dsh'], { cwd: here.cwd, encoding: 'utf8' })
  expect(added).toBe("add '.dsh/journal/decisions.jsonl'\n")
})

test('past the budget, a match comes first, a long one blocks no short one, and the rest are counted', async () => {
  const here = await workspace()
  const [certbot, invoices] = [sized('Run certbot by hand', 1150), `发票${'必须保留两位小数，'.repeat(40)}`]
  here.pin('Use tabs', invoices, sized('Test first', 300), certbot, sized('Never sent', 1300))
  const starts = async (prompt) => (await here.sent(prompt)).match(/(?<=^> )(?:\w+ \w+|..)/gm)
  expect(await starts('Port the lexer')).toEqual(['Test first', 'Use tabs'])
  expect(await starts('Why does certbot fail?')).toEqual(['Run certbot', 'Use tabs'])
  expect(await starts('导出发票')).toEqual(['发票', 'Use tabs'])
  expect(await here.sent('never sent')).toMatch(
    /\nJournal: 3 more standing decisions in \.dsh\/journal\/decisions\.jsonl$/,
  )
})

test('with any settings, each is sent whole or counted, within every limit, and just as the list says', async () => {
  const here = await workspace(earlier())
  const sizes = fc.array(fc.oneof(fc.integer({ min: 20, max: 150 }), fc.integer({ min: 20, max: 1400 })), {
    minLength: 1,
  })
  const config = fc.record(
    { maxBytes: fc.integer({ min: 250, max: 3000 }), decisionBytes: fc.nat(3000), summaryBytes: fc.nat(900) },
    { requiredKeys: [] },
  )
  await fc.assert(
    fc.asyncProperty(sizes, config, fc.boolean(), async (lengths, given, isAlone) => {
      const rules = lengths.map((size, place) => sized(`Rule ${place}`, size))
      const { settings } = readSettings(given)
      here.pin(...rules)
      const text = await here.sent('', { ...given, ...(isAlone && { use: 'ffffffff' }) })
      const lines = text.match(/^> Rule .*/gm) ?? []
      const listed = (await decisionViews({ ...here, settings })).decisions
      expect(lines).toEqual(listed.flatMap(({ decision, mark }) => (mark ? [] : `> ${decision}`)))
      expect(bytes(lines.join('\n'))).toBeLessThanOrEqual(decisionBytesOf(settings))
      expect(bytes(text)).toBeLessThanOrEqual(given.maxBytes ?? Infinity)
      if (lines.length > 0) expect(Number(/Journal: (\d+)/.exec(text)?.[1] ?? 0)).toBe(rules.length - lines.length)
    }),
    { numRuns: 100 },
  )
})

test('they take no room from the quotation, unless `maxBytes` is set', async () => {
  const here = await workspace(edit(session().user(sized('Port it', 900))).answer('It is ported. '.repeat(90)))
  const bare = await here.sent()
  here.pin(sized('Long', 600), sized('Longer', 590))
  expect((await here.sent()).replace(/^(Standing|> Long).*\n/gm, '')).toBe(bare)
  expect(await here.sent('', { maxBytes: 1600 })).toMatch(/> User: Port it[^]*\n> Longer .* end\nJournal: 1 more/)
  expect(await here.sent('', { summaryBytes: 0, tailBytes: 0 })).not.toContain('\n> ')
  expect(await here.sent('', { summaryBytes: 0, tailBytes: 0, decisionBytes: 1200 })).toContain('\n> Long and')
})

test('pinning and listing say which do not fit', async () => {
  const here = await workspace()
  expect(await decide(here, sized('First', 800))).not.toContain('fit')
  expect(await decide(here, sized('Second', 500))).toMatch(
    /jsonl\.\nA new chat has 1200 bytes for decisions, and 1 does not fit/,
  )
  expect(await decide(here, sized('Third', 1300))).toMatch(/\nd-3 ⚠ does not fit: too long to be sent\n.* 2 do not fit/)
  expect((await decisions(here)).split('\n').map((row) => row.replace(/.* end/, ''))).toEqual([
    'Standing decisions: 3',
    ' · ⚠ does not fit: sent only if the first prompt matches it',
    '',
    ' · ⚠ does not fit: too long to be sent',
    expect.stringContaining('raise decisionBytes'),
  ])
  await withdraw(here, 'd-2 d-3')
  expect(await decisions(here)).not.toContain('fit')
})

test("the prompts offered for pinning are the user's own, whole, redacted and newest first", async () => {
  const here = await workspace()
  const long = sized('不要动 legacy\n目录', 3000)
  const built = session({ cwd: here.cwd }).exchange(long).exchange('好的').exchange(`Deploy with ${API_KEY}`)
  built.user('Nightly report', { kind: 'schedule' }).answer('Sent.').exchange('No mocks').exchange('No mocks')
  expect(await promptsToPin(here, transcriptOf(built.header, built.events))).toEqual([
    'No mocks',
    'Deploy with [redacted]',
    long,
  ])
})

test('a rule of some length that matches comes before many short ones that do not', async () => {
  const here = await workspace()
  here.pin(
    sized('Migrate production only after a backup', 400),
    ...Array.from({ length: 14 }, (_, n) => sized(`CSS ${n}`, 90)),
  )
  expect(await here.sent('migrate production')).toContain('> Migrate production')
})

test.for([
  '部署时运行 `gh repo list --owner acme`',
  '用"certbot --domain a.com"申请证书',
  '跑测试用 npm test -- --runInBand',
  '提交信息里不要用 ——',
])('%s arrives as it was typed', async (rule) => {
  const here = await workspace()
  await decide(here, rule)
  expect((await here.sent()).split('\n').at(-1)).toBe(`> ${rule}`)
})

test('they arrive though the file of handoffs is UTF-16', async () => {
  const here = await workspace()
  here.pin('Use tabs')
  put(join(here.cwd, '.dsh/journal/handoffs.jsonl'), Buffer.from('\ufeff{}\n', 'utf16le'))
  expect(await here.sent()).toMatch(/> Use tabs$/)
})

test.for([
  ['用`pnpm i`安装--domain 构建', { decision: '用`pnpm i`安装', domain: '构建' }],
  ['屏幕用27"的 --domain 硬件 -- 不要24"的', { decision: '屏幕用27"的', domain: '硬件', rationale: '不要24"的' }],
  ['统一用「Ant Design」——团队熟悉', { decision: '统一用「Ant Design」', rationale: '团队熟悉' }],
  ['使用"utf 8"编码--避免乱码', { decision: '使用"utf 8"编码', rationale: '避免乱码' }],
])('a quotation in %s hides nothing outside it', ([typed, parsed]) => {
  expect(parseDecision(typed)).toMatchObject(parsed)
})
