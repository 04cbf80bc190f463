// The product's own index and search over given sessions, with no host.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { DEFAULTS } from '../../src/config.ts'
import { Faults } from '../../src/faults.ts'
import { putSession } from '../../src/indexing/documents.ts'
import { Recall } from '../../src/indexing/recall.ts'
import { transcriptOf } from '../../src/logs/fold.ts'
import { parseQuery } from '../../src/search/query.ts'
import { clearMatch } from '../../src/search/related.ts'
import { Catalogue } from '../../src/sessions/catalogue.ts'
import { Workspaces } from '../../src/sessions/workspaces.ts'
import { Database } from '../../src/store/database.ts'
import { IndexReader } from '../../src/store/index-reader.ts'
import { Store } from '../../src/store/store.ts'
import { scratchFolder } from './dsh.js'

export async function indexed(sessions, clock = { now: Date.now(), zone: 'UTC' }) {
  const cwd = scratchFolder()
  const faults = new Faults()
  const store = new Store(new Database(join(cwd, 'own', 'store.db'), faults))
  const workspaces = new Workspaces(store, [])
  const catalogue = new Catalogue(store, workspaces, { directories: () => ({ directoryOf: (each) => each }) }, faults)
  const recall = new Recall({ store, workspaces, settings: DEFAULTS, faults })
  const here = await workspaces.add(cwd)
  const add = async ({ id, header, events }) => {
    const recorded = await catalogue.record(transcriptOf({ ...header, cwd }, events), {
      id,
      revision: `${events.length}`,
    })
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
