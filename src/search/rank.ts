/** A document scores as its best part plus its title, with a mild lean to the recent. */
import type { IndexReader, SoughtTerm } from '../store/index-reader.ts'
import type { IndexedPart, StoredDocument } from '../store/rows.ts'
import { termsOf } from '../text/terms.ts'
import { DAY } from '../text/time.ts'
import { type Candidates, candidates, documentsWith, merged } from './candidates.ts'
import type { ExactThing } from './exact.ts'
import { scorePart, type Sought, weightOf } from './score.ts'

/** Something from today scores this much more than something very old. */
const RECENCY = 0.06
const RECENCY_HALF_LIFE_MS = 30 * DAY
const SUPERSEDED = 0.7
/** Work overtakes a slighter chat only if it has this share of that one's score. */
const OVERTAKES_FROM = 0.3
/** How many documents are ranked at a time: by their text, by their commands, and for each exact thing. */
const BY_TEXT = 30
const BY_COMMANDS = 15
const BY_THING = 15
const THING_PARTS = 60
const COMMAND_PARTS = 100

export interface Ranked {
  document: StoredDocument
  score: number
  /** The best passage. */
  part: IndexedPart
  passage: number
  /** The terms in the title or in the best exchange. */
  matched: Set<string>
}

/** Empty if none of the parts matches. */
export function rankDocument(
  document: StoredDocument,
  parts: readonly IndexedPart[],
  sought: Sought,
  now: number,
): Ranked[] {
  const [best] = parts.map((part) => ({ part, ...scorePart(part, sought) })).sort((a, b) => b.score - a.score)
  if (!best?.score) return []
  const { terms } = sought
  const title = new Set(termsOf(document.title))
  const age = document.time > now + DAY ? Infinity : Math.max(0, now - document.time)
  const lean = (1 + RECENCY * 0.5 ** (age / RECENCY_HALF_LIFE_MS)) * (document.supersededBy ? SUPERSEDED : 1)
  const score = (best.score + weightOf(terms.filter(({ text }) => title.has(text)))) * lean
  const matched = terms.filter(({ text, prefix }, term) => !prefix && (best.counts[term] || title.has(text)))
  return [{ ...best, document, score, matched: new Set(matched.map(({ text }) => text)) }]
}

const bestFirst = (a: Ranked, b: Ranked): number => b.score - a.score || b.document.time - a.document.time

/** A chat that only asked about some work, or a job that reports on it, has its words more densely than the work has. */
export function workFirst(ranked: Ranked[], isSlight: (id: string) => boolean): Ranked[] {
  const sessions = ranked.sort(bestFirst).filter(({ document }) => document.kind === 'session')
  const real = sessions.filter(({ document }) => !isSlight(document.id))
  for (const slight of sessions.filter((each) => !real.includes(each))) {
    const work = real.find(({ matched }) => [...slight.matched].every((term) => matched.has(term)))
    if (work && work.score >= OVERTAKES_FROM * slight.score) work.score = Math.max(work.score, 1.001 * slight.score)
  }
  return ranked.sort(bestFirst)
}

export function rank(index: IndexReader, chosen: Candidates, sought: Sought, now: number): Ranked[] {
  return [...chosen]
    .flatMap(([key, parts]) =>
      rankDocument(
        index.document(key),
        parts.map((part) => index.part(part)),
        sought,
        now,
      ),
    )
    .sort(bestFirst)
}

/** Text and commands are looked through apart, so that neither can crowd out the other. */
export function likeliest(index: IndexReader, { terms, things, period, pasted }: Sought, words: string): Candidates {
  const found = terms.filter(({ parts }) => parts > 0)
  if (found.length === 0) return new Map()
  const holding = ({ phrases }: ExactThing): Candidates => {
    const groups = [phrases.map((text) => ({ text, prefix: false })), found]
    return documentsWith(index, index.partsMatching({ groups, period }, THING_PARTS), BY_THING)
  }
  const commandsWith = (all: readonly SoughtTerm[], count?: number): Candidates => {
    const groups = all.map((term) => [term])
    return documentsWith(index, index.somePartsMatching({ groups, period, commands: true }, COMMAND_PARTS), count)
  }
  // A command is a poor match for typed words unless it has them all.
  const commands = pasted
    ? candidates(index, found, { period, commands: true }, BY_COMMANDS)
    : commandsWith(found, BY_COMMANDS)
  const phrase = termsOf(words).join(' ')
  const mayLackTheVeryOne = commands.size === BY_COMMANDS && phrase.includes(' ')
  return merged(
    candidates(index, found, { period, commands: false }, BY_TEXT),
    commands,
    ...(mayLackTheVeryOne || pasted ? [commandsWith([{ text: phrase, prefix: false }])] : []),
    ...things.map(holding),
  )
}

/** All other documents that match, a few at a time. Their order does not depend on how many are asked for, so pages never overlap. */
export function* theRest(index: IndexReader, sought: Sought, seen: Candidates, now: number): Generator<Ranked> {
  const parts = index.partsMatching({ groups: [sought.terms], period: sought.period })
  const rest = [...documentsWith(index, parts)].filter(([key]) => !seen.has(key))
  while (rest.length > 0) yield* rank(index, new Map(rest.splice(0, BY_TEXT)), sought, now)
}
