/** The stash commands' answers. */
import { speak } from '../messages/phrase.ts'
import { refOf, type Stash } from '../notes/stash/files.ts'
import { currentStashes, expiryOf, loadStash, removeStash, saveStash } from '../notes/stash/stashes.ts'
import { bytes, clip, clipToEnd } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { DAY, formatTime } from '../text/time.ts'
import { type CommandContext, redactionNote } from './context.ts'

/** The actions, each with its other names. */
export const STASH_ALIASES = { save: ['s'], load: ['l'], list: ['ls'], rm: ['d', 'delete', 'remove'] }

const WARN_DAYS = 2
/** A longer stash loads as its two ends, unless it is asked for in full. */
const MAX_LINES = 200
const HEAD_LINES = 50
const TAIL_LINES = 20
const MAX_BYTES = 64 * 1024

export const sizeText = (size: number): string => (size < 1024 ? `${size} B` : `${(size / 1024).toFixed(1)} KiB`)

export async function list({ folder, settings, clock, language }: CommandContext): Promise<string> {
  const t = speak(language)
  const { stashes, problems } = await currentStashes(folder, settings.stashTtlDays, clock)
  const row = (stash: Stash): string => {
    const expiry = expiryOf(stash, settings.stashTtlDays)
    const [created, accessed] = [stash.created, stash.accessed].map((time) => formatTime(time, clock.zone))
    const soon = !stash.expired && expiry - clock.now <= WARN_DAYS * DAY && formatTime(expiry, clock.zone)
    return [
      `${oneLine(refOf(stash))}  ${stash.name}`,
      stash.mode,
      sizeText(stash.stats.size),
      t(`created ${created}`, `创建于 ${created}`),
      t(`accessed ${accessed}`, `访问于 ${accessed}`),
      ...(soon ? [t(`⚠ expires ${soon}`, `⚠ 将于 ${soon} 过期`)] : []),
    ].join(' · ')
  }
  const [active, expired] = [stashes.filter((each) => !each.expired), stashes.filter((each) => each.expired)]
  const expiredIds = clipToEnd(expired.map((stash) => oneLine(refOf(stash))).join(', '), 200)
  return [
    ...(active.length > 0 ? active.map(row) : [t('No stashes.', '没有暂存。')]),
    ...(expiredIds
      ? [t(`In expired/, and still loadable: ${expiredIds}`, `已移入 expired/，仍可加载：${expiredIds}`)]
      : []),
    ...problems.map(oneLine),
  ].join('\n')
}

export async function save(context: CommandContext, draft: Parameters<typeof saveStash>[1]): Promise<string> {
  const { folder, settings, clock, language } = context
  const { id, name, path, size, redacted } = await saveStash(folder, draft, clock)
  await currentStashes(folder, settings.stashTtlDays, clock).catch(() => 'the next list will say why')
  return (
    speak(language)(
      `Saved stash ${id} "${name}" (${sizeText(size)}) to ${path}`,
      `已保存暂存 ${id}「${name}」（${sizeText(size)}）：${path}`,
    ) + redactionNote(redacted, language)
  )
}

/** The stash, and its text as it is to be sent or printed. */
export async function load(
  context: CommandContext,
  ref: string,
  full: boolean,
): Promise<{ stash: Stash; text: string }> {
  const { stash, body } = await loadStash(context.folder, ref, context.clock)
  const lines = body.split('\n')
  if (full || (lines.length <= MAX_LINES && bytes(body) <= MAX_BYTES)) return { stash, text: body }
  const ends = lines.length > MAX_LINES ? [lines.slice(0, HEAD_LINES), lines.slice(-TAIL_LINES)] : [lines, lines]
  const gap = speak(context.language)(
    `[… cut here. All ${lines.length} lines are in ${stash.path} …]`,
    `[……此处有省略，全部 ${lines.length} 行见 ${stash.path}……]`,
  )
  return {
    stash,
    text: [clip(ends[0]!.join('\n'), MAX_BYTES / 2), gap, clipToEnd(ends[1]!.join('\n'), MAX_BYTES / 4)].join('\n'),
  }
}

export async function remove(
  { folder, clock, language }: CommandContext,
  ref: string,
): Promise<{ path: string; text: string }> {
  const stash = await removeStash(folder, ref, clock)
  const [id, { name, path }] = [refOf(stash), stash]
  return { path, text: speak(language)(`Removed stash ${id} "${name}".`, `已删除暂存 ${id}「${name}」。`) }
}
