/** Finds tickets, the numbers by which people name a task: `#212`, `PR 23`, `task 011`, `PAY-4821`, `工单 77`. */
import { answerOf, type Turn } from './turns.ts'

/** We look only at this many characters, because a prompt names its subject at its start. */
export const OPENING_CHARS = 300
const MAX_TICKETS = 20

const NUMBERED =
  /(?:\b(pr|mr|pull request|issue|bug|ticket|task|story)s?|(任务|工单|需求|缺陷|议题))[ _-]?(?:no\.? ?)?[#＃!]? ?0*(\d{1,7})(?![\w.]\d|[a-z]|[个条次项])|\/(pull|issue|merge_request)s?\/(\d{1,7})\b|(?:(?<![\w&#\n])[#＃]|(?<!\S)!)0*(\d{1,5})(?![\w\]])/gi
const KEYED = /(?<![\w-])([A-Za-z][A-Za-z\d]{1,9})-(\d{1,6})(?![\w]|\.\d)/g
/** Names of standards and products, as in `UTF-8`, that look like an issue tracker's project key, as in `PAY-4821`. */
const NOT_A_KEY =
  /^(?:utf|sha|iso|rfc|aes|rsa|md|gpt|es|ecma|http|tls|ipv|gb|cp|win|ieee|crc|base|x|cve|pr|mr|task|issue|bug)$/i

const COLOUR = /(?:colou?r|background|色|背景).{0,12}#\d{3}\b|(?:改[成为]|换成|设[成为]|用) ?#(\d)\1\1\b/gi
/** "task 2" and 任务2 are items of a list or a plan. Any chat may have a task 2, so these are not tickets. */
const LIST_ITEM = /(?:\b(?:bug|task|story)s?|任务|需求|缺陷) ?[1-9](?!\d)/gi

const KINDS: [kind: string, spellings: RegExp][] = [
  ['pr', /^(?:pr|mr|pull|merge)/i],
  ['task', /^(?:task|story|任务|需求)/i],
  ['issue', /./],
]

/** Returns each ticket as `kind:number`. The kind is empty for a bare `#212`. */
export function ticketsIn(text: string): string[] {
  const start = text.slice(0, OPENING_CHARS)
  if (!/\d/.test(start)) return []
  const opening = start
    .replace(COLOUR, '')
    .replace(/(\d+) ?号 ?(issue|pr|mr|bug|任务|工单|需求)/gi, ' $2 $1 ')
    .replace(LIST_ITEM, '')
  const numbered = Array.from(opening.matchAll(NUMBERED), ([, english, chinese, number, path, inUrl, bare]) => {
    const word = english ?? chinese ?? path ?? ''
    return `${KINDS.find(([, spellings]) => spellings.test(word))?.[0] ?? ''}:${number ?? inUrl ?? bare}`
  })
  // A lower-case key needs a number that is too long to be a version. "pay-4821" is a ticket, and "node-22" is not.
  const keyed = [...opening.matchAll(KEYED)].flatMap(([, key, number]) =>
    !NOT_A_KEY.test(key!) && (key === key!.toUpperCase() || number!.length > 2)
      ? `${key!.toUpperCase()}:${Number(number)}`
      : [],
  )
  return [...new Set([...numbered, ...keyed])]
}

export const numberOf = (ticket: string): string => ticket.slice(ticket.indexOf(':'))

/** A bare `#212` matches PR 212, issue 212 and task 212. But PR 212 does not match issue 212. */
export function isSameTicket(a: string, b: string): boolean {
  const isKeyed = /^[A-Z]/.test(a) || /^[A-Z]/.test(b)
  return a === b || (!isKeyed && (a === numberOf(b) || b === numberOf(a)))
}

/** Returns the tickets in the title, in the prompts (latest first), and in the last answer ("Opened PR #212"). */
export function ticketsOf(title: string, turns: readonly Turn[]): string[] {
  const answer = answerOf(turns.at(-1)!) ?? ''
  const made = new Set(answer.split('\n').flatMap(ticketsIn))
  const asked = [title, ...turns.map(({ prompt }) => prompt.text).reverse()].flatMap(ticketsIn)
  // An answer that names more than two tickets is only a list, so we ignore its tickets.
  const answered = made.size <= 2 ? [...made].filter((ticket) => !/^:\d$/.test(ticket)) : []
  return [...new Set([...asked.slice(0, MAX_TICKETS), ...answered])]
}
