/**
 * Folds a session's events into what was said. One fold serves live events and stored logs.
 *
 * It relies on these events, checked against DSH 0.1.0-rc.8: user/message, assistant/message, session/title,
 * compaction/summary, todo/write, tool/call, tool/result, tool/code-dispatch, turn/start and turn/end.
 * Any other event, or any other shape, is passed over. Text is held raw and by reference, which keeps
 * folding cheap: it goes through `publishable` on its way anywhere else.
 */
import { OPENER } from '../messages/pointer.ts'
import { type Fields, fieldsOf, itemsOf } from '../platform/fields.ts'
import { PLUGIN } from '../platform/name.ts'
import { emptyTranscript, type Header, type Said, type Transcript } from '../sessions/transcript.ts'

/** The last instant that formats as a four-digit year. */
const MAX_TIME = 253_402_000_000_000

/** The text blocks of a message's content. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content
  return itemsOf(content)
    .flatMap(({ type, text }) => (type === 'text' && typeof text === 'string' ? text : []))
    .join('\n')
}

function changedFile({ name, arguments: raw }: Fields): string | undefined {
  if (name !== 'write' && name !== 'edit' && name !== 'str_replace_editor') return undefined
  try {
    const { command, file_path, path = file_path } = fieldsOf(typeof raw === 'string' ? JSON.parse(raw) : raw)
    return command !== 'view' && typeof path === 'string' ? path : undefined
  } catch {
    return undefined
  }
}

type EventHandler = (transcript: Transcript, data: Fields, at: number) => void

function say(transcript: Transcript, role: Said['role'], text: string, at: number): void {
  transcript.started = true
  // A prompt with only an image is still activity.
  if (role === 'user' || /\S/.test(text)) transcript.said.push({ at, role, text })
}

const HANDLERS = new Map<unknown, EventHandler>(
  Object.entries<EventHandler>({
    'user/message'(transcript, { source, content }, at) {
      const { kind, plugin, clientTimeZone } = fieldsOf(source)
      const text = textOf(content)
      if (kind === 'user') {
        say(transcript, 'user', text, at)
        if (typeof clientTimeZone === 'string') transcript.zone = clientTimeZone
      } else if (plugin === PLUGIN || kind === `plugin:${PLUGIN}`) {
        if (text.startsWith(OPENER.en) || text.startsWith(OPENER.zh)) transcript.pointer = text
        transcript.started = true
      }
    },
    'assistant/message': (transcript, { message }, at) =>
      say(transcript, 'assistant', textOf(fieldsOf(message).content), at),
    'compaction/summary': (transcript, { summary }, at) => say(transcript, 'summary', textOf(summary), at),
    'session/title'(transcript, { title }) {
      if (typeof title === 'string') transcript.title = title
    },
    'todo/write'(transcript, { todos }, at) {
      transcript.openTodos = []
      for (const { content, status } of itemsOf(todos)) {
        if (typeof content !== 'string') continue
        transcript.todos.set(content, at)
        if (status === 'pending' || status === 'in_progress') transcript.openTodos.push(content)
      }
    },
    'tool/call'({ files, unconfirmed }, call, at) {
      const path = changedFile(call)
      if (path === undefined) return
      if (!files.has(path)) unconfirmed.set(String(call.callId), path)
      files.set(path, at)
    },
    'tool/result'({ files, unconfirmed }, { message, error }) {
      if (unconfirmed.size === 0) return
      const { source, content, isError, toolCallId } = fieldsOf(message)
      const callId = String(fieldsOf(source).callId ?? toolCallId)
      const path = unconfirmed.get(callId)
      unconfirmed.delete(callId)
      if (path !== undefined && (error || isError || itemsOf(content)[0]?.isError)) files.delete(path)
    },
    'tool/code-dispatch'({ files }, call, at) {
      const path = call.isError ? undefined : changedFile(call)
      if (path !== undefined) files.set(path, at)
    },
    'turn/start'(transcript) {
      transcript.ending = 'open'
    },
    'turn/end'(transcript, { reason }) {
      const { kind } = fieldsOf(reason)
      transcript.ending = typeof kind === 'string' ? kind : 'completed'
    },
  }),
)

export function fold(transcript: Transcript, event: unknown): void {
  const { type, data, time } = fieldsOf(event)
  const step = HANDLERS.get(type)
  step?.(transcript, fieldsOf(data), typeof time === 'number' && time > 0 ? Math.min(time, MAX_TIME) : 0)
}

export function transcriptOf(header: Header, events: Iterable<unknown>): Transcript {
  const transcript = emptyTranscript(header)
  for (const event of events) fold(transcript, event)
  return transcript
}
