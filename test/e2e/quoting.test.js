// What the model really gets for a reply, for a new subject, beside a handoff, and from a read by id.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { DAY, HOUR } from '../support/logs.js'
import { test } from '../support/workspace-fixtures.js'

const REPORT = Array.from({ length: 40 }, (_, n) => `Module m${n}.ts was read, and nothing is wrong there.`).join(' ')
const recall = (args) => ({ tool: 'continuity_recall', args })
const HANDOFF = { tool: 'write', args: { file_path: 'HANDOFF.md', content: 'Notes\n' } }

test('a short reply gets the closing list and offer, and a correction outlasts filler', async ({ here, web }) => {
  const picked = '方案二：先列清单。不移动任何文件。等你确认后再动手。'
  const { id } = await here.chat('整理项目目录', '完美！')
  await web.prompt(id, '不要用那个第三方包', { replies: ['Done.'] })
  await web.prompt(id, '继续', { replies: [`${REPORT}\n\n方案一：直接移动。\n\n${picked}\n\n要按哪个来？`] })
  const { pointer } = await here.chat('方案二')
  for (const part of ['不要用那个第三方包', '方案一：直接移动', picked, '要按哪个来？']) expect(pointer).toContain(part)
  expect(pointer).not.toMatch(/完美|Done\.|用户：继续/)
})

test('"task 2" chooses no old chat, and a prompt that matches nothing still gets the plan', async ({ here }) => {
  here.work(60 * DAY, 'Task 2: drop the audit tables')
  const plan = { plan: '# 库存预占\n1. 加锁' }
  const latest = here.store(HOUR, (built) => built.user('想想办法').tool('exit_plan_mode', plan).answer('好。'))
  expect((await here.pointer('go on with task 2')).id).toBe(latest.id)
  const { pointer } = await here.chat(
    'Implement the plan.\nMark each todo as you finish it.\nNever edit the attachment.',
  )
  expect(pointer).toMatch(/库存预占.*加锁/)
})

test('beside a handoff come a close match, the plan and a failure', async ({ here }) => {
  here.work(9 * DAY, 'Storage', (built) => built.exchange('Why?', 'The bucket refuses that mime type.'))
  here.store(HOUR, (built) =>
    built.user('Port the lexer').tool('exit_plan_mode', { plan: '# Lexer\n1. Tokens' }).answer('Planned.'),
  )
  const check = { tool: 'bash', args: { command: 'node -e "require(\'./gone.js\')"', description: 'Check' } }
  await here.chat('continue', check, HANDOFF, 'Written.')
  const { pointer } = await here.chat('the bucket refuses my mime type')
  for (const part of [/Read HANDOFF\.md/, /plan.*Lexer.*Tokens/i, /Failed.*gone\.js/, /Related earlier chat "Storage"/])
    expect(pointer).toMatch(part)
})

test.for(['run', "run's subagent"])(
  'a scheduled %s that rewrites the handoff does not replace the quotation',
  async (writer, { here, dsh }) => {
    const call = { tool: 'schedule_create', args: { title: 'Report', prompt: 'Write the report', after_seconds: 6 } }
    await here.chat('Soon, write the report', call, 'Scheduled.')
    await here.chat('Port the lexer', { tool: 'write', args: { file_path: 'lexer.ts', content: 'x' } }, 'It is ported.')
    const script = { tool: 'bash', args: { command: 'sleep 4; sh -c "date > HANDOFF.md"', description: 'Report' } }
    dsh.model.subagents.set('Report it', [script, 'Written.'])
    const delegate = { tool: 'subagent', args: { description: 'Report', prompt: 'Report it' } }
    dsh.model.replies.push(writer === 'run' ? HANDOFF : delegate, 'Reported.')
    await expect.poll(() => existsSync(join(here.cwd, 'HANDOFF.md')), { timeout: 30_000 }).toBe(true)
    await expect.poll(() => dsh.model.replies.length).toBe(0)
    // A subagent's writes are known once its turn has ended.
    await expect
      .poll(async () => (await here.pointer()).text, { timeout: 30_000 })
      .toContain('> Assistant: It is ported.')
    expect((await here.pointer()).text).not.toContain('Read HANDOFF.md')
  },
)

test("a chat picked from another workspace does not bring another chat's handoff", async ({ here, dsh, web }) => {
  const cwd = dsh.workspace(crypto.randomUUID())
  const lexer = await web.chat('Port the lexer', { cwd, replies: ['It is ported.'] })
  await web.chat('Export the invoices', { cwd, replies: [HANDOFF, 'Written.'] })
  const id = await web.newChat(here.cwd)
  await web.command(id, `/continuity use ${lexer.id}`)
  const { pointer } = await web.prompt(id, 'continue')
  expect(pointer).toContain('It is ported.')
  expect(pointer).not.toContain('HANDOFF')
})

test('a read gives its matches in time order, and ends its pages between blocks', async ({ here }) => {
  const table = (n) => `| Part ${n} | Size |\n|-|-|\n${`| row of table ${n} | 1 |\n`.repeat(100)}| end ${n} | 0 |`
  const { short } = here.work(HOUR, 'Tune the queue', (built) => {
    built.at(built.time + 1000).exchange('First', `We tried kafka. ${REPORT.slice(0, 500)}`)
    built.at(built.time + 1000).exchange('Second', 'kafka kafka won')
    return built.at(built.time + 1000).exchange('Tables', [1, 2, 3, 4, 5].map(table).join('\n\n'))
  })
  const { results } = await here.chat('Look', recall({ id: short, query: 'kafka' }), recall({ id: short }))
  expect(results[0]).toMatch(/We tried kafka[^]*kafka won/)
  expect(results[1]).toMatch(/page 1 of [2-9]/)
  expect(results[1].match(/\| end \d/g)).toHaveLength(results[1].match(/\| Part \d \| Size/g).length)
})

test('a matching answer comes with the turn that withdrew it', async ({ here, web }) => {
  const { id } = await here.chat('周末杂活', '开始吧。')
  await web.prompt(id, '微信支付回调验签失败，帮我查一下', { replies: ['原因是 body-parser，问题解决。'] })
  await web.prompt(id, '还是不行', { replies: ['之前判断错了，已回滚。真正的原因是 Nginx 丢掉了请求头。'] })
  await here.chat('把按钮改成蓝色', { tool: 'write', args: { file_path: 'a.css', content: 'b{}' } }, '改好了。')
  expect((await here.chat('回调验签失败')).pointer).toMatch(/body-parser.*\n> 用户：还是不行\n.*Nginx/)
})

test('好的 gets the closing offer whole, and 继续任务2 chooses no old chat', async ({ here }) => {
  here.work(60 * DAY, '任务2：删除审计表')
  const offer = '要不要我先列一份清单，不移动任何文件，等你确认后再动手？'
  const { id } = await here.chat('整理项目目录', `${REPORT}\n\n${offer}`)
  expect((await here.pointer('继续任务2')).id).toBe(id)
  expect((await here.chat('好的')).pointer).toContain(offer)
})

test("a number answers the closing list, and not a report's numbered heading", async ({ here }) => {
  const item = (name) =>
    `Add a ${name}. ${`The ${name} needs no downtime at all. `.repeat(18)}Then the ${name} is live.`
  const report = `## 1. Reads\n\n${REPORT}\n\n## 2. Writes\n\n${REPORT}`
  await here.chat('Review the queries', `${report}\n\nWhich one first?\n\n1. ${item('cache')}\n2. ${item('replica')}`)
  const { pointer } = await here.chat('2')
  expect(pointer).toContain(item('replica'))
  expect(pointer).toContain('Add a cache.')
  expect(pointer).not.toContain(item('cache'))
})
