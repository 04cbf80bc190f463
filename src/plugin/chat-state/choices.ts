/** What a person asked for a chat's next prompt. Each is a small file, so that it outlives a restart and any fault of the store. */
import { rmSync } from 'node:fs'
import type { Faults } from '../../faults.ts'
import { ownPath, readJson, writeJson } from '../../files/home.ts'
import { fieldsOf } from '../../platform/fields.ts'

export interface LoadedStash {
  /** The id of the message that will carry it. Seeing that in the log is the proof of delivery. */
  messageId: string
  path: string
  name: string
  text: string
}

export interface NextPromptChoice {
  off: boolean
  use: string | undefined
  stashes: LoadedStash[]
}

const isLoadedStash = (value: unknown): value is LoadedStash =>
  ['messageId', 'path', 'name', 'text'].every((key) => typeof fieldsOf(value)[key] === 'string')

const fileOf = (id: string): string => ownPath('chats', `${encodeURIComponent(id)}.json`)

export class Choices {
  readonly #faults: Faults
  /** Only those that could not be written. */
  readonly #unwritten = new Map<string, NextPromptChoice>()

  constructor(faults: Faults) {
    this.#faults = faults
  }

  get(id: string): NextPromptChoice {
    const { off, use, stashes } = fieldsOf(this.#unwritten.get(id) ?? readJson(fileOf(id)))
    return {
      off: off === true,
      use: typeof use === 'string' ? use : undefined,
      stashes: Array.isArray(stashes) ? stashes.filter(isLoadedStash) : [],
    }
  }

  update(id: string, change: Partial<NextPromptChoice>): void {
    const choice = { ...this.get(id), ...change }
    try {
      if (choice.off || choice.use || choice.stashes.length > 0) writeJson(fileOf(id), choice)
      else rmSync(fileOf(id), { force: true })
      this.#unwritten.delete(id)
    } catch (error) {
      this.#unwritten.set(id, choice)
      this.#faults.note('saving a choice (it holds until DSH restarts)', error)
    }
  }

  unload(id: string, messageId: unknown): void {
    const { stashes } = this.get(id)
    const kept = stashes.filter((stash) => stash.messageId !== messageId)
    if (kept.length < stashes.length) this.update(id, { stashes: kept })
  }

  /** A choice is spent once the message that it was for is in the log. */
  spend(id: string, message: unknown): void {
    const { id: messageId, source } = fieldsOf(message)
    if (fieldsOf(source).kind !== 'user') return this.unload(id, messageId)
    const { off, use } = this.get(id)
    if (off || use) this.update(id, { off: false, use: undefined })
  }
}
