/** What was said and done in a session. Its text is raw: it goes through `publishable` on its way anywhere else. */

export interface Header {
  id: string
  cwd?: string | undefined
  createdAt?: number | undefined
  /** Set for a subagent or a side chat. */
  origin?: string | undefined
  parentSession?: string | undefined
}

/** An event's time, and its number in the log. */
export interface Place {
  at: number
  seq?: number | undefined
}

/** `open` has no end in the log, and `cut` has no known cause. */
export type Ending = 'completed' | 'open' | 'stopped' | 'overflow' | 'error' | 'max-tokens' | 'cut'

/**
 * A `reply` answers a `question` card. A `proposal` becomes a `plan` if it is approved, and gets `feedback` if it is not.
 * `unasked` is an answer in a turn that a schedule or another session began.
 */
const MESSAGE_ROLES = ['user', 'assistant', 'summary', 'question', 'reply', 'plan', 'feedback', 'unasked'] as const

export interface Message extends Place {
  role: (typeof MESSAGE_ROLES)[number]
  text: string
  /** In a digest: only its two ends were kept. */
  cut?: true
}

export interface Command extends Place {
  role: 'command'
  text: string
  /** DSH's words for how it failed, such as `exit code: 2`. */
  failure?: string | undefined
  /** It had not come to its own end: it was in the background, or the user stopped it. */
  unfinished?: 'running' | 'stopped' | undefined
  /** Its output, unless it surely succeeded. A digest holds only the telling lines of that. */
  output: string | string[]
}

type Fact =
  /** `text` is the path of an edited `file` or a presented `deliverable`. */
  | { role: 'file' | 'deliverable' | 'proposal'; text: string }
  | { role: 'todos'; open: string[]; done: string[] }
  /** `text` is empty once no goal is active or blocked. */
  | { role: 'goal'; text: string; blockedBy?: string | undefined }
  | { role: 'end'; ending: Ending }
  /** A `call` of any tool. A `gap` stands for a stretch of the log that was not read. */
  | { role: 'call' | 'gap' }

export type Entry = Message | Command | (Fact & Place)
export type EntryOf<Role> = Entry & { role: Role }

/** A test for `filter` and `find`. */
export const hasRole =
  <Role extends Entry['role']>(...roles: readonly Role[]) =>
  (entry: Entry): entry is EntryOf<Role> =>
    roles.includes(entry.role as Role)

export const isMessage = hasRole(...MESSAGE_ROLES)

/** A call whose result will tell us something. `text` is its path, command, plan or job. */
export type OpenCall =
  | { tool: 'edit' | 'patch' | 'shell' | 'job' | 'plan' | 'subagent'; text: string }
  | { tool: 'question'; questions: unknown }

/** The session that a chat's pointer named. */
export interface PointedTo {
  shortId: string
  picked: boolean
}

export interface Transcript {
  header: Header
  title?: string | undefined
  /** In the log's order. Nothing of an outsider's turn is here. */
  entries: Entry[]
  /** The times of the owner's prompts, even those that were taken back. A fork keeps the times of those that it copies. */
  promptTimes: number[]
  /** When the owner's last turn last did anything. */
  activeAt: number
  /** By call id. */
  openCalls: Record<string, OpenCall>
  /** The command of each background job, by the job's id, until its output has been read to the end. */
  jobs: Record<string, string>
  /** It called a tool that starts subagents, whose edits are in logs of their own. */
  delegated?: true
  /** The ids of those that run in the background. */
  subagents: string[]
  /** Some turns were taken back. */
  rewound?: true
  /** Compaction has taken the events up to this number from the model. */
  compactedUpTo?: number | undefined
  /** Its value when we last sent again what compaction had taken. */
  remindedUpTo?: number | undefined
  /** The number of the last turn, and how far that has got. */
  turn?: number | undefined
  phase: 'ended' | 'starting' | 'running'
  /** Set while the turn is not for the owner's last prompt: it is for our `--write`, a schedule or another session. */
  turnFor?: 'note' | 'other' | undefined
  /** The user's time zone, if a prompt carried it. */
  zone?: string
  /** Whether a model has been given, or has said, anything in it. */
  started: boolean
  /** Set if it ran with `DSH_CONTINUITY=off` while its private mark could not be written. */
  ranPrivately?: true
  /** The pointer that this session got. */
  pointer?: string | undefined
  pointedTo?: PointedTo | undefined
  /** Set once anyone but the owner has prompted it: before the owner did, or after. */
  outsiders?: 'started' | 'joined' | undefined
  lastAuthor?: 'owner' | 'outsider'
  /** The goal's objective, once a round of it has been counted as a prompt. */
  promptedGoal?: string | undefined
  /** The objective that the model last gave a goal. Its rounds are nobody's prompt. */
  modelsObjective?: string | undefined
  /** The folder that it went on to work in, such as a worktree. */
  movedTo?: string | undefined
  /** Every other folder that it has been in. */
  visited: string[]
}

export const emptyTranscript = ({ id, cwd, createdAt, origin, parentSession }: Header): Transcript => ({
  header: { id, cwd, createdAt, origin, parentSession },
  entries: [],
  promptTimes: [],
  activeAt: 0,
  openCalls: {},
  jobs: {},
  subagents: [],
  phase: 'ended',
  started: false,
  visited: [],
})

export const isOwnersTurn = ({ lastAuthor, turnFor }: Transcript): boolean => lastAuthor !== 'outsider' && !turnFor
