/** What was said and done in a session. Its text is raw: it goes through `publishable` on its way anywhere else. */
import type { Ending, PointedTo } from './digest-type.ts'

export interface Header {
  id: string
  cwd?: string | undefined
  createdAt?: number | undefined
  /** Set for a subagent or a side chat. */
  origin?: string | undefined
  parentSession?: string | undefined
}

export interface Said {
  at: number
  role: 'user' | 'assistant' | 'summary'
  text: string
  /** Its event's number in the log. */
  seq?: number | undefined
  /** Of a prompt: the most that the model did about it, and how its turn ended. */
  effect?: 'used tools' | 'changed files'
  ending?: Ending
}

export interface ShellCommand {
  at: number
  seq?: number | undefined
  text: string
  /** DSH's words for how it failed, such as `exit code: 2`. */
  failure?: string | undefined
  /** It was started as a background job, and had not ended. */
  running?: true | undefined
  /** Its output, unless it surely succeeded. A checkpoint holds only the telling lines of that. */
  output: string | string[]
}

/** A call that may change files, runs a command or reads a background job's output, until its result tells. */
export interface OpenCall {
  path?: string | undefined
  command?: string | undefined
  job?: string | undefined
}

export interface Transcript {
  header: Header
  title?: string | undefined
  /** The owner's prompts, the answers to them, and summaries. */
  said: Said[]
  /** The last prompt in `said`, unless unread rows follow it. */
  prompt?: Said | undefined
  /** The time of its first prompt, which its forks share. */
  rootAt?: number | undefined
  /** How many earlier messages were taken out of `said` once they were indexed. */
  dropped: number
  /** How many prompts, answers and file changes came after the last summary. */
  sinceSummary: number
  /** The latest that the owner's prompts named. */
  tickets: string[]
  openTodos: string[]
  wroteTodos: boolean
  /** Every todo with when it was first listed, and every file with when it was last changed. */
  todos: Map<string, number>
  files: Map<string, number>
  toolCalls: number
  /** By call id. */
  openCalls: Map<string, OpenCall>
  /** The command of each background job that has not been seen to end, by the job's id. */
  jobs: Map<string, string>
  /** Undefined if it was read for a pointer, which is faster without them. */
  commands: ShellCommand[] | undefined
  /** How many earlier ones were taken out of `commands` once they were indexed. */
  droppedCommands: number
  /** Compaction has taken the events up to this number from the model. */
  compactedUpTo?: number | undefined
  /** The number of the last turn, and whether it is still open. */
  turn?: number | undefined
  inTurn: boolean
  /** How the owner's last turn ended, and when it last did anything. */
  ending?: Ending | undefined
  activeAt: number
  /** The user's time zone, if a prompt carried it. */
  zone?: string
  /** Whether a model has been given, or has said, anything in it. */
  started: boolean
  /** The pointer that this session got. */
  pointer?: string | undefined
  pointedTo?: PointedTo | undefined
  /** Set once anyone but the owner has prompted it: before the owner did, or after. */
  outsiders?: 'started' | 'joined' | undefined
  lastAuthor?: 'owner' | 'outsider'
  /** The model is writing a note for `--write`, which answers no prompt. */
  writingNote?: boolean
  /** The current goal, and whether a round of it has been counted as a prompt. */
  goal?: { objective: string; active: boolean; counted: boolean } | undefined
  /** The objective that the model last gave a goal. Its rounds are nobody's prompt. */
  modelsObjective?: string | undefined
  movedTo?: string | undefined
  visited: string[]
  /** Set if only the two ends of the log were read: what lies between them. */
  unread?: 'middle' | 'last request'
}

export const emptyTranscript = (
  { id, cwd, createdAt, origin, parentSession }: Header,
  use?: 'pointer',
): Transcript => ({
  header: { id, cwd, createdAt, origin, parentSession },
  said: [],
  dropped: 0,
  started: false,
  sinceSummary: 0,
  activeAt: 0,
  tickets: [],
  visited: [],
  inTurn: false,
  openTodos: [],
  wroteTodos: false,
  todos: new Map(),
  files: new Map(),
  toolCalls: 0,
  openCalls: new Map(),
  jobs: new Map(),
  commands: use ? undefined : [],
  droppedCommands: 0,
})

export const isOwnersTurn = ({ lastAuthor, writingNote }: Transcript): boolean =>
  lastAuthor !== 'outsider' && !writingNote
