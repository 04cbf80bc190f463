/** The journal commands' answers. */
import { JOURNAL_TEXT } from '../messages/journal.ts'
import { Refusal } from '../messages/phrase.ts'
import { SLASH } from '../messages/slash.ts'
import { append } from '../notes/journal/append.ts'
import { describe, type JournalEntry, show, type Stream, STREAMS, timeOf } from '../notes/journal/entries.ts'
import type { JournalRow } from '../notes/journal/query.ts'
import { StreamReader } from '../notes/journal/read.ts'
import { standingDecisions } from '../notes/journal/standing.ts'
import { oneLine } from '../text/quote.ts'
import { redact } from '../text/redact.ts'
import { formatTime } from '../text/time.ts'
import { changesNote, type CommandContext } from './context.ts'
import { type Parsed, parseOptions, unquoted } from './options.ts'

const MAX_DECISIONS = 50

export const openStreams = (
  { folder }: CommandContext,
  streams: readonly Stream[] = STREAMS,
): Promise<StreamReader[]> => Promise.all(streams.map((stream) => StreamReader.open(folder.root, stream)))

export const rowText = ({ stream, entry }: JournalRow, { clock }: CommandContext): string =>
  oneLine(redact(`${timeOf(entry) ? formatTime(timeOf(entry), clock.zone) : '-'} ${describe(stream, entry)}`, 'keep'))

export function skippedText(readers: readonly StreamReader[], { language }: CommandContext): string[] {
  const count = readers.reduce((sum, { skipped }) => sum + skipped, 0)
  return count === 0 ? [] : [JOURNAL_TEXT.skipped(count)[language]]
}

export async function add(
  { folder, language }: CommandContext,
  stream: Stream,
  given: unknown,
): Promise<{ entry: JournalEntry; text: string; remarks: string }> {
  const { entry, supersededBefore } = await append(folder, stream, given, Date.now)
  const id = stream === 'context' ? '' : oneLine(show(entry.id))
  const added = JOURNAL_TEXT.added(id, stream)[language]
  const warnings = supersededBefore.map(
    ({ id, by }) => JOURNAL_TEXT.supersededBefore(oneLine(id), oneLine(by))[language],
  )
  // An update carries over fields that were redacted when they were first written.
  const own = Object.keys(given as JournalEntry).map((name) => [name, entry[name]])
  const remarks = warnings.join('') + changesNote(Object.fromEntries(own) as object, given as object, language)
  return { entry, text: added + remarks, remarks }
}

const WHY_MARK = /(?<!\S)(?:--|—)(?!\S)|——|(?<=[^\x00-\x7f])--(?!\w)/
const MORE_IDS = /^[,，、]?(?:d-\d+(?:@\w+)?[,，、]?)*$/i

/** A decision and its reason, or nothing if no mark parts them. */
export function splitAtWhy(words: string): string[] {
  const mark = WHY_MARK.exec(words)
  return mark ? [words.slice(0, mark.index), words.slice(mark.index + mark[0].length)] : []
}

type DecisionOption = 'domain' | 'owner' | 'supersedes'

const parseDecision = (input: string): Parsed<DecisionOption> =>
  parseOptions<DecisionOption>(input, { valued: ['domain', 'owner'], lists: { supersedes: MORE_IDS } })

const withOptions = (typed: Decision, { options }: Parsed<DecisionOption>): Decision => ({
  ...typed,
  domain: options.get('domain')?.[0] ?? typed.domain,
  owner: options.get('owner')?.[0] ?? typed.owner,
  supersedes: options.has('supersedes')
    ? [...(typed.supersedes ?? []), ...options.get('supersedes')!]
    : typed.supersedes,
})

/** A shell leaves an option at the end of the reason if it is inside the quotes, or has a dash for its hyphens. */
export function withTrailingOptions(typed: Decision): Decision {
  const parsed = parseDecision(typed.rationale)
  return parsed.inner || !parsed.text ? typed : withOptions({ ...typed, rationale: parsed.text }, parsed)
}

/** `<decision> -- <why>`, with `--domain d`, `--owner o` and `--supersedes id…`. */
export async function decide(context: CommandContext, input: string): Promise<string> {
  const parsed = parseDecision(input)
  const { text: words, inner } = parsed
  const [decision, rationale] = splitAtWhy(words).map((half) => unquoted(half.trim()))
  if (!decision || !rationale || /^--\w/.test(decision)) throw new Refusal(JOURNAL_TEXT.decideUsage)
  const [, unknown] = /(--(?:[a-z]+| supersedes)) d-\d+$/i.exec(rationale) ?? []
  if (unknown) throw new Refusal(SLASH.nearMiss(unknown, 'supersedes'))
  // In `… -- why --domain user auth`, "auth" may be either's.
  const afterMark = inner ? inner.after.search(WHY_MARK) : 0
  if (inner && (afterMark > 0 || (afterMark < 0 && !inner.after.startsWith(rationale))))
    throw new Refusal(SLASH.unclearValue(inner.name))

  return recordDecision(context, withOptions({ decision, rationale }, parsed))
}

export interface Decision {
  decision: string
  rationale: string
  domain?: string | undefined
  owner?: string | undefined
  supersedes?: string[] | undefined
}

export async function recordDecision(context: CommandContext, typed: Decision): Promise<string> {
  const { decision, rationale, domain = 'general', owner = 'user', supersedes } = typed
  const ids = supersedes?.flatMap((each) => each.split(/[\s,，、]+/)).filter(Boolean)
  const given = { domain, owner, ...(ids && { supersedes: ids.length === 1 ? ids[0] : ids }), decision, rationale }
  const { entry, text } = await add(context, 'decisions', given)
  return `${text}\n${rowText({ stream: 'decisions', entry }, context)}`
}

export async function decisions(context: CommandContext): Promise<string> {
  const { language } = context
  const reader = await StreamReader.open(context.folder.root, 'decisions')
  const standing = await standingDecisions(reader, MAX_DECISIONS + 1)
  const heading =
    standing.length > MAX_DECISIONS
      ? JOURNAL_TEXT.latestDecisions(MAX_DECISIONS)[language]
      : JOURNAL_TEXT.standingDecisions(standing.length)[language]
  const rows = standing.slice(-MAX_DECISIONS).map((entry) => rowText({ stream: 'decisions', entry }, context))
  return [heading, ...rows, ...skippedText([reader], context)].join('\n')
}
