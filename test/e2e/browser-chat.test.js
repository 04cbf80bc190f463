// What the Chat tab tells of our commands and messages, in Chromium.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { NOTE } from '../support/agent-notes.js'
import { browserTest, eventually, gone, stored } from '../support/browser-fixtures.js'
import { put } from '../support/dsh.js'
import { held } from '../support/model.js'

const test = browserTest()

/** Waits until exactly one element that is not hidden has the text. */
const seenOnce = ({ page }, text) => eventually(() => page.getByText(text).filter({ visible: true }).count()).toBe(1)

test('a stash that was sent says so for good, and one that was removed says that it was not', async ({ dsh, open }) => {
  put(join(dsh.cwd, '.dsh/stashes/4-tokens.md'), '---\nname: Bot tokens\n---\nWhere the settings live')
  const tab = await open()
  const sent = 'Sent with this message: Stash 4 "Bot tokens"'
  await tab.prompt('Hi')
  await tab.type('/stash load 4')
  await tab.button('Remove').click()
  await tab.sees('was taken off your message, and not sent', tab.rows)
  await tab.prompt('Without it')
  expect(await tab.page.getByText(sent).count()).toBe(0)
  await tab.type('/stash load 4')
  await tab.button('Remove').waitFor()
  await tab.prompt('With it')
  await seenOnce(tab, sent)
  await tab.page.reload()
  await seenOnce(tab, sent)
})

test.for(['a command', 'another program'])(
  'a loaded stash that %s deletes is no longer promised',
  async (who, { dsh, open }) => {
    const file = put(join(dsh.cwd, '.dsh/stashes/4-tokens.md'), '---\nname: Bot tokens\n---\nWhere the settings live')
    const tab = await open()
    await tab.prompt('Hi')
    await tab.type('/stash load 4')
    await tab.sees('goes with your next message', tab.rows)
    if (who === 'a command') await tab.type('/stash rm 4')
    else {
      rmSync(file)
      await tab.prompt('Without it')
    }
    await tab.sees('was taken off your message, and not sent', tab.rows)
  },
)

test('the replies to commands typed during a turn stay in view when DSH folds it', async ({ dsh, open }) => {
  const tab = await open()
  const answer = held()
  dsh.model.replies.push({ tool: 'glob', args: { pattern: '*.md' } }, answer.reply)
  await tab.type('List the notes')
  await answer.asked
  await tab.type('/stash load nope')
  await seenOnce(tab, 'No stash matches')
  await tab.type('/continuity decide Use pnpm')
  await seenOnce(tab, '/continuity decide Use pnpm')
  answer.release('There are none.')
  const fold = tab.page.getByText(/^Completed in/)
  for (const step of [() => fold.waitFor(), () => tab.page.reload(), () => fold.click()]) {
    await step()
    await seenOnce(tab, 'No stash matches')
    await seenOnce(tab, '/continuity decide Use pnpm')
  }
})

test('the best hit of a long list is on screen, in a blank chat and in a running one', async ({ dsh, open }) => {
  for (let n = 1; n <= 9; n++) stored(dsh, `Kafka ${n}`, n, { prompt: `Kafka ${'topic '.repeat(5 * n)}` })
  const tab = await open()
  const isOnScreen = (hit) => {
    const { x, y, height } = hit.getBoundingClientRect()
    return [y + 2, y + height - 2].every((top) => hit.contains(document.elementFromPoint(x + 20, top)))
  }
  for (const card of [tab.dock, tab.rows.nth(1)]) {
    await tab.type('/recall kafka')
    await card.locator('.dsc-hit').nth(7).waitFor()
    await eventually(() => card.locator('.dsc-hit').first().evaluate(isOnScreen)).toBe(true)
    await tab.prompt('Hi')
  }
})

test.for([
  [NOTE, 'Saved stash 1'],
  ['I would rather not.', 'nothing was saved'],
])(
  '--write tells its outcome once, and the next prompt clears it away: %j',
  async ([reply, outcome], { dsh, open }) => {
    const tab = await open()
    await tab.prompt('Port the lexer')
    dsh.model.replies.push(reply)
    await tab.type('/stash save lexer --write')
    await tab.sees(outcome, tab.dock)
    await tab.sees('/stash save lexer --write', tab.rows)
    await seenOnce(tab, outcome)
    expect(await tab.page.locator('[data-chat-flow-kind=assistant-step]').last().innerText()).not.toMatch(/[<*#]/)
    await tab.prompt('Next')
    await gone(tab.dock)
    await tab.sees(outcome, tab.rows)
  },
)

test('a reply shows once in a chat that DSH draws although it has no prompt yet', async ({ open }) => {
  const tab = await open()
  await tab.type('/goal clear')
  await tab.sees('No goal to clear.')
  await tab.type('/stash list')
  await tab.sees('No stashes.', tab.dock)
  await tab.sees('/stash list', tab.rows)
  await seenOnce(tab, 'No stashes.')
})

test("a prompt that is only a file gets the preview's pointer, and is quoted by its name", async ({ dsh, open }) => {
  stored(dsh, 'Parser', 2)
  const tab = await open({ locale: 'zh-CN' })
  await tab.button('预览').click()
  const preview = await tab.dock.locator('.dsc-text').textContent()
  const file = { name: '季度 report.csv', mimeType: 'text/csv', buffer: Buffer.from('a,b\n1,2') }
  await tab.page.locator('input[type=file]').first().setInputFiles(file)
  await tab.button('发送消息').click()
  await tab.page.getByText('Done.', { exact: true }).waitFor()
  expect(dsh.model.requests.at(-1).pointers).toEqual([preview])
  await tab.newChat()
  expect((await tab.prompt('Go on')).pointer).toContain('> User: [季度 report.csv]')
})

test.for([
  ['en-US', 'RecallSearch earlier sessions'],
  ['zh-CN', '回顾recall搜索以前的会话'],
])("in %s our entries in the / menu have an icon and a title, as DSH's have", async ([locale, text], { open }) => {
  const tab = await open({ locale })
  await tab.calling('state')
  await tab.composer.pressSequentially('/')
  const entries = tab.page.getByRole('option')
  await entries.filter({ hasText: text }).waitFor()
  expect(await entries.filter({ hasNot: tab.page.locator('svg') }).allTextContents()).toEqual([])
})
