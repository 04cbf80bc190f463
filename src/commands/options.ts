/** The options of every slash command. Text in quotes is never an option. */
import { Refusal } from '../messages/phrase.ts'
import { SLASH } from '../messages/slash.ts'
import { library } from '../platform/libraries.ts'

const QUOTED = `"[^"]*"|'[^']*'(?!\\S)|“[^”]*”|「[^」]*」`
/** Chinese is typed with no space before an option. */
const WORD = new RegExp(
  String.raw`(?:[-—–－]{1,2}[a-z]+[=:：])?(?:${QUOTED})|\S*?[\u3001-\u9fff\uff01-\uff5e](?=--[a-z]{3})|\S+`,
  'gi',
)
/** Phones, word processors and Chinese input methods turn two hyphens into dashes. */
const OPTION = /^(--|[—–][—–-]?|－－|-)([a-z][a-z-]*)(?:[=:：]([^]*))?$/i

interface OptionSpec<Name extends string> {
  /** These count only before or after the text, since inside it they belong to some other command. */
  switches?: Name[]
  /** Each takes one word or quotation, wherever it stands. */
  valued?: Name[]
  /** Each takes every following word that matches. */
  lists?: Partial<Record<Name, RegExp>>
  /** The text may be pasted from another program, so what only resembles an option is text. */
  pasted?: boolean
}

export interface Parsed<Name extends string> {
  options: Map<Name, string[]>
  text: string
  /** The last option that stood inside the text, and the text after it. */
  inner?: { name: Name; after: string } | undefined
}

export const unquoted = (text: string): string => (new RegExp(`^(?:${QUOTED})$`).test(text) ? text.slice(1, -1) : text)

/** Refuses what is one or two letters away from a name, or the name after a single hyphen. */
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

export function parseOptions<Name extends string>(input: string, spec: OptionSpec<Name>): Parsed<Name> {
  const { switches = [], valued = [], lists, pasted } = spec
  const words = [...input.matchAll(WORD)].map(({ 0: text, index }) => ({ text, index }))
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
      inner = { name, after: input.slice(after.index) }
  }

  for (const order of [words, words.toReversed()]) {
    for (const word of order.filter((each) => !taken.has(each))) {
      const name = nameOf(word.text, switches, pasted)
      if (!name) break
      options.set(name, [])
      taken.add(word)
    }
  }
  const kept = words.flatMap((word, position) =>
    taken.has(word) ? [] : input.slice(word.index, words[position + 1]?.index),
  )
  return { options, text: kept.join('').trim(), inner }
}
