/** The store and DSH's logs as the command line reaches them: by what the plugin last recorded. */
import { existsSync } from 'node:fs'
import { Catalogue } from '../catalogue/catalogue.ts'
import { DEFAULTS, type Settings } from '../config.ts'
import { Faults } from '../faults.ts'
import { dshHome, ownPath, recordedLogRoot, storePath } from '../files/home.ts'
import { followedProfile, whyOff } from '../files/profiles.ts'
import { LARGE_BATCH_BYTES } from '../indexing/batch.ts'
import { HistoryIndexer, type OnProgress } from '../indexing/history-indexer.ts'
import { logsUnder } from '../logs/layout.ts'
import { CLI } from '../messages/cli.ts'
import type { Phrase } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import type { Coverage, Progress, RefreshRequest } from '../search/recall.ts'
import type { Language } from '../text/language.ts'
import { showStatus } from './terminal.ts'

export interface IndexAccess {
  settings: Settings
  language: Language
  catalogue: Catalogue
  /** Why the plugin is off, if it is. */
  off?: Phrase | undefined
}

function languageOfLocale({ language }: Settings): Language {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env
  // Windows sets none of these, and Intl knows the system's language.
  const locale = LC_ALL || LC_MESSAGES || LANG || new Intl.Collator().resolvedOptions().locale
  return language !== 'auto' ? language : /^zh/i.test(locale) ? 'zh' : 'en'
}

export function openIndex(): IndexAccess {
  const { settings = DEFAULTS, mistakes = [], hasRun = false } = followedProfile() ?? {}
  // With no logs known, a folder that is never made stands in: no session is found there to be new, or to be deleted.
  const source = logsUnder(recordedLogRoot() ?? ownPath('no-logs'))
  const store = hasRun || existsSync(storePath()) ? 'file or memory' : 'memory'
  const catalogue = Catalogue.open(source, new Faults(), { store })
  const off = catalogue.workspaces.exclude.doubt ?? whyOff(mistakes) ?? (settings.enabled ? undefined : CLI.off)
  return { settings, language: languageOfLocale(settings), catalogue, off }
}

/** Runs indexing to its end. On a terminal, one line counts the sessions down and then goes. */
function withProgress(language: Language, work: (onProgress: OnProgress) => Promise<Progress>): Promise<Progress> {
  const onProgress: OnProgress = ({ missing }) => showStatus(missing > 0 ? CLI.indexing(missing)[language] : '')
  return work(onProgress).finally(() => showStatus(''))
}

export function indexEverything({ catalogue, language }: IndexAccess): Promise<Progress> {
  const history = new HistoryIndexer(catalogue, { batchBytes: LARGE_BATCH_BYTES })
  return withProgress(language, (onProgress) => history.sweep(onProgress))
}

export async function indexForSearch(access: IndexAccess, request: RefreshRequest): Promise<Coverage> {
  const { settings, language, catalogue } = access
  const history = new HistoryIndexer(catalogue, { batchBytes: LARGE_BATCH_BYTES })
  const progress = await withProgress(language, (onProgress) => history.refresh(request, settings, onProgress))
  return { ...progress, unfinished: false }
}

/** Why the index may lack sessions even now. */
export function indexProblems({ missing, unreadable }: Progress): Phrase[] {
  const root = recordedLogRoot()
  // In the home, the folder is made only with the first chat.
  const isGone = root && !root.startsWith(dshHome()) && !existsSync(root)
  return [
    ...(root === undefined ? [CLI.neverRan(ownPath())] : []),
    ...(isGone ? [CLI.noLogFolder(root)] : []),
    ...(missing > 0 ? [CLI.notIndexed(missing)] : []),
    ...(unreadable > 0 ? [SEARCH.unreadable(unreadable)] : []),
  ]
}
