/** What a command is given, whether it comes from a slash command, a tool, the browser or the command line. */
import type { Workspaces } from '../catalogue/workspaces.ts'
import type { Settings } from '../config.ts'
import type { Folder } from '../files/inside.ts'
import { CHAT } from '../messages/chat.ts'
import { FILES } from '../messages/files.ts'
import { causeOf, Refusal } from '../messages/phrase.ts'
import type { Asker } from '../sessions/asker.ts'
import type { Sessions } from '../sessions/sessions.ts'
import { clip } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { oneLine, printable, withoutEscapes } from '../text/quote.ts'
import { redactedFields, redactionsIn } from '../text/redact.ts'
import { formatTime } from '../text/time.ts'
import type { Digest } from '../work/digest.ts'

const MAX_PLACES = 8

export interface CommandContext extends Asker {
  settings: Settings
  sessions: Sessions
  folder: Folder
  language: Language
}

export const excluded = ({ exclude }: Workspaces): Refusal => new Refusal(exclude.doubt ?? CHAT.excluded)

export const explain = (error: unknown, language: Language): string => printable(causeOf(error)[language])

/** Tells the user what was redacted or removed between the `given` text and the `saved` text. */
export function changesNote(saved: string | object, given: string | object, language: Language): string {
  const typed = typeof given === 'string' ? given : JSON.stringify(given).replaceAll('\\u001b', '\x1b')
  const places = (typeof saved === 'string' ? redactionsIn(saved, typed) : redactedFields(saved, given)).map(oneLine)
  const shown = [...new Set(places)].slice(0, MAX_PLACES).join(' · ') + (new Set(places).size > MAX_PLACES ? ' …' : '')
  return [
    places.length > 0 ? FILES.redacted(places.length, shown)[language] : '',
    withoutEscapes(typed) === typed ? '' : FILES.escapesRemoved[language],
  ].join('')
}

/** Finds the session whose id starts as typed. It refuses if there is none, or more than one. */
export async function sessionNamed(context: CommandContext, typed: string): Promise<Digest> {
  const digests = await context.sessions.find(context, typed)
  if (digests.length === 1) return digests[0]!
  const shown = clip(oneLine(typed), 80)
  if (digests.length === 0) throw new Refusal(CHAT.unknownSession(shown))
  const list = digests.map(
    ({ id, title, promptAt }) => `\n  ${id} · ${clip(title, 80)} · ${formatTime(promptAt, context.clock.zone)}`,
  )
  throw new Refusal(CHAT.ambiguousSession(shown, list.join('')))
}

/** Splits off the first word, in lower case. */
export function firstWord(input: string): [word: string, rest: string] {
  const word = /^\S*/.exec(input.trim())![0]
  return [word.toLowerCase(), input.trim().slice(word.length).trim()]
}
