import { messageOf } from './platform/errors.ts'
import { clip } from './text/budget.ts'
import { oneLine } from './text/quote.ts'
import { redact } from './text/redact.ts'

const MAX_FAULTS = 12
const MAX_FAULT_BYTES = 300

/** Remembers the latest error of each subject, such as "git". Errors never go into a chat. `/continuity` shows them. */
export class Faults {
  readonly #bySubject = new Map<string, string>()
  readonly #onNew: (line: string, subject: string, cause: string) => void

  constructor(onNew: (line: string, subject: string, cause: string) => void = () => {}) {
    this.#onNew = onNew
  }

  note(subject: string, cause: unknown): void {
    const line = clip(oneLine(redact(`${subject}: ${messageOf(cause)}`)), MAX_FAULT_BYTES)
    if (this.#bySubject.get(subject) !== line) this.#onNew(line, subject, messageOf(cause))
    this.#bySubject.delete(subject)
    this.#bySubject.set(subject, line)
    for (const oldest of [...this.#bySubject.keys()].slice(0, -MAX_FAULTS)) this.#bySubject.delete(oldest)
  }

  /** Runs `work`. If it fails, the error is recorded and the result is `undefined`. */
  async guard<T>(subject: string, work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work()
    } catch (error) {
      this.note(subject, error)
      return undefined
    }
  }

  list(): string[] {
    return [...this.#bySubject.values()]
  }
}
