import { inject, test as base } from 'vitest'
import { WindowsDsh } from './dsh.js'

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
  dsh: async ({}, use) => {
    const dsh = await WindowsDsh.create(inject('template'))
    await use(dsh)
    await dsh.close()
  },
})

/** A successful run with nothing on standard error, for `toMatchObject`. */
export const QUIET = { code: 0, stderr: '' }

export const decision = (text) => JSON.stringify({ domain: 'db', owner: 'ann', decision: text, rationale: 'Because' })

/** The id that a pointer gives for the previous session. */
export const idIn = (pointer) => /, id ([0-9a-f]{8})\)/.exec(pointer)[1]

/** The titles of what the command line finds. */
export async function titlesFound(dsh, args, options) {
  const { stdout, stderr, code } = await dsh.cli(['search', ...args, '--json'], options)
  if (code !== 0) throw new Error(`the search failed:\n${stderr}`)
  return JSON.parse(stdout).results.map(({ title }) => title)
}
