// The product's own indexer and search over log files, with no host, as the command line runs them.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { Catalogue } from '../../src/catalogue/catalogue.ts'
import { Workspaces } from '../../src/catalogue/workspaces.ts'
import { read } from '../../src/commands/read.ts'
import { searchFor } from '../../src/commands/recall.ts'
import { resultsText } from '../../src/commands/results.ts'
import { DEFAULTS, readSettings } from '../../src/config.ts'
import { Faults } from '../../src/faults.ts'
import { LARGE_BATCH_BYTES } from '../../src/indexing/batch.ts'
import { HistoryIndexer } from '../../src/indexing/history-indexer.ts'
import { logsUnder } from '../../src/logs/layout.ts'
import { makePointer } from '../../src/pointer/pointer.ts'
import { parseQuery } from '../../src/search/query.ts'
import { Sessions } from '../../src/sessions/sessions.ts'
import { Store } from '../../src/store/store.ts'
import { languageOf } from '../../src/text/language.ts'
import { shortId } from '../../src/work/ids.ts'
import { scratchFolder } from './dsh.js'
import { writeLog } from './logs.js'

const NEXT_PAGE = { en: 'the next page' }

export async function indexed(sessions, clock = { now: Date.now(), zone: 'UTC' }, options = {}) {
  const cwd = scratchFolder()
  const root = join(cwd, 'sessions')
  const faults = new Faults()
  const open = () => {
    const own = new Store(join(cwd, 'own', 'store.db'), faults)
    return new Catalogue(own, new Workspaces(own, options.exclude ?? (() => DEFAULTS.exclude)), logsUnder(root), faults)
  }
  const catalogue = open()
  const { store } = catalogue
  const here = await catalogue.workspaces.add(cwd)
  const newIndexer = (own = catalogue) => new HistoryIndexer(own, LARGE_BATCH_BYTES)
  const indexer = newIndexer()
  const access = { settings: DEFAULTS, language: 'en', sessions: new Sessions(catalogue, { settings: DEFAULTS }) }
  const { writer = writeLog } = options
  const write = (built, layout) => writer(root, { ...built, header: { ...built.header, cwd } }, layout)
  const logs = sessions.map((built) => write(built))
  await indexer.sweep()
  const context = { ...access, here, clock, archived: new Set(), folder: { root: cwd, readOnly: false } }
  const search = (words, limit = 5, page = 1) => searchFor(context, parseQuery(words, clock), { limit, page })
  async function pointer(prompt = '', { use, archived = [], ...config } = {}) {
    const { settings } = readSettings({ timeoutMs: 60_000, ...config })
    const asker = { ...context, archived: new Set(archived), clock: { now: Date.now() } }
    const outcome = await makePointer({ ...asker, settings, prompt, use, hasTool: true, language: languageOf(prompt) })
    const why = outcome.why.map(({ en }) => en).join('\n')
    return { ...outcome.pointer, id: outcome.pointer?.work.id, notes: outcome.notes, why }
  }
  return {
    ...context,
    catalogue,
    cwd,
    logs,
    store,
    faults,
    write,
    newIndexer,
    /** An indexer with a connection of its own to the store. */
    otherProcess() {
      const own = open()
      return Object.assign(newIndexer(own), { close: () => own.store.close() })
    },
    add: (built, layout) => (write(built, layout), indexer.sweep()),
    search,
    text: async (words, limit, page) => resultsText(await search(words, limit, page), context, NEXT_PAGE),
    read: async (id, words, page = 1, turn) => (await read(context, { id, words, page, turn, pageBytes: 7700 })).text,
    pointer,
    /** The session that a first prompt names, if it names one. */
    async named(prompt) {
      const { work, why } = await pointer(prompt)
      return /the first prompt (?:names|clearly)/.test(why) ? work.id : undefined
    },
    /** The start of the id of each session that a first prompt's pointer quotes. */
    async quoted(prompt) {
      const { id, why } = await pointer(prompt)
      return [shortId(id), ...Array.from(why.matchAll(/Also quoted: (.*?),/g), ([, short]) => short)]
    },
    parts: () =>
      store.read((sql) => sql.all('SELECT seq, terms, passages FROM parts JOIN texts USING (key) ORDER BY seq')),
    close() {
      store.close()
      rmSync(cwd, { recursive: true })
    },
  }
}
