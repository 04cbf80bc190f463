/** The calls from our code in the web page to the plugin, and their answers. This is not a public API. */
import type { Language } from './text/language.ts'

/** The name in our URL. That is `/<NAME>/call` on DSH 0.1.0-rc.8, and `/api/<NAME>` on newer versions. */
export const RPC_NAME = 'session-continuity'

/** The id of each message that contains a stash starts with this, so that the page can find it in a chat's log. */
export const STASH_ID_START = 'continuity-stash-'

/** Raise this number whenever this file changes. A page that stayed open during an upgrade then asks for a reload. */
export const PROTOCOL = 7

export interface HitView {
  id: string
  /** The id that a person or the model types to refer to this search result. */
  ref: string
  kind: Kind
  title: string
  time: number
  snippet: string
  supersededBy: string | null
  /** Short remarks about this search result, such as its open todos. */
  notes: string[]
  /** Set only in the list of unfinished work. True if the user has closed this entry since the list was made. */
  isClosed?: boolean | undefined
  /** The result's workspace folder. It is set only if that is not the current workspace. */
  folder?: string | undefined
}

export interface Reply {
  id: string
  /** What was typed, redacted and shortened. */
  command: string
  kind: 'success' | 'error'
  text: string
  /** Set for a search. It has the content of `text` as data, so that the page can draw each result. */
  found?: { hits: HitView[]; remarks: string[]; hasMore?: boolean }
  /** Set for `/continuity`. It is the text of the pointer that the chat was about to get, or '' if there was none. */
  previewed?: string
  /** True if the reply came after the command had returned. The command's row in the chat may then be out of sight. */
  late?: true
  /** Set for `/stash load`. It is the id of the message that will send the stash to the model. */
  loaded?: string
  /** The command is still running. Another reply will replace this one when the command ends. */
  pending?: true
}

interface PointerView {
  id: string
  title: string
  time: number
  text: string
  bytes: number
  /** The earlier chat's workspace folder. It is set only if that is not the current workspace. */
  folder?: string | undefined
  /** The titles of the related chats that `text` also quotes. There are at most two, and usually none. */
  related: string[]
}

export interface ChatState {
  /** The pointer that a chat with no prompt yet would get. */
  pointer?: PointerView | undefined
  /** Set only if there is no `pointer`. The text that the chat would get instead: decisions and the handoff's path. */
  notes?: string | undefined
  picked?: boolean
  dismissed?: boolean
  isPrivate?: boolean
  /** Not true if the plugin is off, or if it refuses this chat, for example in an excluded workspace. */
  isServed?: boolean
  stashes: { messageId: string; name: string; fileName: string; isCut?: boolean | undefined }[]
  /** The reply to the latest command. It is left out once the user closes it, or once it is out of date. */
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

/** The longest text that the page may send in one field. */
export const MAX_TEXT_CHARS = 8192

export interface DecisionsView {
  /** `id` is empty if another tool wrote the entry without one. `mark` is set if a new chat may not get the decision. */
  decisions: { id: string; decision: string; rationale: string; time: number; mark: string }[]
  more: boolean
  /** Advice for the user if some decisions are over the size limit for a new chat. Otherwise it is empty. */
  overBudget: string
  /** What the user typed in this chat, newest first. */
  prompts: string[]
}

export interface Methods {
  /** Tells the plugin the language and time zone of the browser in which the user is typing a command. */
  typing(input: object): void
  /**
   * `page` is the id of a browser tab that shows this blank chat. A prompt in another chat normally resets what the
   * user chose with `choose`. The choice is kept until this tab calls `leave`, or makes no call for an hour.
   */
  state(input: { draft: string; page?: string | undefined }): ChatState
  leave(input: { page: string }): void
  origin(input: object): ChatOrigin | null
  /** Returns what to tell the user. */
  setPrivate(input: { on: boolean }): string
  /** Removes the chat `id` from the list of unfinished work. If `on` is false, it undoes that. */
  setClosed(input: { id: string; on: boolean }): string
  /** `use` picks the chat to continue from, and `off` turns the pointer off. With neither, both choices are reset. */
  choose(input: { use?: string; off?: boolean }): void
  /** Makes this new chat continue from the chat `id`. It fails unless both get the same preset and access mode. */
  continueFrom(input: { id: string; page: string }): void
  sessions(input: { query: string; count: number }): { hits: HitView[]; remarks: string[]; more: number }
  /** Null if the reply is no longer kept. With `more`, the next page of search results is added to the reply. */
  reply(input: { id: string; more?: boolean }): Reply | null
  close(input: { id: string }): void
  load(input: { ref: string; full?: boolean }): string
  unload(input: { messageId: string }): void
  decisions(input: object): DecisionsView
  /** `decide` and `withdraw` both return a confirmation to show to the user. */
  decide(input: { decision: string; rationale: string }): string
  withdraw(input: { id: string }): string
  /** Returns the `@` mention of a session. It fails if the session is gone, since DSH fails a turn that mentions it. */
  locate(input: { id: string }): { mention: string; label: string; archived: boolean }
}

/** The values of the fields in the settings form on DSH's Plugins page. `exclude` has one folder on each line. */
export interface SettingsValues {
  enabled: boolean
  language: Language | 'auto'
  size: string
  exclude: string
}

/** What the user changed in the form. `excludeBefore` is the text from which their edit of `exclude` started. */
export type SettingsChanges = Partial<SettingsValues> & { excludeBefore?: string | undefined }

export interface SettingsView {
  values: SettingsValues
  defaultSize: number
  /** The YAML file that holds the settings. */
  file: string
  canSave: boolean
  warnings: string[]
}

/** These methods need no chat, and they also work while the plugin is off. */
interface PluginMethods {
  /** The names of the slash commands that DSH has accepted from this plugin. */
  commands(input: object): string[]
  settings(input: object): SettingsView
  saveSettings(input: SettingsChanges): void
}

export type AllMethods = Methods & PluginMethods

export type Call = { language: Language; zone: string; method: keyof AllMethods; sessionId: string; input: object }

export type Answer = { result: unknown; protocol?: number } | { error: string }

export type Kind = 'session' | 'handoff' | 'stash' | 'decision' | 'journal'
