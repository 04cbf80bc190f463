// A running chat's header, in Chromium.
import { expect } from 'vitest'
import { browserTest, eventually, gone, restart } from '../support/browser-fixtures.js'

const test = browserTest()

test('one click carries on in a new chat, which shows where it came from', async ({ dsh, open }) => {
  const tab = await open()
  await tab.prompt('Port the lexer')
  await tab.newChat()
  await tab.prompt('Write the billing export')
  await tab.openChat('Port the lexer')
  const calls = dsh.model.requests.length

  await tab.button('Continue in a new chat').click()
  await tab.sees('Continuing from Port the lexer · now · your pick')
  await tab.hasFocus(tab.composer)
  expect(dsh.model.requests).toHaveLength(calls)
  const { pointer } = await tab.prompt('Next')
  expect(pointer).toContain('> User: Port the lexer')

  await tab.button('Continues from Port the lexer').click()
  expect(await tab.page.locator('.dsc-popover .dsc-text').textContent()).toBe(pointer)
  await tab.button('Open that chat').click()
  await tab.button('Continues from Port the lexer').waitFor({ state: 'detached' })
  await tab.button('Continue in a new chat').waitFor()
})

test('after a restart, the blank chat that DSH reuses takes the pick', async ({ web, open }) => {
  await web.chat('Port the lexer')
  await web.chat('Write the billing export')
  const tab = await open()
  await tab.openChat('Port the lexer')
  await restart(web)
  await tab.page.reload()
  await tab.button('Continue in a new chat').click()
  await tab.sees('Continuing from Port the lexer · now · your pick')
})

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
  const card = tab.page.getByText("DSH's own log of it remains")
  await card.first().waitFor()
  await tab.button('Private · undo').click()
  await eventually(() => card.count()).toBe(0)
})

test('the new chat follows a turn that was still running, keeps its draft, and is named as its pointer names it', async ({
  dsh,
  web,
  open,
}) => {
  await web.chat('Port the lexer')
  const answer = Promise.withResolvers()
  dsh.model.replies.push(() => answer.promise)
  await web.send(await web.newChat(), 'continue')
  const tab = await open()
  await tab.composer.fill('Next')
  await tab.openChat('continue')
  await tab.button('Continue in a new chat').click()
  await tab.sees('your pick')
  await tab.hasFocus(tab.composer)
  await tab.page.keyboard.type(' step')
  expect(await tab.composer.inputValue()).toBe('Next step')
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
  const title = tab.page.locator('header nav button')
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

test('from 60% of the context, Continue stands out and says why; the new chat keeps the preset', async ({
  dsh,
  web,
  open,
}) => {
  const id = await web.newChat()
  await web.api('agentPreset.select', { sessionId: id, agentPreset: 'minimal' })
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
  const { body } = await tab.prompt('Next')
  expect(body.tools).toEqual(next.body.tools)
  expect(dsh.model.requests).toHaveLength(4)
  await tab.sees(/Minimal/i, tab.page.locator('header'))
})
