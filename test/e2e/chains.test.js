// Which chats join a work and which displace it, on the real DSH, with the shell tool that it has on Windows.
import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { put } from '../support/dsh.js'
import { withSharedDsh } from '../support/workspace-fixtures.js'

/** DSH's own `pwsh` tool runs this in place of PowerShell. It skips DSH's encoding settings, and knows two words. */
const POWERSHELL = `#!/bin/sh
for script; do :; done
eval "$(echo "$script" | sed 's/.*UTF8Encoding[^;]*;//; s/Set-Location/cd/g; s/$LASTEXITCODE/$?/g')"`

const test = withSharedDsh({
  moreRows(dsh) {
    // DSH's sandbox hides the rest of the temporary folder, so the program is in the workspace that uses it.
    const pwshPath = put(join(dsh.workspace('windows'), 'pwsh'), POWERSHELL)
    chmodSync(pwshPath, 0o755)
    return [
      { id: 'bash-sandbox', disabled: true },
      { id: 'pwsh-sandbox', disabled: false, config: { pwshPath } },
      { id: 'tool-pwsh', disabled: false },
    ]
  },
})

const NEW_TASK = '写一个脚本，把上传的图片批量压缩成缩略图'
const read = (file_path) => ({ tool: 'read', args: { file_path } })
const write = (file_path) => ({ tool: 'write', args: { file_path, content: crypto.randomUUID() } })
const rewrite = (path) => [read(path), write(path)]
const todo = (content, status = 'pending') => ({ tool: 'todo_write', args: { todos: [{ content, status }] } })
const short = (id) => id.slice(8, 16)
const openIn = async ({ web, cwd }) => (await web.command(await web.newChat(cwd), '/continuity open')).text

/** True if the next chat is told that the latest one is part of a longer work. */
const hasJoined = async (here) => (await here.status()).includes('in a chain of 2 chats')

describe('a chat with a prompt in other words', () => {
  test.for([
    ['给导出加分页', true],
    ['挑选图片库', false],
  ])('that lists the todo %s joins the work: %s', async ([item, joins], { here }) => {
    await here.chat('导出订单', write('export.ts'), todo('给导出加分页'))
    await here.chat(NEW_TASK, todo(item, 'in_progress'), write('zip.py'))
    expect(await hasJoined(here)).toBe(joins)
  })

  test.for([
    ['src/auth/token.ts', true],
    ['src/zip.py', false],
  ])('that edits %s after a review joins it: %s', async ([path, joins], { here }) => {
    await here.chat('审查一下这个分支', '1. `auth/token.ts:41` 没有检查过期时间。')
    await here.chat(NEW_TASK, write(path))
    expect(await hasJoined(here)).toBe(joins)
  })

  test.for([
    ['src/CodeBlock.tsx', true],
    ['clock.ts', true],
    ['yarn.lock', false],
  ])('that edits %s again joins the work: %s', async ([path, joins], { here }) => {
    await here.chat('导出订单', write(path))
    const { results } = await here.chat(NEW_TASK, ...rewrite(path))
    expect(results[1]).toContain('Updated')
    expect(await hasJoined(here)).toBe(joins)
  })
})

test('two chats that go on from one are both listed, each with its own todos', async ({ here, web }) => {
  const first = await here.chat('导出订单', write('export.ts'))
  const chats = []
  for (const item of ['按游标分页', '按日期筛选']) {
    chats.unshift(await here.pick(short(first.id)))
    await web.prompt(chats[0], `接下来${item}`, { replies: [todo(item)] })
  }
  const [filters, paging] = chats.map(short)
  const both = `1\\. session ${filters}[^]*todos: 按日期筛选\n2\\. session ${paging}[^]*todos: 按游标分页$`
  expect(await openIn(here)).toMatch(new RegExp(both))
  expect((await web.command(await web.newChat(), '/recall today')).text).toMatch(new RegExp(both))
  expect((await here.pointer()).text).toMatch(new RegExp(`id ${filters}[^]*\nOther recent work: .*${paging}`))
})

describe('the work is not displaced', () => {
  const begun = async (here) => (await here.chat('导出订单', write('export.ts'), todo('给导出加分页'))).id

  test('by a nightly job whose prompt says 昨天, once it has run three times', async ({ here }) => {
    const id = await begun(here)
    const run = (day) => here.chat('汇总昨天的提交，写成日报', write(`reports/2026-03-0${day}.md`), '日报已写好。')
    const first = await run(1)
    expect((await here.pointer()).id).toBe(first.id)
    for (const day of [2, 3]) await run(day)
    expect((await here.pointer()).id).toBe(id)
  })

  test.for(['继续', NEW_TASK])('by a chat that got an API error for %s', async (prompt, { here }) => {
    const id = await begun(here)
    expect((await here.chat(prompt, { status: 400 })).ending).toBe('error')
    expect((await here.pointer()).id).toBe(id)
    expect(await openIn(here)).toMatch(new RegExp(`session ${short(id)}.*\n[^]*Open todos: 给导出加分页$`))
  })

  test('by a chat that only set a schedule, though its prompt says to continue', async ({ here }) => {
    const id = await begun(here)
    const args = { title: '导出', prompt: '继续导出订单', after_seconds: 86_400 }
    const { results } = await here.chat('明天继续', { tool: 'schedule_create', args }, '已设好定时任务。')
    expect(results[0]).toContain('scheduledAt')
    expect((await here.pointer()).id).toBe(id)
    expect(await openIn(here)).toMatch(new RegExp(`^Unfinished work: 1\n1\\. session ${short(id)}`))
  })
})

test('a PowerShell failure ends only when its command passes in its folder', async ({ here, web, dsh }) => {
  here.cwd = dsh.workspace('windows')
  const pwsh = (command, more) => ({
    tool: 'pwsh',
    args: { command: `${command}; exit $LASTEXITCODE`, description: 'Run it', ...more },
  })
  for (const folder of ['api', 'web'])
    put(join(here.cwd, folder, 'check.sh'), `test -f fixed && echo ok && exit; echo 'Error: no walrus'; exit 2`)
  const { id, results } = await here.chat(
    'Run the checks',
    pwsh('Set-Location api; sh check.sh'),
    write('web/fixed'),
    pwsh('Set-Location api; sh -n check.sh'),
    pwsh('Set-Location web; sh check.sh'),
  )
  expect(results[0]).toMatch(/no walrus\s+\[exit code: 2\]$/)
  expect(await openIn(here)).toContain(
    '> Failed: Set-Location api; sh check.sh; exit $LASTEXITCODE → Error: no walrus\n' +
      '> Since that failure: 1 file edited; Set-Location web; sh check.sh; exit $LASTEXITCODE passed',
  )
  await web.prompt(id, 'Mend it', { replies: [write('api/fixed'), pwsh('sh check.sh', { workdir: 'api' })] })
  expect(await openIn(here)).toBe('No unfinished work.')
})
