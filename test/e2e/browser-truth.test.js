// What the page shows is what the model will get, in Chromium.
import { join } from 'node:path'
import { expect } from 'vitest'
import { browserTest, eventually, gone, restart, stored } from '../support/browser-fixtures.js'
import { put } from '../support/dsh.js'
import { repositoryIn } from '../support/git.js'
import { DAY, HOUR } from '../support/logs.js'

const test = browserTest()

const twoChats = (dsh) => [stored(dsh, 'Deploy alerts', 3), stored(dsh, 'Parser', 2)]
const withStash = (dsh) =>
  put(join(dsh.cwd, '.dsh/stashes/4-notes.md'), '---\nname: 登录\n---\n## Plan\n- **Rotate** the `keys`')

async function twoInSidebar(web) {
  return [await web.chat('Deploy alerts'), await web.chat('Parser')]
}

async function pick(tab, typed) {
  await tab.button('Switch').click()
  await tab.page.keyboard.type(typed)
  await tab.page.keyboard.press('Enter')
  await tab.sees('your pick')
}

test('after a restart and a reload the line is there with no click, and it follows what is typed', async ({
  dsh,
  web,
  open,
}) => {
  twoChats(dsh)
  const tab = await open()
  await restart(web)
  await tab.page.reload()
  await tab.sees('Continuing from Parser')
  await tab.composer.fill('back to the deploy alerts')
  await tab.sees('Continuing from Deploy alerts')
})

test('the line follows work in another chat with no click', async ({ web, open }) => {
  const first = await web.chat('Deploy alerts')
  await web.chat('Parser')
  const tab = await open()
  await tab.sees('Continuing from Parser')
  await web.prompt(first.id, 'Add a pager rule')
  await tab.sees('Continuing from Deploy alerts')
})

test("`/continuity`'s card goes once the prompt names other work", async ({ dsh, open }) => {
  twoChats(dsh)
  const tab = await open()
  await tab.type('/continuity ')
  await tab.sees('Work on Parser', tab.dock.locator('.dsc-reply'))
  await tab.composer.fill('back to the deploy alerts')
  await gone(tab.dock.locator('.dsc-reply'))
})

test('a pick is marked, and can be cleared', async ({ web, open }) => {
  await twoInSidebar(web)
  const tab = await open()
  await pick(tab, 'dep')
  await tab.sees('Continuing from Deploy alerts · now · your pick')
  await tab.button('Clear pick').click()
  await tab.sees(/Continuing from Parser · now$/)
})

async function dismiss(tab) {
  await tab.button('Dismiss').click()
  await tab.sees('Starting fresh')
}

const CHOICES = [
  ['a dismissal', dismiss, []],
  ['a pick', (tab) => pick(tab, 'alerts'), [expect.stringContaining('> User: Deploy alerts')]],
]

// New Session on 0.2.1 never returns to a blank chat, so these two tests send that chat's prompt through DSH's API.
test.for(CHOICES)('%s ends when the user leaves and works elsewhere', async ([, choose], { web, open }) => {
  await twoInSidebar(web)
  const tab = await open()
  const blank = await tab.blankChatId()
  await choose(tab)
  await tab.calling('leave', () => tab.openChat('Parser'))
  await tab.prompt('Add error recovery')
  expect((await web.prompt(blank, 'Hi')).pointer).toContain('Previous session: "Parser"')
})

test.for(CHOICES)('%s holds while its chat is being composed', async ([, choose, pointers], { web, open }) => {
  const [, parser] = await twoInSidebar(web)
  const tab = await open()
  const blank = await tab.blankChatId()
  await choose(tab)
  await web.prompt(parser.id, 'A queued prompt')
  await tab.composer.fill('Half a thought')
  await tab.openChat('Parser')
  await tab.prompt('Sent while the draft waits')
  expect((await web.prompt(blank, 'Hi')).pointers).toEqual(pointers)
})

test('a dismissal holds when another tab leaves that blank chat and sends a prompt', async ({ web, open }) => {
  await twoInSidebar(web)
  const tab = await open()
  await tab.button('Dismiss').click()
  const other = await open({})
  await other.sees('Starting fresh')
  // A tab in the background asks nothing.
  await tab.page.route(/session-continuity/, (route) => route.abort())
  await other.calling('leave', () => other.openChat('Parser'))
  await other.prompt('Add error recovery')
  expect((await tab.prompt('Hi')).pointers).toEqual([])
})

test('no card shows a chat that has since been hidden, nor what a fork took over from it', async ({
  dsh,
  web,
  open,
}) => {
  const secret = await web.chat('Plan the zeppelin party', { replies: ['It is in Hangar 9.'] })
  const { sessionId: fork } = await web.api('session.fork', { sessionId: secret.id })
  await web.prompt(fork, 'Now order a cake')
  const tab = await open()
  const quoted = tab.page.locator('.dsc').getByText(/Hangar 9/)
  const setPrivate = (on) => web.rpc(secret.id, 'setPrivate', { on })
  for (const command of ['/continuity ', '/recall hangar']) {
    await tab.type(command)
    await quoted.first().waitFor()
    await setPrivate(true)
    await eventually(() => quoted.count()).toBe(0)
    await setPrivate(false)
  }
  await quoted.first().waitFor()

  await tab.prompt('Hi')
  await tab.type('/continuity ')
  await tab.sees('This chat got this pointer')
  await dsh.cli(['forget', secret.id])
  await tab.page.evaluate(() => dispatchEvent(new Event('focus')))
  await tab.sees('it may quote a chat that is now hidden')
  await eventually(() => quoted.count()).toBe(0)
})

test('the reply to `use` is withheld once the chat that it names is hidden', async ({ dsh, open }) => {
  const secret = stored(dsh, 'Zeppelin party', 2)
  const tab = await open()
  await tab.type(`/continuity use ${secret.short}`)
  await tab.sees('Zeppelin party', tab.dock.locator('.dsc-reply'))
  await tab.prompt('Hi')
  await tab.sees('Zeppelin party', tab.rows)
  await dsh.cli(['forget', secret.id])
  await tab.page.evaluate(() => dispatchEvent(new Event('focus')))
  await tab.sees('This reply is no longer shown', tab.rows)
  await eventually(() => tab.page.locator('.dsc').getByText('Zeppelin').count()).toBe(0)
})

test("a blank chat's reply goes once it is no longer true", async ({ dsh, open }) => {
  twoChats(dsh)
  withStash(dsh)
  const tab = await open()
  await tab.type('/continuity off')
  await tab.sees('will get no pointer', tab.dock)
  await tab.button('Undo').click()
  await gone(tab.dock.locator('.dsc-reply'))
  await tab.type('/stash load 登录')
  await tab.sees(/Stash 4 "登录" \(.*\) goes with your next message/, tab.dock)
  await tab.button('Remove').click()
  await gone(tab.dock.locator('.dsc-reply'))
  await tab.type('/recall rotate')
  await tab.sees(/^Plan Rotate the keys$/)
})

test('a double click dismisses, and renaming with Enter shows the new title', async ({ web, open }) => {
  await twoInSidebar(web)
  const tab = await open()
  await tab.sessionAction('Parser', /Rename/)
  await tab.page.getByRole('dialog').getByRole('textbox').fill('YAML reader')
  await tab.page.keyboard.press('Enter')
  await tab.sees('Continuing from YAML reader')
  await tab.button('Dismiss').dblclick({ delay: 150 })
  await tab.sees('Starting fresh')
  expect((await tab.prompt('Hi')).pointers).toEqual([])
})

test('Switch reaches every chat, and tells two of one title apart', async ({ dsh, open }) => {
  const git = repositoryIn(dsh.cwd, Date.now() - 9 * DAY)
  for (let n = 3; n <= 34; n++) stored(dsh, `Chore ${n}`, n)
  stored(dsh, 'Login', 2, { answer: 'Sign-in works.' })
  git(Date.now() - 1.5 * HOUR, 'checkout', '-b', 'sso')
  stored(dsh, 'Login', 1, { answer: 'SSO is half done.' })
  const tab = await open()
  await tab.button('Switch').click()
  await tab.sees('30 chats, and 4 more.')
  expect((await tab.dock.locator('.dsc-option').allTextContents()).slice(0, 2)).toEqual([
    'Loginsso · 1 hour agoSSO is half done.',
    'Loginmain · 2 hours agoSign-in works.',
  ])
  await tab.button('Show more').click()
  await tab.hasFocus(tab.dock.getByRole('button', { name: /^Chore 31/ }))
  await tab.dock.getByRole('button', { name: /^Chore 34/ }).click()
  await tab.sees('Continuing from Chore 34')
})

test('an archived hit is marked and says why it does not open; a pick from another workspace says so', async ({
  dsh,
  web,
  open,
}) => {
  const other = stored(dsh, 'Zeppelin', 5, { cwd: dsh.workspace('other') })
  await twoInSidebar(web)
  const tab = await open()
  await tab.sessionAction('Deploy alerts', /Archive/)
  await gone(tab.page.getByRole('treeitem').filter({ hasText: 'Deploy alerts' }).last())
  await tab.type('/recall deploy')
  await tab.sees(/^archived · /)
  await tab.button('Open').click()
  await tab.sees('DSH does not open archived chats')
  await tab.type(`/continuity use ${other.short}`)
  await tab.sees(`From another workspace: ${other.header.cwd}`)
})

test('Attach leaves the focus in the composer, adds a chat once, and stops at three', async ({ dsh, open }) => {
  for (const n of [1, 2, 3, 4]) stored(dsh, `Kafka ${n}`, n)
  const tab = await open()
  await tab.type('/recall kafka')
  const mentions = () => eventually(async () => (await tab.draft()).split('@Kafka').length - 1)
  for (const [place, count] of [
    [0, 1],
    [0, 1],
    [1, 2],
    [2, 3],
    [3, 3],
  ]) {
    await tab.calling('locate', () => tab.button('Attach').nth(place).click())
    await mentions().toBe(count)
  }
  await tab.sees('DSH allows 3 attached chats')
  await tab.page.keyboard.type('compare these')
  await tab.page.keyboard.press('Enter')
  await tab.page.getByText('Done.', { exact: true }).waitFor()
  expect(dsh.model.requests.at(-1).texts.join('\n')).toMatch(/Kafka 3.* compare these/)
})

test('in a small window, a card and Switch scroll', async ({ dsh, open }) => {
  for (let n = 1; n <= 9; n++) stored(dsh, `Kafka ${n}`, n)
  const tab = await open()
  await tab.page.setViewportSize({ width: 700, height: 420 })
  await tab.type('/recall kafka')
  await tab.button('Close').waitFor()
  await tab.button('Switch').click()
  await tab.sees('9 chats.')
  await tab.button('Close').click()
  await gone(tab.dock.locator('.dsc-reply'))
})

test("each browser's today is its own", async ({ open }) => {
  const zones = ['Pacific/Kiritimati', 'Pacific/Pago_Pago']
  const tabs = [await open({ timezoneId: zones[0] }), await open({ timezoneId: zones[1] })]
  for (const [index, tab] of tabs.entries()) {
    await tab.calling('typing', () => tab.composer.fill('/recall today'))
    await tab.composer.press('Enter')
    await tab.sees(`"today" was read as ${new Date().toLocaleDateString('sv', { timeZone: zones[index] })}`)
  }
})

test('a blank chat that is private says so, until that is undone', async ({ dsh, open }) => {
  const before = await dsh.cli(['forget'])
  const tab = await open()
  await tab.type('/continuity private')
  await tab.button('Close').click()
  await tab.button('Private · undo').click()
  await gone(tab.button('Private · undo'))
  expect(await dsh.cli(['forget'])).toEqual(before)
})
