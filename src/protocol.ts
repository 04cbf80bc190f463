/** The calls from the browser half to the plugin, and their answers. This is not a public API. */
import type { Language } from './text/language.ts'

/** Newer hosts serve `/api/<NAME>`; rc.8 serves `/<NAME>/call`. */
export const RPC_NAME = 'session-continuity'

/** Raise it on any change to this file, so that a page that was open through an upgrade asks for a reload. */
export const PROTOCOL = 4

export interface HitView {
  id: string
  /** What a person or the model types to name it. */
  ref: string
  kind: Kind
  title: string
  time: number
  snippet: string
  supersededBy: string | null
  /** Short remarks about it, such as its open todos. */
  notes: string[]
  /** Set if it belongs to another workspace. */
  folder?: string | undefined
}

export interface Reply {
  id: string
  /** What was typed, redacted and shortened. */
  command: string
  kind: 'success' | 'error'
  text: string
  /** For a search: its hits, and the rest of what `text` says. */
  found?: { hits: HitView[]; remarks: string[]; hasMore?: boolean }
  /** The reply came after its command had returned, so DSH shows it nowhere. */
  late?: true
  /** Another reply will replace this one when the command's work ends. */
  pending?: true
}

export interface PointerView {
  id: string
  title: string
  time: number
  text: string
  bytes: number
  /** Set if that session belongs to another workspace. */
  folder?: string | undefined
}

export interface ChatState {
  /** The pointer that a chat with no prompt yet would get. */
  pointer?: PointerView | undefined
  picked?: boolean
  dismissed?: boolean
  isPrivate?: boolean
  /** False where the plugin is off, or does not serve this chat. */
  isServed?: boolean
  stashes: { messageId: string; name: string; fileName: string; isCut?: boolean | undefined }[]
  /** The latest reply, until it is closed or no longer true. */
  reply?: Reply | undefined
  /** What is wrong with the settings. */
  warnings: string[]
}

/** What the header shows about a chat that has started. */
export interface ChatOrigin {
  isPrivate: boolean
  /** The pointer that the chat got. `from` is the session that the pointer named, if it still exists. */
  text?: string | undefined
  from?: { id: string; title: string } | undefined
}

export interface Methods {
  /** Tells the host which browser is about to send a command. */
  typing(input: object): void
  /** `page` is the id of a tab that shows this blank chat. The chat keeps its pick until that tab calls `leave`. */
  state(input: { draft: string; page?: string | undefined }): ChatState
  leave(input: { page: string }): void
  origin(input: object): ChatOrigin | null
  /** Returns what to tell the user. */
  setPrivate(input: { on: boolean }): string
  /** With neither `use` nor `off`, this clears the pick. */
  choose(input: { use?: string; off?: boolean }): void
  /** Gives a fresh chat the access mode of the chat `id`, and picks that chat. It fails if the two would differ. */
  continueFrom(input: { id: string; page: string }): void
  sessions(input: { query: string; count: number }): { hits: HitView[]; remarks: string[]; more: number }
  /** Null if the reply is no longer kept. With `more`, a search gains its next page. */
  reply(input: { id: string; more?: boolean }): Reply | null
  close(input: { id: string }): void
  load(input: { ref: string; full?: boolean }): string
  unload(input: { messageId: string }): void
  decisions(input: object): {
    decisions: { id: string; decision: string; rationale: string; time: number }[]
    more: boolean
  }
  /** Each returns what to tell the user. */
  decide(input: { decision: string; rationale: string }): string
  withdraw(input: { id: string }): string
  /** Fails if the session no longer exists, since a stale mention fails the turn. */
  locate(input: { id: string }): { mention: string; archived: boolean }
}

/** `commands` concerns no chat: it asks which slash commands are ours. */
export type Call = { language: Language; zone: string } & (
  { method: keyof Methods; sessionId: string; input: object } | { method: 'commands' }
)

export type Answer = { result: unknown; protocol?: number } | { error: string }

export type Kind = 'session' | 'handoff' | 'stash' | 'decision' | 'journal'
