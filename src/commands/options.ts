/** Reads the options of every slash command, and of `decide` in a shell. Text in quotes is never an option. */
import { Refusal } from '../messages/phrase.ts'
import { SLASH } from '../messages/slash.ts'
import { library } from '../platform/libraries.ts'

const QUOTED = `"[^"]*"|'[^']*'(?!\\S)|“[^”]*”|「[^」]*」`
/** Matches quoted text, even right after a Chinese character, as in `用"a b"`. The `"` in `27"` means inches. */
const QUOTED_ANYWHERE = /(?<!\w)"[^"\n]{0,2000}"|“[^“”]*”|「[^「」]*」|`[^`\n]{0,2000}`/g
/** Matches a word or a quotation, with the spaces after it. `中文--full` is split into `中文` and `--full`. */
const WORD = new RegExp(
  String.raw`(?:(?:[-—–－]{1,2}[a-z]+[=:：])?(?:${QUOTED})|\S*?[\u3001-\u9fff\uff01-\uff5e](?=--[a-z]{3})|\S+)\s*`,
  'gi',
)
/** Matches an option. It accepts dashes such as `—` too, because phones and Chinese keyboards turn `--` into them. */
const OPTION = /^(--|[—–][—–-]?|－－|-)([a-z][a-z-]*)(?:[=:：]([^]*))?$/i

export interface OptionSpec<Name extends string> {
  /** Options with no value, such as `--full`. In the middle of the text, such a word is ordinary text. */
  switches?: Name[]
  /** Options with one value, such as `--page 2`. They are recognised anywhere in the input. */
  valued?: Name[]
  /** Options with a list, as in `--supersedes d-1 d-2`. Each value after the first must match the option's pattern. */
  lists?: Partial<Record<Name, RegExp>>
  /** True if the text may be pasted from another program. A word that only resembles an option is then kept as text. */
  pasted?: boolean
}

interface Parsed<Name extends string> {
  options: Map<Name, string[]>
  /** The input without its options. */
  text: string
  /** The words of `text`, each with the spaces after it. */
  words: string[]
  /** The last option that is in the middle of the text. `after` is the input that follows the option's value. */
  inner?: { name: Name; after: string } | undefined
}

export const unquoted = (text: string): string => (new RegExp(`^(?:${QUOTED})$`).test(text) ? text.slice(1, -1) : text)

/** Replaces each space and dash inside quotes or backticks with one `_`, so that the text is not split there. */
export const masked = (text: string): string => text.replace(QUOTED_ANYWHERE, (span) => span.replace(/[\s—–-]/g, '_'))

const wordsOfLine = (line: string): string[] =>
  Array.from(masked(line).matchAll(WORD), ({ 0: word, index }) => line.slice(index, index + word.length))

/** The option that `word` names, if any. A likely typo is refused: one or two wrong letters, or a single hyphen. */
function nameOf<Name extends string>(word: string, names: readonly Name[], pasted = false): Name | undefined {
  const [, dashes, typed = ''] = OPTION.exec(word) ?? []
  const lower = typed.toLowerCase()
  if (pasted) return dashes === '-' ? undefined : names.find((each) => each === lower)
  const distance = (name: string): number => library('fastest-levenshtein').distance(lower, name)
  const name = typed ? names.find((each) => each === lower || distance(each) <= (each.length > 5 ? 2 : 1)) : undefined
  if (name === undefined || (dashes === '-' && name !== lower)) return undefined
  if (name !== lower || dashes === '-') throw new Refusal(SLASH.nearMiss(word, name))
  return name
}

/** `input` is a line from a chat, or the arguments from a shell. Each argument is one word, even if it has spaces. */
export function parseOptions<Name extends string>(input: string | string[], spec: OptionSpec<Name>): Parsed<Name> {
  const { switches = [], valued = [], lists, pasted } = spec
  const split = typeof input === 'string' ? wordsOfLine(input) : input.map((argument) => `${argument} `)
  const words = split.map((withSpaces) => ({ withSpaces, text: withSpaces.trim() }))
  const options = new Map<Name, string[]>()
  const taken = new Set<(typeof words)[number]>()
  let inner: Parsed<Name>['inner']

  for (const [position, word] of words.entries()) {
    const name = taken.has(word)
      ? undefined
      : nameOf(word.text, [...valued, ...(Object.keys(lists ?? {}) as Name[])], pasted)
    if (!name) continue
    const [attached, list] = [OPTION.exec(word.text)![3], lists?.[name]]
    const values = attached ? [attached] : []
    taken.add(word)
    for (const next of words.slice(position + 1)) {
      if (/^(?:--|—)/.test(next.text) || (values.length > 0 && !list?.test(next.text))) break
      values.push(next.text)
      taken.add(next)
    }
    if (values.length === 0) throw new Refusal(SLASH.needsValue(name))
    if (options.has(name) && !list) throw new Refusal(SLASH.givenTwice(name))
    options.set(name, [...(options.get(name) ?? []), ...values.map(unquoted)])
    const after = words.slice(position).find((each) => !taken.has(each))
    if (after && !OPTION.test(after.text) && words.slice(0, position).some((each) => !taken.has(each)))
      inner = { name, after: split.slice(words.indexOf(after)).join('') }
  }

  for (const order of [words, words.toReversed()]) {
    for (const word of order.filter((each) => !taken.has(each))) {
      const name = nameOf(word.text, switches, pasted)
      if (!name) break
      options.set(name, [])
      taken.add(word)
    }
  }
  const kept = words.filter((word) => !taken.has(word)).map((word) => word.withSpaces)
  return { options, text: kept.join('').trim(), words: kept, inner }
}
