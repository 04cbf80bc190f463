/** The sessions open in this process: their transcripts, which are in a turn, and which the store is behind on. */
import { fold, transcriptOf } from '../logs/fold.ts'
import type { Session, SessionEvent } from '../logs/host-types.ts'
import type { Transcript } from '../sessions/transcript.ts'

export class OpenSessions {
  /** Weak, so that a transcript goes when the host lets go of its session. */
  readonly #transcripts = new WeakMap<Session, Transcript>()
  readonly #unsaved = new Map<string, { session: Session }>()
  readonly #inTurn = new Set<string>()

  observe(session: Session, event: SessionEvent): void {
    const transcript = this.#transcripts.get(session)
    if (transcript) fold(transcript, event)
    // `step/start` too, for a plugin that is loaded in the middle of a turn.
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

  /** Undefined on a host that does not show a session's events. The first call folds them; later ones are free. */
  transcript(session: Session): Transcript | undefined {
    if (!this.#transcripts.has(session)) {
      const events = session.snapshotEvents?.() ?? session.events
      if (Array.isArray(events)) this.#transcripts.set(session, transcriptOf(session.header, events))
    }
    return this.#transcripts.get(session)
  }

  unsaved(): Session[] {
    return [...this.#unsaved.values()].map(({ session }) => session)
  }

  unsavedTranscript(id: string): Transcript | undefined {
    const session = this.#unsaved.get(id)?.session
    return session && this.transcript(session)
  }

  /** Call this before saving, and what it returns after. A session that moved on in between stays unsaved. */
  beginSave({ header: { id } }: Session): () => void {
    const mark = this.#unsaved.get(id)
    return () => void (this.#unsaved.get(id) === mark && this.#unsaved.delete(id))
  }

  isInTurn(session: Session): boolean {
    return this.#inTurn.has(session.header.id)
  }

  get idle(): boolean {
    return this.#inTurn.size === 0
  }
}
