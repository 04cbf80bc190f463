// The product's own indexer and search over log files, with no host, as the command line runs them.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { Catalogue } from '../../src/catalogue/catalogue.ts'
import { DigestCache } from '../../src/catalogue/digest-cache.ts'
import { digested } from '../../src/catalogue/digested-log.ts'
import { Workspaces } from '../../src/catalogue/workspaces.ts'
import { indexForSearch } from '../../src/cli/index-access.ts'
import { read } from '../../src/commands/read.ts'
import { resultsText } from '../../src/commands/recall.ts'
import { DEFAULTS } from '../../src/config.ts'
import { Faults } from '../../src/faults.ts'
import { LARGE_BATCH_BYTES } from '../../src/indexing/batch.ts'
import { HistoryIndexer } from '../../src/indexing/history-indexer.ts'
import { logsUnder } from '../../src/logs/layout.ts'
import { readForPointer } from '../../src/logs/read.ts'
import { choose } from '../../src/pointer/choose.ts'
import { parseQuery } from '../../src/search/query.ts'
import { Recall } from '../../src/search/recall.ts'
import { Store } from '../../src/store/store.ts'
import { scratchFolder } from './dsh.js'
import { writeLog } from './logs.js'

const NEXT_PAGE = { en: 'the next page' }

export async function indexed(sessions, clock = { now: Date.now(), zone: 'UTC' }, options = {}) {
  const cwd = scratchFolder()
  const root = join(cwd, 'sessions')
  const faults = new Faults()
  const store = new Store(join(cwd, 'own', 'store.db'), faults)
  const workspaces = new Workspaces(store, () => DEFAULTS.exclude)
  const here = await workspaces.add(cwd)
  const catalogue = new Catalogue(store, workspaces, logsUnder(root), faults)
  const newIndexer = () => new HistoryIndexer(catalogue, { batchBytes: LARGE_BATCH_BYTES, ...options })
  const indexer = newIndexer()
  const access = { store, settings: DEFAULTS, faults, language: 'en', catalogue: () => catalogue }
  const recall = new Recall(store, workspaces, 'workspace', (request) => indexForSearch(access, request))
  const { writer = writeLog } = options
  const write = (built, layout) => writer(root, { ...built, header: { ...built.header, cwd } }, layout)
  const logs = sessions.map((built) => write(built))
  await indexer.sweep()
  const context = { settings: DEFAULTS, recall, here, clock, language: 'en', folder: { root: cwd, readOnly: false } }
  const search = (words, limit = 5, page = 1) => recall.search(context, parseQuery(words, clock), { limit, page })
  return {
    ...context,
    cwd,
    logs,
    store,
    faults,
    write,
    newIndexer,
    add: (built, layout) => (write(built, layout), indexer.sweep()),
    search,
    text: async (words, limit, page) => resultsText(await search(words, limit, page), context, NEXT_PAGE),
    read: async (id, words) => (await read(context, { id, words, page: 1, pageBytes: 3700 })).text,
    /** The session that a first prompt names, if it names one. */
    async named(prompt) {
      const digests = new DigestCache(catalogue, {
        read: ({ id, file }) => readForPointer(file.path, id).then(digested),
      })
      const lookup = { catalogue, digests, here, archived: new Set(), now: Date.now(), signal: AbortSignal.any([]) }
      const { work, rule } = await choose({ ...lookup, settings: DEFAULTS, prompt, isInTurn: () => false })
      return ['id', 'ticket', 'title', 'subject'].includes(rule) ? work.id : undefined
    },
    parts: () =>
      store.read((sql) =>
        sql.all('SELECT seq, message, terms, passages FROM parts JOIN texts USING (key) ORDER BY seq'),
      ),
    close() {
      store.close()
      rmSync(cwd, { recursive: true })
    },
  }
}
