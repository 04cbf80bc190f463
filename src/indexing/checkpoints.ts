/**
 * Where the indexing of a large log has got to. Whichever process comes next goes on from there, and a log that has
 * grown is read from its last checkpoint only. A checkpoint holds little text, all of it redacted.
 */
import type { LogFileInfo } from '../catalogue/log-source.ts'
import { canReadFrom, type LogPosition, readHead } from '../logs/read.ts'
import { holdsPartsBefore } from '../store/documents.ts'
import { storedJson } from '../store/sessions.ts'
import type { Store } from '../store/store.ts'
import type { Digest } from '../work/digest-type.ts'
import { keyMessages } from '../work/key-messages.ts'
import { publishable } from '../work/publishable.ts'
import type { OpenCall, Transcript } from '../work/transcript.ts'
import type { Bodies, ResumePoint } from './documents.ts'
import { errorsOf, MAX_MESSAGE_CHARS } from './parts.ts'
import { MAX_LISTED } from './sessions.ts'

type Pairs<Value> = [string, Value][]

interface StoredCheckpoint {
  path: string
  offset: number
  resume: Bodies<ResumePoint>
  transcript: Omit<Transcript, 'files' | 'todos' | 'openCalls' | 'jobs'>
  files: Pairs<number>
  todos: Pairs<number>
  openCalls: Pairs<OpenCall>
  jobs: Pairs<string>
}

export interface Checkpoint extends LogPosition {
  resume: Bodies<ResumePoint>
}

const safe = (text: string): string => publishable(text, MAX_MESSAGE_CHARS)

const safeKeys = (items: Map<string, number>): Pairs<number> =>
  [...items].slice(-MAX_LISTED).map(([text, at]) => [safe(text), at])

/** Of the messages before the resume point, it keeps only those that a digest could be made from. */
export function storableCheckpoint(
  path: string,
  { transcript, offset, resume }: Checkpoint,
  { title }: Digest,
): StoredCheckpoint {
  const {
    said,
    dropped,
    commands = [],
    droppedCommands,
    files,
    todos,
    openCalls,
    jobs,
    openTodos,
    goal,
    prompt: _prompt,
    pointer: _pointer,
    zone: _zone,
    ...facts
  } = transcript
  const pending = resume[0].message - dropped
  const key = new Set([said[0], ...Object.values(keyMessages(said))])
  const kept = said.filter((message, index) => index >= pending || key.has(message))
  return {
    path,
    offset,
    resume,
    transcript: {
      ...facts,
      title: transcript.title && title,
      said: kept.map((message) => ({ ...message, text: safe(message.text) })),
      dropped: dropped + said.length - kept.length,
      commands: commands
        .slice(resume[1].message - droppedCommands)
        .map((command) => ({ ...command, text: safe(command.text), output: errorsOf(command) })),
      droppedCommands: resume[1].message,
      openTodos: openTodos.map(safe),
      modelsObjective: facts.modelsObjective && safe(facts.modelsObjective),
      goal: goal && { ...goal, objective: safe(goal.objective) },
    },
    files: safeKeys(files),
    todos: safeKeys(todos),
    openCalls: [...openCalls].map(([id, { path, command, job }]) => [
      id,
      { path: path && safe(path), command: command && safe(command), job },
    ]),
    jobs: [...jobs].slice(-MAX_LISTED).map(([job, command]) => [job, safe(command)]),
  }
}

/** Undefined if there is none, or it is of another file, or the index has lost what came before it. */
export async function loadCheckpoint(store: Store, id: string, file: LogFileInfo): Promise<Checkpoint | undefined> {
  const stored = store.read((sql) => {
    const found = storedJson<StoredCheckpoint>(sql, 'checkpoints', id)
    return found?.resume.every((point) => holdsPartsBefore(sql, id, point)) ? found : undefined
  })
  if (stored?.path !== file.path || !(await canReadFrom(file.path, stored.offset))) return undefined
  const { offset, resume, files, todos, openCalls, jobs } = stored
  const transcript = {
    ...stored.transcript,
    prompt: keyMessages(stored.transcript.said).lastPrompt,
    files: new Map(files),
    todos: new Map(todos),
    openCalls: new Map(openCalls),
    jobs: new Map(jobs),
  }

  // A later title is checked against the first prompt as it was typed, to see whether it cuts a secret.
  const typed = keyMessages((await readHead(file.path, id)).said).firstPrompt
  const { firstPrompt } = keyMessages(transcript.said)
  if (!typed || typed.at !== firstPrompt?.at) return undefined
  firstPrompt.text = typed.text
  return { transcript, offset, resume }
}
