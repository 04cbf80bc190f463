/**
 * What the user chose for a chat's next prompt: an earlier chat to continue from, no pointer, or stashes to send. Each
 * chat's choice is a small file, so that it survives a restart and any failure of the store.
 */
import { rm } from 'node:fs/promises'
import type { Sessions } from '../../sessions/sessions.ts'
import { isPrivate, isPrivateRun } from '../../files/private-marks.ts'
import { readJson, sessionFile, sessionsWithFileIn, writeJson } from '../../files/home.ts'
import { exists, statFile } from '../../files/read.ts'
import { authorOf } from '../../logs/prompts.ts'
import { fieldsOf } from '../../platform/fields.ts'
import { library } from '../../platform/libraries.ts'
import { MINUTE } from '../../text/time.ts'
import type { Header } from '../../work/transcript.ts'

/** The stash's text is not kept here. It is read when it is sent, so a stash that was deleted is not sent. */
export interface LoadedStash {
  /** The id of the message that will contain the stash. When this id appears in the log, the stash has been sent. */
  messageId: string
  root: string
  fileName: string
  name: string
  full: boolean
  isCut?: boolean | undefined
  bytes: number
}

/** `copiedMode` is the access mode that a blank chat got from the chat `from`. `ownMode` is its old, stricter mode. */
export interface CopiedAccess {
  from: string
  ownMode: string
  copiedMode: string
}

interface NextPromptChoice {
  off: boolean
  use?: string | undefined
  copiedAccess?: CopiedAccess | undefined
  stashes: LoadedStash[]
  /** The chat's workspace and its log's folder. `prune` uses them to see that the chat is excluded or deleted. */
  cwd?: string | undefined
  logFolder?: string | undefined
}

const NO_CHOICE: NextPromptChoice = { off: false, stashes: [] }

/** A browser tab does not report that it was closed. After this long without a call, we assume it has left the chat. */
const COMPOSING_MS = 60 * MINUTE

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
    isCut: v.optional(v.boolean()),
    bytes: v.number(),
  })
  const choice = v.object({
    off: v.boolean(),
    use: v.optional(text),
    copiedAccess: v.optional(v.object({ from: text, ownMode: text, copiedMode: text })),
    stashes: v.fallback(v.array(stash), []),
    cwd: v.optional(text),
    logFolder: v.optional(text),
  })
  return v.parse(v.fallback(choice, NO_CHOICE), stored)
}

export class Choices {
  readonly #sessions: Sessions
  /** Which browser tabs show each blank chat: chat id → tab id → time of the tab's last call, or 0 if it has left. */
  readonly #composing = new Map<string, Map<string, number>>()
  /** The choices that are being written, or that could not be written. */
  readonly #unwritten = new Map<string, NextPromptChoice>()
  #writing: Promise<void> = Promise.resolve()

  constructor(sessions: Sessions) {
    this.#sessions = sessions
  }

  get(id: string): NextPromptChoice {
    const choice = this.#unwritten.get(id) ?? readChoice(id)
    return choice.use && isPrivate(choice.use) ? { ...choice, use: undefined } : choice
  }

  noteComposing(id: string, page: string, isComposing: boolean): void {
    const pages = this.#composing.get(id) ?? new Map<string, number>()
    this.#composing.set(id, pages.set(page, isComposing ? Date.now() : 0))
  }

  /** The change takes effect at once. The promise, which never rejects, settles when it is on disk. */
  set(header: Header, change: Partial<NextPromptChoice>): Promise<void> {
    const logFolder = this.#sessions.logFolderOf(header)
    return this.#update(header.id, { ...change, cwd: header.cwd, logFolder })
  }

  #update(id: string, change: Partial<NextPromptChoice>): Promise<void> {
    const choice = { ...this.get(id), ...change }
    const isEmpty = !choice.off && !choice.use && !choice.copiedAccess && choice.stashes.length === 0
    const write = async (): Promise<void> => {
      await (isEmpty ? rm(fileOf(id), { force: true }) : writeJson(fileOf(id), choice))
      if (this.#unwritten.get(id) === choice) this.#unwritten.delete(id)
    }
    this.#unwritten.set(id, choice)
    return (this.#writing = this.#writing.then(() =>
      this.#sessions.faults.guard('saving a choice (it holds until DSH restarts)', write),
    ))
  }

  async unload(id: string, messageId: unknown): Promise<void> {
    const { stashes } = this.get(id)
    const kept = stashes.filter((stash) => stash.messageId !== messageId)
    if (kept.length < stashes.length) await this.#update(id, { stashes: kept })
  }

  /**
   * Call this when a message is logged in the chat `id`. A stash's message clears that stash, and a prompt clears `use`
   * and `off`. A typed prompt also clears those two in other chats, because DSH reuses blank chats. Another chat keeps
   * its choice if a browser tab still shows it, or if it is set to continue from the chat `id`.
   */
  async spend(id: string, message: unknown): Promise<void> {
    const { id: messageId, source } = fieldsOf(message)
    if (authorOf(source) !== 'owner') return this.unload(id, messageId)
    const isTyped = fieldsOf(source).kind === 'user' && !isPrivateRun()
    const isLeft = (other: string): boolean =>
      Math.max(0, ...(this.#composing.get(other)?.values() ?? [])) < Date.now() - COMPOSING_MS
    this.#composing.delete(id)
    if (this.get(id).copiedAccess) void this.#update(id, { copiedAccess: undefined })
    for (const each of new Set([id, ...(isTyped ? this.#ids().filter(isLeft) : [])])) {
      const { off, use } = this.get(each)
      if ((off || use) && use !== id) await this.#update(each, { off: false, use: undefined })
    }
  }

  #ids(): string[] {
    return [...this.#unwritten.keys(), ...sessionsWithFileIn('chats')]
  }

  /** Removes the choices of chats that are deleted or excluded. */
  async prune(): Promise<void> {
    if (this.#sessions.workspaces.exclude.doubt) return
    for (const id of this.#ids()) {
      const { cwd, logFolder, stashes } = this.get(id)
      const folders = [cwd ?? [], stashes.map(({ root }) => root)].flat()
      // A new chat's log is written a moment after the chat is made. So a missing log means "deleted" only once the
      // choice is a minute old.
      const isSettled = ((await statFile(fileOf(id)))?.mtimeMs ?? Infinity) < Date.now() - MINUTE
      const isGone = isSettled && logFolder !== undefined && !(await exists(logFolder))
      if (isGone || (await this.#sessions.workspaces.excludesAny(folders)))
        await this.#update(id, { ...NO_CHOICE, use: undefined, copiedAccess: undefined })
    }
  }

  written(): Promise<void> {
    return this.#writing
  }
}
