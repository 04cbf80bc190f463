/** What was said and done in a session. The text here is not redacted: pass it through `publishable` before any use. */

export interface Header {
  id: string
  cwd?: string | undefined
  createdAt?: number | undefined
  /** Set for a subagent or a side chat. */
  origin?: string | undefined
  parentSession?: string | undefined
}

/** An event's time, and its number in the log. */
export interface LogStamp {
  at: number
  seq?: number | undefined
}

/** How a turn ended. `open`: the log records no end for the turn. `cut`: the turn ended early for an unknown reason. */
export type Ending = 'completed' | 'open' | 'stopped' | 'overflow' | 'error' | 'max-tokens' | 'cut'

const MESSAGE_ROLES = [
  'user',
  'assistant',
  // The summary that DSH's compaction wrote to replace the older messages of a long chat.
  'summary',
  // A question that the model asked with its tool, and the user's reply to it.
  'question',
  'reply',
  // `plan` is a plan that the user approved. `feedback` is what the user said when they rejected a plan.
  'plan',
  'feedback',
  // An answer in a turn that a schedule or another session began.
  'unasked',
  // The model's answer to DSH's notice "a subagent has ended", if that subagent had already sent its report.
  'afterword',
] as const

export interface SpokenEntry extends LogStamp {
  role: (typeof MESSAGE_ROLES)[number]
  text: string
  /** Set in a digest if only the start and the end of the text were kept. */
  cut?: true
  /** Set on a prompt in which the user typed nothing. Its text is the names of its attachments. */
  onlyAttachments?: true
}

/**
 * A shell command, or a program that the model ran with DSH's tool `run_code`. If it has neither `failure` nor
 * `unfinished`, DSH saw it end without error.
 */
export interface Command extends LogStamp {
  role: 'command'
  text: string
  /** The folder in which the command started, before any `cd`. It is relative if inside the workspace, else absolute. */
  folder: string
  /** DSH's words for how it failed, such as `exit code: 2`. */
  failure?: string | undefined
  /** Set if the command was still running in the background, or was stopped, or the log does not show how it ended. */
  unfinished?: 'running' | 'stopped' | 'unknown' | undefined
  /** The command's output, or '' if the command certainly passed. A digest keeps only the lines that report errors. */
  output: string | string[]
  /**
   * Set only in a digest. `miscalled` means that the program is missing, or refused its arguments or its code. `ran`
   * means that the script hides the exit code of a program.
   */
  result?: 'passed' | 'failed' | 'miscalled' | 'ran' | undefined
  /** Set on a failed command in a digest: the keys (see `done.ts`) of its programs that have not passed since. */
  awaits?: string[]
  /** The key of the whole script. The failure is also resolved if the script later exits with 0 and prints no error. */
  scriptKey?: string | undefined
}

type Fact =
  /** An edited file, or one presented to the user. `text` is its path: relative to the workspace if inside, else absolute. */
  | { role: 'file' | 'deliverable'; text: string }
  /** A plan that the model asked the user to review. */
  | { role: 'proposal'; text: string }
  | { role: 'todos'; open: string[]; done: string[] }
  /** `text` is empty once no goal is active or blocked. */
  | { role: 'goal'; text: string; blockedBy?: string | undefined }
  | { role: 'end'; ending: Ending }
  /** The model read another session by its id, or the user attached that session. `text` is its short id. */
  | { role: 'recall'; text: string }
  /** A commit that a command made. `text` is its hash and its subject. */
  | { role: 'commit'; text: string }
  /** A call of any tool. */
  | { role: 'call'; setsSchedule?: true }
  /** Marks a part of the log that was not read. */
  | { role: 'gap' }

export type Entry = SpokenEntry | Command | (Fact & LogStamp)
export type EntryOf<Role> = Entry & { role: Role }

/** Makes a test for `filter` and `find`. */
export const hasRole =
  <Role extends Entry['role']>(...roles: readonly Role[]) =>
  (entry: Entry): entry is EntryOf<Role> =>
    roles.includes(entry.role as Role)

export const isMessage = hasRole(...MESSAGE_ROLES)

/** A tool call whose result we are waiting for. `text` is its command, path, job id, plan or session id. */
export type OpenCall =
  | { tool: 'shell' | 'program'; text: string; folder: string }
  | { tool: 'edit' | 'job' | 'plan' | 'recall'; text: string }
  | { tool: 'question'; questions: unknown }
  | { tool: 'patch' }

export interface FileWrite {
  path: string
  /** Set if `path` is a folder, in which the call may have changed any file. */
  isFolder?: true
  /** When the call began, and when it ended. */
  since: number
  at: number
  /** False if a schedule, another session or another person started the turn. */
  isForUser: boolean
}

/** A file's modification time is at most this far from the log entry or the commit that records the change. */
export const SAME_MOMENT_MS = 3000

/** True if the write was going on at `time`, or ended at most `delay` before it. */
export const isTimeOfWrite = (
  { since, at }: Pick<FileWrite, 'since' | 'at'>,
  time: number,
  delay = SAME_MOMENT_MS,
): boolean => since - SAME_MOMENT_MS <= time && time <= at + delay

/** The session that a chat's pointer named. */
export interface PointedTo {
  shortId: string
  picked: boolean
}

export interface Transcript {
  header: Header
  title?: string | undefined
  /** True if the user typed the title. */
  isRenamed?: boolean
  /** The entries, in the log's order. Turns that answer anyone other than the DSH user are left out. */
  entries: Entry[]
  /** File writes that have no `file` entry: those by shell commands, and all in turns that are not the DSH user's. */
  otherWrites: FileWrite[]
  /** The files that each unfinished tool call will write, by call id. On success they move to `otherWrites`. */
  openWrites: Record<string, FileWrite[]>
  /** The times of the DSH user's prompts, even those that the user undid. A fork includes the times that it copied. */
  promptTimes: number[]
  /** The ids of this session's parent, grandparent and so on, if it is a fork. Only `quotable` sets this. */
  forkedFrom?: string[] | undefined
  /** The time of the last answer or tool call. Only turns that serve the DSH user's prompts are included. */
  activeAt: number
  /** The calls that have no result yet, by call id. */
  openCalls: Record<string, OpenCall>
  /** The background jobs by their ids. A job is removed once the model has read its last output. */
  jobs: Record<string, { text: string; folder: string; end?: LogStamp }>
  /** Set once the session's shell has shown that it reports every exit code, even 0. */
  shellReportsEveryExit?: true
  /** The current folder of the session's persistent shell. A `cd` stays in effect there for the next command. */
  shellFolder?: string | undefined
  /** Set if the session started subagents. Their edits are in their own logs. */
  delegated?: true
  /** The ids of the subagents that DSH recorded as this session's children. DSH 0.1 records none. */
  subagents: string[]
  /** The ids of the subagents that have sent this session a message. */
  reporters: string[]
  /** Set if the user undid some turns with a rewind plugin. */
  rewound?: true
  /** Compaction has removed the events up to this number from what the model sees. */
  compactedUpTo?: number | undefined
  /** The value that `compactedUpTo` had when we last sent the model a reminder after a compaction. */
  remindedUpTo?: number | undefined
  /** The number of the last turn. */
  turn?: number | undefined
  /** How far the last turn has got. It is `starting` until it has a prompt or an answer. */
  phase: 'ended' | 'starting' | 'running'
  /**
   * Set if this turn is not work on the DSH user's last prompt. `note` means that we asked the model to write a stash
   * or a handoff. `other` means that a schedule or another session started the turn.
   */
  turnFor?: 'note' | 'other' | undefined
  /** True if our request to write a note arrived in a running turn. The turn stays the user's until the note starts. */
  awaitsNote?: boolean
  /** False if the turn's only input is DSH's notice "a subagent has ended", and that subagent had already reported. */
  turnHasNews?: boolean | undefined
  /** The user's time zone, if a prompt carried it. */
  zone?: string
  /** True once the model has received or said anything in this session. */
  started: boolean
  /** Set if the session ran with `DSH_CONTINUITY=off`, and we could not write the file that marks it as private. */
  ranPrivately?: true
  /** The pointer that this session got. */
  pointer?: string | undefined
  pointedTo?: PointedTo | undefined
  /** The text that this session got in place of a pointer: the standing decisions and the handoff's path. */
  notes?: string
  /** Set once anyone but the DSH user has sent a prompt: `started` if that was the first prompt, else `joined`. */
  outsiders?: 'started' | 'joined' | undefined
  lastAuthor?: 'owner' | 'outsider'
  /** The objective of the user's goal, once we have recorded it as a prompt. */
  promptedGoal?: string | undefined
  /** The objective of the last goal that the model set itself. DSH's messages that repeat it are not prompts. */
  modelsObjective?: string | undefined
  /** The session's working directory, if it has changed. Relative paths in later calls start there. */
  folder?: string | undefined
  /** The git worktree that the session moved into. Undefined again once the session has moved back. */
  movedTo?: string | undefined
  /** The folders that the session moved into, ran a command in or edited a file in. The workspace is not listed. */
  visited: string[]
}

export const emptyTranscript = ({ id, cwd, createdAt, origin, parentSession }: Header): Transcript => ({
  header: { id, cwd, createdAt, origin, parentSession },
  entries: [],
  otherWrites: [],
  openWrites: {},
  promptTimes: [],
  activeAt: 0,
  openCalls: {},
  jobs: {},
  subagents: [],
  reporters: [],
  phase: 'ended',
  started: false,
  visited: [],
})

export const isOwnersTurn = ({ lastAuthor, turnFor }: Transcript): boolean => lastAuthor !== 'outsider' && !turnFor
