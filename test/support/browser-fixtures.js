// Starting DSH and loading its page cost more than a test does, so a file's tests share both. Each has its own workspace.
import { readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { load } from 'js-yaml'
import { expect, inject, test as base } from 'vitest'
import { CHROMIUM, launch, Tab } from './browser.js'
import { Dsh } from './dsh.js'
import { HOUR, session } from './logs.js'
import { until } from './web.js'

const MISSING = 'No Chromium was found. Install it, or set CHROMIUM to its path.'
if (!CHROMIUM && process.env.REQUIRE_BROWSER) throw new Error(MISSING)
if (!CHROMIUM) process.stderr.write(`Skipping the browser tests. ${MISSING}\n`)

/** `setUp` gets DSH before it starts, and `prepare` the shared page before it loads. */
export const browserTest = ({ setUp, prepare } = {}) =>
  base
    .extend({
      site: [
        // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
        async ({}, use) => {
          const dsh = await Dsh.create(inject('template'))
          setUp?.(dsh)
          const [web, browser] = await Promise.all([dsh.web(), launch()])
          await use({ dsh, web, browser, tests: 0 })
          await Promise.all([browser.close(), dsh.close()])
        },
        { scope: 'file' },
      ],
      dsh: async ({ site }, use) => {
        const { dsh, web } = site
        dsh.cwd = dsh.workspace(`project-${++site.tests}`)
        dsh.stored = []
        dsh.model.replies.length = dsh.model.requests.length = 0
        await use(dsh)
        if (web.child.killed) await restart(web)
        for (const { workspaceId, sessionIds } of await web.workspaces()) {
          for (const sessionId of sessionIds) await web.api('workspace.archiveSession', { sessionId })
          await web.api('workspace.delete', { workspaceId })
        }
        for (const { path } of dsh.stored) rmSync(dirname(path), { recursive: true, force: true })
      },
      web: ({ site, dsh: _dsh }, use) => use(site.web),
      /** Gives the shared tab, on a blank chat in the test's workspace. With options, it opens another tab. */
      open: async ({ site, web }, use) => {
        const others = []
        await use(async (options) => {
          if (options) return others[others.push(await Tab.open(site.browser, web, options)) - 1]
          if (site.tab) await site.tab.enterWorkspace()
          return (site.tab ??= await Tab.open(site.browser, web, { prepare }))
        })
        const errors = [site.tab ?? [], others].flat().flatMap((tab) => tab.errors.splice(0))
        await Promise.all(others.map(({ page }) => page.close()))
        await site.tab?.reset()
        expect(errors).toEqual([])
      },
    })
    .skipIf(!CHROMIUM)

/** At the same address, and for every test that follows. */
export async function restart(web) {
  await web.stop()
  Object.assign(web, await web.dsh.web({ port: new URL(web.url).port }))
}

/** A finished chat of some hours ago. DSH's sidebar lists only chats that it has held itself, so not this one. */
export function stored(dsh, title, hours, { prompt = `Work on ${title}`, answer, ...header } = {}) {
  const chat = session({ at: Date.now() - hours * HOUR, ...header }).exchange(prompt, answer)
  dsh.stored.push(dsh.store(chat.title(title)))
  return chat
}

export const twoSessions = (dsh) => [
  stored(dsh, 'Deploy alerts', 72, { prompt: 'Write a Telegram bot', answer: 'It posts deploys.' }),
  stored(dsh, 'Parser', 2.5, { prompt: 'Fix the parser' }),
]

/** Changes the plugin's row while DSH runs, and waits until the reply to `/continuity` matches `says`. */
export async function reconfigure({ dsh, web }, row, says) {
  const id = await web.newChat(dsh.workspace('probe'))
  // 0.2.1 notes in the same file that its welcome was read, so the other rows must stay.
  const rows = load(readFileSync(join(dsh.home, 'profiles/web/cordis.patch.yml'), 'utf8')) ?? []
  const otherRows = rows.filter((each) => each.id !== 'session-continuity')
  dsh.configure(undefined, { id: 'session-continuity', ...row }, ...otherRows)
  const isApplied = async () => (await web.command(id, '/continuity').catch(() => undefined))?.text.match(says)
  await until(isApplied, 'the new settings')
  const { workspace } = await web.api('workspace.create', { path: dsh.workspace('probe') })
  await web.api('workspace.delete', { workspaceId: workspace.workspaceId })
}

/** Vitest's own gives up after a second, which a busy machine can take. */
export const eventually = (get) => expect.poll(get, { timeout: 20_000 })

export const gone = (locator) => locator.waitFor({ state: 'detached' })
