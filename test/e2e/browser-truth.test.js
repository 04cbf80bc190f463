// What the page shows is what the model will get, in Chromium.
import { join } from 'node:path'
import { expect } from 'vitest'
import { test } from '../support/browser-fixtures.js'
import { put } from '../support/dsh.js'
import { repositoryIn } from '../support/git.js'
import { DAY, HOUR, session } from '../support/logs.js'

const stored = (dsh, title, hours, { answer, ...header } = {}) =>
  dsh.store(
    session({ at: Date.now() - hours * HOUR, ...header })
      .exchange(`Work on ${title}`, answer)
      .title(title),
  )
const twoChats = (dsh) => [stored(dsh, 'Deploy alerts', 3), stored(dsh, 'Parser', 2)]
const withStash = (dsh) =>
  put(join(dsh.cwd, '.dsh/stashes/4-notes.md'), '---\nname: 登录\n---\n## Plan\n- **Rotate** the `keys`')
const gone = (locator) => locator.waitFor({ state: 'detached' })

/** DSH's sidebar lists only chats that it has held itself. */
async function withTwoInSidebar(dsh) {
  const web = await dsh.web()
  for (const title of ['Deploy alerts', 'Parser']) await web.chat(title)
  return web
}

async function pick(tab, typed) {
  await tab.button('Switch').click()
  await tab.page.keyboard.type(typed)
  await tab.page.keyboard.press('Enter')
  await tab.sees('your pick')
}

test('after a restart and a reload the line is there with no click, and it follows what is typed', async ({
  dsh,
  open,
}) => {
  twoChats(dsh)
  const web = await dsh.web()
  const tab = await open(web)
  await web.stop()
  await dsh.web({ port: new URL(web.url).port })
  await tab.page.reload()
  await tab.sees('Continuing from Parser')
  await tab.composer.fill('back to the deploy alerts')
  await tab.sees('Continuing from Deploy alerts')
})

test('the line follows work in another chat with no click', async ({ dsh, open }) => {
  const web = await dsh.web()
  const first = await web.chat('Deploy alerts')
  await web.chat('Parser')
  const tab = await open(web)
  await tab.sees('Continuing from Parser')
  await web.prompt(first.id, 'Add a pager rule')
  await tab.sees('Continuing from Deploy alerts')
})

test("`/continuity`'s card goes once the prompt names other work", async ({ dsh, open }) => {
  twoChats(dsh)
  const tab = await open(await dsh.web())
  await tab.type('/continuity ')
  await tab.sees('Work on Parser', tab.dock.locator('.dsc-reply'))
  await tab.composer.fill('back to the deploy alerts')
  await gone(tab.dock.locator('.dsc-reply'))
})

test('a pick is marked and can be cleared; it and a dismissal lapse with other work, and it with archiving', async ({
  dsh,
  open,
}) => {
  const web = await withTwoInSidebar(dsh)
  const tab = await open(web)
  await pick(tab, 'dep')
  await tab.sees('Continuing from Deploy alerts · now · your pick')
  await tab.button('Clear pick').click()
  await tab.sees(/Continuing from Parser · now$/)

  for (const choose of [
    () => pick(tab, 'alerts'),
    () =>
      tab
        .button('Dismiss')
        .click()
        .then(() => tab.sees('Starting fresh')),
  ]) {
    await choose()
    await tab.openChat('Parser')
    await tab.prompt('Add error recovery')
    await tab.newChat()
    await tab.sees(/Continuing from Parser · now$/)
  }
  await pick(tab, 'alerts')
  await tab.sessionAction('Deploy alerts', /Archive/)
  await tab.sees(/Continuing from Parser · now$/)
  expect((await tab.prompt('Hi')).pointer).toContain('"Parser"')
})

test('while DSH is down, Dismiss and Attach give an error that stays', async ({ dsh, open }) => {
  twoChats(dsh)
  const web = await dsh.web()
  const tab = await open(web)
  await tab.type('/recall parser')
  await tab.button('Attach').waitFor()
  await web.stop()
  for (const name of ['Dismiss', 'Attach']) await tab.button(name).click()
  // Each click makes the page ask again, a moment later.
  await tab.page.waitForEvent('requestfailed', (request) => request.postData()?.includes('"state"'))
  await expect.poll(() => tab.dock.getByRole('alert').allTextContents()).toEqual(Array(2).fill('DSH did not answer.'))
  await tab.sees('Continuing from Parser')
})

test('no card outlives what it says', async ({ dsh, open }) => {
  twoChats(dsh)
  withStash(dsh)
  const tab = await open(await dsh.web())
  await tab.type('/continuity off')
  await tab.sees('will get no pointer', tab.dock)
  await tab.button('Undo').click()
  await gone(tab.dock.locator('.dsc-reply'))
  await tab.type('/stash load 登录')
  await tab.sees(/Stash 4 "登录" \(.*\) goes with your next message/, tab.dock)
  await tab.button('Remove').click()
  await gone(tab.dock.locator('.dsc-reply'))

  await tab.prompt('Hi')
  await tab.type('/stash load 4')
  await tab.button('Remove').click()
  await gone(tab.page.getByText('goes with your next message').last())
  await tab.sees('was taken off again')
  await tab.type('/recall rotate')
  await tab.sees(/^Plan Rotate the keys$/)
})

test('a double click dismisses, and renaming with Enter shows the new title', async ({ dsh, open }) => {
  const tab = await open(await withTwoInSidebar(dsh))
  await tab.sessionAction('Parser', /Rename/)
  await tab.page.waitForResponse(/session-continuity/)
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
  const tab = await open(await dsh.web())
  await tab.button('Switch').click()
  await tab.sees('30 chats, and 4 more.')
  expect((await tab.dock.locator('.dsc-option').allTextContents()).slice(0, 2)).toEqual([
    'Loginsso · 1 hour agoSSO is half done.',
    'Loginmain · 2 hours agoSign-in works.',
  ])
  await tab.button('Show more').click()
  await tab.dock.getByRole('button', { name: /^Chore 34/ }).click()
  await tab.sees('Continuing from Chore 34')
})

test('an archived hit is marked and says why it does not open; a pick from another workspace says so', async ({
  dsh,
  open,
}) => {
  const other = stored(dsh, 'Zeppelin', 5, { cwd: dsh.workspace('other') })
  const tab = await open(await withTwoInSidebar(dsh))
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
  const tab = await open(await dsh.web())
  await tab.type('/recall kafka')
  const mentions = () => expect.poll(async () => (await tab.composer.inputValue()).split('dsh-session:').length - 1)
  for (const [place, count] of [
    [0, 1],
    [0, 1],
    [1, 2],
    [2, 3],
    [3, 3],
  ]) {
    await Promise.all([
      tab.page.waitForResponse((response) => response.request().postData()?.includes('locate')),
      tab.button('Attach').nth(place).click(),
    ])
    await mentions().toBe(count)
  }
  await tab.sees('DSH allows 3 attached chats')
  await tab.page.keyboard.type('compare these')
  await tab.page.keyboard.press('Enter')
  await tab.page.getByText('Done.', { exact: true }).waitFor()
  expect(dsh.model.requests.at(-1).texts.join('\n')).toMatch(/Kafka 3.* compare these/)
})

test('a mistyped setting is shown by the line and in the reply', async ({ dsh, open }) => {
  twoChats(dsh)
  dsh.configure({ tailByte: 1 })
  const tab = await open(await dsh.web())
  await tab.sees("unknown setting 'tailByte'", tab.dock.getByRole('alert'))
  await tab.type('/continuity ')
  await tab.sees("unknown setting 'tailByte'", tab.dock.locator('.dsc-reply'))
})

test('a Chinese page is warned in Chinese', async ({ dsh, open }) => {
  twoChats(dsh)
  dsh.configure({ tailByte: 1 })
  const tab = await open(await dsh.web(), { locale: 'zh-CN' })
  await tab.sees("没有 'tailByte' 这项配置", tab.dock.getByRole('alert'))
})

test.for([
  ['`enabled: false`', { config: { enabled: false } }, 0],
  ["unknown setting 'exlude'", { config: { exlude: 'x' } }, 1],
  ["'exclude' stands level with `config:`", { config: {}, exclude: 'x' }, 1],
])('while it is off, a command says why: %s', async ([why, row, warnings], { dsh, open }) => {
  twoChats(dsh)
  dsh.configure(undefined, { id: 'session-continuity', ...row })
  const tab = await open(await dsh.web())
  await expect.poll(() => tab.dock.getByText(why).count()).toBe(warnings)
  await tab.type('/continuity ')
  await tab.sees(why, tab.dock.locator('.dsc-reply'))
  await tab.sees(/off, because .*cordis\.patch\.yml/)
  expect([(await tab.prompt('Hi')).pointers, dsh.model.requests.length]).toEqual([[], 1])
})

test('in a small window, a card and Switch scroll', async ({ dsh, open }) => {
  for (let n = 1; n <= 9; n++) stored(dsh, `Kafka ${n}`, n)
  const tab = await open(await dsh.web())
  await tab.page.setViewportSize({ width: 700, height: 420 })
  await tab.type('/recall kafka')
  await tab.button('Close').waitFor()
  await tab.button('Switch').click()
  await tab.sees('9 chats.')
  await tab.button('Close').click()
  await gone(tab.dock.locator('.dsc-reply'))
})

test("each browser's today is its own", async ({ dsh, open }) => {
  const web = await dsh.web()
  const zones = ['Pacific/Kiritimati', 'Pacific/Pago_Pago']
  const tabs = [await open(web, { timezoneId: zones[0] }), await open(web, { timezoneId: zones[1] })]
  for (const [index, tab] of tabs.entries()) {
    await Promise.all([
      tab.page.waitForResponse((response) => response.request().postData()?.includes('typing')),
      tab.composer.fill('/recall today'),
    ])
    await tab.composer.press('Enter')
    await tab.sees(`"today" was read as ${new Date().toLocaleDateString('sv', { timeZone: zones[index] })}`)
  }
})

test('what is typed after Switch or Dismiss goes to the composer, and the choice stands', async ({ dsh, open }) => {
  const [alerts] = twoChats(dsh)
  const tab = await open(await dsh.web())
  const { keyboard } = tab.page
  await tab.button('Dismiss').click()
  await keyboard.type('a b')
  await tab.button('Undo').click()
  await tab.button('Switch').click()
  await keyboard.type('alerts')
  await keyboard.press('Enter')
  await tab.sees('your pick')
  await keyboard.type(' c')
  expect(await tab.composer.inputValue()).toBe('a b c')
  expect((await tab.prompt('Next')).pointer).toContain(alerts.short)
})

test('a blank chat that is private says so, until that is undone', async ({ dsh, open }) => {
  const tab = await open(await dsh.web())
  await tab.type('/continuity private')
  await tab.button('Close').click()
  await tab.button('Private · undo').click()
  await gone(tab.button('Private · undo'))
  expect((await dsh.cli(['forget'])).stdout).not.toContain('session-')
})
