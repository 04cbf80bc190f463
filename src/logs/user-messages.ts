/** What a `user/message` adds to a transcript. DSH sends many that no user wrote. */
import { isNoteRequest } from '../messages/agent-note.ts'
import { namedIn, OPENER } from '../messages/pointer.ts'
import { type Fields, fieldsOf } from '../platform/fields.ts'
import { PLUGIN } from '../platform/name.ts'
import { redactAnswer } from '../text/redact.ts'
import { hasRole, type Place, type Transcript } from '../work/transcript.ts'
import { repliesText } from './cards.ts'
import { isNoticeFor } from './notice-ids.ts'
import { authorOf, objectiveIn, textOf } from './prompts.ts'
import { jobNotice } from './shell-commands.ts'

function addPrompt(transcript: Transcript, text: string, place: Place): void {
  const before = transcript.entries.findLast(hasRole('user', 'assistant'))
  transcript.entries.push({ ...place, role: 'user', text: redactAnswer(before?.text ?? '', text) })
  transcript.promptTimes.push(place.at)
  transcript.lastAuthor = 'owner'
}

/** Only the first round for an objective is a prompt: the user asked once. */
function addGoalRound(transcript: Transcript, text: string, place: Place): void {
  const objective = objectiveIn(text) ?? transcript.promptedGoal ?? text
  if (objective !== transcript.modelsObjective) {
    if (objective !== transcript.promptedGoal) addPrompt(transcript, objective, place)
    transcript.promptedGoal = objective
    transcript.lastAuthor = 'owner'
  }
  if (transcript.lastAuthor !== 'outsider') transcript.entries.push({ ...place, role: 'goal', text: objective })
}

function addOwnNotice(transcript: Transcript, text: string, id: unknown): void {
  if (!transcript.started && (text.startsWith(OPENER.en) || text.startsWith(OPENER.zh))) {
    transcript.pointer = text
    transcript.pointedTo = namedIn(text)
  }
  if (isNoticeFor('private-run', id)) transcript.ranPrivately = true
  if (isNoticeFor('reminder', id)) transcript.remindedUpTo = transcript.compactedUpTo
  if (isNoteRequest(text)) transcript.turnFor = 'note'
  transcript.started = true
}

export function addUserMessage(transcript: Transcript, { id, source, content }: Fields, place: Place): void {
  const { kind, plugin, clientTimeZone, senderSessionId } = fieldsOf(source)
  const [author, text] = [authorOf(source), textOf(content)]
  const isFrom = (name: string): boolean => plugin === name || kind === name || kind === `plugin:${name}`
  const isLateReply = kind === 'user-question-reply' && !author
  if (author || isLateReply) Object.assign(transcript, { started: true, turnFor: undefined, phase: 'running' })
  if (author === 'owner' && typeof clientTimeZone === 'string') transcript.zone = clientTimeZone

  if (author === 'outsider') {
    transcript.outsiders ??= transcript.lastAuthor ? 'joined' : 'started'
    transcript.lastAuthor = author
  } else if (author && kind === 'goal') addGoalRound(transcript, text, place)
  else if (author) addPrompt(transcript, text, place)
  else if (isLateReply) addPrompt(transcript, repliesText(text), place)
  else if (isFrom(PLUGIN)) addOwnNotice(transcript, text, id)
  else if (isFrom('tool-jobs')) {
    const run = jobNotice(text, transcript.jobs)
    if (run) transcript.entries.push({ ...place, role: 'command', ...run })
    if (run && transcript.phase === 'starting') transcript.turnFor = undefined
  } else if (transcript.phase === 'starting' && (kind === 'schedule' || kind === 'agent-message')) {
    // A subagent reports in this way too, and that goes on with the owner's work.
    transcript.turnFor = transcript.subagents.includes(String(senderSessionId)) ? undefined : 'other'
  }
}
