/** What a person asked for a chat's next prompt. Each is a small file, so that it outlives a restart and any fault of the store. */
import { rm } from 'node:fs/promises'
import type { Faults } from '../../faults.ts'
import { ownPath, readJson, writeJson } from '../../files/home.ts'
import { authorOf } from '../../logs/prompts.ts'
import { fieldsOf } from '../../platform/fields.ts'
import { library } from '../../platform/libraries.ts'

export interface LoadedStash {
  /** The id of the message that will carry it. Seeing that in the log is the proof of delivery. */
  messageId: string
  path: string
  name: string
  text: string
}

export interface NextPromptChoice {
  off: boolean
  use?: string | undefined
  stashes: LoadedStash[]
}

const NO_CHOICE: NextPromptChoice = { off: false, stashes: [] }

const fileOf = (id: string): string => ownPath('chats', `${encodeURIComponent(id)}.json`)

function readChoice(id: string): NextPromptChoice {
  const stored = readJson(fileOf(id))
  if (stored === undefined) return NO_CHOICE
  const v = library('valibot')
  const stash = v.object({ messageId: v.string(), path: v.string(), name: v.string(), text: v.string() })
  const choice = v.object({ off: v.boolean(), use: v.optional(v.string()), stashes: v.array(stash) })
  return v.parse(v.fallback(choice, NO_CHOICE), stored)
}

export class Choices {
  readonly #faults: Faults
  /** Those that are being written, or could not be. */
  readonly #unwritten = new Map<string, NextPromptChoice>()
  #writing: Promise<void> = Promise.resolve()

  constructor(faults: Faults) {
    this.#faults = faults
  }

  get(id: string): NextPromptChoice {
    return this.#unwritten.get(id) ?? readChoice(id)
  }

  /** The change holds at once. The promise, which never rejects, settles when it is on disk. */
  update(id: string, change: Partial<NextPromptChoice>): Promise<void> {
    const choice = { ...this.get(id), ...change }
    const isEmpty = !choice.off && !choice.use && choice.stashes.length === 0
    const write = async (): Promise<void> => {
      await (isEmpty ? rm(fileOf(id), { force: true }) : writeJson(fileOf(id), choice))
      if (this.#unwritten.get(id) === choice) this.#unwritten.delete(id)
    }
    this.#unwritten.set(id, choice)
    return (this.#writing = this.#writing.then(() =>
      this.#faults.guard('saving a choice (it holds until DSH restarts)', write),
    ))
  }

  async unload(id: string, messageId: unknown): Promise<void> {
    const { stashes } = this.get(id)
    const kept = stashes.filter((stash) => stash.messageId !== messageId)
    if (kept.length < stashes.length) await this.update(id, { stashes: kept })
  }

  /** A choice is spent once the message that it was for is in the log. */
  async spend(id: string, message: unknown): Promise<void> {
    const { id: messageId, source } = fieldsOf(message)
    if (authorOf(source) !== 'owner') return this.unload(id, messageId)
    const { off, use } = this.get(id)
    if (off || use) await this.update(id, { off: false, use: undefined })
  }

  written(): Promise<void> {
    return this.#writing
  }
}
