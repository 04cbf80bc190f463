/** `/continuity`, and `off`, `on` and `use`: seeing a chat's pointer, and changing it before the first prompt. */
import { phrase, Refusal, speak } from '../../messages/phrase.ts'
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
  const t = speak(language)
  const report = runtime.reports.get(session)
  const coming = awaitsPointer(chat) ? await preview(chat) : undefined
  const text = coming ? coming.pointer?.text : transcript.pointer
  const unrecorded = isOriginal(session.header)
    ? phrase(
        'this chat began while the plugin was off, or the record is gone',
        '本会话开始时插件未启用，或记录已不存在',
      )
    : phrase('a fork or a subagent has its history already', '分叉会话和子代理已有自己的历史')
  const why = ((coming ?? report)?.why ?? (text ? [] : [unrecorded])).map((each) => oneLine(each[language]))
  const faults = [...new Set([...(report?.faults ?? []), ...runtime.faults.list()])]
  const late = runtime.replies.all(session).findLast((reply) => reply.late)

  const size = bytes(text ?? '')
  const heading = coming
    ? t(`This chat will get this pointer (${size} bytes):`, `本会话将收到以下提示（${size} 字节）：`)
    : t(`This chat got this pointer (${size} bytes):`, `本会话收到了以下提示（${size} 字节）：`)
  return [
    text
      ? `${heading}\n\n${text}\n\n${why.join('\n')}`
      : t(`No pointer: ${why.join('; ')}.`, `没有提示：${why.join('；')}。`),
    faults.length > 0 && [t('Problems:', '遇到的问题：'), ...faults].join('\n- '),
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
  if (digests.length === 0)
    throw new Refusal(
      `No session has the id "${shown}". It may have been deleted.`,
      `找不到 id 为“${shown}”的会话，它可能已被删除。`,
    )
  const list = digests
    .map(({ id, title, promptAt }) => `\n  ${id} · ${clip(title, 80)} · ${formatTime(promptAt, clock.zone)}`)
    .join('')
  throw new Refusal(`"${shown}" fits several sessions:${list}`, `“${shown}”对应多个会话：${list}`)
}

function assertAwaiting(chat: Chat): void {
  if (awaitsPointer(chat)) return
  throw new Refusal(
    'This chat has started, so its pointer cannot change. Open a new chat.',
    '本会话已经开始，无法再更改提示。请新建会话。',
  )
}

export function setOff(chat: Chat, off: boolean): string {
  assertAwaiting(chat)
  chat.runtime.choices.update(chat.self, { off })
  const t = speak(chat.language)
  return off
    ? t('This chat will get no pointer. Undo with /continuity on.', '本会话不会收到提示。可用 /continuity on 撤销。')
    : t('This chat will get its pointer.', '本会话将收到提示。')
}

export async function use(chat: Chat, typed: string): Promise<string> {
  assertAwaiting(chat)
  if (!typed)
    throw new Refusal(
      'Give a session id: /continuity use <id>. /recall finds one.',
      '请给出会话 id：/continuity use <id>，可用 /recall 查找。',
    )
  const { id, title } = await sessionNamed(chat, typed)
  chat.runtime.choices.update(chat.self, { use: id, off: false })
  const shown = clip(title, 150)
  return speak(chat.language)(
    `This chat will continue from "${shown}" (${shortId(id)}).`,
    `本会话将接续「${shown}」（${shortId(id)}）。`,
  )
}
