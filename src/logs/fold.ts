/**
 * Folds a session's events into its transcript. One fold serves live events and stored logs.
 *
 * It relies on the events in HANDLERS, checked against DSH 0.1.0-rc.8 and upstream's recorded logs of formats 2 to 4.
 * Any other event, or any other shape, is passed over.
 */
import { AGENT_NOTE } from '../messages/agent-note.ts'
import { namedIn, OPENER } from '../messages/pointer.ts'
import { type Fields, fieldsOf, itemsOf, parseJson } from '../platform/fields.ts'
import { PLUGIN } from '../platform/name.ts'
import { OPENING_CHARS } from '../work/prompt-kinds.ts'
import { publishable } from '../work/publishable.ts'
import { ticketsIn } from '../work/tickets.ts'
import {
  emptyTranscript,
  type Header,
  isOwnersTurn,
  type OpenCall,
  type Said,
  type Transcript,
} from '../work/transcript.ts'
import { fileCallOf, filesChangedBy } from './changed-files.ts'
import { endingOf } from './endings.ts'
import { authorOf, objectiveIn, textOf } from './prompts.ts'
import { commandRun, jobRun, shellCallOf } from './shell-commands.ts'

/** The last instant that formats as a four-digit year. */
const MAX_TIME = 253_402_000_000_000
const MAX_TICKETS = 20

/** An event's time and its number. */
type Place = Pick<Said, 'at' | 'seq'>
type EventHandler = (transcript: Transcript, data: Fields, place: Place) => void

function say(transcript: Transcript, role: Said['role'], text: string, place: Place): void {
  transcript.started = true
  // A prompt with only an image is still activity.
  if (role !== 'user' && !/\S/.test(text)) return
  const said = { ...place, role, text }
  transcript.said.push(said)
  if (role === 'user') {
    transcript.prompt = said
    transcript.rootAt ??= place.at
  }
  transcript.sinceSummary = role === 'summary' ? 0 : transcript.sinceSummary + 1
  // A secret could be shaped like a ticket, but few prompts have either, and redaction costs time.
  if (role === 'user' && ticketsIn(text).length > 0) {
    const named = ticketsIn(publishable(text, 2 * OPENING_CHARS))
    transcript.tickets = [...new Set([...named, ...transcript.tickets])].slice(0, MAX_TICKETS)
  }
}

const promptInHand = (transcript: Transcript): Said | undefined =>
  isOwnersTurn(transcript) ? transcript.prompt : undefined

const callOf = ({ commands, jobs }: Transcript, data: Fields): OpenCall | undefined =>
  fileCallOf(data) ?? (commands && shellCallOf(data, jobs))

function finishCall(transcript: Transcript, call: OpenCall, result: Fields, place: Place): void {
  if (call.command === undefined) {
    const paths = filesChangedBy(call, result)
    for (const path of paths) transcript.files.set(path, place.at)
    transcript.sinceSummary += paths.length
    const prompt = promptInHand(transcript)
    if (prompt && paths.length > 0) prompt.effect = 'changed files'
  } else if (isOwnersTurn(transcript)) {
    const { commands, jobs } = transcript
    const run = call.job === undefined ? commandRun(call.command, result, jobs) : jobRun(call.job, result, jobs)
    if (run) commands?.push({ ...place, ...run })
  }
}

/** Only the first round for an objective is a prompt: the user asked once. */
function goalRound(transcript: Transcript, text: string, place: Place): void {
  const { goal } = transcript
  const objective = objectiveIn(text) ?? goal?.objective ?? text
  const isOwners = objective !== transcript.modelsObjective
  if (isOwners && (goal?.objective !== objective || !goal.counted)) say(transcript, 'user', objective, place)
  if (isOwners) transcript.lastAuthor = 'owner'
  if (transcript.lastAuthor !== 'outsider') transcript.goal = { objective, active: true, counted: true }
}

const userMessage: EventHandler = (transcript, { source, content }, place) => {
  const { kind, plugin, clientTimeZone } = fieldsOf(source)
  const [author, text] = [authorOf(source), textOf(content)]
  if (author === 'outsider') {
    transcript.outsiders ??= transcript.lastAuthor ? 'joined' : 'started'
    transcript.started = true
  } else if (author === 'owner') {
    if (kind === 'goal') goalRound(transcript, text, place)
    else say(transcript, 'user', text, place)
    if (typeof clientTimeZone === 'string') transcript.zone = clientTimeZone
  } else if (plugin === PLUGIN || kind === `plugin:${PLUGIN}`) {
    if (text.startsWith(OPENER.en) || text.startsWith(OPENER.zh)) {
      transcript.pointer = text
      transcript.pointedTo = namedIn(text)
    }
    transcript.writingNote ||= text === AGENT_NOTE.request.en || text === AGENT_NOTE.request.zh
    transcript.started = true
  }
  if (author) transcript.writingNote = false
  if (author && kind !== 'goal') transcript.lastAuthor = author
}

function noteModelsGoal(transcript: Transcript, { name, arguments: raw }: Fields): void {
  if (name !== 'create_goal' && name !== 'update_goal') return
  const { objective } = fieldsOf(typeof raw === 'string' ? parseJson(raw) : raw)
  if (typeof objective === 'string') transcript.modelsObjective = objective.trim()
}

const toolResult: EventHandler = (transcript, { message, error }, place) => {
  const { openCalls } = transcript
  const { source, toolCallId, content } = fieldsOf(message)
  const callId = String(fieldsOf(source).callId ?? toolCallId)
  const call = openCalls.get(callId)
  if (!call) return
  openCalls.delete(callId)
  // Before format 4 the result is a block inside the message.
  const result = itemsOf(content).find(({ type }) => type === 'tool-result') ?? fieldsOf(message)
  finishCall(transcript, call, error ? { ...result, isError: true } : result, place)
}

/** A call from code mode, with its result in the same event. */
const codeDispatch: EventHandler = (transcript, data, place) => {
  noteModelsGoal(transcript, data)
  const call = callOf(transcript, data)
  if (call) finishCall(transcript, call, data, place)
}

const move: EventHandler = (transcript, { cwd }) => {
  if (typeof cwd !== 'string') return
  transcript.movedTo = cwd === transcript.header.cwd ? undefined : cwd
  if (transcript.movedTo && !transcript.visited.includes(cwd)) transcript.visited.push(cwd)
}

const HANDLERS = new Map<unknown, EventHandler>(
  Object.entries<EventHandler>({
    'user/message': userMessage,
    'assistant/message': (transcript, { message }, place) =>
      say(transcript, 'assistant', textOf(fieldsOf(message).content), place),
    'compaction/summary'(transcript, { summary, shadowedRange }, place) {
      say(transcript, 'summary', textOf(summary), place)
      const { end } = fieldsOf(shadowedRange)
      transcript.compactedUpTo = typeof end === 'number' ? end : (place.seq ?? 0) - 1
    },
    'session/title'(transcript, { title }) {
      if (typeof title === 'string') transcript.title = title
    },
    'goal/change'(transcript, { goal }) {
      const { objective, phase } = fieldsOf(goal)
      const counted = transcript.goal?.objective === objective && transcript.goal?.counted === true
      const stands = typeof objective === 'string' && phase !== 'complete'
      transcript.goal = stands ? { objective, active: phase === 'active', counted } : undefined
    },
    'todo/write'(transcript, { todos }, { at }) {
      transcript.openTodos = []
      transcript.wroteTodos = true
      for (const { content, status } of itemsOf(todos)) {
        if (typeof content !== 'string') continue
        if (!transcript.todos.has(content)) transcript.todos.set(content, at)
        if (status === 'pending' || status === 'in_progress') transcript.openTodos.push(content)
      }
    },
    'tool/call'(transcript, data) {
      transcript.toolCalls++
      const prompt = promptInHand(transcript)
      if (prompt) prompt.effect ??= 'used tools'
      noteModelsGoal(transcript, data)
      const call = callOf(transcript, data)
      if (call) transcript.openCalls.set(String(data.callId), call)
    },
    'tool/result': toolResult,
    'tool/code-dispatch': codeDispatch,
    'tool/ptc-dispatch': codeDispatch,
    'working-directory/change': move,
    'workspace-root/change': move,
    'turn/start'(transcript) {
      transcript.inTurn = true
    },
    'turn/end'(transcript, { reason }) {
      transcript.inTurn = false
      if (isOwnersTurn(transcript)) {
        transcript.ending = endingOf(reason)
        if (transcript.prompt) transcript.prompt.ending = transcript.ending
      }
      transcript.writingNote = false
    },
  }),
)

/** Quoted after the owner's last prompt, what these say of another turn would mislead. */
const OWNERS_ONLY = new Set<unknown>(['assistant/message', 'todo/write', 'goal/change'])

/** Whether an event of this type could change the transcript. Most tool results cannot, and they are the largest rows. */
export const wantsEvent = (transcript: Transcript, type: string): boolean =>
  HANDLERS.has(type) && (type !== 'tool/result' || transcript.openCalls.size > 0)

/** For a row that cannot be read. Without its prompt, an answer would pass for the answer to the one before. */
export function standInFor(type: string | undefined, { said, lastAuthor }: Transcript): unknown {
  const data = { source: { kind: 'user' }, content: [{ type: 'text', text: '[unreadable]' }] }
  return type === 'user/message' && lastAuthor === 'owner' ? { type, data, time: said.at(-1)?.at } : undefined
}

export function fold(transcript: Transcript, event: unknown): void {
  const { type, data, time, seq } = fieldsOf(event)
  const handler = HANDLERS.get(type)
  if (!handler || (!isOwnersTurn(transcript) && OWNERS_ONLY.has(type))) return
  const fields = fieldsOf(data)
  if (typeof fields.turn === 'number') transcript.turn = fields.turn
  const at = typeof time === 'number' && time > 0 ? Math.min(time, MAX_TIME) : 0
  // Not a turn's end: after a crash, that is written whenever the session is next opened.
  if (type === 'assistant/message' || type === 'tool/call') transcript.activeAt = at
  handler(transcript, fields, { at, seq: typeof seq === 'number' ? seq : undefined })
}

export function transcriptOf(header: Header, events: Iterable<unknown>): Transcript {
  const transcript = emptyTranscript(header)
  for (const event of events) fold(transcript, event)
  return transcript
}
