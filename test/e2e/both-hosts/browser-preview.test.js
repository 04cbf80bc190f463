// Preview shows exactly the pointer that the model then gets, whatever the draft is like.
import { expect } from 'vitest'
import { browserTest, eventually, gone, stored } from '../../support/browser-fixtures.js'
import { HOST, V021 } from '../../support/hosts.js'

const test = browserTest()

const BLOCKED = { status: 400 }
const LOG = `${'at handler (src/app.js:1:1) '.repeat(100)}\n`.repeat(15)

function twoChats(dsh) {
  stored(dsh, 'Parser', 2)
  return stored(dsh, 'Deploy alerts', 3)
}

/** Opens Preview, and returns its text once the plugin has answered for the draft that `write` leaves. */
async function previewAfter(tab, write) {
  await tab.button(/^(Preview|预览)$/).click()
  await write()
  // The first answer may be for an earlier draft.
  for (const _ of [1, 2]) await tab.calling('state')
  return tab.dock.locator('.dsc-text').textContent()
}

/** Sends the draft. The model refuses it, because a goal would otherwise go on for many rounds. */
async function expectSent({ web: { dsh }, composer }, preview) {
  dsh.model.replies.push(BLOCKED)
  await composer.press('Enter')
  await eventually(() => dsh.model.requests.length).toBeGreaterThan(0)
  expect(dsh.model.requests[0].pointers).toEqual([preview])
  expect(dsh.model.raw.join()).toContain(JSON.stringify(preview))
}

test.for([
  ['/plan', '/plan back to the deploy alerts'],
  ['/goal', '/goal back to the deploy alerts'],
  ['/plan and Chinese', '/plan 继续 deploy alerts'],
  ['an absolute path', '/srv/bot/deploy.log is from <id>'],
  ['a folder in the root', '/tmp is full, see <id>'],
  ['a command that takes no argument', '/compact the notes of <id>'],
  ['a long paste', `See <id>\n${LOG}`],
  ['many blank lines', `${'\n'.repeat(400)}See <id>`],
])('a draft with %s', async ([, draft], { dsh, open }) => {
  const { short } = twoChats(dsh)
  const tab = await open()
  const preview = await previewAfter(tab, () => tab.composer.fill(draft.replace('<id>', short)))
  expect(preview).toContain('Deploy alerts')
  await tab.sees(/^Continuing from Deploy alerts/)
  await expectSent(tab, preview)
})

test.runIf(HOST === V021)('a draft with /goal and a file', async ({ dsh, open }) => {
  twoChats(dsh)
  const tab = await open()
  const preview = await previewAfter(tab, async () => {
    const file = { name: 'alerts.csv', mimeType: 'text/csv', buffer: Buffer.from('a,b') }
    await tab.page.locator('input[type=file]').first().setInputFiles(file)
    await tab.composer.fill('/goal back to the deploy alerts')
  })
  await tab.sees(/^Continuing from Deploy alerts/)
  await expectSent(tab, preview)
})

test('a draft with a command that was picked from the Chinese menu', async ({ dsh, open }) => {
  twoChats(dsh)
  const tab = await open({ locale: 'zh-CN' })
  const preview = await previewAfter(tab, async () => {
    await tab.composer.pressSequentially('/plan')
    await tab.page.getByRole('option').first().click()
    await tab.page.keyboard.type('back to the deploy alerts')
  })
  expect(await tab.draft()).toContain(HOST === V021 ? '计划' : 'plan')
  await tab.sees(/^接续自 Deploy alerts/)
  await expectSent(tab, preview)
})

test("a draft with one of DSH's chips", async ({ dsh, web, open }) => {
  await web.chat('Zeppelin party')
  await web.chat('Parser')
  dsh.model.requests.length = 0
  const tab = await open()
  const preview = await previewAfter(tab, async () => {
    await tab.composer.pressSequentially('@')
    await tab.page
      .getByRole('option', { name: /Zeppelin/ })
      .first()
      .click()
    await tab.page.keyboard.type('go on')
  })
  await expectSent(tab, preview)
})

test('the line names a related chat that the pointer quotes', async ({ dsh, open }) => {
  stored(dsh, 'Storage', 72, { prompt: 'Why does it fail?', answer: 'The bucket refuses that mime type.' })
  stored(dsh, 'Parser', 2)
  const tab = await open()
  const preview = await previewAfter(tab, () => tab.composer.fill('avatar upload: the bucket refuses my mime type'))
  expect(preview).toContain('Related earlier chat "Storage"')
  await tab.sees(/Also quotes.*Storage/)
  await expectSent(tab, preview)
})

test('the words of a command that sends no prompt do not change the line', async ({ dsh, open }) => {
  twoChats(dsh)
  const tab = await open()
  await tab.composer.fill('back to the deploy alerts')
  await tab.sees('Continuing from Deploy alerts')
  await tab.composer.fill('/recall back to the deploy alerts')
  await gone(tab.dock.getByText('Deploy alerts'))
  await tab.sees('Continuing from Parser')
})
