/** `/continuity` shows a chat's pointer. `off`, `on` and `use` change it before the first prompt. */
import { sessionNamed } from '../../commands/context.ts'
import { checkExclude } from '../../files/missing-folders.ts'
import { isPrivate } from '../../files/private-marks.ts'
import { CHAT } from '../../messages/chat.ts'
import { Refusal } from '../../messages/phrase.ts'
import { PRIVACY } from '../../messages/privacy.ts'
import { WHY } from '../../messages/why.ts'
import type { PointerOutcome } from '../../pointer/pointer.ts'
import { bytes, clip } from '../../text/budget.ts'
import { oneLine } from '../../text/quote.ts'
import { shortId } from '../../work/ids.ts'
import type { Chat } from '../chats.ts'
import { isOriginal } from '../dsh.ts'
import { pointerFor } from '../pointers.ts'

const SHOWN_OUTCOMES = 3

export const awaitsPointer = ({ session, transcript }: Chat): boolean =>
  isOriginal(session.header) && !transcript.started

/** The pointer that the chat would get for `prompt`. Undefined if the chat has started, or is a fork or a subagent. */
export async function previewPointer(chat: Chat, prompt = ''): Promise<PointerOutcome | undefined> {
  const { session, language, clock, signal } = chat
  return awaitsPointer(chat)
    ? pointerFor(chat.runtime, session, { prompt, language, zone: clock.zone }, signal)
    : undefined
}

/** False if the pointer that the chat got may quote a session that is now hidden. */
export function mayShowSentPointer({ runtime, sessions, session }: Chat): Promise<boolean> {
  return sessions.mayRepeat(runtime.reports.get(session)?.sessionIds)
}

export async function pointerStatus(chat: Chat): Promise<{ text: string; previewed: string }> {
  const { reports, replies, faults, warnings } = chat.runtime
  const { session, transcript, language } = chat
  const report = reports.get(session)
  const coming = await previewPointer(chat)
  const text = coming ? coming.pointer?.text : transcript.pointer
  const unrecorded = isOriginal(session.header) ? WHY.unrecorded : WHY.notOriginal
  const why = ((coming ?? report)?.why ?? (text ? [] : [unrecorded])).map((each) => oneLine(each[language]))
  const exclude = await checkExclude(chat.sessions.workspaces.exclude)
  const inSettings = [...warnings(), ...exclude.problems].map((each) => each[language])
  const problems = [...new Set([...inSettings, ...(report?.faults ?? []), ...faults.list()])]
  const late = replies.outcomes(session).slice(-SHOWN_OUTCOMES)

  const heading = (coming ? CHAT.willGetPointer : CHAT.gotPointer)(bytes(text ?? ''))[language]
  const isWithheld = !coming && !(await mayShowSentPointer(chat))
  const shown = isWithheld ? CHAT.pointerWithheld[language] : `${heading}\n\n${text}`
  const notes = coming ? coming.notes : transcript.notes
  const lines = [
    text ? `${shown}\n\n${why.join('\n')}` : CHAT.noPointer(why)[language],
    notes && (coming ? CHAT.willGetNotes : CHAT.gotNotes)(notes)[language],
    isPrivate(chat.self) && PRIVACY.isPrivate[language],
    problems.length > 0 && [CHAT.problems[language], ...problems].join('\n- '),
    ...late.map(({ command, text }) => `${command}: ${text}`),
  ]
  return { text: lines.filter(Boolean).join('\n').trim(), previewed: coming?.pointer?.text ?? '' }
}

export async function setPointerOff(chat: Chat, off: boolean): Promise<string> {
  if (!awaitsPointer(chat)) throw new Refusal(CHAT.started)
  await chat.runtime.choices.set(chat.session.header, { off })
  return (off ? CHAT.pointerOff : CHAT.pointerOn)[chat.language]
}

export async function pickSession(chat: Chat, typed: string): Promise<string> {
  if (!awaitsPointer(chat)) throw new Refusal(CHAT.started)
  if (!typed) throw new Refusal(CHAT.needsId)
  const { id, title } = await sessionNamed(chat, typed)
  await chat.runtime.choices.set(chat.session.header, { use: id, off: false })
  return CHAT.willContinue(clip(title, 150), shortId(id))[chat.language]
}
