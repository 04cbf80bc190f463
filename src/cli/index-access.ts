/** Opens the sessions for the command line. It has no running DSH to ask, so it uses what the plugin last recorded. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { DEFAULTS, type Settings } from '../config.ts'
import { Faults } from '../faults.ts'
import { dshHome, ownPath, recordedLogRoot, storePath } from '../files/home.ts'
import { commandLineProfile, whyOff } from '../files/profiles.ts'
import type { Progress } from '../indexing/backfill.ts'
import { logsUnder } from '../logs/layout.ts'
import { CLI } from '../messages/cli.ts'
import type { Phrase } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import { Sessions } from '../sessions/sessions.ts'
import type { Language } from '../text/language.ts'
import { showStatus } from './terminal.ts'

export interface IndexAccess {
  settings: Settings
  language: Language
  sessions: Sessions
  /** Why the plugin is off, if it is. */
  off?: Phrase | undefined
}

/** The log folder that the plugin recorded, or else DSH's default folder. Null if DSH keeps no log files. */
export function logRoot(): string | null {
  const recorded = recordedLogRoot()
  return recorded === undefined ? join(dshHome(), 'sessions') : recorded
}

function languageOfLocale({ language }: Settings): Language {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env
  // Windows sets none of these variables, so there we ask `Intl` for the system's language.
  const locale = LC_ALL || LC_MESSAGES || LANG || new Intl.Collator().resolvedOptions().locale
  return language !== 'auto' ? language : /^zh/i.test(locale) ? 'zh' : 'en'
}

export function openIndex(): IndexAccess {
  const { settings = DEFAULTS, mistakes = [], hasRun = false } = commandLineProfile() ?? {}
  // If DSH keeps no log files, we read from a folder that never exists, so that no session looks new or deleted.
  const source = logsUnder(logRoot() ?? ownPath('no-logs'))
  const store = hasRun || existsSync(storePath()) ? 'file or memory' : 'memory'
  const language = languageOfLocale(settings)
  const onProgress = ({ missing }: Progress): void => showStatus(missing > 0 ? CLI.indexing(missing)[language] : '')
  const sessions = Sessions.open(source, new Faults(), { settings, store, onProgress })
  const off = sessions.workspaces.exclude.doubt ?? whyOff(mistakes) ?? (settings.enabled ? undefined : CLI.off)
  return { settings, language, sessions, off }
}

/** The reasons why the index may still lack sessions after it was updated. */
export function indexProblems({ missing, unreadable }: Progress): Phrase[] {
  const root = recordedLogRoot()
  // DSH makes its default folder only with the first chat, so a missing folder inside the home is no problem.
  const isGone = root && !root.startsWith(dshHome()) && !existsSync(root)
  return [
    ...(root === undefined ? [CLI.neverRan(ownPath())] : []),
    ...(isGone ? [CLI.noLogFolder(root)] : []),
    ...(missing > 0 ? [CLI.notIndexed(missing)] : []),
    ...(unreadable > 0 ? [SEARCH.unreadable(unreadable)] : []),
  ]
}
