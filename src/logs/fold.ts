/**
 * Folds a session's events into its transcript. One fold serves live events and stored logs.
 *
 * It relies on the events in HANDLERS, checked against DSH 0.1.0-rc.8 and upstream's recorded logs of formats 2 to 4.
 * Any other event, or any other shape, is passed over.
 */
import { OPENER } from '../messages/pointer.ts'
import { type Fields, fieldsOf, itemsOf } from '../platform/fields.ts'
import { PLUGIN } from '../platform/name.ts'
import { emptyTranscript, type Header, type Said, type Transcript } from '../sessions/transcript.ts'
import { fileCallOf, filesChangedBy } from './changed-files.ts'
import { authorOf, objectiveIn, textOf } from './prompts.ts'

/** The last instant that formats as a four-digit year. */
const MAX_TIME = 253_402_000_000_000

type EventHandler = (transcript: Transcript, data: Fields, at: number) => void

function say(transcript: Transcript, role: Said['role'], text: string, at: number): void {
  transcript.started = true
  // A prompt with only an image is still activity.
  if (role === 'user' || /\S/.test(text)) transcript.said.push({ at, role, text })
}

/** Only the first round for an objective is a prompt: the user asked once. */
function goalRound(transcript: Transcript, text: string, at: number): void {
  const { goal } = transcript
  const objective = objectiveIn(text) ?? goal?.objective ?? text
  if (goal?.objective !== objective || !goal.counted) say(transcript, 'user', objective, at)
  transcript.goal = { objective, counted: true }
}

const userMessage: EventHandler = (transcript, { source, content }, at) => {
  const { kind, plugin, clientTimeZone } = fieldsOf(source)
  const [author, text] = [authorOf(source), textOf(content)]
  if (author === 'outsider') {
    transcript.outsiders ??= transcript.lastAuthor ? 'joined' : 'started'
    transcript.started = true
  } else if (author === 'owner') {
    if (kind === 'goal') goalRound(transcript, text, at)
    else say(transcript, 'user', text, at)
    if (typeof clientTimeZone === 'string') transcript.zone = clientTimeZone
  } else if (plugin === PLUGIN || kind === `plugin:${PLUGIN}`) {
    if (text.startsWith(OPENER.en) || text.startsWith(OPENER.zh)) transcript.pointer = text
    transcript.started = true
  }
  if (author) transcript.lastAuthor = author
}

const toolResult: EventHandler = ({ files, fileCalls }, { message, error }, at) => {
  const { source, toolCallId, content } = fieldsOf(message)
  const callId = String(fieldsOf(source).callId ?? toolCallId)
  const call = fileCalls.get(callId)
  if (!call) return
  fileCalls.delete(callId)
  // Before format 4 the result is a block inside the message.
  const result = itemsOf(content).find(({ type }) => type === 'tool-result') ?? fieldsOf(message)
  for (const path of filesChangedBy(call, error ? { ...result, isError: true } : result)) files.set(path, at)
}

/** A call from code mode, with its result in the same event. */
const codeDispatch: EventHandler = ({ files }, data, at) => {
  const call = fileCallOf(data)
  for (const path of call ? filesChangedBy(call, data) : []) files.set(path, at)
}

const move: EventHandler = (transcript, { cwd }) => {
  if (typeof cwd === 'string') transcript.movedTo = cwd === transcript.header.cwd ? undefined : cwd
}

const HANDLERS = new Map<unknown, EventHandler>(
  Object.entries<EventHandler>({
    'user/message': userMessage,
    'assistant/message'(transcript, { message }, at) {
      // Quoted after the owner's last prompt, an answer to somebody else would mislead.
      if (transcript.lastAuthor !== 'outsider') say(transcript, 'assistant', textOf(fieldsOf(message).content), at)
    },
    'compaction/summary': (transcript, { summary }, at) => say(transcript, 'summary', textOf(summary), at),
    'session/title'(transcript, { title }) {
      if (typeof title === 'string') transcript.title = title
    },
    'goal/change'(transcript, { goal }) {
      const { objective, phase } = fieldsOf(goal)
      if (typeof objective !== 'string' || phase === 'complete') transcript.goal = undefined
      else if (objective !== transcript.goal?.objective) transcript.goal = { objective, counted: false }
    },
    'todo/write'(transcript, { todos }, at) {
      transcript.openTodos = []
      for (const { content, status } of itemsOf(todos)) {
        if (typeof content !== 'string') continue
        transcript.todos.set(content, at)
        if (status === 'pending' || status === 'in_progress') transcript.openTodos.push(content)
      }
    },
    'tool/call'({ fileCalls }, data) {
      const call = fileCallOf(data)
      if (call) fileCalls.set(String(data.callId), call)
    },
    'tool/result': toolResult,
    'tool/code-dispatch': codeDispatch,
    'tool/ptc-dispatch': codeDispatch,
    'working-directory/change': move,
    'workspace-root/change': move,
    'turn/start'(transcript) {
      transcript.ending = 'open'
    },
    'turn/end'(transcript, { reason }) {
      const { kind } = fieldsOf(reason)
      transcript.ending = typeof kind === 'string' ? kind : 'completed'
    },
  }),
)

/** Whether an event of this type could change the transcript. Most tool results cannot, and they are the largest rows. */
export const wantsEvent = (transcript: Transcript, type: string): boolean =>
  HANDLERS.has(type) && (type !== 'tool/result' || transcript.fileCalls.size > 0)

export function fold(transcript: Transcript, event: unknown): void {
  const { type, data, time } = fieldsOf(event)
  const handler = HANDLERS.get(type)
  if (!handler) return
  const fields = fieldsOf(data)
  if (typeof fields.turn === 'number') transcript.turn = fields.turn
  handler(transcript, fields, typeof time === 'number' && time > 0 ? Math.min(time, MAX_TIME) : 0)
}

export function transcriptOf(header: Header, events: Iterable<unknown>): Transcript {
  const transcript = emptyTranscript(header)
  for (const event of events) fold(transcript, event)
  return transcript
}
