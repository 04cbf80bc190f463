/** The hook. Whatever goes wrong in here, the step goes on as it came. */
import { textOf } from '../logs/fold.ts'
import type { Session } from '../logs/host-types.ts'
import { CHAT } from '../messages/chat.ts'
import type { Phrase } from '../messages/phrase.ts'
import { WHY } from '../messages/why.ts'
import { Timeout, within } from '../platform/deadlines.ts'
import { messageOf } from '../platform/errors.ts'
import { makePointer, type PointerOutcome } from '../pointer/pointer.ts'
import { bytes } from '../text/budget.ts'
import { type Language, languageOf } from '../text/language.ts'
import { type AgentStep, type Decision, isOriginal, type Message, notice } from './dsh.ts'
import type { Runtime } from './runtime.ts'

export interface Opening {
  prompt: string
  language: Language
  zone: string | undefined
}

const because = (reason: Phrase): PointerOutcome => ({ why: [reason] })

/** The pointer for a chat that opens so. It never rejects, and never outlasts the deadline. */
export async function pointerFor(
  runtime: Runtime,
  session: Session,
  opening: Opening,
  cancel?: AbortSignal,
): Promise<PointerOutcome> {
  const { settings, catalogue, workspaces, faults, choices, tools } = runtime
  const { id: self, cwd } = session.header
  const { off, use } = choices.get(self)
  if (off) return because(WHY.turnedOff)
  if (!cwd) return because(WHY.noWorkspace)
  try {
    return await within(settings.timeoutMs, cancel, async (signal) => {
      const here = await workspaces.add(cwd)
      if (!here) return because(WHY.excluded)
      const hasTool = tools.has('recall')
      return makePointer({ ...opening, catalogue, here, self, settings, use, hasTool, now: Date.now(), signal })
    })
  } catch (error) {
    if (error instanceof Timeout) {
      const { timeoutMs } = settings
      return because(WHY.timedOut(timeoutMs))
    }
    faults.note('looking for the previous session', cancel?.aborted ? 'cancelled' : error)
    return cancel?.aborted ? because(WHY.cancelled) : because(WHY.failed(messageOf(error)))
  }
}

/** Turn 1 is not the test: a first turn that fails before its step is retried as turn 2. */
async function isFirstStep(runtime: Runtime, { agent: { session }, turn, step, signal }: AgentStep): Promise<boolean> {
  if (step !== 1 || !isOriginal(session.header)) return false
  const known = runtime.openSessions.transcript(session)
  if (known || turn === 1) return !known?.started
  return !(await within(runtime.settings.timeoutMs, signal, (limit) => runtime.transcript(session, limit))).started
}

async function pointerMessages(runtime: Runtime, step: AgentStep, prompts: readonly Message[]): Promise<Message[]> {
  if (!(await isFirstStep(runtime, step))) return []
  const { settings, faults, reports, debug } = runtime
  const { session } = step.agent
  const prompt = prompts.map(({ content }) => textOf(content)).join('\n')
  const zone = prompts[0]?.source?.clientTimeZone
  const language = settings.language === 'auto' ? languageOf(prompt) : settings.language
  const opening = { prompt, language, zone: typeof zone === 'string' ? zone : undefined }

  const { pointer, why } = await pointerFor(runtime, session, opening, step.signal)
  reports.save(session, { why, faults: faults.list() })
  debug(`${pointer ? `pointer of ${bytes(pointer.text)} bytes.` : 'no pointer:'} ${why.map(({ en }) => en).join(' ')}`)
  if (!pointer) return []
  const { title } = pointer.digest
  return [notice(session, pointer.text, CHAT.continuingFrom(title)[language])]
}

export async function preStep(runtime: Runtime, step: AgentStep, next: () => Promise<Decision>): Promise<Decision> {
  const decision = await next()
  const amended = await runtime.faults.guard('first step', async () => {
    const { messages } = decision
    // A step with no messages makes no model call, and ours must not cause one.
    if (decision.kind === 'reject' || !messages?.length) return undefined
    const { session } = step.agent
    const prompts = messages.filter(({ source }) => source?.kind === 'user')
    const loaded = prompts.length > 0 ? runtime.choices.get(session.header.id).stashes : []
    const ours = [
      ...(await pointerMessages(runtime, step, prompts)),
      ...loaded.map(({ text, name, messageId }) => notice(session, text, name, messageId)),
    ]
    const before = prompts[0] ? messages.indexOf(prompts[0]) : 0
    return ours.length > 0 ? { ...decision, messages: messages.toSpliced(before, 0, ...ours) } : undefined
  })
  return amended ?? decision
}
