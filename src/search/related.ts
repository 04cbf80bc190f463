/** Whether a first prompt clearly concerns an older session. A wrong hint is worse than none, so every doubt is a no. */
import { hasFts5 } from '../platform/sqlite.ts'
import type { Catalogue, CatalogueEntry } from '../sessions/catalogue.ts'
import { saysSomething } from '../sessions/digest.ts'
import { IndexReader } from '../store/index-reader.ts'
import type { StoredDocument, Workspace } from '../store/rows.ts'
import { rank, type Ranked, type Term, weigh } from './rank.ts'
import { queryTerms, termsOf } from './terms.ts'

/** A prompt says what it is about at its start. */
const PROMPT_CHARS = 300
const MAX_TERMS = 16
const CANDIDATES = 8
/** The share of the prompt's weight that one exchange and the title must hold between them. */
const MIN_COVERAGE = 0.7
/** How many words that few other parts have must match: fewer if the prompt looks back, or they are the title's. */
const MIN_RARE_WORDS = 3
const MIN_RARE_WORDS_IF_SIGNALLED = 2
const RARE_SHARE = 0.1
/** How far ahead of every other session, the previous one included, it must be. */
const MIN_LEAD = 1.4

const LOOKS_BACK =
  /\b(?:back to|continue|resume|revisit|pick(?:ing)? up|remember|earlier|again|still|another|last time|left off|did we|we (?:did|had|\w+ed))\b|继续|接着|回到|还记得|之前|上次|那个|还是|还有|还没|[又再]/gi
/** "Write a …" and "what is a …" are about a new thing, even in the words of an old one. */
const ASKS_ANEW =
  /^\W*(?:please )?(?:(?:write|create|add|build|make|set up|implement) an?\b|what(?: is|'s| are) (?!the|our)|how (?:do|does|to)\b|explain\b)|^(?:请|帮我)*(?:[写加做建]一?个|新[建增]|什么是|如何|解释)/i
/** Words of any day's chores, which say nothing of the subject. */
const CHORES =
  /\b(?:let'?s|go(?:ing)?|get|work(?:ed|ing)?|finish|now|need|want|help|look|issue|problem|run|fix|tests?|review|pull request|commit|code|start)\b|看看|看下|讨论|问题|现在|单元测试|测试|提交|代码|修复|运行/gi

const isPair = (term: string): boolean => /^[\u3400-\u9fff]{2}$/.test(term)

/** Two Chinese characters count as a word, however many pairs they stand in. */
function countWords(terms: readonly Term[]): number {
  const pairs = terms.filter(({ text }) => isPair(text))
  return terms.length - pairs.length + new Set(pairs.flatMap(({ text }) => [...text])).size / 2
}

function isClear({ matched, document }: Ranked, terms: readonly Term[], total: number, looksBack: boolean): boolean {
  const matchedChars = [...matched].filter(isPair).join('')
  // A Chinese pair that straddles two matched words is not a word that failed to match.
  const straddles = ({ text }: Term): boolean => isPair(text) && [...text].some((char) => matchedChars.includes(char))
  const found = terms.filter(({ text }) => matched.has(text))
  const missed = terms.filter((term) => !matched.has(term.text) && !straddles(term))
  const weightOf = (some: readonly Term[]): number => some.reduce((sum, { weight }) => sum + weight, 0)
  const rare = found.filter(({ text, parts }) => text.length > 1 && parts <= Math.max(3, RARE_SHARE * total))
  const title = new Set(termsOf(document.title))
  const signalled = looksBack ? rare : rare.filter(({ text }) => title.has(text))
  const specific = countWords(rare) >= MIN_RARE_WORDS || countWords(signalled) >= MIN_RARE_WORDS_IF_SIGNALLED
  return specific && weightOf(found) >= MIN_COVERAGE * weightOf([...found, ...missed])
}

/** The session among `eligible` that the prompt is clearly about. Reads only the index, as far as it has got. */
export function clearMatch(
  index: IndexReader,
  prompt: string,
  eligible: (id: string) => boolean,
  now: number,
): StoredDocument | undefined {
  const opening = prompt.slice(0, PROMPT_CHARS)
  const subject = opening.replace(LOOKS_BACK, ' ')
  const looksBack = subject !== opening
  if (!looksBack && ASKS_ANEW.test(opening)) return undefined
  const words = queryTerms(subject.replace(CHORES, ' ')).slice(0, MAX_TERMS)
  if (words.length < MIN_RARE_WORDS_IF_SIGNALLED) return undefined
  const terms = weigh(index, words)
  const [best, next] = rank(index, terms, { count: CANDIDATES, now }).filter(({ document }) => eligible(document.id))
  if (!best || (next && best.score < MIN_LEAD * next.score)) return undefined
  return isClear(best, terms, index.partCount, looksBack) ? best.document : undefined
}

/** `entries` are the sessions that exist and may be named. */
export function findRelated(
  { catalogue, here, prompt, now }: { catalogue: Catalogue; here: Workspace; prompt: string; now: number },
  previous: string,
  entries: readonly CatalogueEntry[],
): StoredDocument | undefined {
  if (entries.length < 2 || !hasFts5() || !saysSomething(prompt)) return undefined
  const ids = new Set(entries.map(({ log }) => log.id))
  const cwds = new Set([here.cwd, ...entries.flatMap(({ row }) => row?.cwd ?? [])])
  const match = catalogue.store.snapshot((sql) =>
    clearMatch(new IndexReader(sql, [...cwds], 'session'), prompt, (id) => ids.has(id), now),
  )
  return match?.id === previous ? undefined : match
}
