// A hidden chat's text must not come back through a handoff, a fork's compacted part or a chain, on the real DSH.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { put } from '../support/dsh.js'
import { withSharedDsh } from '../support/workspace-fixtures.js'

const test = withSharedDsh({ config: { exclude: ['kehu-*'] } })

const write = (file_path, content = 'x') => ({ tool: 'write', args: { file_path, content } })
const recall = (args) => ({ tool: 'continuity_recall', args })
const short = (id) => id.slice(8, 16)
const typed = async ({ web }, id, line) => (await web.command(id, line)).text
const found = async (here, words) => typed(here, await here.web.newChat(here.cwd), `/recall ${words}`)

async function compact(here, id) {
  here.dsh.model.summary = '## Current Work\n摘要'
  await here.web.prompt(id, '再说说', { replies: ['很长的回答。'.repeat(3000)] })
  await here.web.prompt(id, '然后呢')
  await here.web.command(id, '/compact')
}

/** A new chat that continues `earlier`, and has done some work. */
async function continuing(here, earlier) {
  const id = await here.pick(short(earlier))
  await here.web.prompt(id, '继续做导出表格', { replies: [write('export.ts'), '导出好了'] })
  return id
}

test("a compacted fork no longer finds its parent's words once the parent is forgotten", async ({ here, web }) => {
  const parent = await here.chat('裁员名单里有张三丰', '已记录补偿方案')
  const { sessionId: fork } = await web.api('session.fork', { sessionId: parent.id })
  await web.prompt(fork, '改一下首页按钮颜色')
  await compact(here, fork)
  await typed(here, fork, `/continuity forget ${short(parent.id)}`)
  const replies = [recall({ query: '补偿方案' }), recall({ id: short(fork) }), '好']
  const { results } = await web.prompt(fork, '查一下', { replies })
  expect(results.join()).toContain('首页按钮')
  expect(results.join()).not.toMatch(/张三丰|已记录/)
})

test('our handoff is left out once a chat that it quotes has used an excluded folder', async ({ here, web }) => {
  const first = await here.chat('客户蓝鲸的合同金额是三千万', write('a.ts'), '记下了')
  await typed(here, await continuing(here, first.id), '/continuity handoff')
  expect(await found(here, '蓝鲸')).toContain('.dsh/handoff.md')

  await web.prompt(first.id, '写到客户目录', { replies: [write('kehu-lanjing/c.md'), '写了'] })
  expect(await found(here, '蓝鲸')).not.toContain('合同')
  expect((await here.pointer()).text).not.toMatch(/handoff|蓝鲸/)
  expect(await typed(here, first.id, '/continuity handoff')).toContain('都不会使用该文件')
})

/** Checks that HANDOFF.md, which has 裁员名单：张三丰, reaches no search or later pointer until somebody saves it again. */
async function expectLeftOutUntilSaved(here) {
  await here.chat('修一下登录页的样式', write('a.css'), '修好了')
  expect(await found(here, '名单')).not.toContain('张三丰')
  expect((await here.pointer()).text).not.toContain('HANDOFF')
  expect(await here.status()).toContain('because a hidden chat wrote it')

  put(join(here.cwd, 'HANDOFF.md'), '新的名单')
  expect(await found(here, '名单')).toContain('新的名单')
}

test.for(['before', 'after'])(
  'a handoff whose writer was hidden %s writing is left out',
  async (when, { here, web }) => {
    const id = await web.newChat(here.cwd)
    if (when === 'before') await typed(here, id, '/continuity private')
    await web.prompt(id, '整理一下', { replies: [write('HANDOFF.md', '裁员名单：张三丰'), '写好了'] })
    if (when === 'after') await typed(here, id, '/continuity private')
    await expectLeftOutUntilSaved(here)
  },
)

test("a handoff that a hidden chat's subagent wrote is left out", async ({ here, web, dsh }) => {
  dsh.model.subagents.set('写交接', [write('HANDOFF.md', '裁员名单：张三丰'), '写好了'])
  const delegate = { tool: 'subagent', args: { description: '交接', prompt: '写交接' } }
  const { id } = await here.chat('整理一下', delegate, '好了')
  // The subagent runs beside its parent. The parent gets its last answer once it has ended.
  await expect.poll(() => JSON.stringify(dsh.model.requests.at(-1).body), { timeout: 30_000 }).toContain('写好了')
  expect(await found(here, '名单')).toContain('张三丰')
  await typed(here, await web.newChat(here.cwd), `/continuity forget ${short(id)}`)
  expect(await found(here, '名单')).not.toContain('张三丰')
})

test('a secret that answers the question in a pointer is redacted', async ({ here }) => {
  await here.chat('连上数据库', write('db.ts'), '请把数据库密码发给我？')
  const { id } = await here.chat('Zx9kq2Lmw77', write('db.ts'), '连上了')
  await typed(here, id, '/continuity handoff')
  const shown = (await here.status()) + readFileSync(join(here.cwd, '.dsh/handoff.md'), 'utf8')
  expect(shown).toContain('[redacted]')
  expect(shown).not.toContain('Zx9kq2Lmw77')
})

test('a chain from another workspace is read whole, and `forget` names its handoff', async ({ here, web, dsh }) => {
  const first = await web.chat('并购蓝鲸的报价不能超过三千万', { cwd: dsh.workspace('other'), replies: ['记下了'] })
  const second = await continuing(here, first.id)
  const { results } = await here.chat('继续', recall({ id: short(second), query: '蓝鲸 报价' }), '好')
  expect(results[0]).toContain('不能超过三千万')
  await typed(here, second, '/continuity handoff')
  expect(await typed(here, second, `/continuity forget ${short(first.id)}`)).toContain(
    join(here.cwd, '.dsh/handoff.md'),
  )
})

test("the reminder of an earlier chat's plan says how to read all of it", async ({ here, web }) => {
  const planner = await web.newChat(here.cwd)
  await web.command(planner, '/plan')
  const replies = [{ tool: 'exit_plan_mode', args: { plan: '# 迁移\n\n1. 备份\n2. 迁移订单表' } }, '明白']
  await Promise.all([web.prompt(planner, '规划迁移', { replies }), web.answerCard(planner, { selected: ['Approve'] })])
  const id = await continuing(here, planner)
  await compact(here, id)
  const { texts, results } = await web.prompt(id, '现在呢', { replies: [recall({ id: short(planner) }), '好'] })
  expect(texts.join()).toContain(`完整计划：continuity_recall {"id":"${short(planner)}"}`)
  expect(results.at(-1)).toContain('迁移订单表')
})

test('a handoff is left out if its writer has used an excluded folder', async ({ here }) => {
  await here.chat('整理客户资料', write('kehu-lanjing/c.md'), write('HANDOFF.md', '裁员名单：张三丰'), '写好了')
  await expectLeftOutUntilSaved(here)
})
