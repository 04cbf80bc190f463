// Starting DSH and loading its page cost more than a test does, so a file's tests share both. Each has its own workspace.
import { rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, inject, test as base } from 'vitest'
import { CHROMIUM, launch, Tab } from './browser.js'
import { Dsh } from './dsh.js'
import { HOUR, session } from './logs.js'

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

/** Vitest's own gives up after a second, which a busy machine can take. */
export const eventually = (get) => expect.poll(get, { timeout: 20_000 })

export const gone = (locator) => locator.waitFor({ state: 'detached' })
