/** The journal commands' answers. */
import { append } from '../journal/append.ts'
import { describe, type Entry, show, type Stream, STREAMS, timeOf } from '../journal/entries.ts'
import type { Row } from '../journal/query.ts'
import { StreamReader } from '../journal/read.ts'
import { standingDecisions } from '../journal/standing.ts'
import { Refusal, speak } from '../text/language.ts'
import { oneLine } from '../text/quote.ts'
import { redact } from '../text/redact.ts'
import { formatTime } from '../text/time.ts'
import type { Context } from './context.ts'

const MAX_DECISIONS = 50

export const openStreams = ({ folder }: Context, streams: readonly Stream[] = STREAMS): Promise<StreamReader[]> =>
  Promise.all(streams.map((stream) => StreamReader.open(folder.root, stream)))

export const rowText = ({ stream, entry }: Row, { clock }: Context): string =>
  oneLine(redact(`${timeOf(entry) ? formatTime(timeOf(entry), clock.zone) : '-'} ${describe(stream, entry)}`))

export function skippedText(readers: readonly StreamReader[], { language }: Context): string[] {
  const count = readers.reduce((sum, { skipped }) => sum + skipped, 0)
  return count === 0
    ? []
    : [
        speak(language)(
          `Skipped ${count} unreadable line${count === 1 ? '' : 's'}.`,
          `跳过了 ${count} 行无法读取的内容。`,
        ),
      ]
}

export async function add(
  { folder, language }: Context,
  stream: Stream,
  given: unknown,
): Promise<{ entry: Entry; text: string }> {
  const entry = await append(folder, stream, given, Date.now)
  const id = stream === 'context' ? '' : oneLine(show(entry.id))
  return {
    entry,
    text: speak(language)(
      `Added ${id || 'an entry'} to ${stream}.jsonl.`,
      `已写入 ${stream}.jsonl${id && `：${id}`}。`,
    ),
  }
}

/** `[--domain d] [--owner o] [--supersedes id] <decision> -- <why>` */
export async function decide(context: Context, input: string): Promise<string> {
  const entry: Entry = { domain: 'general', owner: 'user' }
  let rest = input.trim()
  for (
    let option;
    (option = /^--(domain|owner|supersedes)[ =]+(\S+)\s+/.exec(rest));
    rest = rest.slice(option[0].length)
  ) {
    entry[option[1]!] = option[2]
  }
  const separator = /(?<!\S)(?:--|—)(?!\S)|——|(?<=[^\x00-\x7f])--(?!\w)/.exec(rest)
  const [decision, rationale] = [
    rest.slice(0, separator?.index),
    rest.slice((separator?.index ?? Infinity) + (separator?.[0].length ?? 0)),
  ]
  if (!decision.trim() || !rationale.trim()) {
    throw new Refusal(
      'Write it as: /continuity decide <decision> -- <why>',
      '请这样写：/continuity decide <决定> -- <理由>',
    )
  }
  return (await add(context, 'decisions', { ...entry, decision: decision.trim(), rationale: rationale.trim() })).text
}

export async function decisions(context: Context): Promise<string> {
  const t = speak(context.language)
  const reader = await StreamReader.open(context.folder.root, 'decisions')
  const standing = await standingDecisions(reader, MAX_DECISIONS + 1)
  const heading =
    standing.length > MAX_DECISIONS
      ? t(`The latest ${MAX_DECISIONS} standing decisions:`, `最近的 ${MAX_DECISIONS} 项现行决定：`)
      : t(`Standing decisions: ${standing.length}`, `现行决定：${standing.length} 项`)
  const rows = standing.slice(-MAX_DECISIONS).map((entry) => rowText({ stream: 'decisions', entry }, context))
  return [heading, ...rows, ...skippedText([reader], context)].join('\n')
}
