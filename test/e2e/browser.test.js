import { rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect } from 'vitest'
import { test } from '../support/browser-fixtures.js'
import { put } from '../support/dsh.js'
import { bytes } from '../support/fixtures.js'
import { DAY, HOUR, session } from '../support/logs.js'

function twoSessions(dsh) {
  return [
    dsh.store(
      session({ at: Date.now() - 3 * DAY })
        .exchange('Write a Telegram bot', 'It posts deploys.')
        .title('Deploy alerts'),
    ),
    dsh.store(
      session({ at: Date.now() - 2.5 * HOUR })
        .exchange('Fix the parser')
        .title('Parser'),
    ),
  ]
}

test('a new chat shows its pointer, gets exactly that, and the line then goes', async ({ dsh, open }) => {
  twoSessions(dsh)
  const tab = await open(await dsh.web())
  await tab.sees('Continuing from Parser · 2 hours ago')
  await tab.button('Preview').click()
  await tab.composer.fill('接着做')
  await tab.sees('（背景，无关则忽略）')
  const preview = await tab.dock.locator('.dsc-text').textContent()
  await tab.sees(`${bytes(preview)} bytes`)
  expect((await tab.prompt('接着做')).pointers).toEqual([preview])
  await tab.dock.waitFor({ state: 'detached' })
  expect(tab.errors).toEqual([])
})

test('with nothing to continue it shows nothing, until a second tab has a chat open', async ({ dsh, open }) => {
  const web = await dsh.web()
  const first = await open(web)
  await first.type('/continuity ')
  await first.sees('No pointer: there is no earlier session')
  await first.button('Close').click()
  await first.dock.waitFor({ state: 'detached' })
  await first.prompt('Work in one tab')
  const second = await open(web)
  await second.sees('Continuing from Work in one tab · now')
  expect((await second.prompt('Hi')).pointer).toContain('> User: Work in one tab')
})

test('Switch works by keyboard, and survives a reload', async ({ dsh, open }) => {
  const [older] = twoSessions(dsh)
  // Newer and more apt than any session, and not to be listed.
  const entry = (_, n) => JSON.stringify({ ts: new Date(), kind: 'note', content: `telegram ${n}` })
  put(join(dsh.cwd, '.dsh/journal/context.jsonl'), Array.from({ length: 60 }, entry).join('\n'))
  const tab = await open(await dsh.web())
  await tab.button('Switch').press('Enter')
  await tab.dock.getByRole('button', { name: /Deploy alerts/ }).waitFor()
  await tab.page.keyboard.type('telegram')
  await tab.dock.getByRole('button', { name: /Parser/ }).waitFor({ state: 'detached' })
  await tab.page.keyboard.press('ArrowDown')
  await tab.page.keyboard.press('Enter')
  await tab.sees('Continuing from Deploy alerts · 3 days ago')
  expect(await tab.composer.evaluate((each) => each === document.activeElement)).toBe(true)
  await tab.page.reload()
  await tab.sees('Continuing from Deploy alerts')
  expect((await tab.prompt('Hi')).pointer).toContain(older.short)
})

test('Dismiss can be undone, and survives a reload and a restart', async ({ dsh, open }) => {
  twoSessions(dsh)
  const web = await dsh.web()
  let tab = await open(web)
  await tab.button('Dismiss').click()
  await tab.button('Undo').click()
  await tab.button('Dismiss').click()
  await tab.sees('Starting fresh')
  await tab.page.reload()
  await tab.sees('Starting fresh')
  await web.stop()
  tab = await open(await dsh.web())
  await tab.sees('Starting fresh')
  expect((await tab.prompt('Hi')).pointers).toEqual([])
})

test('/compact, a fork, archiving, and a resumed chat after a restart', async ({ dsh, open }) => {
  dsh.model.summary = '## Next Step\nSwitch reads.'
  let web = await dsh.web()
  let tab = await open(web)
  dsh.model.replies.push('A long answer. '.repeat(1000))
  await tab.type('Billing')
  await tab.sees('A long answer.')
  await tab.prompt('Keep at it')
  await tab.type('/compact')
  await tab.sees(/Compacted/i)

  await tab.sessionAction('Billing', /Fork/)
  await tab.sees('Billing (1)')
  expect((await tab.prompt('In the fork')).pointers).toEqual([])
  await tab.newChat()
  await tab.sees('Continuing from Billing (1)')
  await tab.sessionAction('Billing (1)', /Archive/)
  await tab.sees('Continuing from Billing ·')
  const { pointers } = await tab.prompt('Afterwards')
  expect(pointers).toEqual([expect.stringContaining('> Next Step: Switch reads.')])

  await web.stop()
  tab = await open((web = await dsh.web()))
  await tab.page.getByRole('treeitem').filter({ hasText: 'Afterwards' }).last().click()
  await tab.sees(/^Answer /)
  expect((await tab.prompt('Resumed')).pointers).toEqual(pointers)
})

test.for([
  ['before the model', (dsh) => dsh.configure({}, dsh.helper('once', FAILS_ONCE))],
  ['at the model', (dsh) => dsh.model.replies.push({ status: 400 })],
])('the retry of a first turn that failed %s has one pointer', async ([, sabotage], { dsh, open }) => {
  const [, previous] = twoSessions(dsh)
  sabotage(dsh)
  const tab = await open(await dsh.web())
  await tab.type('First try')
  await tab.sees('scripted failure')
  expect((await tab.prompt('Second try')).pointers).toEqual([expect.stringContaining(previous.short)])
})

const FAILS_ONCE = `export function apply(ctx) {
  const stop = ctx.on('agent/pre-step', async (_, next) => { await next(); stop(); throw new Error('scripted failure') }, true)
}`

test('recall and stash from a blank chat, and then in the running one', async ({ dsh, open }) => {
  const [older] = twoSessions(dsh)
  put(join(dsh.cwd, '.dsh/stashes/4-tokens.md'), '---\nid: 4\nname: Bot tokens\n---\nWhere the Telegram settings live')
  const tab = await open(await dsh.web())
  await tab.type('/stash load nope')
  await tab.sees('No stash matches "nope"', tab.dock.getByRole('alert'))
  await tab.type('/recall telegram')
  await tab.button('Load').click()
  await tab.sees('Stash 4 "Bot tokens" goes with your next message')
  await tab.button('Remove').click()
  await tab.button('Remove').waitFor({ state: 'detached' })
  await tab.button('Load').click()
  await tab.button('Continue from this').click()
  await tab.sees('Continuing from Deploy alerts')
  const { pointer, texts } = await tab.prompt('Hi')
  expect(pointer).toContain(older.short)
  expect(texts.filter((text) => text.includes('Telegram settings'))).toHaveLength(1)
  await tab.dock.waitFor({ state: 'detached' })

  await tab.type('/recall posts deploys')
  const hit = tab.page.locator('.dsc-hit').filter({ hasText: 'It posts deploys.' })
  await hit.waitFor()
  await tab.composer.fill('See')
  await hit.getByRole('button', { name: 'Attach' }).click()
  await expect.poll(() => tab.composer.inputValue()).toMatch(/^See @\[Deploy alerts\]\(dsh-session:/)
  expect((await tab.prompt(await tab.composer.inputValue())).texts.join()).toMatch(
    /referenced-sessions[^]*It posts deploys/,
  )
  await hit.getByRole('button', { name: 'Open' }).click()
  await tab.page.getByText('Write a Telegram bot', { exact: true }).waitFor()
  await hit.waitFor({ state: 'detached' })
  expect(tab.errors).toEqual([])
})

test('a session deleted since the search cannot be attached', async ({ dsh, open }) => {
  const [older] = twoSessions(dsh)
  const tab = await open(await dsh.web())
  await tab.type('/recall telegram')
  await tab.button('Attach').waitFor()
  rmSync(dirname(older.path), { recursive: true })
  await tab.button('Attach').click()
  await tab.sees('It may have been deleted.')
  expect(await tab.composer.inputValue()).toBe('')
})

test('HTML in a title is text; a Chinese page gets Chinese; a narrow one does not overflow', async ({ dsh, open }) => {
  const html = '<img src=x onerror="window.ran=1"><b>bold</b>'
  dsh.store(session().exchange(`${html} zeppelin`).title(html))
  const tab = await open(await dsh.web(), { locale: 'zh-CN' })
  await tab.page.setViewportSize({ width: 380, height: 700 })
  await tab.sees(`接续自 ${html} · 1小时前`)
  await tab.type('/recall zeppelin')
  await tab.button('从此接续').waitFor()
  await tab.button('预览').click()
  await tab.sees('（背景，无关则忽略）')
  expect([await tab.dock.locator('img, b').count(), await tab.page.evaluate(() => window.ran)]).toEqual([0, undefined])
  expect(
    await tab.dock.evaluate(
      (dock) => dock.scrollWidth <= dock.clientWidth && dock.getBoundingClientRect().right <= innerWidth,
    ),
  ).toBe(true)
})
