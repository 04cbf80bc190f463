// Making a decision of a prompt, in the Decisions panel of a real browser.
import { expect } from 'vitest'
import { browserTest, eventually } from '../../support/browser-fixtures.js'

const test = browserTest()

test('a prompt is offered, can be edited, and becomes a decision only when it is added', async ({ web, open }) => {
  const tab = await open()
  const { page } = tab
  for (const prompt of ['Port the lexer', '不对，不要动 legacy 目录', 'ok']) await tab.prompt(prompt)
  await tab.menu('Decisions')
  const offered = page.getByRole('group', { name: /you typed in this chat/ }).getByRole('button')
  await eventually(() => offered.allTextContents()).toEqual(['不对，不要动 legacy 目录', 'Port the lexer'])
  await offered.first().click()
  await tab.sees('None yet.')
  await page.keyboard.press('Control+Home')
  for (const _ of '不对，') await page.keyboard.press('Delete')
  await page.keyboard.press('Enter')
  await eventually(() => page.locator('.dsc-decision .dsc-text').allTextContents()).toEqual(['不要动 legacy 目录'])

  await page.keyboard.insertText('A rule that is too long. '.repeat(100))
  await page.keyboard.press('Enter')
  await tab.sees(/^⚠ does not fit: too long to be sent$/)
  await tab.sees(/A new chat has 1200 bytes for decisions, and 1 does not fit/)
  await tab.button('Close').click()
  expect((await web.chat('Add a parser')).pointer).toContain(
    '\n> 不要动 legacy 目录\nJournal: 1 more standing decision',
  )
})

test('a blank chat with no pointer shows what it will get', async ({ open }) => {
  const tab = await open()
  await tab.button('Decisions').click()
  await tab.sees('None yet.')
  await tab.page.keyboard.type('Use pnpm\n')
  await tab.button('Preview').click()
  await tab.sees(/^Standing decisions \(quoted, newest first\):\s+> Use pnpm$/)
})
