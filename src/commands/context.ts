/** What a command is given, whether it comes from a slash command, a tool, the browser or the command line. */
import type { Settings } from '../config.ts'
import type { Folder } from '../files/inside.ts'
import { CHAT } from '../messages/chat.ts'
import { FILES } from '../messages/files.ts'
import { causeOf, Refusal } from '../messages/phrase.ts'
import type { Asker, Recall } from '../search/recall.ts'
import type { Language } from '../text/language.ts'
import { printable } from '../text/quote.ts'
import { REDACTED } from '../text/redact.ts'

export interface CommandContext extends Asker {
  settings: Settings
  recall: Recall
  folder: Folder
  language: Language
}

export const excluded = (): Refusal => new Refusal(CHAT.excluded)

export const explain = (error: unknown, language: Language): string => printable(causeOf(error)[language])

export const redactionNote = (redacted: boolean, language: Language): string =>
  redacted ? FILES.redacted(REDACTED)[language] : ''

/** Splits off the first word, in lower case. */
export function firstWord(input: string): [word: string, rest: string] {
  const word = /^\S*/.exec(input.trim())![0]
  return [word.toLowerCase(), input.trim().slice(word.length).trim()]
}

/** Takes the known `--flag`s out of typed input. Any other `--word` is part of the text. */
export function takeFlags<Flag extends string>(input: string, ...known: Flag[]): [flags: Set<Flag>, rest: string] {
  const flags = new Set<Flag>()
  const rest = input.replace(
    new RegExp(String.raw`(?<!\S)(?:--|—)(${known.join('|')})(?!\S) ?`, 'gi'),
    (_, flag: string) => {
      flags.add(flag.toLowerCase() as Flag)
      return ''
    },
  )
  return [flags, rest.trim()]
}
