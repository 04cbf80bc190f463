/** Runs the journal commands and builds their replies, for both the chat and the shell. */
import { decisionBytesOf } from '../config.ts'
import { JOURNAL_TEXT } from '../messages/journal.ts'
import { Refusal } from '../messages/phrase.ts'
import { SLASH } from '../messages/slash.ts'
import { WITHDRAWN } from '../messages/superseded.ts'
import { append } from '../notes/journal/append.ts'
import {
  describe,
  isWithdrawal,
  type JournalEntry,
  show,
  type Stream,
  STREAMS,
  timeOf,
} from '../notes/journal/entries.ts'
import { journalFacts, journalRoots, ruleOf } from '../notes/journal/facts.ts'
import type { JournalRow } from '../notes/journal/query.ts'
import { StreamReader } from '../notes/journal/read.ts'
import { standingDecisions, standingInAll } from '../notes/journal/standing.ts'
import { rulesThatFit } from '../pointer/journal-lines.ts'
import { type DecisionsView, MAX_TEXT_CHARS } from '../protocol.ts'
import { oneLine } from '../text/quote.ts'
import { redact } from '../text/redact.ts'
import { formatTime } from '../text/time.ts'
import { publishable } from '../work/publishable.ts'
import { hasRole, type Transcript } from '../work/transcript.ts'
import { isAssent } from '../work/word-lists.ts'
import { changesNote, type CommandContext } from './context.ts'
import { masked, type OptionSpec, parseOptions, unquoted } from './options.ts'

const MAX_DECISIONS = 50
const MAX_PROMPTS = 50

export const openStreams = (
  { folder }: CommandContext,
  streams: readonly Stream[] = STREAMS,
): Promise<StreamReader[]> => Promise.all(streams.map((stream) => StreamReader.open(folder.root, stream)))

const safeLine = (value: unknown): string => oneLine(redact(show(value ?? ''), 'keep'))

export const rowText = ({ stream, entry }: JournalRow, { clock }: CommandContext): string =>
  safeLine(`${timeOf(entry) ? formatTime(timeOf(entry), clock.zone) : '-'} ${describe(stream, entry)}`)

export function skippedText(readers: readonly StreamReader[], { language }: CommandContext): string[] {
  const count = readers.reduce((sum, { skipped }) => sum + skipped, 0)
  return count === 0 ? [] : [JOURNAL_TEXT.skipped(count)[language]]
}

/** The folders whose decisions a new chat in this folder gets. */
async function rootsOf({ sessions, settings, folder, here, also = here }: CommandContext): Promise<string[]> {
  const [, ...others] = await journalRoots(sessions.workspaces, also, settings.scope)
  return [folder.root, ...others]
}

/** Finds the decisions that do not fit in a new chat's pointer. `markOf` gives a warning for those, or else ''. */
async function overBudget(context: CommandContext): Promise<{ markOf(entry: JournalEntry): string; summary: string }> {
  const { settings, language } = context
  const { rules } = await journalFacts(await rootsOf(context))
  const sent = new Set(rulesThatFit(rules, settings))
  const markOf = (entry: JournalEntry): string => {
    const rule = ruleOf(entry)
    if (sent.has(rule) || !rule) return ''
    const fitsIfMatching = rulesThatFit([rule, ...sent], settings, rule).includes(rule)
    return (fitsIfMatching ? JOURNAL_TEXT.sentIfMatching : JOURNAL_TEXT.neverSent)[language]
  }
  const left = rules.length - sent.size
  return { markOf, summary: left > 0 ? JOURNAL_TEXT.overBudget(left, decisionBytesOf(settings))[language] : '' }
}

/** Warns if some decisions no longer fit in a pointer. It must not throw, because `entry` is already stored. */
async function budgetWarning(context: CommandContext, entry: JournalEntry): Promise<string> {
  const over = await context.sessions.faults.guard('journal', () => overBudget(context))
  const lines = over?.summary ? [over.markOf(entry) && `${safeLine(entry.id)} ${over.markOf(entry)}`, over.summary] : []
  return lines.map((line) => line && `\n${line}`).join('')
}

export async function add(
  context: CommandContext,
  stream: Stream,
  given: unknown,
): Promise<{ entry: JournalEntry; text: string; remarks: string }> {
  const { folder, language } = context
  const { entry, ended } = await append(folder, stream, given, Date.now)
  const done = isWithdrawal(stream, entry)
    ? ended.map((old) => JOURNAL_TEXT.withdrew(safeLine(describe(stream, old.entry))))
    : [JOURNAL_TEXT.added(safeLine(stream === 'context' ? '' : entry.id), stream)]
  const warnings = ended.flatMap(({ entry: { id }, supersededBy: by }) =>
    by === undefined || by === WITHDRAWN ? [] : JOURNAL_TEXT.supersededBefore(safeLine(id), safeLine(by))[language],
  )
  if (stream === 'decisions' && !isWithdrawal(stream, entry)) warnings.push(await budgetWarning(context, entry))
  // Report redaction only for the fields given now. An update also copies older fields, which were redacted before.
  const own = Object.keys(given as JournalEntry).map((name) => [name, entry[name]])
  const remarks = warnings.join('') + changesNote(Object.fromEntries(own) as object, given as object, language)
  return { entry, text: done.map((line) => line[language]).join('\n') + remarks, remarks }
}

interface NewDecision {
  decision: string
  rationale?: string | undefined
  domain?: string | undefined
  owner?: string | undefined
  supersedes?: string[] | undefined
}

export const DECIDE_OPTIONS: OptionSpec<'domain' | 'owner' | 'supersedes'> = {
  valued: ['domain', 'owner'],
  lists: { supersedes: /^[,，、]?(?:d-\d+(?:@\w+)?[,，、]?)*$/i },
}

/** Two hyphens between spaces, or directly after Chinese text. */
const HYPHENS = [/(?<!\S)--(?!\S)/, /(?<=[^\x00-\x7f])--(?!\w)/]
const DASH = /(?:(?<!\S)—(?!\S)|——)(?=\s*\S)/g

/**
 * Splits `Use X -- it is faster` into the decision and its reason. A dash (`—`) also works, because phones turn `--`
 * into one. If the text has several dashes, they are only punctuation. Text in quotes is never split.
 */
function splitAtReason(words: string[]): string[] {
  // A shell has already removed the quotes, but only a quoted argument can have a space in it.
  const isQuoted = (word: string): boolean => unquoted(word) !== word || /\s/.test(word)
  const text = words.join('')
  const bare = words
    .map(masked)
    .map((word) => (isQuoted(word.trim()) ? `${'x'.repeat(word.length - 1)} ` : word))
    .join('')
  const dashes = [...bare.matchAll(DASH)]
  const mark = HYPHENS.map((each) => each.exec(bare)).find(Boolean) ?? (dashes.length === 1 ? dashes[0] : undefined)
  return mark ? [text.slice(0, mark.index), text.slice(mark.index + mark[0].length)] : [text]
}

/** Reads `<decision> [-- <why>]` and its options, from a chat's line or from a shell's arguments. */
export function parseDecision(input: string | string[]): NewDecision {
  const { options, text, words, inner } = parseOptions(input, DECIDE_OPTIONS)
  const [decision, rationale] = splitAtReason(words).map((half) => unquoted(half.trim()))
  if (!decision || /^--\w/.test(text)) throw new Refusal(JOURNAL_TEXT.decideUsage)
  // An unknown option before a decision's id, as in `--replaces d-2`, is treated as a mistyped `--supersedes`.
  const [, unknown] = /(--(?:[a-z]+| supersedes)) d-\d+$/i.exec(text) ?? []
  if (unknown) throw new Refusal(SLASH.nearMiss(unknown, 'supersedes'))
  // In `… -- why --domain user auth`, "auth" could belong to the domain or to the reason.
  if (inner && splitAtReason(inner.after.split(/(?<=\s)/))[0] && !(rationale && inner.after.startsWith(rationale)))
    throw new Refusal(SLASH.unclearValue(inner.name))
  const [domain, owner] = [options.get('domain')?.[0], options.get('owner')?.[0]]
  return { decision, rationale, domain, owner, supersedes: options.get('supersedes') }
}

export const decide = async (context: CommandContext, input: string): Promise<string> =>
  recordDecision(context, parseDecision(input))

/** The typed ids in the journal's format: a string for one id, and a list for several. */
function idsIn(typed: readonly string[]): string | string[] {
  const ids = typed.flatMap((each) => each.split(/[\s,，、]+/)).filter(Boolean)
  return ids.length === 1 ? ids[0]! : ids
}

export async function recordDecision(context: CommandContext, typed: NewDecision): Promise<string> {
  const { decision, rationale, domain = 'general', owner = 'user', supersedes } = typed
  const given = {
    domain,
    owner,
    ...(supersedes && { supersedes: idsIn(supersedes) }),
    decision,
    ...(rationale && { rationale }),
  }
  const { entry, text } = await add(context, 'decisions', given)
  return `${text}\n${rowText({ stream: 'decisions', entry }, context)}`
}

/** Runs `withdraw <id>… [--owner <o>]` as it is typed in a chat. */
export async function withdraw(context: CommandContext, input: string): Promise<string> {
  const { options, text } = parseOptions(input, { valued: ['owner'] })
  if (!text || /(?<!\S)[-—]/.test(text)) throw new Refusal(JOURNAL_TEXT.withdrawUsage)
  return recordWithdrawal(context, [text], options.get('owner')?.[0])
}

export const recordWithdrawal = async (context: CommandContext, ids: string[], owner = 'user'): Promise<string> =>
  (await add(context, 'decisions', { owner, withdraws: idsIn(ids) })).text

/** Lists for the web page the latest decisions that are not withdrawn or replaced. They are redacted, newest first. */
export async function decisionViews(context: CommandContext): Promise<Omit<DecisionsView, 'prompts'>> {
  const { markOf, summary } = await overBudget(context)
  const standing = await standingDecisions(await StreamReader.open(context.folder.root, 'decisions'), MAX_DECISIONS + 1)
  const views = standing.slice(-MAX_DECISIONS).map((entry) => ({
    id: safeLine(entry.id),
    decision: safeLine(entry.decision),
    rationale: safeLine(entry.rationale),
    time: timeOf(entry),
    mark: markOf(entry),
  }))
  return { decisions: views.reverse(), more: standing.length > MAX_DECISIONS, overBudget: summary }
}

/** Lists this chat's prompts, newest first, so that the user can save one as a decision without retyping it. */
export async function promptsToPin({ sessions }: CommandContext, transcript: Transcript): Promise<string[]> {
  const typed = (await sessions.quotable(transcript, 0)).entries.filter(hasRole('user', 'feedback'))
  const prompts = typed.map(({ text }) => text).filter((text) => text.length <= MAX_TEXT_CHARS && !isAssent(text))
  const redacted = [...new Set(prompts.reverse())]
    .slice(0, MAX_PROMPTS)
    .map((text) => publishable(text, Infinity, 'keep'))
  return redacted.filter(Boolean)
}

/**
 * Lists the decisions that are not withdrawn or replaced. A decision from another folder is shown with that folder's
 * path, because its id is valid only there.
 */
export async function decisions(context: CommandContext): Promise<string> {
  const { language, folder } = context
  const { markOf, summary } = await overBudget(context)
  const readers = await Promise.all((await rootsOf(context)).map((root) => StreamReader.open(root, 'decisions')))
  const standing = await standingInAll(readers, MAX_DECISIONS + 1)
  const heading =
    standing.length > MAX_DECISIONS
      ? JOURNAL_TEXT.latestDecisions(MAX_DECISIONS)[language]
      : JOURNAL_TEXT.standingDecisions(standing.length)[language]
  const rows = standing.slice(-MAX_DECISIONS).map(({ entry, root }) => {
    const otherFolder = root === folder.root ? '' : oneLine(root)
    return [rowText({ stream: 'decisions', entry }, context), otherFolder, markOf(entry)].filter(Boolean).join(' · ')
  })
  return [heading, ...rows, summary, ...skippedText(readers, context)].filter(Boolean).join('\n')
}
