/** Adds a `user/message` event to a transcript. DSH also uses this event for many messages that no user wrote. */
import { isNoteRequest } from '../messages/agent-note.ts'
import { namedIn, OPENER, quotesModel } from '../messages/pointer.ts'
import { type Fields, fieldsOf, itemsOf } from '../platform/fields.ts'
import { PLUGIN } from '../platform/name.ts'
import { redactAnswer } from '../text/redact.ts'
import { shortId } from '../work/ids.ts'
import { hasRole, isOwnersTurn, type LogStamp, type Transcript } from '../work/transcript.ts'
import { isNoticeFor } from './notice-ids.ts'
import { attachmentsIn, authorOf, objectiveIn, textOf } from './prompts.ts'
import { repliesText } from './questions-and-plans.ts'
import { recordJobReport, reportInNotice } from './shell-commands.ts'

function addPrompt(transcript: Transcript, text: string, stamp: LogStamp & { onlyAttachments?: true }): void {
  const before = transcript.entries.findLast(hasRole('user', 'assistant'))
  // The prompt may be a password that the model asked for. For a first prompt, that question is in the pointer.
  const questions = before ? [before.text] : (transcript.pointer?.split('\n').filter(quotesModel) ?? [])
  const redacted = questions.reduce((answer, question) => redactAnswer(question, answer), text)
  transcript.entries.push({ ...stamp, role: 'user', text: redacted })
  transcript.promptTimes.push(stamp.at)
  transcript.lastAuthor = 'owner'
}

/** DSH repeats a goal in every round, but the user asked only once. So only the first round is recorded as a prompt. */
function addGoalRound(transcript: Transcript, text: string, stamp: LogStamp): void {
  const objective = objectiveIn(text) ?? transcript.promptedGoal ?? text
  if (objective !== transcript.modelsObjective) {
    if (objective !== transcript.promptedGoal) addPrompt(transcript, objective, stamp)
    transcript.promptedGoal = objective
    transcript.lastAuthor = 'owner'
  }
  if (transcript.lastAuthor !== 'outsider') transcript.entries.push({ ...stamp, role: 'goal', text: objective })
}

/**
 * We recognize our pointer and our request for a note by their text. Logs written by released versions have no other
 * mark, so a mark in the id could not replace this check. `test/promises/logged-messages.test.js` guards the wording.
 */
function addOwnNotice(transcript: Transcript, text: string, id: unknown): void {
  if (isNoticeFor('notes', id)) transcript.notes = text
  else if (!transcript.started && (text.startsWith(OPENER.en) || text.startsWith(OPENER.zh))) {
    transcript.pointer = text
    transcript.pointedTo = namedIn(text)
  }
  if (isNoticeFor('private-run', id)) transcript.ranPrivately = true
  if (isNoticeFor('reminder', id)) transcript.remindedUpTo = transcript.compactedUpTo
  if (isNoteRequest(text)) {
    if (transcript.phase === 'running') transcript.awaitsNote = true
    else transcript.turnFor = 'note'
  }
  transcript.started = true
}

function addJobNotice(transcript: Transcript, text: string, stamp: LogStamp): void {
  const report = reportInNotice(text)
  transcript.turnHasNews = true
  if (!report || !Object.hasOwn(transcript.jobs, report.id)) return
  // We record only the DSH user's jobs. So if this notice starts a turn, that turn belongs to the user.
  if (transcript.phase === 'starting') transcript.turnFor = undefined
  recordJobReport(transcript, report, stamp)
}

/** A turn that this session's subagent starts belongs to the DSH user. A turn that another session starts does not. */
function addAgentMessage(transcript: Transcript, sender: string): void {
  const { header, subagents, reporters, delegated, phase } = transcript
  // DSH 0.1 does not record a session's children, so there we only know that the session has some.
  const isChild = subagents.includes(sender) || (delegated && subagents.length === 0)
  // If this session is itself a subagent, all its turns serve its parent, whichever agent sent the message.
  if (phase === 'starting') transcript.turnFor = isChild || header.origin === 'subagent' ? undefined : 'other'
  if (!reporters.includes(sender)) reporters.push(sender)
  transcript.turnHasNews = true
}

function addAttachedChats(transcript: Transcript, references: unknown, stamp: LogStamp): void {
  for (const { sessionId } of isOwnersTurn(transcript) ? itemsOf(references) : [])
    transcript.entries.push({ ...stamp, role: 'recall', text: shortId(String(sessionId)) })
}

export function addUserMessage(transcript: Transcript, { id, source, content }: Fields, stamp: LogStamp): void {
  const { kind, plugin, clientTimeZone, senderSessionId, references } = fieldsOf(source)
  const [author, text] = [authorOf(source), textOf(content)]
  const isFrom = (name: string): boolean => plugin === name || kind === name || kind === `plugin:${name}`
  const isLateReply = kind === 'user-question-reply' && !author
  if (author || isLateReply)
    Object.assign(transcript, { started: true, turnFor: undefined, turnHasNews: true, phase: 'running' })
  if (author === 'owner' && typeof clientTimeZone === 'string') transcript.zone = clientTimeZone

  if (author === 'outsider') {
    transcript.outsiders ??= transcript.lastAuthor ? 'joined' : 'started'
    transcript.lastAuthor = author
  } else if (author && kind === 'goal') addGoalRound(transcript, text, stamp)
  else if (author && text) addPrompt(transcript, text, stamp)
  else if (author) addPrompt(transcript, attachmentsIn(content), { ...stamp, onlyAttachments: true })
  else if (isLateReply) addPrompt(transcript, repliesText(text), stamp)
  else if (isFrom(PLUGIN)) addOwnNotice(transcript, text, id)
  else if (isFrom('tool-jobs')) addJobNotice(transcript, text, stamp)
  else if (kind === 'session-reference') addAttachedChats(transcript, references, stamp)
  else if (kind === 'schedule' && transcript.phase === 'starting') transcript.turnFor = 'other'
  else if (kind === 'agent-message' || kind === 'subagent-report') addAgentMessage(transcript, String(senderSessionId))
  else if (kind === 'subagent-settled' && transcript.phase === 'starting')
    transcript.turnHasNews ||= !transcript.reporters.includes(String(senderSessionId))
}
