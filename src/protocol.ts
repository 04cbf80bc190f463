/** What the browser half and the host say to each other. Both are built from one version, so none of it is a promise. */
import type { Language } from './text/language.ts'

/** Newer hosts serve `/api/<NAME>`; rc.8 serves `/<NAME>/call`. */
export const RPC_NAME = 'session-continuity'

export interface HitView {
  id: string
  /** What a person or the model types to name it. */
  ref: string
  kind: Kind
  title: string
  time: number
  snippet: string
  supersededBy: string | null
  /** What else is to be said of it, such as its open todos. */
  notes: string[]
  /** Set if it is of another workspace. */
  folder?: string | undefined
}

export interface Reply {
  id: string
  /** What was typed, shortened. */
  command: string
  kind: 'success' | 'error'
  text: string
  /** For a search: its hits, and the rest of what `text` says. */
  found?: { hits: HitView[]; remarks: string[] }
  /** It came after its command had returned, so DSH shows it nowhere. */
  late?: true
  /** Another will take its place when the command's work ends. */
  pending?: true
  closed?: true
  /** The id of the message that will carry the stash that it loaded. */
  loaded?: string
  /** It says whether the chat is private. */
  isOfPrivacy?: true
}

export interface PointerView {
  id: string
  title: string
  time: number
  text: string
  bytes: number
  /** That session's turn may end at any moment, which changes the text. */
  isRunning: boolean
  /** Set if that session is of another workspace. */
  folder?: string | undefined
}

export interface ChatState {
  /** The pointer that a chat with no prompt yet would get. */
  pointer?: PointerView | undefined
  picked?: boolean
  dismissed?: boolean
  isPrivate?: boolean
  stashes: { messageId: string; name: string }[]
  /** The latest reply, until it is closed or no longer true. */
  reply?: Reply | undefined
  /** What is wrong with the settings. */
  warnings: string[]
}

/** Of a chat that has started. */
export interface ChatOrigin {
  isPrivate: boolean
  /** The pointer that it got, and the session that this named if that is still there. */
  text?: string | undefined
  from?: { id: string; title: string } | undefined
}

export interface Methods {
  /** Tells the host which browser is about to send a command. */
  typing(input: object): null
  state(input: { draft: string }): ChatState
  origin(input: object): ChatOrigin | null
  /** Returns what to tell the user. */
  setPrivate(input: { on: boolean }): string
  /** With neither, it clears the pick. */
  choose(input: { use?: string; off?: boolean }): null
  sessions(input: { query: string; count: number }): { hits: HitView[]; remarks: string[]; more: number }
  reply(input: { id: string }): Reply | null
  close(input: { id: string }): null
  load(input: { ref: string }): null
  unload(input: { messageId: string }): null
  /** Fails if the session no longer exists, since a stale mention fails the turn. */
  locate(input: { id: string }): { mention: string; archived: boolean }
}

/** `commands` concerns no chat: it asks which slash commands are ours. */
export type Call = { language: Language; zone: string } & (
  { method: keyof Methods; sessionId: string; input: object } | { method: 'commands' }
)

export type Answer = { result: unknown } | { error: string }

export type Kind = 'session' | 'handoff' | 'stash' | 'decision' | 'journal'
