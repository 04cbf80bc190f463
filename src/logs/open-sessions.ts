/**
 * Tracks the sessions that are open in this process: their transcripts, whether they are in a turn, and whether they
 * have unsaved changes.
 */
import { fold, transcriptOf } from './fold.ts'
import type { Session, SessionEvent } from './host-types.ts'
import { fieldsOf } from '../platform/fields.ts'
import type { Transcript } from '../work/transcript.ts'

interface Folded {
  transcript: Transcript
  /**
   * The number of the last event that was in the session when we first read it. Newer hosts can announce an event after
   * it is already in the session, and it must not count twice.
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
    // `step/start` also counts, because the plugin may have been loaded in the middle of a turn.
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

  /** The first call folds the session's events. After that, `observe` keeps the transcript current. */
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

  /** Call this before saving, and call its result afterwards. A session that changed in between stays unsaved. */
  beginSave({ header: { id } }: Session): () => void {
    const mark = this.#unsaved.get(id)
    return () => void (this.#unsaved.get(id) === mark && this.#unsaved.delete(id))
  }

  isInTurn(id: string): boolean {
    return this.#inTurn.has(id)
  }
}
