/**
 * Builds the lines about the journal that a chat gets, with or without a pointer. A decision is never shortened,
 * because its last words may state an exception. It is shown as a quotation, because anyone could have committed it.
 */
import { decisionBytesOf, type Settings } from '../config.ts'
import type { Phrase } from '../messages/phrase.ts'
import { POINTER_TEXT } from '../messages/pointer.ts'
import { WHY } from '../messages/why.ts'
import type { JournalFacts } from '../notes/journal/facts.ts'
import { bytes } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { queryTerms, termsOf } from '../text/terms.ts'

/** Only this many characters at the start of the prompt are compared with the decisions. */
const PROMPT_CHARS = 4000
/** Added to every decision's score, so that a long one with a weak match does not displace a short one with none. */
const BASE_SCORE = 0.1

const lineOf = (rule: string): string => `> ${rule}`

/** Scores each rule (a decision's text) by the terms it shares with the prompt. A term in many rules counts less. */
function scoresOf(rules: readonly string[], prompt: string): number[] {
  const wanted = new Set(queryTerms(prompt.slice(0, PROMPT_CHARS)))
  const shared = rules.map((rule) =>
    [...new Set(wanted.size > 0 ? termsOf(rule) : [])].filter((term) => wanted.has(term)),
  )
  const uses = Map.groupBy(shared.flat(), (term) => term)
  return shared.map((terms) => terms.reduce((sum, term) => sum + 1 / uses.get(term)!.length, 0))
}

/** Returns the rules that fit in `decisionBytes`, in their original order. The best score per byte is picked first. */
export function rulesThatFit(rules: readonly string[], settings: Settings, prompt = ''): string[] {
  let room = decisionBytesOf(settings) + 1
  const sizes = rules.map((rule) => bytes(lineOf(rule)) + 1)
  if (sizes.reduce((sum, size) => sum + size, 0) <= room) return [...rules]
  const chosen = new Set<number>()
  const worth = scoresOf(rules, prompt).map((score, index) => (BASE_SCORE + score) / sizes[index]!)
  for (const index of [...rules.keys()].sort((a, b) => worth[b]! - worth[a]!)) {
    if (sizes[index]! > room) continue
    room -= sizes[index]!
    chosen.add(index)
  }
  return rules.filter((_, index) => chosen.has(index))
}

export interface JournalLines {
  text: string
  /** The number of decisions in force, and how many of them `text` quotes. */
  standing: number
  quoted: number
  /** What `/continuity` says about decisions that could not be read. */
  why: Phrase[]
}

/** Quotes the decisions that fit, and counts the rest. */
export function journalLines(
  { rules, delegations, partial, skipped }: JournalFacts,
  { settings, prompt, language }: { settings: Settings; prompt: string; language: Language },
): JournalLines {
  const words = POINTER_TEXT[language]
  const count = (n: number): string => `${n}${partial ? '+' : ''}`
  const lines = rulesThatFit(rules, settings, prompt).map(lineOf)
  const more = rules.length - lines.length
  const counts = [
    more > 0 || (partial && rules.length > 0) ? words.decisions(count(more), lines.length > 0) : '',
    delegations > 0 ? words.delegations(count(delegations)) : '',
  ].filter(Boolean)
  const text = [...(lines[0] ? [words.standing, ...lines] : []), ...(counts[0] ? [words.journal(counts)] : [])]
  const why = skipped > 0 ? [WHY.unreadableDecisions(skipped)] : []
  return { text: text.join('\n'), standing: rules.length, quoted: lines.length, why }
}
