/** Tracks each session that is open in this process: its transcript, whether it is in a turn, and unsaved changes. */
import { fold, transcriptOf } from './fold.ts'
import type { Session, SessionEvent } from './host-types.ts'
import { fieldsOf } from '../platform/fields.ts'
import type { Transcript } from '../work/transcript.ts'

interface Folded {
  transcript: Transcript
  /**
   * The number of the session's last event when we first read it. Newer DSH versions can announce an event that we have
   * already read, and we must not add it twice.
   */
  seenSeq: number
}

export class OpenSessions {
  /** The map is weak, so that a transcript is freed when the host drops its session. */
  readonly #folded = new WeakMap<Session, Folded>()
  readonly #unsaved = new Map<string, { session: Session }>()
  readonly #inTurn = new Set<string>()

  observe(session: Session, event: SessionEvent): void {
    const folded = this.#folded.get(session)
    if (folded && (event.seq ?? Infinity) > folded.seenSeq) fold(folded.transcript, event)
    // `step/start` also shows that a turn is running. The plugin may have been loaded after `turn/start`.
    if (event.type === 'turn/start' || event.type === 'step/start') this.#inTurn.add(session.header.id)
    if (event.type === 'turn/end') this.#inTurn.delete(session.header.id)
    this.touch(session)
  }

  touch(session: Session): void {
    this.#unsaved.set(session.header.id, { session })
  }

  close(session: Session): void {
    this.#inTurn.delete(session.header.id)
  }

  /** The first call builds the transcript from the session's events. After that, `observe` keeps it current. */
  transcript(session: Session): Transcript {
    if (!this.#folded.has(session)) {
      const events = session.snapshotEvents?.() ?? session.events
      if (!events) throw new Error('this version of DSH does not show the events of an open session')
      const seenSeq = Number(fieldsOf(events.at(-1)).seq ?? -1)
      this.#folded.set(session, { transcript: transcriptOf(session.header, events), seenSeq })
    }
    return this.#folded.get(session)!.transcript
  }

  unsaved(): Session[] {
    return [...this.#unsaved.values()].map(({ session }) => session)
  }

  unsavedWithId(id: string): Session | undefined {
    return this.#unsaved.get(id)?.session
  }

  /** Call this before saving, and call the returned function afterwards. A session changed in between stays unsaved. */
  beginSave({ header: { id } }: Session): () => void {
    const mark = this.#unsaved.get(id)
    return () => void (this.#unsaved.get(id) === mark && this.#unsaved.delete(id))
  }

  isInTurn(id: string): boolean {
    return this.#inTurn.has(id)
  }
}
