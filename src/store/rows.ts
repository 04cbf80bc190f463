/** What the store's rows hold. */
import type { Kind } from '../protocol.ts'

/** One spelling of a folder that sessions ran in. */
export interface Workspace {
  cwd: string
  /** The real path, in a form that `===` can compare. */
  real: string
  /** The git directory that all worktrees of its repository share. */
  repository: string | null
}

export interface SessionRow {
  id: string
  /** Null for a session that is never served, such as a subagent's, whatever its log gains later. */
  cwd: string | null
  /** The log's revision when it was read. */
  revision: string | null
  promptAt: number | null
  createdAt: number
  indexed: number
}

export interface IndexedDocument {
  id: string
  kind: Kind
  title: string
  time: number
  /** A session's log file, which exists for as long as the session does. */
  path: string | null
  /** For a workspace file: changes when the file does. */
  revision: string | null
  supersededBy: string | null
}

export interface StoredDocument extends IndexedDocument {
  key: number
  cwd: string
}

export interface Passage {
  at: number
  role: 'user' | 'assistant' | 'summary' | 'title' | 'todo' | 'file' | 'text'
  text: string
}

export interface Digest {
  id: string
  cwd: string
  createdAt: number
  title: string
  /** When the human last sent a prompt: the session's activity. */
  promptAt: number
  /** The last prompt that says something. */
  prompt: string
  answer: string
  /** False when `answer` came before `prompt`. */
  answered: boolean
  summary?: { sections: Sections; wentOn: boolean }
  todos: string[]
  files: string[]
  ending: string
  /** How many things were said, so that any new one changes the digest. */
  length: number
  /** The folder that it went on to work in, such as a worktree. */
  movedTo?: string | undefined
  /** Made from the two ends of a large log. */
  partial?: true
}

/** `whole` stands for a summary that has none of the headings. */
export type SectionName = 'work' | 'next' | 'pending' | 'request' | 'context' | 'whole'

export type Sections = Partial<Record<SectionName, string>>
