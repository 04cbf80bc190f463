// A running chat's header, in Chromium.
import { expect } from 'vitest'
import { test } from '../support/browser-fixtures.js'

const isFocused = (tab) =>
  expect.poll(() => tab.composer.evaluate((each) => each === document.activeElement)).toBe(true)

test('one click carries on in a new chat, which shows where it came from', async ({ dsh, open }) => {
  const tab = await open(await dsh.web())
  await tab.prompt('Port the lexer')
  await tab.newChat()
  await tab.prompt('Write the billing export')
  await tab.openChat('Port the lexer')
  const calls = dsh.model.requests.length

  await tab.button('Continue in a new chat').click()
  await tab.sees('Continuing from Port the lexer · now · your pick')
  await isFocused(tab)
  expect(dsh.model.requests).toHaveLength(calls)
  const { pointer } = await tab.prompt('Next')
  expect(pointer).toContain('> User: Port the lexer')

  await tab.button('Continues from Port the lexer').click()
  expect(await tab.page.locator('.dsc-popover .dsc-text').textContent()).toBe(pointer)
  await tab.button('Open that chat').click()
  await tab.button('Continues from Port the lexer').waitFor({ state: 'detached' })
  await tab.button('Continue in a new chat').waitFor()
  expect(tab.errors).toEqual([])
})

test('after a restart, the blank chat that DSH reuses takes the pick', async ({ dsh, open }) => {
  let web = await dsh.web()
  await web.chat('Port the lexer')
  await web.chat('Write the billing export')
  const tab = await open(web)
  await tab.openChat('Port the lexer')
  await web.stop()
  web = await dsh.web({ port: new URL(web.url).port })
  await tab.page.reload()
  await tab.button('Continue in a new chat').click()
  await tab.sees('Continuing from Port the lexer · now · your pick')
})

test('a chat is made private, and that is undone', async ({ dsh, open }) => {
  const tab = await open(await dsh.web())
  await tab.prompt('About the zeppelin')
  const found = async () => (await dsh.cli(['search', 'zeppelin'])).stdout
  await tab.button('Make private').click()
  await tab.sees("DSH's own log of it remains")
  await tab.button('Continue in a new chat').waitFor({ state: 'detached' })
  expect(await found()).toBe('No match.\n')
  await tab.button('Private · undo').click()
  await tab.button('Make private').waitFor()
  expect(await found()).toContain('About the zeppelin')
  await tab.composer.click()
  await tab.page.locator('.dsc-popover').waitFor({ state: 'detached' })

  await tab.type('/continuity private')
  const card = tab.page.getByText("DSH's own log of it remains")
  await card.first().waitFor()
  await tab.button('Private · undo').click()
  await expect.poll(() => card.count()).toBe(0)
})

test('the new chat follows a turn that was still running, keeps its draft, and is named as its pointer names it', async ({
  dsh,
  open,
}) => {
  const web = await dsh.web()
  await web.chat('Port the lexer')
  const answer = Promise.withResolvers()
  dsh.model.replies.push(() => answer.promise)
  await web.send(await web.newChat(), 'continue')
  const tab = await open(web)
  await tab.composer.fill('Next')
  await tab.openChat('continue')
  await tab.button('Continue in a new chat').click()
  await tab.sees('your pick')
  await isFocused(tab)
  await tab.page.keyboard.type(' step')
  expect(await tab.composer.inputValue()).toBe('Next step')
  await tab.button('Preview').click()
  await tab.sees('It is still running')
  answer.resolve('It is three times as fast.')
  await tab.sees('Assistant: It is three times as fast.')
  await tab.prompt('Next step')
  await tab.button('Continues from Port the lexer').waitFor()
})
