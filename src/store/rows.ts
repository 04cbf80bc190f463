/** The types of the store's rows. */
import type { Command, FileWrite, SpokenEntry } from '../work/transcript.ts'
import type { Kind } from '../protocol.ts'

export interface ResolvedFolder {
  cwd: string
  /** The real path, in a form that `===` can compare. */
  real: string
}

/** A folder in which sessions ran. Each path to the folder, such as a symlink, counts as a separate workspace. */
export interface Workspace extends ResolvedFolder {
  /** The git directory that all worktrees of its repository share. */
  repository: string | null
}

export interface SessionRow {
  id: string
  /** Null for a session that is never shown, such as a subagent's. Its log is then not read again, even if it grows. */
  cwd: string | null
  /** The log's revision when it was read. */
  revision: string | null
  promptAt: number | null
  createdAt: number
  indexed: number
  repeatKey: string | null
}

/** A session's last write of one file. `writer` is the session's short id. */
export type Write = Omit<FileWrite, 'path'> & { writer: string }

/** The facts from which we can tell which sessions a fork descends from. */
export interface Ancestry {
  createdAt: number
  /** The parent, its parent and so on, as far as log headers name them. `createdAt` is unset if the log is deleted. */
  ancestors: { id: string; createdAt: number | undefined }[]
  knowsAllAncestors: boolean
  /** The time of the first prompt. */
  rootAt: number | undefined
  /** The times of the prompts that were copied from the parent. Undefined if only a part of the log was read. */
  inheritedPrompts: number[] | undefined
}

/** The facts that the privacy gate needs, besides a session's id and workspace, to decide whether it may be shown. */
export interface Lineage extends Ancestry {
  isFork: boolean
  /** The start time of a fork's copied private history, or null. Nothing from then until `createdAt` is stored. */
  hiddenSince: number | null
  visited: ResolvedFolder[]
  /** True if some of the log was not read. The session may then have used folders that `visited` does not list. */
  isPartial: boolean
}

/** How many parts of each kind a document has, and their stored size. `labels` are its title, files and todos. */
export type Extent = Record<'labels' | 'text' | 'commands' | 'bytes', number>

export interface IndexedDocument {
  id: string
  kind: Kind
  title: string
  time: number
  /** The document's file or log. If that file is gone, the document is not shown. */
  path: string | null
  /** For a file in the workspace, this changes whenever the file does. */
  revision: string | null
  supersededBy: string | null
}

export interface StoredDocument extends IndexedDocument {
  key: number
  cwd: string
}

export interface Passage {
  at: number
  role: SpokenEntry['role'] | 'proposal' | 'title' | 'todo' | 'commit' | 'file' | 'text' | 'command'
  text: string
  /** Set if this passage is not the start of its message. Its text then follows that of the passage before it. */
  continues?: true | undefined
  /** Only a command has these: how it ended, and the lines of its output that report errors. */
  failure?: Command['failure']
  unfinished?: Command['unfinished']
  errors?: string[] | undefined
}

export const searchedText = ({ text, errors = [] }: Passage): string => [text, ...errors].join('\n')

/** A session's conversation parts are numbered (`seq`) from 0, and its command parts from this number. */
export const FIRST_COMMAND_SEQ = 2 ** 24

export const hasCommands = ({ seq }: { seq: number }): boolean => seq >= FIRST_COMMAND_SEQ

/** True for a part of the conversation. False for a part with commands, or with the title, files and todos. */
export const hasConversation = (part: { seq: number }): boolean => part.seq >= 0 && !hasCommands(part)

export const startsTurn = ({ role, continues }: Passage): boolean => role === 'user' && !continues

/** A piece of a document, as a search reads it. */
export interface IndexedPart {
  seq: number
  /** One line for each passage, which lists its search terms with a space on both sides of every term. */
  lines(): string[]
  passages(): Passage[]
}
