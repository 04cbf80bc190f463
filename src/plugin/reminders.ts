/** When DSH compacts a long chat, it drops the pointer. We then send the current decisions and approved plan again. */
import { isPrivateRun } from '../files/private-marks.ts'
import { newNoticeId } from '../logs/notice-ids.ts'
import { POINTER_TEXT } from '../messages/pointer.ts'
import { WHY } from '../messages/why.ts'
import { journalFacts, journalRoots } from '../notes/journal/facts.ts'
import { withTimeout } from '../platform/deadlines.ts'
import { journalLines } from '../pointer/journal-lines.ts'
import { bytes } from '../text/budget.ts'
import { quoteLines } from '../text/quoted-lines.ts'
import { digestOf } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { planLines } from '../work/plan-line.ts'
import { hasRole } from '../work/transcript.ts'
import { type Chat, languageFor, openChat } from './chats.ts'
import type { AgentStep, Message } from './dsh.ts'
import { notice } from './notices.ts'
import type { Runtime } from './runtime.ts'
import { seesRecallTool } from './tools.ts'

/** Gives '' if there is no decision and no plan to send. */
async function reminderOf(chat: Chat): Promise<string> {
  const { sessions, here, settings, language, transcript, self } = chat
  const words = POINTER_TEXT[language]
  const budget = settings.summaryBytes + settings.tailBytes
  const digest = digestOf(await sessions.quotable(transcript, 0))
  const { plan, sessions: chain = [] } = digest ? await sessions.workOf(chat, digest) : {}
  // Find the chat that has the whole plan. We quote only part of it, and the pointer that named that chat is gone.
  const planner = chain.find(({ entries }) => entries.some(({ role, at }) => role === 'plan' && at === plan?.at))
  const hasTool = seesRecallTool(chat.runtime, chat.session)
  const journal = await journalFacts(await journalRoots(sessions.workspaces, here, settings.scope))
  const prompt = transcript.entries.findLast(hasRole('user'))?.text ?? ''
  const rest = [
    journalLines({ ...journal, delegations: 0 }, { settings, language, prompt }).text,
    hasTool ? words.compactedBy(shortId(self)) : '',
    hasTool && planner && planner.id !== self ? words.planBy(shortId(planner.id)) : '',
  ]
  const room = Math.min(budget, (settings.maxBytes ?? Infinity) - bytes([words.reminder, ...rest, ''].join('\n')))
  const quotedPlan = plan && plan.state !== 'proposed' ? quoteLines('', planLines(plan, words, room), room) : ''
  return room >= 0 && (quotedPlan || rest[0]) ? [words.reminder + quotedPlan, ...rest].filter(Boolean).join('\n') : ''
}

export async function reminderMessages(
  runtime: Runtime,
  { agent: { session }, signal }: AgentStep,
): Promise<Message[]> {
  const transcript = runtime.logs.openSessions.transcript(session)
  if (transcript.remindedUpTo === transcript.compactedUpTo) return []
  transcript.remindedUpTo = transcript.compactedUpTo
  if (isPrivateRun() || session.header.origin || transcript.outsiders) return []

  const language = languageFor(runtime, session)
  const text = await withTimeout(runtime.settings.timeoutMs, signal, async (limited) =>
    reminderOf(await openChat(runtime, { session, language, signal: limited })),
  )
  return text ? [notice(session, text, WHY.reminder[language], newNoticeId('reminder'))] : []
}
