/** Delays small pieces of work for a moment, so that they do not slow down the model step that caused them. */
import type { Faults } from '../faults.ts'

const DELAY_MS = 100

export class Upkeep {
  readonly #faults: Faults
  readonly #jobs: (() => Promise<unknown>)[] = []
  #timer: NodeJS.Timeout | undefined
  #running: Promise<unknown> = Promise.resolve()

  constructor(faults: Faults) {
    this.#faults = faults
  }

  later(job: () => Promise<unknown>): void {
    this.#jobs.push(job)
    this.#timer ??= setTimeout(() => void this.finish(), DELAY_MS).unref()
  }

  /** Starts the waiting work now, and settles when all of it is done. */
  finish(): Promise<unknown> {
    clearTimeout(this.#timer)
    this.#timer = undefined
    for (const job of this.#jobs.splice(0)) this.#running = this.#running.then(() => this.#faults.guard('store', job))
    return this.#running
  }
}
