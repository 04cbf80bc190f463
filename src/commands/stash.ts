/** Runs the stash commands and builds their replies, for both the chat and the shell. */
import { STASH } from '../messages/stash.ts'
import { cleanName, foldedName, NAME_BYTES, type Stash, stashRef } from '../notes/stash/files.ts'
import {
  currentStashes,
  expiryOf,
  loadStash,
  removeStash,
  restoreStash,
  saveStash,
  type StashDraft,
} from '../notes/stash/stashes.ts'
import { bytes, clip, clipToEnd } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { DAY, formatTime } from '../text/time.ts'
import { changesNote, type CommandContext } from './context.ts'

export const STASH_ALIASES = {
  save: ['s'],
  load: ['l'],
  list: ['ls'],
  rm: ['d', 'delete', 'remove'],
  restore: [] as string[],
}

const WARN_DAYS = 2
/** If a stash has more lines than this, only its start and end are loaded, unless the user asks for all of it. */
const MAX_LINES = 200
const HEAD_LINES = 50
const TAIL_LINES = 20
const MAX_BYTES = 64 * 1024

export const sizeText = (size: number): string => (size < 1024 ? `${size} B` : `${(size / 1024).toFixed(1)} KiB`)

export async function list({ folder, settings, clock, language }: CommandContext): Promise<string> {
  const { stashes, problems } = await currentStashes(folder, settings.stashTtlDays, clock)
  const row = (stash: Stash): string => {
    const expiry = expiryOf(stash, settings.stashTtlDays)
    const soon = !stash.expired && expiry - clock.now <= WARN_DAYS * DAY && formatTime(expiry, clock.zone)
    return [
      `${oneLine(stashRef(stash))}  ${stash.name}`,
      stash.mode,
      sizeText(stash.stats.size),
      STASH.created(formatTime(stash.created, clock.zone))[language],
      STASH.accessed(formatTime(stash.accessed, clock.zone))[language],
      ...(soon ? [STASH.expires(soon)[language]] : []),
    ].join(' · ')
  }
  const [active, expired] = [stashes.filter((each) => !each.expired), stashes.filter((each) => each.expired)]
  const expiredIds = clipToEnd(expired.map((stash) => oneLine(stashRef(stash))).join(', '), 200)
  return [
    ...(active.length > 0 ? active.map(row) : [STASH.none[language]]),
    ...(expiredIds ? [STASH.expired(expiredIds)[language]] : []),
    ...problems.map((problem) => oneLine(problem[language])),
  ].join('\n')
}

/** `source` is the original text that the body was made from. It is used to report what redaction changed. */
export async function save(context: CommandContext, draft: StashDraft, source = draft.body): Promise<string> {
  const { folder, settings, clock, language } = context
  const { id, name, path, text } = await saveStash(folder, draft, clock)
  const { stashes } = await currentStashes(folder, settings.stashTtlDays, clock)
  const namesake = stashes.findLast((stash) => stash.id !== id && foldedName(stash.name) === foldedName(name))
  return [
    STASH.saved(id, name, sizeText(bytes(text)), path)[language],
    namesake ? STASH.nameTaken(oneLine(stashRef(namesake)))[language] : '',
    changesNote(text, `${draft.name}\n${source}`, language),
  ].join('')
}

/**
 * Saves a note that the agent wrote. If the name is in use, a number is added, as in `auth (2)`. The note must not take
 * over an earlier stash's name, because it may only say "I cannot write this", and we cannot detect that.
 */
export async function saveUnderFreeName(context: CommandContext, draft: StashDraft): Promise<string> {
  const { stashes } = await currentStashes(context.folder, context.settings.stashTtlDays, context.clock)
  const holderOf = (name: string): Stash | undefined =>
    stashes.findLast((stash) => foldedName(stash.name) === foldedName(cleanName(name)))
  const holder = holderOf(draft.name)
  let name = draft.name
  // Shorten the name first, so that the limit on a name's length does not cut off the number.
  for (let copy = 2; holderOf(name); copy++) name = `${clip(cleanName(draft.name), NAME_BYTES - 10)} (${copy})`
  const kept = holder && STASH.nameKept(oneLine(stashRef(holder)), holder.name)[context.language]
  return (await save(context, { ...draft, name })) + (kept ?? '')
}

/** Returns the stash and the text to send or print. If the text was shortened, `cut` is a message that says so. */
export async function load(
  { folder, clock, language }: Pick<CommandContext, 'folder' | 'clock' | 'language'>,
  ref: string,
  full: boolean,
): Promise<{ stash: Stash; text: string; cut: string }> {
  const { stash, body } = await loadStash(folder, ref, clock)
  const lines = body.split('\n')
  if (full || (lines.length <= MAX_LINES && bytes(body) <= MAX_BYTES)) return { stash, text: body, cut: '' }
  const ends = lines.length > MAX_LINES ? [lines.slice(0, HEAD_LINES), lines.slice(-TAIL_LINES)] : [lines, lines]
  const gap = STASH.cutHere(lines.length, stash.path)[language]
  return {
    stash,
    text: [clip(ends[0]!.join('\n'), MAX_BYTES / 2), gap, clipToEnd(ends[1]!.join('\n'), MAX_BYTES / 4)].join('\n'),
    cut: STASH.cut(lines.length, sizeText(bytes(body)))[language],
  }
}

export async function remove({ folder, clock, language }: CommandContext, ref: string): Promise<string> {
  const stash = await removeStash(folder, ref, clock)
  return STASH.removed(oneLine(stashRef(stash)), stash.name, oneLine(stash.path))[language]
}

export async function restore({ folder, clock, language }: CommandContext, ref: string): Promise<string> {
  const stash = await restoreStash(folder, ref, clock)
  return STASH.restored(oneLine(stashRef(stash)), stash.name)[language]
}
