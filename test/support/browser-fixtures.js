import { CHROMIUM, launch, Tab } from './browser.js'
import { test as base } from './fixtures.js'

const MISSING = 'No Chromium was found. Install it, or set CHROMIUM to its path.'
if (!CHROMIUM && process.env.REQUIRE_BROWSER) throw new Error(MISSING)
if (!CHROMIUM) process.stderr.write(`Skipping the browser tests. ${MISSING}\n`)

export const test = base
  .extend({
    /** Opens a tab on a running `dsh web`. */
    // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
    open: async ({}, use) => {
      const browser = await launch()
      await use((web, options) => Tab.open(browser, web, options))
      await browser.close()
    },
  })
  .skipIf(!CHROMIUM)
