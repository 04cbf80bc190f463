/** Adds the pointer, a reminder after compaction, and loaded stashes to a step. On failure, it runs without them. */
import type { Session } from '../logs/host-types.ts'
import { newNoticeId } from '../logs/notice-ids.ts'
import type { OpenSessions } from '../logs/open-sessions.ts'
import { authorOf, objectiveIn, textOf } from '../logs/prompts.ts'
import { CHAT } from '../messages/chat.ts'
import { WHY } from '../messages/why.ts'
import type { PointerOutcome } from '../pointer/pointer.ts'
import { bytes } from '../text/budget.ts'
import { languageOf } from '../text/language.ts'
import { hasRole } from '../work/transcript.ts'
import { stashMessages } from './chat-state/loaded-stashes.ts'
import { languageFor } from './chats.ts'
import { type AgentStep, isOriginal, type Message, type StepDecision } from './dsh.ts'
import { notice } from './notices.ts'
import { print } from './print.ts'
import type { Runtime } from './runtime.ts'
import { type Opening, pointerFor } from './pointers.ts'
import { reminderMessages } from './reminders.ts'

/** We cannot check for turn 1: if the first turn fails before its first step, the next try is turn 2. */
const isFirstStep = ({ agent: { session }, step }: AgentStep, openSessions: OpenSessions): boolean =>
  step === 1 && isOriginal(session.header) && !openSessions.transcript(session).started

/**
 * Returns the prompts that the DSH user wrote. If another person or a webhook also sent a prompt, it returns []. The
 * answer would go to that sender too, and must not reveal the user's earlier chats.
 */
function ownersPrompts(messages: readonly Message[]): Message[] {
  const byAuthor = Map.groupBy(messages, ({ source }) => authorOf(source))
  return byAuthor.has('outsider') ? [] : (byAuthor.get('owner') ?? [])
}

function openingOf(runtime: Runtime, session: Session, prompts: readonly Message[]): Opening {
  const texts = prompts.map(
    ({ source, content }) => (source?.kind === 'goal' && objectiveIn(textOf(content))) || textOf(content),
  )
  // If a `/goal` has attachments, DSH sends them first with a fixed sentence. So we use the goal's text as the prompt.
  const { started, entries } = runtime.logs.openSessions.transcript(session)
  const prompt = (!started && entries.findLast(hasRole('goal'))?.text) || texts.join('\n')
  const zone = prompts[0]?.source?.clientTimeZone
  return {
    prompt,
    // A prompt that is only an attachment has no text from which to detect the language.
    language: runtime.settings.language === 'auto' && prompt ? languageOf(prompt) : languageFor(runtime, session),
    zone: typeof zone === 'string' ? zone : undefined,
  }
}

/** `opening` is undefined if the step has no prompt of the DSH user. */
async function pointerMessages(runtime: Runtime, step: AgentStep, opening: Opening | undefined): Promise<Message[]> {
  const { faults, logs, reports, settings } = runtime
  const since = Date.now()
  if (!isFirstStep(step, logs.openSessions)) return []
  const { session } = step.agent
  const { pointer, notes, why }: PointerOutcome = opening
    ? await pointerFor(runtime, session, opening, step.signal, since)
    : { why: [WHY.notOwner] }
  reports.save(session, { why, faults: faults.list(), sessionIds: pointer?.sessionIds })
  const outcome = pointer ? `pointer of ${bytes(pointer.text)} bytes.` : 'no pointer:'
  if (settings.debug) print([outcome, ...why.map(({ en }) => en)].join(' '))
  if (!opening) return []
  if (pointer) return [notice(session, pointer.text, CHAT.continuingFrom(pointer.title)[opening.language])]
  return notes ? [notice(session, notes, CHAT.workspaceNotes[opening.language], newNoticeId('notes'))] : []
}

export async function preStep(
  runtime: Runtime,
  step: AgentStep,
  next: () => Promise<StepDecision>,
): Promise<StepDecision> {
  const decision = await next()
  const amended = await runtime.faults.guard('first step', async () => {
    runtime.turnSignals.set(step.agent, step.signal)
    const { messages = [] } = decision
    const { session } = step.agent
    // A step with no messages calls the model only after a tool call. Adding our messages must not cause an extra call.
    const { entries } = runtime.logs.openSessions.transcript(session)
    const followsTool = step.step > 1 && entries.findLast(hasRole('user', 'assistant', 'call'))?.role === 'call'
    if (decision.kind === 'reject' || (messages.length === 0 && !followsTool)) return undefined
    const prompts = ownersPrompts(messages)
    if (prompts.length > 0) runtime.replies.close(session)
    const opening = prompts.length > 0 ? openingOf(runtime, session, prompts) : undefined
    const hasOutsider = messages.some(({ source }) => authorOf(source) === 'outsider')
    const ours = [
      ...(await pointerMessages(runtime, step, opening)),
      ...((hasOutsider ? [] : await runtime.faults.guard('reminder', () => reminderMessages(runtime, step))) ?? []),
      ...(opening ? await stashMessages(runtime, session, opening) : []),
    ]
    const place = Math.max(0, messages.indexOf(prompts[0]!))
    return ours.length > 0 ? { ...decision, messages: messages.toSpliced(place, 0, ...ours) } : undefined
  })
  return amended ?? decision
}
