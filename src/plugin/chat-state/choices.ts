/** What a person asked for a chat's next prompt. Each is a small file, so that it outlives a restart and any fault of the store. */
import { rm } from 'node:fs/promises'
import type { Catalogue } from '../../catalogue/catalogue.ts'
import { isPrivate, isPrivateRun } from '../../catalogue/privacy.ts'
import { readJson, sessionFile, sessionsWithFileIn, writeJson } from '../../files/home.ts'
import { exists, statFile } from '../../files/read.ts'
import { authorOf } from '../../logs/prompts.ts'
import { fieldsOf } from '../../platform/fields.ts'
import { library } from '../../platform/libraries.ts'
import { MINUTE } from '../../text/time.ts'
import type { Header } from '../../work/transcript.ts'

/** Its text is read when it is sent, so none waits here, and one that is deleted by then is not sent. */
export interface LoadedStash {
  /** The id of the message that will carry it. Seeing that in the log is the proof of delivery. */
  messageId: string
  root: string
  fileName: string
  name: string
  full: boolean
  bytes: number
}

export interface NextPromptChoice {
  off: boolean
  use?: string | undefined
  /** A pick lapses when its session is archived, unless it was so already. */
  wasArchived?: boolean | undefined
  stashes: LoadedStash[]
  /** The chat's workspace and its log's folder, by which the choice goes when the chat does. */
  cwd?: string | undefined
  logFolder?: string | undefined
}

const NO_CHOICE: NextPromptChoice = { off: false, stashes: [] }

const fileOf = (id: string): string => sessionFile('chats', id)

function readChoice(id: string): NextPromptChoice {
  const stored = readJson(fileOf(id))
  if (stored === undefined) return NO_CHOICE
  const v = library('valibot')
  const text = v.string()
  const stash = v.object({
    messageId: text,
    root: text,
    fileName: text,
    name: text,
    full: v.boolean(),
    bytes: v.number(),
  })
  const choice = v.object({
    off: v.boolean(),
    use: v.optional(text),
    wasArchived: v.optional(v.boolean()),
    stashes: v.fallback(v.array(stash), []),
    cwd: v.optional(text),
    logFolder: v.optional(text),
  })
  return v.parse(v.fallback(choice, NO_CHOICE), stored)
}

export class Choices {
  readonly #catalogue: Catalogue
  readonly #archived: () => ReadonlySet<string>
  /** Those that are being written, or could not be. */
  readonly #unwritten = new Map<string, NextPromptChoice>()
  #writing: Promise<void> = Promise.resolve()

  constructor(catalogue: Catalogue, archived: () => ReadonlySet<string>) {
    this.#archived = archived
    this.#catalogue = catalogue
  }

  get(id: string): NextPromptChoice {
    const choice = this.#unwritten.get(id) ?? readChoice(id)
    const { use, wasArchived } = choice
    const hasLapsed = use && (isPrivate(use) || (!wasArchived && this.#archived().has(use)))
    return hasLapsed ? { ...choice, use: undefined } : choice
  }

  pick(header: Header, use: string | undefined): Promise<void> {
    return this.set(header, { use, off: false, wasArchived: use !== undefined && this.#archived().has(use) })
  }

  /** The change holds at once. The promise, which never rejects, settles when it is on disk. */
  set(header: Header, change: Partial<NextPromptChoice>): Promise<void> {
    const logFolder = this.#catalogue.source.directories().folderOf?.(header)
    return this.#update(header.id, { ...change, cwd: header.cwd, logFolder })
  }

  #update(id: string, change: Partial<NextPromptChoice>): Promise<void> {
    const choice = { ...this.get(id), ...change }
    const isEmpty = !choice.off && !choice.use && choice.stashes.length === 0
    const write = async (): Promise<void> => {
      await (isEmpty ? rm(fileOf(id), { force: true }) : writeJson(fileOf(id), choice))
      if (this.#unwritten.get(id) === choice) this.#unwritten.delete(id)
    }
    this.#unwritten.set(id, choice)
    return (this.#writing = this.#writing.then(() =>
      this.#catalogue.faults.guard('saving a choice (it holds until DSH restarts)', write),
    ))
  }

  async unload(id: string, messageId: unknown): Promise<void> {
    const { stashes } = this.get(id)
    const kept = stashes.filter((stash) => stash.messageId !== messageId)
    if (kept.length < stashes.length) await this.#update(id, { stashes: kept })
  }

  /**
   * A choice is spent once the message that it was for is in the log. DSH reuses blank chats, so a prompt in any chat
   * but the picked one ends every pick and dismissal: the user has gone on to other work.
   */
  async spend(id: string, message: unknown): Promise<void> {
    const { id: messageId, source } = fieldsOf(message)
    if (authorOf(source) !== 'owner') return this.unload(id, messageId)
    const isTyped = fieldsOf(source).kind === 'user' && !isPrivateRun()
    for (const each of new Set([id, ...(isTyped ? this.#ids() : [])])) {
      const { off, use } = this.get(each)
      if ((off || use) && use !== id) await this.#update(each, { off: false, use: undefined })
    }
  }

  #ids(): string[] {
    return [...this.#unwritten.keys(), ...sessionsWithFileIn('chats')]
  }

  /** Removes those of chats that are deleted or excluded. */
  async prune(): Promise<void> {
    if (this.#catalogue.workspaces.exclude.doubt) return
    for (const id of this.#ids()) {
      const { cwd, logFolder, stashes } = this.get(id)
      const folders = [cwd ?? [], stashes.map(({ root }) => root)].flat()
      // A new chat's log is written a moment after the chat is made.
      const isSettled = ((await statFile(fileOf(id)))?.mtimeMs ?? Infinity) < Date.now() - MINUTE
      const isGone = isSettled && logFolder !== undefined && !(await exists(logFolder))
      if (isGone || (await this.#catalogue.workspaces.excludesAny(folders)))
        await this.#update(id, { ...NO_CHOICE, use: undefined })
      // The first release kept a stash's text here, and no workspace. Writing the choice again drops that text.
      else if (cwd === undefined) await this.#update(id, {})
    }
  }

  written(): Promise<void> {
    return this.#writing
  }
}
