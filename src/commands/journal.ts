/** The journal commands' answers. */
import { JOURNAL_TEXT } from '../messages/journal.ts'
import { Refusal } from '../messages/phrase.ts'
import { append } from '../notes/journal/append.ts'
import { describe, type JournalEntry, show, type Stream, STREAMS, timeOf } from '../notes/journal/entries.ts'
import type { JournalRow } from '../notes/journal/query.ts'
import { StreamReader } from '../notes/journal/read.ts'
import { standingDecisions } from '../notes/journal/standing.ts'
import { oneLine } from '../text/quote.ts'
import { redact, REDACTED } from '../text/redact.ts'
import { formatTime } from '../text/time.ts'
import { type CommandContext, redactionNote } from './context.ts'

const MAX_DECISIONS = 50

export const openStreams = (
  { folder }: CommandContext,
  streams: readonly Stream[] = STREAMS,
): Promise<StreamReader[]> => Promise.all(streams.map((stream) => StreamReader.open(folder.root, stream)))

export const rowText = ({ stream, entry }: JournalRow, { clock }: CommandContext): string =>
  oneLine(redact(`${timeOf(entry) ? formatTime(timeOf(entry), clock.zone) : '-'} ${describe(stream, entry)}`))

export function skippedText(readers: readonly StreamReader[], { language }: CommandContext): string[] {
  const count = readers.reduce((sum, { skipped }) => sum + skipped, 0)
  return count === 0 ? [] : [JOURNAL_TEXT.skipped(count)[language]]
}

export async function add(
  { folder, language }: CommandContext,
  stream: Stream,
  given: unknown,
): Promise<{ entry: JournalEntry; text: string }> {
  const entry = await append(folder, stream, given, Date.now)
  const id = stream === 'context' ? '' : oneLine(show(entry.id))
  const added = JOURNAL_TEXT.added(id, stream)[language]
  return { entry, text: added + redactionNote(show(entry).includes(REDACTED), language) }
}

/** `<decision> -- <why>`, with `--domain d`, `--owner o` and `--supersedes id` anywhere. */
export async function decide(context: CommandContext, input: string): Promise<string> {
  const given: JournalEntry = { domain: 'general', owner: 'user' }
  const words = input.replace(
    /(?<!\S)--(domain|owner|supersedes)[ =]+(?!--)(\S+)/g,
    (_, name: string, value: string) => {
      given[name] = value
      return ''
    },
  )
  const [, decision = '', rationale = ''] =
    /^(.*?)(?:(?<!\S)(?:--|—)(?!\S)|——|(?<=[^\x00-\x7f])--(?!\w))(.*)$/s.exec(words) ?? []
  if (!decision.trim() || !rationale.trim() || /^\s*--\w/.test(decision)) {
    throw new Refusal(JOURNAL_TEXT.decideUsage)
  }
  const { entry, text } = await add(context, 'decisions', {
    ...given,
    decision: decision.trim(),
    rationale: rationale.trim(),
  })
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
