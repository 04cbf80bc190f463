/** `private`, `forget` and their undoing. */
import type { Catalogue } from '../catalogue/catalogue.ts'
import type { Log } from '../catalogue/log-source.ts'
import { markOf, markPrivate, privateIds, type PrivateMark, unmarkPrivate } from '../catalogue/privacy.ts'
import { outdatedProfiles } from '../files/profiles.ts'
import { readHead } from '../logs/read.ts'
import { CHAT } from '../messages/chat.ts'
import { Refusal } from '../messages/phrase.ts'
import { PRIVACY } from '../messages/privacy.ts'
import { storedSessionIds } from '../store/sessions.ts'
import { clip } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { oneLine } from '../text/quote.ts'
import { idMatches, shortId } from '../work/ids.ts'

const MAX_LISTED = 30

const listed = (ids: readonly string[]): string =>
  ids
    .slice(0, MAX_LISTED)
    .map((id) => `\n  ${oneLine(id)}`)
    .join('') + (ids.length > MAX_LISTED ? '\n  …' : '')

function oneOf(ids: Iterable<string>, typed: string): string | undefined {
  const all = [...new Set(ids)]
  const found = all.includes(typed) ? [typed] : all.filter((id) => idMatches(id, typed))
  if (found.length > 1) throw new Refusal(CHAT.ambiguousSession(clip(oneLine(typed), 80), listed(found)))
  return found[0]
}

export async function hide(catalogue: Catalogue, id: string, mark: PrivateMark, language: Language): Promise<string> {
  await markPrivate(id, mark)
  const erased = (await catalogue.tidy('wholly')) && catalogue.store.onDisk
  const outdated = outdatedProfiles().map(PRIVACY.outdated)
  const hidden = PRIVACY.hidden(shortId(id), erased ? PRIVACY.erased : PRIVACY.notYetErased, outdated.length === 0)
  return [...outdated, hidden].map((each) => each[language]).join('\n')
}

/** Any session of any workspace. With no id, lists those that are hidden. */
export async function forget(catalogue: Catalogue, typed: string, language: Language): Promise<string> {
  const { source, store } = catalogue
  if (!typed) return PRIVACY.list(privateIds().length, listed(privateIds()))[language]
  const directories = source.directories()
  const logs = new Map<string, Log>()
  for (const directory of await directories.list()) {
    for (const log of (await directories.logsIn(directory)).logs) logs.set(log.id, log)
  }
  const id = oneOf(
    [...logs.keys(), ...source.unsaved().map((header) => header.id), ...(store.read(storedSessionIds) ?? [])],
    typed,
  )
  if (!id) throw new Refusal(CHAT.unknownSession(clip(oneLine(typed), 80)))

  const { file } = logs.get(id) ?? {}
  const head = file?.known ? await readHead(file.path, id).catch(() => undefined) : undefined
  const { rootAt, createdAt } = head ? { ...head, ...head.header } : ((await catalogue.storedDigest(id)) ?? markOf(id))
  return hide(catalogue, id, { rootAt, createdAt }, language)
}

export async function unforget(catalogue: Catalogue, typed: string, language: Language): Promise<string> {
  const id = typed && oneOf(privateIds(), typed)
  if (!id) throw new Refusal(PRIVACY.notHidden(clip(oneLine(typed), 80)))
  await unmarkPrivate(id)
  await catalogue.tidy()
  return PRIVACY.shown(shortId(id))[language]
}
