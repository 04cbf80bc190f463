/** Everything that one loaded instance of the plugin holds. Making it opens nothing. */
import type { Settings, ToolName } from '../config.ts'
import { Faults } from '../faults.ts'
import { Database } from '../history/database.ts'
import { History } from '../history/history.ts'
import { storePath } from '../history/home.ts'
import { Places } from '../history/places.ts'
import { Store } from '../history/store.ts'
import { PLUGIN, type Transcript, transcriptOf } from '../history/transcript.ts'
import { Recall } from '../recall/recall.ts'
import type { Language } from '../text/language.ts'
import { abortable } from '../waiting.ts'
import { Choices } from './choices.ts'
import { Dictation } from './dictation.ts'
import type { Dsh, Session } from './dsh.ts'
import { Live } from './live.ts'
import { Replies } from './replies.ts'
import { Reports } from './reports.ts'
import { sourceOf } from './source.ts'

export const print = (line: string): void => console.error(`${PLUGIN}: ${line}`)

export interface Runtime {
  dsh: Dsh
  settings: Settings
  /** Aborted when the plugin is disposed. */
  lifetime: AbortSignal
  debug(line: string): void
  faults: Faults
  live: Live
  store: Store
  places: Places
  history: History
  recall: Recall
  choices: Choices
  dictation: Dictation
  replies: Replies
  reports: Reports
  /** The tools and commands that the host accepted. */
  tools: Set<ToolName>
  commands: Set<string>
  /** What the browser last said of its user. */
  browser: { language?: Language; zone?: string }
  /** A session's transcript on any host. */
  transcript(session: Session, signal: AbortSignal): Promise<Transcript>
}

export function createRuntime(dsh: Dsh, settings: Settings, lifetime: AbortSignal): Runtime {
  const debug = (line: string): void => void (settings.debug && print(line))
  const faults = new Faults(debug)
  const live = new Live()
  const store = new Store(new Database(storePath(), faults))
  const places = new Places(store, settings.exclude)
  const history = new History(store, places, sourceOf(dsh, live, faults, lifetime), faults)
  const shared = { settings, faults, store, places, history }
  return {
    ...shared,
    dsh,
    lifetime,
    debug,
    live,
    recall: new Recall(shared),
    choices: new Choices(faults),
    dictation: new Dictation(),
    replies: new Replies(),
    reports: new Reports(history),
    tools: new Set(),
    commands: new Set(),
    browser: {},
    transcript: async (session, signal) =>
      live.transcript(session) ??
      (await abortable(history.source.read(session.header, signal), signal)) ??
      transcriptOf(session.header, []),
  }
}
