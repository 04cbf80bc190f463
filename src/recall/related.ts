/** Whether a first prompt clearly concerns an older session. A wrong hint is worse than none, so every doubt is a no. */
import { saysSomething } from '../history/digest.ts'
import type { Entry, History } from '../history/history.ts'
import type { Place } from '../history/workspace.ts'
import { IndexReader, type StoredDocument } from './index-reader.ts'
import { rank, type Ranked, type Term, weigh } from './rank.ts'
import { queryTerms } from './terms.ts'

/** A prompt says what it is about at its start. */
const PROMPT_CHARS = 300
const MAX_TERMS = 16
const CANDIDATES = 8
/** The share of the prompt's weight that one exchange and the title must hold between them. */
const MIN_COVERAGE = 0.7
/** At least two words must match that few other parts have. */
const MIN_RARE_WORDS = 2
const RARE_SHARE = 0.1
/** How far ahead of every other session, the previous one included, it must be. */
const MIN_LEAD = 1.4

/** Words for taking work up again, which say nothing of its subject. */
const FRAMING =
  /\b(?:let'?s|go(?:ing)? back|back|continue|resume|revisit|return|pick(?:ing)? up|remember|earlier|work(?:ed|ing)?|discussed|talked|finish|still|now|need|want|help|look|left off|last time|issue|problem)\b|继续|接着|回到|还记得|再看看|看看|看下|讨论|问题|现在|还有|还没|[又再]/gi

const isPair = (term: string): boolean => /^[\u3400-\u9fff]{2}$/.test(term)

function isClear({ matched }: Ranked, terms: readonly Term[], total: number): boolean {
  const matchedChars = [...matched].filter(isPair).join('')
  // A Chinese pair that straddles two matched words is not a word that failed to match.
  const straddles = ({ text }: Term): boolean => isPair(text) && [...text].some((char) => matchedChars.includes(char))
  const found = terms.filter(({ text }) => matched.has(text))
  const missed = terms.filter((term) => !matched.has(term.text) && !straddles(term))
  const weightOf = (some: readonly Term[]): number => some.reduce((sum, { weight }) => sum + weight, 0)
  const rare = found.filter(({ text, parts }) => text.length > 1 && parts <= Math.max(3, RARE_SHARE * total))
  const rareChars = new Set(rare.flatMap(({ text }) => (isPair(text) ? [...text] : [])))
  const rareWords = rare.filter(({ text }) => !isPair(text)).length + rareChars.size / 2
  return rareWords >= MIN_RARE_WORDS && weightOf(found) >= MIN_COVERAGE * weightOf([...found, ...missed])
}

/** The session among `eligible` that the prompt is clearly about. Reads only the index, as far as it has got. */
export function clearMatch(
  index: IndexReader,
  prompt: string,
  eligible: (id: string) => boolean,
  now: number,
): StoredDocument | undefined {
  const words = queryTerms(prompt.slice(0, PROMPT_CHARS).replace(FRAMING, ' ')).slice(0, MAX_TERMS)
  if (words.length < MIN_RARE_WORDS) return undefined
  const terms = weigh(index, words)
  const [best, next] = rank(index, terms, { count: CANDIDATES, now }).filter(({ document }) => eligible(document.id))
  if (!best || (next && best.score < MIN_LEAD * next.score)) return undefined
  return isClear(best, terms, index.partCount()) ? best.document : undefined
}

/** `entries` are the sessions that exist and may be named. */
export function findRelated(
  { history, here, prompt, now }: { history: History; here: Place; prompt: string; now: number },
  previous: string,
  entries: readonly Entry[],
): StoredDocument | undefined {
  if (entries.length < 2 || !saysSomething(prompt)) return undefined
  const ids = new Set(entries.map(({ log }) => log.id))
  const cwds = new Set([here.cwd, ...entries.flatMap(({ row }) => row?.cwd ?? [])])
  const match = history.store.db.snapshot((sql) =>
    clearMatch(new IndexReader(sql, [...cwds]), prompt, (id) => ids.has(id), now),
  )
  return match?.id === previous ? undefined : match
}
