/** `/continuity`, and `off`, `on` and `use`: seeing a chat's pointer, and changing it before the first prompt. */
import { CHAT } from '../../messages/chat.ts'
import { Refusal } from '../../messages/phrase.ts'
import { WHY } from '../../messages/why.ts'
import { within } from '../../platform/deadlines.ts'
import { findSessions } from '../../pointer/choose.ts'
import type { PointerOutcome } from '../../pointer/pointer.ts'
import { shortId } from '../../sessions/ids.ts'
import type { Digest } from '../../store/rows.ts'
import { bytes, clip } from '../../text/budget.ts'
import { oneLine } from '../../text/quote.ts'
import { formatTime } from '../../text/time.ts'
import type { Chat } from '../chat.ts'
import { isOriginal } from '../dsh.ts'
import { pointerFor } from '../first-step.ts'

const FIND_MS = 10_000

export const awaitsPointer = ({ session, transcript }: Chat): boolean =>
  isOriginal(session.header) && !transcript.started

export const preview = ({ runtime, session, language, clock, signal }: Chat, prompt = ''): Promise<PointerOutcome> =>
  pointerFor(runtime, session, { prompt, language, zone: clock.zone }, signal)

export async function status(chat: Chat): Promise<string> {
  const { runtime, session, transcript, language } = chat
  const report = runtime.reports.get(session)
  const coming = awaitsPointer(chat) ? await preview(chat) : undefined
  const text = coming ? coming.pointer?.text : transcript.pointer
  const unrecorded = isOriginal(session.header) ? WHY.unrecorded : WHY.notOriginal
  const why = ((coming ?? report)?.why ?? (text ? [] : [unrecorded])).map((each) => oneLine(each[language]))
  const faults = [...new Set([...(report?.faults ?? []), ...runtime.faults.list()])]
  const late = runtime.replies.all(session).findLast((reply) => reply.late)

  const size = bytes(text ?? '')
  const heading = coming ? CHAT.willGetPointer(size)[language] : CHAT.gotPointer(size)[language]
  return [
    text ? `${heading}\n\n${text}\n\n${why.join('\n')}` : CHAT.noPointer(why)[language],
    faults.length > 0 && [CHAT.problems[language], ...faults].join('\n- '),
    late && `${late.command}: ${late.text}`,
  ]
    .filter(Boolean)
    .join('\n')
    .trim()
}

/** The one existing session whose id starts as typed. */
export async function sessionNamed(chat: Chat, typed: string): Promise<Digest> {
  const { runtime, here, self, clock } = chat
  const search = { catalogue: runtime.catalogue, here, self, now: clock.now }
  const digests = await within(FIND_MS, chat.signal, (signal) => findSessions({ ...search, signal }, typed))
  if (digests.length === 1) return digests[0]!
  const shown = clip(oneLine(typed), 80)
  if (digests.length === 0) throw new Refusal(CHAT.unknownSession(shown))
  const list = digests
    .map(({ id, title, promptAt }) => `\n  ${id} · ${clip(title, 80)} · ${formatTime(promptAt, clock.zone)}`)
    .join('')
  throw new Refusal(CHAT.ambiguousSession(shown, list))
}

function assertAwaiting(chat: Chat): void {
  if (awaitsPointer(chat)) return
  throw new Refusal(CHAT.started)
}

export async function setOff(chat: Chat, off: boolean): Promise<string> {
  assertAwaiting(chat)
  await chat.runtime.choices.update(chat.self, { off })
  const { language } = chat
  return off ? CHAT.pointerOff[language] : CHAT.pointerOn[language]
}

export async function use(chat: Chat, typed: string): Promise<string> {
  assertAwaiting(chat)
  if (!typed) throw new Refusal(CHAT.needsId)
  const { id, title } = await sessionNamed(chat, typed)
  await chat.runtime.choices.update(chat.self, { use: id, off: false })
  const shown = clip(title, 150)
  return CHAT.willContinue(shown, shortId(id))[chat.language]
}
