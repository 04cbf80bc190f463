// The product's own index and search over given sessions, with no host.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { DEFAULTS } from '../../src/config.ts'
import { Faults } from '../../src/faults.ts'
import { Database } from '../../src/history/database.ts'
import { History } from '../../src/history/history.ts'
import { Places } from '../../src/history/places.ts'
import { Store } from '../../src/history/store.ts'
import { transcriptOf } from '../../src/history/transcript.ts'
import { IndexReader } from '../../src/recall/index-reader.ts'
import { putSession } from '../../src/recall/index-writer.ts'
import { Recall } from '../../src/recall/recall.ts'
import { clearMatch } from '../../src/recall/related.ts'
import { parseQuery } from '../../src/recall/query.ts'
import { scratchFolder } from './dsh.js'

export async function indexed(sessions, clock = { now: Date.now(), zone: 'UTC' }) {
  const cwd = scratchFolder()
  const faults = new Faults()
  const store = new Store(new Database(join(cwd, 'own', 'store.db'), faults))
  const places = new Places(store, [])
  const history = new History(store, places, { shelving: () => ({ shelfOf: (each) => each }) }, faults)
  const recall = new Recall({ store, places, settings: DEFAULTS, faults })
  const here = await places.add(cwd)
  const add = async ({ id, header, events }) => {
    const recorded = await history.record(transcriptOf({ ...header, cwd }, events), { id, stamp: `${events.length}` })
    if (recorded) await putSession(store, recorded, new AbortController().signal)
  }
  for (const session of sessions) await add(session)
  const context = {
    settings: DEFAULTS,
    store,
    recall,
    here,
    clock,
    language: 'en',
    folder: { root: cwd, readOnly: false },
  }
  return {
    ...context,
    add,
    cwd,
    faults,
    search: (words, limit = 5) => recall.search(context, parseQuery(words, clock), limit),
    related: (prompt) =>
      store.db.read((sql) => clearMatch(new IndexReader(sql, [cwd]), prompt, () => true, clock.now))?.id,
    close() {
      store.db.close()
      rmSync(cwd, { recursive: true })
    },
  }
}
