/** What was typed, as terms and a period. */
import { Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import type { Clock, Period } from '../text/time.ts'
import { exactTerms, queryTerms } from '../text/terms.ts'
import { splitDate } from './dates.ts'

const MAX_QUERY_CHARS = 1000
const MAX_TERMS = 32
/** "what did we discuss yesterday" and 昨天做了什么 are a date alone. */
const ABOUT_A_DAY =
  /\b(?:work(?:ed|ing)?|done|happened|discuss(?:ed)?|talk(?:ed)?|sessions?|chats?|conversations?|stand-?up|progress)\b|会话|对话|工作|讨论|内容|进展|[日周]报|[都在做干聊过些啥]/gi
export const ALL_TIME: Period = { since: 0, until: Number.MAX_SAFE_INTEGER }

export interface Query {
  /** What was typed, without its date. */
  words: string
  terms: string[]
  /** Sessions with this in their title come first, latest first, though it is only part of a word. */
  inTitle?: string
  period?: (Period & { phrase?: string }) | undefined
}

/** `bounds` narrow whatever period the words name. */
export function parseQuery(text: string, clock: Clock, bounds?: Period): Query {
  if (text.length > MAX_QUERY_CHARS) {
    throw new Refusal(SEARCH.queryTooLong(MAX_QUERY_CHARS))
  }
  const { words, date } = splitDate(text, clock)
  const isDateAlone = date && queryTerms(words.replace(ABOUT_A_DAY, ' ')).length === 0
  const period =
    date && bounds
      ? { ...date, since: Math.max(date.since, bounds.since), until: Math.min(date.until, bounds.until) }
      : (date ?? bounds)
  if (period && period.since >= period.until) throw new Refusal(SEARCH.emptyPeriod)
  const terms = isDateAlone ? [] : [...new Set([...queryTerms(words), ...exactTerms(words)])].slice(0, MAX_TERMS)
  return { words: isDateAlone ? '' : words.trim(), terms, period }
}
