/**
 * Builds a session's transcript, one event at a time. The same code handles live events and stored logs. It relies on
 * the events in HANDLERS, checked against DSH 0.1.0-rc.8, 0.2.1 and upstream's recorded logs. It ignores every other
 * event, and any event with an unexpected shape.
 */
import { hasNoteStart } from '../messages/agent-note.ts'
import { type Fields, fieldsOf, itemsOf } from '../platform/fields.ts'
import {
  emptyTranscript,
  type Entry,
  hasRole,
  type Header,
  isOwnersTurn,
  type LogStamp,
  type Transcript,
} from '../work/transcript.ts'
import { endingOf } from './endings.ts'
import { visitFile, visitFolder } from './folders.ts'
import { finishWrites } from './other-writes.ts'
import { textOf } from './prompts.ts'
import { recordJobReport } from './shell-commands.ts'
import { beginCall, finishCall } from './tool-calls.ts'
import { addUserMessage } from './user-messages.ts'

/** The latest time that still formats with a four-digit year. */
const MAX_TIME = 253_402_000_000_000
/**
 * Some providers leave the model's reasoning in its answer, between `<think>` tags. If the reasoning comes first, one
 * of the two tags may be missing.
 */
const REASONING =
  /(?<!`)<think>(?:(?!<think>)[^])*?<\/think>|^\s*<think>[^]*|^(?:```(?:(?!```)[^])*```|(?!<think>|```)[^])*?(?:^|\n)<\/think>/g

type EventHandler = (transcript: Transcript, data: Fields, stamp: LogStamp) => void

export function modelsText(content: unknown): string {
  const text = textOf(content)
  return (text.includes('think>') ? text.replace(REASONING, '') : text).trim()
}

/** Removes the entries of turns that the user undid. A separate undo plugin replaces them with one empty answer. */
function rewind(transcript: Transcript, { start, end, startSeq = start, endSeq = end }: Fields): void {
  const { entries } = transcript
  const isInside = ({ seq = NaN }: Entry): boolean => seq >= Number(startSeq) && seq <= Number(endSeq)
  const from = entries.findIndex(isInside)
  if (from < 0) return
  // The range never includes the turn's `end` event. So if the range has a prompt, we remove all up to the next prompt.
  const takesTurn = entries.some((entry) => entry.role === 'user' && isInside(entry))
  const next = entries.findIndex((entry, at) => at > from && !isInside(entry) && (!takesTurn || entry.role === 'user'))
  // DSH made the title from the first prompt, so the title is removed with that prompt.
  if (from <= entries.findIndex(hasRole('user'))) transcript.title = undefined
  entries.splice(from, (next < 0 ? entries.length : next) - from)
  transcript.rewound = true
}

const toolResult: EventHandler = (transcript, { message, error, meta }, stamp) => {
  const { openCalls } = transcript
  const { source, toolCallId, content } = fieldsOf(message)
  const callId = String(fieldsOf(source).callId ?? toolCallId)
  // Before format 4 the result is a block inside the message.
  const result = itemsOf(content).find(({ type }) => type === 'tool-result') ?? fieldsOf(message)
  finishWrites(transcript, callId, Boolean(error || result.isError), stamp.at)
  if (!Object.hasOwn(openCalls, callId)) return
  finishCall(transcript, openCalls[callId]!, { ...result, error, meta }, stamp)
  delete openCalls[callId]
}

/** A tool call made by a program that the model ran with `run_code`. One event has both the call and its result. */
const nestedCall: EventHandler = (transcript, data, stamp) => {
  const call = beginCall(transcript, data, stamp)
  finishWrites(transcript, String(data.callId), Boolean(data.error || data.isError), stamp.at)
  if (call) finishCall(transcript, call, data, stamp)
}

const changeFolder: EventHandler = (transcript, { cwd }) => {
  if (typeof cwd !== 'string') return
  visitFolder(transcript, cwd)
  transcript.folder = cwd
}

/** Runs a handler only in the DSH user's turns. Otherwise another person's todos or goal would look like the user's. */
const inOwnersTurn =
  (handler: EventHandler): EventHandler =>
  (transcript, data, stamp) =>
    void (isOwnersTurn(transcript) && handler(transcript, data, stamp))

const HANDLERS = new Map<unknown, EventHandler>(
  Object.entries<EventHandler>({
    'user/message': addUserMessage,
    'assistant/message'(transcript, { message }, stamp) {
      const text = modelsText(fieldsOf(message).content)
      if (transcript.awaitsNote && hasNoteStart(text)) transcript.turnFor = 'note'
      const { entries, turnFor, turnHasNews, lastAuthor } = transcript
      transcript.started = true
      if (transcript.phase === 'starting') transcript.phase = 'running'
      if (lastAuthor === 'outsider' || turnFor === 'note') return
      if (!turnFor) transcript.activeAt = stamp.at
      const role = turnFor ? 'unasked' : turnHasNews === false ? 'afterword' : 'assistant'
      if (text) entries.push({ ...stamp, role, text })
    },
    'compaction/summary'(transcript, { summary, shadowedRange }, stamp) {
      const text = modelsText(summary)
      // Once another person has sent a prompt, we drop summaries. They mix that person's orders with the DSH user's.
      if (text && !transcript.outsiders) transcript.entries.push({ ...stamp, role: 'summary', text })
      const { end } = fieldsOf(shadowedRange)
      transcript.compactedUpTo = typeof end === 'number' ? end : (stamp.seq ?? 0) - 1
      transcript.started = true
    },
    'session/title'(transcript, { title, source }) {
      if (typeof title === 'string') Object.assign(transcript, { title, isRenamed: fieldsOf(source).kind === 'user' })
    },
    'goal/change': inOwnersTurn((transcript, { goal }, stamp) => {
      const { objective, phase, blockedReason } = fieldsOf(goal)
      const { code = '', message = code } = fieldsOf(blockedReason)
      const text = typeof objective === 'string' && (phase === 'active' || phase === 'blocked') ? objective : ''
      transcript.entries.push({
        ...stamp,
        role: 'goal',
        text,
        blockedBy: phase === 'blocked' ? String(message) : undefined,
      })
      if (objective === undefined || phase === 'complete') transcript.promptedGoal = undefined
    }),
    'todo/write': inOwnersTurn(({ entries }, { todos }, stamp) => {
      const [open, done]: [string[], string[]] = [[], []]
      for (const { content, status } of itemsOf(todos))
        if (typeof content === 'string') (status === 'pending' || status === 'in_progress' ? open : done).push(content)
      entries.push({ ...stamp, role: 'todos', open, done })
    }),
    'deliverables/presented': inOwnersTurn((transcript, { files }, stamp) => {
      for (const { path } of itemsOf(files))
        if (typeof path === 'string')
          transcript.entries.push({ ...stamp, role: 'deliverable', text: visitFile(transcript, path) })
    }),
    'tool/call'(transcript, data, stamp) {
      const call = beginCall(transcript, data, stamp)
      if (call) transcript.openCalls[String(data.callId)] = call
    },
    'tool/result': toolResult,
    'tool/code-dispatch': nestedCall,
    'tool/ptc-dispatch': nestedCall,
    'job/settled'(transcript, { jobId, status, detail = '' }, stamp) {
      recordJobReport(transcript, { id: String(jobId), status: String(status), detail: String(detail) }, stamp)
    },
    // DSH writes this event from the header of the child's own log.
    'subagent/catalog'(transcript, { childId }) {
      transcript.subagents.push(String(childId))
      transcript.delegated = true
    },
    'working-directory/change': changeFolder,
    'workspace-root/change'(transcript, data, stamp) {
      changeFolder(transcript, data, stamp)
      if (typeof data.cwd === 'string') transcript.movedTo = data.cwd === transcript.header.cwd ? undefined : data.cwd
    },
    'turn/start'(transcript, _data, stamp) {
      // DSH rc.8 may log no end for a turn that was stopped.
      if (transcript.phase === 'running') endTurn(transcript, { reason: { kind: 'aborted' } }, stamp)
      transcript.phase = 'starting'
      transcript.turnHasNews = undefined
    },
    'turn/end': endTurn,
  }),
)

function endTurn(transcript: Transcript, { reason }: Fields, stamp: LogStamp): void {
  // If a turn fails before it gets its prompt, its end must not be recorded as the end of the previous turn.
  if (isOwnersTurn(transcript) && transcript.phase !== 'starting')
    transcript.entries.push({ ...stamp, role: 'end', ending: endingOf(reason) })
  Object.assign(transcript, { phase: 'ended', openCalls: {}, openWrites: {}, awaitsNote: undefined })
  // `turnFor` stays set after a scheduled turn, because a background job from that turn may start the next turn.
  if (transcript.turnFor === 'note') transcript.turnFor = undefined
}

/** True if an event of this type could change the transcript. Most tool results cannot, and their rows are large. */
export const wantsEvent = ({ openCalls, openWrites }: Transcript, type: string): boolean =>
  HANDLERS.has(type) && (type !== 'tool/result' || Object.keys({ ...openCalls, ...openWrites }).length > 0)

/**
 * Returns an event to use in place of a row that cannot be parsed. If a prompt were simply skipped, its answer would
 * look like the answer to the previous prompt. If an answer were skipped, nothing would show that there was one.
 */
export function placeholderFor(type: string | undefined, { entries, lastAuthor }: Transcript): unknown {
  const content = [{ type: 'text', text: '[unreadable]' }]
  const data = type === 'user/message' ? { source: { kind: 'user' }, content } : { message: { content } }
  const isMessage = type === 'user/message' || type === 'assistant/message'
  return isMessage && lastAuthor === 'owner' ? { type, data, time: entries.at(-1)?.at } : undefined
}

export function fold(transcript: Transcript, event: unknown): void {
  const { type, data, time, seq, surfaceOp } = fieldsOf(event)
  const fields = fieldsOf(data)
  const isReplacement = type === 'assistant/message' && fieldsOf(surfaceOp).op === 'replace'
  if (isReplacement && !textOf(fieldsOf(fields.message).content)) return rewind(transcript, fieldsOf(surfaceOp))
  const handler = HANDLERS.get(type)
  if (handler && typeof fields.turn === 'number') transcript.turn = fields.turn
  const at = typeof time === 'number' && time > 0 ? Math.min(time, MAX_TIME) : 0
  handler?.(transcript, fields, { at, seq: typeof seq === 'number' ? seq : undefined })
}

export function transcriptOf(header: Header, events: Iterable<unknown>): Transcript {
  const transcript = emptyTranscript(header)
  for (const event of events) fold(transcript, event)
  return transcript
}
