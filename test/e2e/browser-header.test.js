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
  await tab.button('Private · undo').click()
  await tab.sees('can be pointed to and found again')
  expect(await found()).toContain('About the zeppelin')
  await tab.composer.click()
  await tab.page.locator('.dsc-popover').waitFor({ state: 'detached' })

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

test.for([600, 375])('at %i px there is one control, whose menu works by keyboard', async (width, { web, open }) => {
  await web.chat('Write the billing export')
  const tab = await open()
  await tab.prompt('Port the lexer')
  await tab.page.setViewportSize({ width, height: 700 })
  const { keyboard } = tab.page
  const control = tab.page.locator('.dsc-header').getByRole('button')
  const item = (name) => tab.page.getByRole('menuitem', { name })
  await eventually(() => control.count()).toBe(1)
  // At 375 px DSH itself leaves the title next to no room.
  const title = tab.page.locator('header nav').getByText('Port the lexer')
  if (width === 600) await eventually(() => title.evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0)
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
  await keyboard.press('Enter')
  await tab.hasFocus(item('Continue in a new chat'))
  await keyboard.press('Enter')
  await tab.sees('Continuing from Port the lexer · now · your pick')
})

test("the popover takes clicks under DSH 0.2.3's header, which clips and masks", async ({ open }) => {
  const tab = await open()
  await tab.prompt('Port the lexer')
  const content = '[class*=titleCluster] { overflow: clip; mask: linear-gradient(90deg, #000 95%, #0000) }'
  const style = await tab.page.addStyleTag({ content })
  await tab.menu('Decisions')
  await tab.page.locator('[class*=titleCluster] .dsc-popover:popover-open').waitFor()
  await tab.button('Close').click()
  await gone(tab.page.locator('.dsc-popover'))
  await style.evaluate((each) => each.remove())
})

test('from 60% of the context, Continue stands out and says why', async ({ dsh, web, open }) => {
  const id = await web.newChat()
  await web.prompt(id, 'Port the lexer', { replies: [{ chunks: ['Half done.'], tokens: 550_000 }] })
  const tab = await open()
  await tab.openChat('Port the lexer')
  await tab.button('Continue in a new chat').waitFor()
  const { texts } = await web.prompt(id, 'Go on', { replies: [{ chunks: ['Nearly.'], tokens: 620_000 }] })
  const urgent = tab.button('Continue in a new chat · context 62% full').and(tab.page.locator('.dsc-urgent'))
  await urgent.waitFor()
  const next = await web.prompt(id, 'And on', { replies: [{ chunks: ['Done.'], tokens: 620_000 }] })
  expect(next.texts).toEqual([...texts, 'And on'])
  await urgent.click()
  await tab.sees('your pick')
  expect(dsh.model.requests).toHaveLength(3)
})
