import { rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect } from 'vitest'
import { browserTest, eventually, gone, restart, stored, twoSessions } from '../support/browser-fixtures.js'
import { put } from '../support/dsh.js'
import { HOUR, session } from '../support/logs.js'

const FAILS = `export function apply(ctx) {
  ctx.on('agent/pre-step', async ({ messages }, next) => {
    const decision = await next()
    if (JSON.stringify(messages).includes('Fail before the model')) throw new Error('scripted failure')
    return decision
  }, true)
}`

const test = browserTest({ setUp: (dsh) => dsh.configure({}, dsh.helper('fails', FAILS)) })

test('with nothing to continue it offers only Decisions, until a second tab has a chat open', async ({ open }) => {
  const first = await open()
  await first.type('/continuity ')
  await first.sees('No pointer: there is no earlier session')
  await first.button('Close').click()
  await eventually(() => first.dock.textContent()).toBe('Decisions')
  await first.prompt('Work in one tab')
  const second = await open({})
  await second.sees('Continuing from Work in one tab · now')
  expect((await second.prompt('Hi')).pointer).toContain('> User: Work in one tab')
})

test('Switch works by keyboard, and survives a reload', async ({ dsh, open }) => {
  const [older] = twoSessions(dsh)
  // Newer and more apt than any session, and not to be listed.
  const entry = (_, n) => JSON.stringify({ ts: new Date(), kind: 'note', content: `telegram ${n}` })
  put(join(dsh.cwd, '.dsh/journal/context.jsonl'), Array.from({ length: 60 }, entry).join('\n'))
  const tab = await open()
  await tab.button('Switch').press('Enter')
  await tab.dock.getByRole('button', { name: /Deploy alerts/ }).waitFor()
  await tab.page.keyboard.type('telegram')
  await tab.dock.getByRole('button', { name: /Parser/ }).waitFor({ state: 'detached' })
  await tab.page.keyboard.press('ArrowDown')
  await tab.page.keyboard.press('Enter')
  await tab.sees('Continuing from Deploy alerts · 3 days ago')
  await tab.hasFocus(tab.composer)
  await tab.page.reload()
  await tab.sees('Continuing from Deploy alerts')
  expect((await tab.prompt('Hi')).pointer).toContain(older.short)
})

test('Dismiss can be undone, and survives a reload and a restart', async ({ dsh, web, open }) => {
  twoSessions(dsh)
  const tab = await open()
  await tab.button('Dismiss').click()
  await tab.button('Undo').click()
  await tab.button('Dismiss').click()
  await tab.sees('Starting fresh')
  await restart(web)
  await tab.page.reload()
  await tab.sees('Starting fresh')
  expect((await tab.prompt('Hi')).pointers).toEqual([])
})

test('/compact, a fork, archiving, and a resumed chat after a restart', async ({ dsh, web, open }) => {
  dsh.model.summary = '## Next Step\nSwitch reads.'
  const tab = await open()
  dsh.model.replies.push('A long answer. '.repeat(1000))
  await tab.type('Billing')
  await tab.sees('A long answer.')
  await tab.prompt('Keep at it')
  await tab.type('/compact')
  await tab.sees(/Compacted/i)

  await tab.sessionAction('Billing', /Fork/)
  await tab.openChat('Billing (1)')
  await tab.sees('Billing (1)', tab.page.locator('header'))
  expect((await tab.prompt('In the fork')).pointers).toEqual([])
  await tab.newChat()
  await tab.sees('Continuing from Billing (1)')
  await tab.sessionAction('Billing (1)', /Archive/)
  await tab.sees('Continuing from Billing ·')
  const { pointers } = await tab.prompt('Afterwards')
  expect(pointers).toEqual([expect.stringContaining('> Next Step: Switch reads.')])

  await restart(web)
  await tab.page.reload()
  await tab.sees(/^Answer /)
  expect((await tab.prompt('Resumed')).pointers).toEqual(pointers)
})

test.for([
  ['before the model', []],
  ['at the model', [{ status: 400 }]],
])('the retry of a first turn that failed %s has one pointer', async ([where, replies], { dsh, open }) => {
  const [, previous] = twoSessions(dsh)
  dsh.model.replies.push(...replies)
  const tab = await open()
  await tab.type(`Fail ${where}`)
  await tab.sees('scripted failure')
  expect((await tab.prompt('Second try')).pointers).toEqual([expect.stringContaining(previous.short)])
})

test('the list of unfinished work closes a work and undoes that, in a blank chat and in a running one', async ({
  dsh,
  open,
}) => {
  dsh.stored.push(dsh.store(session().exchange('Export the orders').todos(['Add paging', 'pending'])))
  const tab = await open()
  const listed = async () => (await dsh.cli(['open'])).stdout
  for (const prompt of ['', 'Hi']) {
    if (prompt) await tab.prompt(prompt)
    await tab.type('/continuity open')
    const card = prompt ? tab.rows.last() : tab.dock
    if (prompt) await card.getByText('Add paging').waitFor()
    await card.getByRole('button', { name: 'Close this work' }).click()
    await card.getByRole('button', { name: 'Closed · undo' }).waitFor()
    expect(await listed()).toBe('No unfinished work.\n')
    await card.getByRole('button', { name: 'Closed · undo' }).click()
    await card.getByRole('button', { name: 'Close this work' }).waitFor()
    expect(await listed()).toContain('Add paging')
  }
})

test('a session deleted since the search cannot be attached', async ({ dsh, open }) => {
  const [older] = twoSessions(dsh)
  const tab = await open()
  await tab.type('/recall telegram')
  await tab.button('Attach').waitFor()
  rmSync(dirname(older.path), { recursive: true })
  await tab.button('Attach').click()
  await tab.sees('It may have been deleted')
  expect(await tab.draft()).toBe('')
})

test('HTML in a title is text; a Chinese page gets Chinese; a narrow one does not overflow', async ({ dsh, open }) => {
  const html = '<img src=x onerror="window.ran=1"><b>bold</b>'
  stored(dsh, html, 1, { prompt: `${html} zeppelin` })
  const tab = await open({ locale: 'zh-CN' })
  await tab.page.setViewportSize({ width: 380, height: 700 })
  await tab.sees(`接续自 ${html} · 1小时前`)
  await tab.type('/recall zeppelin')
  await tab.button('从此接续').waitFor()
  await tab.button('预览').click()
  await tab.sees('（背景，无关则忽略）')
  await tab.button('决定').click()
  await tab.page.keyboard.insertText(html)
  await tab.button('添加').click()
  await tab.sees(html, tab.dock.locator('.dsc-decision'))
  expect([await tab.dock.locator('img, b').count(), await tab.page.evaluate(() => window.ran)]).toEqual([0, undefined])
  expect(
    await tab.dock.evaluate(
      (dock) => dock.scrollWidth <= dock.clientWidth && dock.getBoundingClientRect().right <= innerWidth,
    ),
  ).toBe(true)
})

test('Decisions lists, adds and withdraws, in a blank chat and in a running one', async ({ dsh, open }) => {
  twoSessions(dsh)
  const tab = await open()
  const { keyboard } = tab.page
  const listed = () => eventually(() => tab.page.locator('.dsc-decision .dsc-text').allTextContents())
  const standing = async () => (await tab.web.command(await tab.web.newChat(), '/continuity decisions')).text
  await tab.button('Decisions').click()
  await tab.sees('None yet.')
  await keyboard.type('不要动 legacy -- 目录')
  await keyboard.press('Enter')
  await keyboard.press('Enter')
  await listed().toEqual(['不要动 legacy -- 目录'])
  await keyboard.type('Use pnpm')
  await keyboard.press('Tab')
  await keyboard.type('it is faster\n')
  await listed().toEqual(['Use pnpm', '不要动 legacy -- 目录'])
  await tab.sees(/^it is faster · d-/)
  await keyboard.press('Escape')
  await tab.hasFocus(tab.button('Decisions'))

  await tab.prompt('Hi')
  await tab.menu('Decisions')
  await tab.button('Withdraw').first().click()
  await listed().toEqual(['不要动 legacy -- 目录'])
  await keyboard.type('No Redis locks\n')
  await listed().toEqual(['No Redis locks', '不要动 legacy -- 目录'])
  expect(await standing()).toMatch(/^.*\n.*legacy.*\n.*No Redis locks.*$/)
  await keyboard.press('Escape')
})

test('More results adds a page, and the focus goes to its first hit', async ({ dsh, open }) => {
  for (let n = 1; n <= 18; n++) stored(dsh, `Kafka ${n}`, n, { prompt: `Kafka ${'topic '.repeat(n)}` })
  const tab = await open()
  const hits = tab.page.locator('.dsc-hit')
  for (const prompt of ['', 'Hi']) {
    if (prompt) await tab.prompt(prompt)
    await tab.type('/recall kafka')
    const card = prompt ? tab.rows.last() : tab.dock
    if (prompt) await eventually(() => hits.count()).toBe(18 + 8)
    for (const first of [8, 16]) {
      await card.getByRole('button', { name: 'More results' }).press('Enter')
      await tab.hasFocus(card.locator('.dsc-hit').nth(first))
    }
    expect(new Set(await card.locator('.dsc-hit .dsc-title').allTextContents()).size).toBe(18)
    expect(await card.textContent()).not.toMatch(/--page|More results/)
  }
})

test('a long stash says that it is cut, and can be loaded whole', async ({ dsh, open }) => {
  const lines = Array.from({ length: 300 }, (_, n) => (n === 150 ? 'The zeppelin line' : `Line ${n}`))
  put(join(dsh.cwd, '.dsh/stashes/1-long.md'), `---\nname: Long\n---\n${lines.join('\n')}`)
  const tab = await open()
  await tab.type('/recall zeppelin')
  await tab.button('Load').click()
  await tab.sees('only its start and end go')
  await tab.button('Load all').click()
  await gone(tab.page.getByText('only its start and end go'))
  const { texts } = await tab.prompt('Hi')
  expect(texts.filter((text) => text.includes('Line 0'))).toEqual([expect.stringContaining('The zeppelin line')])
})

test('open work is marked in Switch, and can be continued from its list', async ({ dsh, open }) => {
  const unfinished = session({ at: Date.now() - 5 * HOUR })
    .exchange('Export the orders')
    .title('Export')
  dsh.stored.push(dsh.store(unfinished.todos(['Stream the rows', 'pending'])))
  stored(dsh, 'Footer', 1, { prompt: 'Redo the footer. '.repeat(20) })
  const tab = await open()
  await tab.sees('Continuing from Footer')
  await tab.button('Switch').click()
  await tab.sees(/unfinished/i, tab.dock)
  await tab.page.keyboard.press('Escape')
  await tab.type('/continuity open')
  await tab.sees('Stream the rows', tab.dock)
  await tab.button('Continue from this').click()
  expect((await tab.prompt('Hi')).pointer).toContain('> Open todos: Stream the rows')
})
