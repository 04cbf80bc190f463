/** Turns what was typed into search terms and a period. */
import { type Phrase, Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import { clip, clipToEnd } from '../text/budget.ts'
import { errorLines } from '../text/error-lines.ts'
import { exactTerms, queryTerms } from '../text/terms.ts'
import type { Clock, Period } from '../text/time.ts'
import { splitDate } from './dates.ts'
import { isPasted, stableTerms } from './exact.ts'

const MAX_QUERY_CHARS = 1000
/** A longer query is cut to this many bytes at each end. The end is kept because an error often names its cause last. */
const END_BYTES = 500
const MAX_PASTE_CHARS = 64_000
const PASTED_LINES = 3
export const MAX_TERMS = 32
/** A date with only these words lists that day's chats, as "what did we discuss yesterday" and 昨天做了什么 do. */
const ABOUT_A_DAY =
  /\b(?:work(?:ed|ing)?|done|happened|discuss(?:ed)?|talk(?:ed)?|sessions?|chats?|conversations?|stand-?up|progress|summary|morning|afternoon|evening|g[eo]t|ship(?:ped)?|accomplish(?:ed)?|le(?:ave|ft) off|recap|(?:fix|chang|finish)(?:e|ed)?)\b|会话|对话|工作|讨论|内容|进展|完成|总结|汇总|回顾|进度|情况|成果|到哪[里儿]?|事[情儿]?|活儿?|[日周]报|[上中下]午|[早晚]上|[都在做干聊过些啥改哪的了]/gi
/** Words that ask for a list, as in "show all decisions". All other words must be stop words or in `ASKS_FOR_ALL`. */
const LISTS = {
  open: /\b(?:unfinished|still open|open (?:work|tasks|todos)|left to do|not (?:yet )?(?:done|finished)|what(?:['’]s| is) (?:still )?(?:left|open))\b|[未没]有?(?:完成|做完)|还剩|待办/gi,
  decisions: /\bdecisions\b|决定|决策/gi,
}
const ASKS_FOR_ALL =
  /\b(?:all|standing|list|show|ma[dk]e|so far|still|left|anything|work|tasks?)\b|所有|全部|现有|有效|目前|现在|列出|工作|任务|事[项情]?|没做|[还尚都有哪些啥做过了的]/gi
/** The query text that lists the unfinished chats. */
export const OPEN_WORK = 'unfinished'
export const ALL_TIME: Period = { since: 0, until: Number.MAX_SAFE_INTEGER }

export interface Query {
  /** What was typed, without its date. */
  words: string
  terms: string[]
  list?: keyof typeof LISTS | undefined
  /** Sessions with this text in their title come first, latest first. The text may be only a part of a word. */
  inTitle?: string
  period?: (Period & { phrase?: string }) | undefined
  /** The same query with its date read as ordinary words. It is set if the date may be text, as in a pasted error. */
  literal?: Query | undefined
  /** If only a part of the query is searched for, this message says which part. */
  cut?: Phrase | undefined
}

const listIn = (words: string): Query['list'] =>
  (['open', 'decisions'] as const).find((name) => {
    const rest = words.replace(LISTS[name], ' ')
    return rest !== words && queryTerms(rest.replace(ASKS_FOR_ALL, ' ')).length === 0
  })

function queryOf(words: string, period: Query['period'], cut?: Phrase): Query {
  const all = [...new Set([...queryTerms(words), ...exactTerms(words)])]
  const terms = all.length > MAX_TERMS && isPasted(words) ? stableTerms(words) : all
  const excess = Math.max(0, terms.length - MAX_TERMS)
  return {
    words: words.trim(),
    terms: terms.toSpliced(MAX_TERMS / 2, excess),
    period,
    cut: cut ?? (excess > 0 ? SEARCH.cutToEnds : undefined),
  }
}

/** Cuts a pasted traceback or log down to its last errors, and any other long text down to its start and end. */
function shortened(typed: string): { text: string; cut?: Phrase | undefined } {
  if (typed.length > MAX_PASTE_CHARS) throw new Refusal(SEARCH.queryTooLong(MAX_PASTE_CHARS))
  const errors = typed.trim().split('\n').length >= PASTED_LINES && errorLines(typed, false).slice(-2).join('\n')
  if (errors) return { text: errors, cut: SEARCH.cutToErrors }
  if (typed.length <= MAX_QUERY_CHARS) return { text: typed }
  return { text: `${clip(typed, END_BYTES)} ${clipToEnd(typed, END_BYTES)}`, cut: SEARCH.cutToEnds }
}

/** `bounds` limits the search to a period. If the query names a period too, only the overlap is searched. */
export function parseQuery(typed: string, clock: Clock, bounds?: Period): Query {
  const { text, cut } = shortened(typed)
  const { words, date } = splitDate(text, clock)
  const isDateAlone = date && queryTerms(words.replace(ABOUT_A_DAY, ' ')).length === 0
  const period =
    date && bounds
      ? { ...date, since: Math.max(date.since, bounds.since), until: Math.min(date.until, bounds.until) }
      : (date ?? bounds)
  if (period && period.since >= period.until) throw new Refusal(SEARCH.emptyPeriod)
  const list = listIn(words)
  if (list === 'open') return { ...queryOf('', period), list }
  if (isDateAlone) return queryOf('', period, cut)
  const isInside = date && (isPasted(text) || !text.split(/\s+|(?<=^[^的]*)的/).includes(date.phrase.split(' ')[0]!))
  return { ...queryOf(words, period, cut), list, literal: isInside ? queryOf(text, bounds, cut) : undefined }
}
