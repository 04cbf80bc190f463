// After a folder is added to `exclude`, even the very first pointer or search must leave out a handoff with its text.
import { globSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { test } from '../support/fixtures.js'

const write = (file_path, content = 'x') => ({ tool: 'write', args: { file_path, content } })

async function quoteInOurHandoff(web, earlier) {
  const id = await web.newChat()
  await web.command(id, `/continuity use ${earlier.id}`)
  await web.prompt(id, '继续做导出表格', { replies: [write('export.ts'), '导出好了'] })
  await web.command(id, '/continuity handoff')
}

const HANDOFFS = {
  'quotes a chat of that workspace': async (dsh, web) =>
    quoteInOurHandoff(web, await web.chat('蓝鲸的合同金额是三千万', { cwd: dsh.workspace('kehu') })),
  'quotes a chat that edited a file there': async (_, web) =>
    quoteInOurHandoff(web, await web.chat('蓝鲸的合同金额是三千万', { replies: [write('kehu/a.ts'), '记下了'] })),
  'was written by a chat that edited a file there': async (_, web) => {
    await web.chat('整理资料', { replies: [write('kehu/a.ts'), write('HANDOFF.md', '蓝鲸：三千万'), '写好了'] })
    await web.chat('修一下登录页的样式', { replies: [write('a.css'), '修好了'] })
  },
}

test.for(Object.keys(HANDOFFS))('a handoff that %s is left out', async (name, { dsh }) => {
  const web = await dsh.web()
  await HANDOFFS[name](dsh, web)
  await web.stop()
  const search = async () => (await dsh.cli(['search', '蓝鲸'])).stdout
  const pointer = async () => JSON.parse((await dsh.cli(['pointer', '--json'])).stdout).text
  const pointerWithNewStore = () => {
    for (const path of globSync(join(dsh.home, 'session-continuity/store.db*'))) rmSync(path)
    return pointer()
  }
  for (const [index, look] of [search, pointer, pointerWithNewStore].entries()) {
    dsh.configure({ timeoutMs: 60_000 })
    expect(await search()).toMatch(/handoff\.md/i)
    // Each round has a new setting, so that it cannot use what the round before has learned.
    dsh.configure({ timeoutMs: 60_000, exclude: ['kehu', `other-${index}`] })
    expect(await look()).not.toMatch(/handoff\.md|三千万/i)
  }
})
