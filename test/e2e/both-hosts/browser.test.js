// The parts of the page that differ between the hosts: the composer, the route, blank chats and command rows.
import { join } from 'node:path'
import { expect } from 'vitest'
import {
  browserTest,
  eventually,
  gone,
  reconfigure,
  restart,
  stored,
  twoSessions,
} from '../../support/browser-fixtures.js'
import { put } from '../../support/dsh.js'
import { API_KEY, bytes } from '../../support/fixtures.js'

const test = browserTest()

/** Words of the neutral line that DSH's log has in place of a reply. */
const NEUTRAL_LINE = "only in DSH's web page"

test('a new chat shows its pointer, gets exactly that, and the line then goes', async ({ dsh, open }) => {
  twoSessions(dsh)
  const tab = await open()
  await tab.sees('Continuing from Parser · 2 hours ago')
  await tab.button('Preview').click()
  await tab.composer.fill('接着做')
  await tab.sees('（背景，无关则忽略）')
  const preview = await tab.dock.locator('.dsc-text').textContent()
  await tab.sees(`${bytes(preview)} bytes`)
  expect((await tab.prompt('接着做')).pointers).toEqual([preview])
  await tab.dock.waitFor({ state: 'detached' })
})

test('recall and stash from a blank chat, and then in the running one', async ({ dsh, open }) => {
  const [older] = twoSessions(dsh)
  put(join(dsh.cwd, '.dsh/stashes/4-tokens.md'), '---\nid: 4\nname: Bot tokens\n---\nWhere the Telegram settings live')
  const tab = await open()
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
  await tab.hasFocus(tab.composer)
  const { pointer, texts } = await tab.prompt('Hi')
  expect(pointer).toContain(older.short)
  expect(texts.filter((text) => text.includes('Telegram settings'))).toHaveLength(1)
  await tab.dock.waitFor({ state: 'detached' })

  await tab.type('/recall posts deploys')
  const hit = tab.page.locator('.dsc-hit').filter({ hasText: 'It posts deploys.' }).nth(1)
  await hit.waitFor()
  await tab.composer.fill('See')
  await hit.getByRole('button', { name: 'Attach' }).click()
  await eventually(() => tab.draft()).toBe('See @Deploy alerts ')
  await tab.page.keyboard.type('again\n')
  await eventually(() => dsh.model.requests.at(-1).texts.join()).toMatch(/referenced-sessions[^]*It posts deploys/)
  // The page was loaded before that chat was stored.
  await hit.getByRole('button', { name: 'Open' }).click()
  await tab.page.getByText('Write a Telegram bot', { exact: true }).waitFor()
  await hit.waitFor({ state: 'detached' })
})

test("DSH's own mention counts among the three", async ({ dsh, web, open }) => {
  await web.chat('Zeppelin')
  for (const n of [1, 2, 3]) stored(dsh, `Kafka ${n}`, n)
  const tab = await open()
  await tab.type('/recall kafka')
  await tab.button('Close').waitFor()
  await tab.composer.pressSequentially('@')
  await tab.page
    .getByRole('option', { name: /Zeppelin/ })
    .first()
    .click()
  for (const place of [0, 1, 2]) await tab.calling('locate', () => tab.button('Attach').nth(place).click())
  await tab.sees('DSH allows 3 attached chats')
  await tab.page.keyboard.type('compare these\n')
  await tab.page.getByText('Done.', { exact: true }).waitFor()
  expect(dsh.model.requests.at(-1).texts.join('\n')).toMatch(/Zeppelin.*Kafka 2.* compare these/)
})

test('what is typed after Switch or Dismiss goes to the composer', async ({ dsh, open }) => {
  const [alerts] = twoSessions(dsh)
  const tab = await open()
  const { keyboard } = tab.page
  await tab.button('Dismiss').click()
  await keyboard.type('a b')
  await tab.button('Undo').click()
  await tab.button('Switch').click()
  await keyboard.type('alerts')
  await keyboard.press('Enter')
  await tab.sees('your pick')
  await keyboard.type(' c')
  expect(await tab.draft()).toBe('a b c')
  expect((await tab.prompt('Next')).pointer).toContain(alerts.short)
})

test('a pick leaves the caret where it was, and Attach puts a chip there and replaces nothing', async ({
  dsh,
  open,
}) => {
  twoSessions(dsh)
  const tab = await open()
  const { keyboard } = tab.page
  const press = async (key, times) => {
    for (let count = 0; count < times; count++) await keyboard.press(key, { delay: 30 })
  }
  const pick = async (title) => {
    await tab.button('Switch').click()
    await tab.dock.locator('.dsc-option').filter({ hasText: title }).click()
    await tab.sees(new RegExp(`Continuing from ${title}.*your pick`))
    await tab.hasFocus(tab.composer)
  }
  await tab.type('/recall done posts deploys')
  await tab.button('Attach').first().waitFor()
  await eventually(() => tab.draft()).toBe('')
  await tab.composer.pressSequentially('first half')
  await pick('Deploy alerts')
  await keyboard.type(' second half')
  await press('ArrowLeft', ' second half'.length)
  await pick('Parser')
  await keyboard.type(',')
  expect(await tab.draft()).toBe('first half, second half')

  await press('Shift+ArrowLeft', 'half,'.length)
  await tab.dock
    .locator('.dsc-hit')
    .filter({ hasText: 'Deploy alerts' })
    .getByRole('button', { name: 'Attach' })
    .click()
  await eventually(() => tab.draft()).toBe('first half, @Deploy alerts second half')
  await tab.composer.press('Enter')
  await eventually(() => dsh.model.requests.at(-1)?.texts).toContain('first half, @Deploy alerts second half')
})

test('at 800 px the context warning leaves the title whole, and the menu works', async ({ web, open }) => {
  await web.chat('Deploy alerts')
  await web.chat('Port the lexer to streams', { replies: [{ chunks: ['Half done.'], tokens: 620_000 }] })
  const tab = await open()
  await tab.openChat('Port the lexer to streams')
  await tab.page.setViewportSize({ width: 800, height: 600 })
  await tab.page.locator('.dsc-urgent').waitFor()
  await eventually(() => tab.hiddenTitleWidth()).toBe(0)
  await tab.openMenu()
  await tab.hasFocus(tab.page.getByRole('menuitem', { name: /context 62% full/ }))
  await tab.page.getByRole('menuitem', { name: 'Decisions' }).click()
  await tab.sees('None yet.')
  await tab.button('Close').click()
})

test('an open chat loses its buttons with `enabled: false`, and gets them back', async ({ dsh, web, open }) => {
  const tab = await open()
  await tab.prompt('Port the lexer')
  await tab.menuButton.waitFor()
  await reconfigure({ dsh, web }, { config: { enabled: false } }, '`enabled: false`')
  await gone(tab.menuButton)
  // For its first seconds the header asks again by itself.
  await tab.page.waitForTimeout(7000)
  await reconfigure({ dsh, web }, { config: {} }, 'No pointer')
  await tab.button('Continue in a new chat').waitFor()
})

test.for([
  ['tailBytes', 3],
  ['exclude', '/nowhere'],
])('a misplaced %s is not blamed once it is gone, though DSH reloads nothing', async ([key, value], { dsh, web }) => {
  const site = { dsh, web }
  const config = { language: 'zh' }
  await reconfigure(site, { config, [key]: value }, `'${key}' 与 .config:. 平级`)
  await reconfigure(site, { config }, /^没有提示[^\n]*$/)
  await reconfigure(site, { config: {} }, 'No pointer')
})

/** Checks that our rows show these replies, and that DSH's neutral line is nowhere on screen. */
async function expectRows(tab, replies) {
  await eventually(() => tab.rows.allTextContents()).toEqual(replies.map((reply) => expect.stringContaining(reply)))
  expect(await tab.page.locator('body').innerText()).not.toContain(NEUTRAL_LINE)
}

test('our rows show the replies until DSH restarts, and then say that they are gone', async ({ web, open }) => {
  await web.chat('Port the lexer')
  const tab = await open()
  await tab.type('/stash list')
  await tab.sees('No stashes.', tab.dock)
  await tab.prompt('Write the billing export')
  await tab.type('/recall zeppelin')
  const replies = ['/stash listNo stashes.', '/recall zeppelinNo match']
  await expectRows(tab, replies)

  await tab.page.reload()
  await expectRows(tab, replies)
  await tab.openChat('Port the lexer')
  await expectRows(tab, [])
  await tab.openChat('Write the billing export')
  await expectRows(tab, replies)

  await restart(web)
  await tab.page.reload()
  await expectRows(tab, ['/stashThis reply is no longer kept.', '/recallThis reply is no longer kept.'])
})

test('a secret typed in a command is nowhere in the page', async ({ open }) => {
  const tab = await open()
  async function typeSecrets(firstPlace, secondPlace) {
    await tab.type(`/continuity decide use key ${API_KEY}`)
    await tab.sees('/continuity decide use key [redacted', firstPlace)
    await eventually(() => tab.draft()).toBe('')
    expect(await tab.page.content()).not.toContain(API_KEY)

    await tab.type(`/stash load ${API_KEY}`)
    await tab.sees('No stash matches', secondPlace)
    await eventually(() => tab.draft()).toBe('')
    expect(await tab.page.content()).not.toContain(API_KEY)
  }
  await typeSecrets(tab.dock, tab.dock)
  await tab.prompt('Hi')
  await eventually(() => tab.rows.count()).toBe(2)
  await typeSecrets(tab.rows.nth(2), tab.rows.nth(3))

  await tab.page.reload()
  await expectRows(tab, ['[redacted', 'No stash matches', '[redacted', 'No stash matches'])
  expect(await tab.page.content()).not.toContain(API_KEY)
})

// This test leaves the plugin off, so it is the last one.
test('while the plugin is off, our row says why, and the model gets nothing', async ({ dsh, web, open }) => {
  stored(dsh, 'Parser', 2)
  const why = '`enabled: false`'
  await reconfigure({ dsh, web }, { config: { enabled: false } }, why)
  const tab = await open()
  await tab.calling('state')
  expect(await tab.dock.count()).toBe(0)
  await tab.type('/recall parser')
  await tab.sees(why, tab.dock.locator('.dsc-reply'))
  expect((await tab.prompt('Hi')).pointers).toEqual([])
  await tab.type(`/continuity decide use key ${API_KEY}`)
  await eventually(() => tab.rows.allTextContents()).toEqual(Array(2).fill(expect.stringContaining(why)))
  await eventually(() => tab.draft()).toBe('')
  await tab.page.reload()
  await expectRows(tab, [why, why])
  expect(await tab.page.content()).not.toContain(API_KEY)
  expect(dsh.model.requests).toHaveLength(1)
})
