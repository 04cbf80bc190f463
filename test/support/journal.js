import { DEFAULTS } from '../../src/config.ts'
import { Faults } from '../../src/faults.ts'

/** What the journal's commands need to run in a folder, with no store and no host. */
export const journalAt = (root) => ({
  folder: { root, readOnly: false },
  here: { cwd: root },
  settings: DEFAULTS,
  sessions: { faults: new Faults() },
  clock: { now: 0, zone: 'UTC' },
  language: 'en',
})
