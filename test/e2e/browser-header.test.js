// A running chat's header, in Chromium.
import { expect } from 'vitest'
import { browserTest, eventually, gone } from '../support/browser-fixtures.js'

const test = browserTest()

test('a chat is made private, and that is undone', async ({ dsh, open }) => {
  const tab = await open()
  await tab.prompt('About the zeppelin')
  const found = async () => (await dsh.cli(['search', 'zeppelin'])).stdout
  await tab.menu('Make private')
  await tab.sees("DSH's own log of it remains")
  await tab.button('Continue in a new chat').waitFor({ state: 'detached' })
  expect(await found()).toBe('No match.\n')
  await tab.button('Close').click()
  await tab.openMenu()
  await tab.sees('No chat can continue from a private one.')
  await tab.page.keyboard.press('Escape')
  await tab.button('Private · undo').click()
  await tab.sees('can be pointed to and found again')
  expect(await found()).toContain('About the zeppelin')
  await tab.page.keyboard.press('Escape')
  await gone(tab.page.getByRole('dialog'))

  await tab.type('/continuity private')
  await tab.button('Private · undo').waitFor()
})

test('the new chat follows a turn that was still running, and is named as its pointer names it', async ({
  dsh,
  web,
  open,
}) => {
  await web.chat('Port the lexer')
  const answer = Promise.withResolvers()
  dsh.model.replies.push(() => answer.promise)
  await web.send(await web.newChat(), 'continue')
  const tab = await open()
  await tab.openChat('continue')
  await tab.button('Continue in a new chat').click()
  await tab.sees('your pick')
  await tab.hasFocus(tab.composer)
  await tab.page.keyboard.type('Next step')
  expect(await tab.draft()).toBe('Next step')
  await tab.button('Preview').click()
  await tab.sees('It is still running')
  answer.resolve('It is three times as fast.')
  await tab.sees('Assistant: It is three times as fast.')
  await tab.prompt('Next step')
  await tab.button('Continues from Port the lexer').waitFor()
})

test('the pick holds when the old chat is archived', async ({ web, open }) => {
  await web.chat('Port the lexer')
  await web.chat('Write the billing export')
  const tab = await open()
  await tab.openChat('Port the lexer')
  await tab.button('Continue in a new chat').click()
  await tab.sees('your pick')
  await tab.sessionAction('Port the lexer', /Archive/)
  await gone(tab.page.getByRole('treeitem').filter({ hasText: 'Port the lexer' }))
  expect((await tab.prompt('Next')).pointer).toContain('> User: Port the lexer')
})

test.for([440, 375])('at %i px there is one control, whose menu works by keyboard', async (width, { web, open }) => {
  await web.chat('Write the billing export')
  const tab = await open()
  await tab.prompt('Port the lexer')
  await tab.page.setViewportSize({ width, height: 700 })
  const { keyboard } = tab.page
  const control = tab.page.locator('.dsc-header').getByRole('button')
  const item = (name) => tab.page.getByRole('menuitem', { name })
  await eventually(() => control.count()).toBe(1)
  // At 375 px DSH itself leaves the title next to no room.
  if (width === 440) await eventually(() => tab.hiddenTitleWidth()).toBe(0)
  await control.click()
  await tab.hasFocus(item('Continue in a new chat'))
  const { x, width: wide } = await tab.page.getByRole('menu').boundingBox()
  expect([x >= 0, x + wide <= width]).toEqual([true, true])
  await keyboard.press('Escape')
  await tab.hasFocus(control)
  await keyboard.press('Enter')
  await tab.hasFocus(item('Continue in a new chat'))
  await keyboard.press('ArrowDown')
  await tab.hasFocus(item('Continues from Write the billing export'))
  await keyboard.press('Enter')
  await tab.hasFocus(tab.button('Open that chat'))
  await keyboard.press('Escape')
  await tab.hasFocus(control)
  await keyboard.press('Enter')
  await tab.hasFocus(item('Continue in a new chat'))
  await keyboard.press('Enter')
  await tab.sees('Continuing from Port the lexer · now · your pick')
})

test("the menu and the dialog take clicks under DSH 0.2.3's header, which clips and masks", async ({ open }) => {
  const tab = await open()
  await tab.prompt('Port the lexer')
  const content = '[class*=titleCluster] { overflow: clip; mask: linear-gradient(90deg, #000 95%, #0000) }'
  const style = await tab.page.addStyleTag({ content })
  await tab.menu('Decisions')
  await tab.button('Close').click()
  await gone(tab.page.getByRole('dialog'))
  await style.evaluate((each) => each.remove())
})

test('from 60% of the context, Continue stands out and says why', async ({ dsh, web, open }) => {
  const id = await web.newChat()
  await web.prompt(id, 'Port the lexer', { replies: [{ chunks: ['Half done.'], tokens: 550_000 }] })
  const tab = await open()
  await tab.openChat('Port the lexer')
  await tab.button('Continue in a new chat').waitFor()
  const { texts } = await web.prompt(id, 'Go on', { replies: [{ chunks: ['Nearly.'], tokens: 620_000 }] })
  const urgent = tab.button('Continue in a new chat · context 62% full').and(tab.page.locator('.dsc-urgent > *'))
  await urgent.waitFor()
  const next = await web.prompt(id, 'And on', { replies: [{ chunks: ['Done.'], tokens: 620_000 }] })
  expect(next.texts).toEqual([...texts, 'And on'])
  await urgent.click()
  await tab.sees('your pick')
  expect(dsh.model.requests).toHaveLength(3)
})

test("beside DSH's right sidebar the title is whole, and our menu opens under its button", async ({ web, open }) => {
  await web.chat('Write the billing export')
  const tab = await open()
  await tab.prompt('Port the lexer')
  await tab.button('Continues from Write the billing export').waitFor()
  const toggleSidebar = () =>
    tab.page
      .getByRole('button', { name: /right sidebar/i })
      .last()
      .click()
  await toggleSidebar()
  await tab.page.locator('.dsc-from').waitFor({ state: 'hidden' })
  await eventually(() => tab.hiddenTitleWidth()).toBe(0)
  await tab.openMenu()
  const [button, menu] = [await tab.menuButton.boundingBox(), await tab.page.getByRole('menu').boundingBox()]
  expect([Math.abs(menu.x - button.x), menu.y - button.y - button.height].every((gap) => gap < 10)).toBe(true)
  await tab.page.getByRole('menuitem', { name: 'Decisions' }).click()
  await tab.button('Close').click()
  await toggleSidebar()
})

test('at 390 px the line above the composer keeps the title of a pick', async ({ open }) => {
  const tab = await open()
  await tab.prompt('Translate the manual')
  await tab.button('Continue in a new chat').click()
  await tab.sees('your pick')
  await tab.page.setViewportSize({ width: 390, height: 700 })
  await eventually(() => tab.dock.evaluate((dock) => dock.clientWidth)).toBeLessThan(390)
  expect(await tab.dock.locator('.dsc-title').evaluate((title) => title.scrollWidth - title.clientWidth)).toBe(0)
})

test('a chat that headless DSH made says why it cannot be continued', async ({ dsh, open }) => {
  await dsh.chat('Tune the zeppelin', { cwd: dsh.workspace('terminal') })
  const tab = await open()
  await tab.type('/recall zeppelin tune --all')
  await tab.dock.locator('.dsc-hit').filter({ hasText: 'terminal' }).getByRole('button', { name: 'Open' }).click()
  await tab.openMenu()
  await tab.sees('This chat is in no workspace of this page.')
  expect(await tab.page.getByRole('menuitem', { name: 'Continue in a new chat' }).isDisabled()).toBe(true)
  await tab.page.keyboard.press('Escape')
})
