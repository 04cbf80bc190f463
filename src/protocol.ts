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
}

export interface ChatState {
  /** The pointer that a chat with no prompt yet would get. */
  pointer?: { id: string; title: string; time: number; text: string; bytes: number } | undefined
  dismissed: boolean
  stashes: { messageId: string; name: string }[]
  /** The latest reply, until it is closed. */
  reply?: Reply | undefined
}

export interface Methods {
  state(input: { draft: string }): ChatState
  choose(input: { use?: string; off?: boolean }): null
  sessions(input: { query: string }): { hits: HitView[]; remarks: string[] }
  reply(input: { id: string }): Reply | null
  close(input: { id: string }): null
  load(input: { ref: string }): null
  unload(input: { messageId: string }): null
  /** Fails if the session no longer exists, since a stale mention fails the turn. */
  mention(input: { id: string }): string
}

/** `commands` concerns no chat: it asks which slash commands are ours. */
export type Call = { language: Language; zone: string } & (
  { method: keyof Methods; sessionId: string; input: object } | { method: 'commands' }
)

export type Answer = { result: unknown } | { error: string }

export type Kind = 'session' | 'handoff' | 'stash' | 'decision' | 'journal'
