// "Continue in a new chat". Each host has its own way to start a chat, and to set its preset and access mode.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { browserTest, restart } from '../../support/browser-fixtures.js'

/** A plugin that gives a chat an access mode that has no name in DSH's settings. DSH calls that mode "Custom". */
const LOCKS_DOWN = `export function apply(ctx) {
  ctx.on('agent/pre-step', ({ agent, messages }, next) => {
    if (JSON.stringify(messages).includes('Lock this chat down')) {
      agent.session.append('sandbox/mode', { mode: 'read-only' })
      agent.session.append('approval/policy', { policy: 'never' })
    }
    return next()
  })
}`

const test = browserTest({ setUp: (dsh) => dsh.configure({}, dsh.helper('locks-down', LOCKS_DOWN)) })

async function continueFrom(tab, title) {
  await tab.openChat(title)
  await tab.button('Continue in a new chat').click()
  await tab.sees(`Continuing from ${title} · now · your pick`)
}

async function minimalChat(web, prompt) {
  const id = await web.newChat()
  await web.selectPreset(id, 'minimal')
  return { id, ...(await web.prompt(id, prompt)) }
}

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
  expect(await tab.page.locator('.dsc-dialog .dsc-text').textContent()).toBe(pointer)
  await tab.button('Open that chat').click()
  await tab.button('Continues from Port the lexer').waitFor({ state: 'detached' })
  await tab.button('Continue in a new chat').waitFor()
})

test.for([
  ['read-only', false],
  ['workspace-write', true],
])('the new chat of a %s chat can write a file: %s', async ([mode, canWrite], { dsh, web, open }) => {
  const { id } = await web.chat('Audit the lexer')
  await web.command(id, `/permission ${mode}`)
  const tab = await open()
  await continueFrom(tab, 'Audit the lexer')
  dsh.model.replies.push({ tool: 'write', args: { file_path: 'fix.txt', content: 'changed' } })
  const { results } = await tab.prompt('Go on')
  expect(existsSync(join(dsh.cwd, 'fix.txt'))).toBe(canWrite)
  expect(results.map((result) => result.includes('read-only'))).toEqual([!canWrite])
})

test.for([
  ['danger-full-access', 'Full access', 'Workspace Write'],
  ['read-only', 'Read Only', 'Read Only'],
])('a blank chat that no longer continues a %s chat keeps no added access', async (row, { web, open }) => {
  const [mode, whilePicked, afterwards] = row
  const { id } = await web.chat('Install the drivers')
  await web.command(id, `/permission ${mode}`)
  const tab = await open()
  await continueFrom(tab, 'Install the drivers')
  await tab.button(`Access mode, current: ${whilePicked}`).waitFor()
  await web.rpc(await tab.blankChatId(), 'choose', {})
  await tab.page.reload()
  await tab.sees(/Continuing from Install the drivers · now(?! · your pick)/)
  await tab.button(`Access mode, current: ${afterwards}`).waitFor()
})

test('after a restart, the new chat still gets the preset and the access mode', async ({ web, open }) => {
  const minimal = await minimalChat(web, 'Audit the lexer')
  await web.command(minimal.id, '/permission read-only')
  const tab = await open()
  await tab.openChat('Audit the lexer')
  await restart(web)
  await tab.page.reload()
  await continueFrom(tab, 'Audit the lexer')
  await tab.button('Access mode, current: Read Only').waitFor()
  expect((await tab.prompt('Go on')).body.tools).toEqual(minimal.body.tools)
})

test('the new chat of a Minimal chat has the same tools', async ({ web, open }) => {
  const standard = await web.chat('Write the billing export')
  const minimal = await minimalChat(web, 'Port the lexer')
  expect(minimal.body.tools).not.toEqual(standard.body.tools)
  const tab = await open()
  await continueFrom(tab, 'Port the lexer')
  expect((await tab.prompt('Go on')).body.tools).toEqual(minimal.body.tools)
  await tab.sees(/Minimal/i, tab.page.locator('header'))
})

async function expectRefusal(tab, title, reason) {
  await tab.openChat(title)
  await tab.button('Continue in a new chat').click()
  await tab.sees(`No new chat was opened, because DSH could not give it this chat's ${reason}.`)
  await tab.sees(title, tab.page.locator('header nav'))
  expect(await tab.page.locator('[data-phase=hero]').count()).toBe(0)
  await tab.button('Close').click()
}

test('no chat is shown if the access mode cannot be carried over', async ({ web, open }) => {
  await web.chat('Lock this chat down')
  await expectRefusal(await open(), 'Lock this chat down', 'access mode')
})

test('no chat is shown if DSH gives it another preset', async ({ web, open }) => {
  await minimalChat(web, 'Port the lexer')
  const tab = await open()
  await tab.page.route(/\/api\//, (route) =>
    route.continue({ postData: route.request().postData()?.replace('"minimal"', '"standard"') }),
  )
  await expectRefusal(tab, 'Port the lexer', 'preset')
})

test('two tabs get two chats, and each keeps its own pick', async ({ web, open }) => {
  for (const title of ['Port the lexer', 'Write the billing export', 'Redo the footer']) await web.chat(title)
  const [first, second] = [await open(), await open({})]
  await continueFrom(first, 'Port the lexer')
  await continueFrom(second, 'Write the billing export')
  expect((await second.prompt('Second tab')).pointer).toContain('> User: Write the billing export')
  const { pointer, texts } = await first.prompt('First tab')
  expect(pointer).toContain('> User: Port the lexer')
  expect(texts).not.toContain('Second tab')
})

test('a stray draft and plan mode stay in the old blank chat', async ({ web, open }) => {
  await web.chat('Port the lexer')
  const tab = await open()
  const isPlanning = async (id) => (await web.events(id)).findLast(({ type }) => type === 'plan/mode')?.data.active
  const oldBlank = await tab.blankChatId()
  await web.command(oldBlank, '/plan')
  await tab.composer.fill('Half a thought')

  await continueFrom(tab, 'Port the lexer')
  expect(await tab.draft()).toBe('')
  expect([await isPlanning(oldBlank), await isPlanning(await tab.blankChatId())]).toEqual([true, undefined])
  await tab.prompt('Go on')
  // DSH keeps each chat's draft in the browser's storage.
  const storage = await tab.page.evaluate(() => Object.entries(localStorage))
  const withDraft = storage.filter(([, value]) => value.includes('Half a thought')).map(([key]) => key)
  expect(withDraft).toEqual([expect.stringContaining(oldBlank)])
})
