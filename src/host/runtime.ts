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

export function createRuntime(dsh: Dsh, settings: Settings, lifetime: AbortSignal) {
  const debug = (line: string): void => void (settings.debug && print(line))
  const faults = new Faults(debug)
  const live = new Live()
  const store = new Store(new Database(storePath(), faults))
  const places = new Places(store, settings.exclude)
  const history = new History(store, places, sourceOf(dsh, live, faults, lifetime), faults)
  return {
    dsh,
    settings,
    lifetime,
    debug,
    faults,
    live,
    store,
    places,
    history,
    recall: new Recall({ store, places, settings, faults, history }),
    choices: new Choices(faults),
    dictation: new Dictation(),
    replies: new Replies(),
    reports: new Reports(history),
    /** The tools and commands that the host accepted. */
    tools: new Set<ToolName>(),
    commands: new Set<string>(),
    /** What the browser last said of its user. */
    browser: {} as { language?: Language; zone?: string },
    /** A session's transcript on any host. */
    transcript: async (session: Session, signal: AbortSignal): Promise<Transcript> =>
      live.transcript(session) ??
      (await abortable(history.source.read(session.header, signal), signal)) ??
      transcriptOf(session.header, []),
  }
}

export type Runtime = ReturnType<typeof createRuntime>
