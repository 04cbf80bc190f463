/** A session as a Markdown note, made without a model: the body of a stash or a handoff. */
import { BRIEF } from '../messages/brief.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import type { Language } from '../text/language.ts'
import { oneLine } from '../text/quote.ts'
import { isRequest } from '../work/key-messages.ts'
import { publishable } from '../work/publishable.ts'
import type { Said, Transcript } from '../work/transcript.ts'
import { describe } from './journal/entries.ts'
import { StreamReader } from './journal/read.ts'
import { standingDecisions } from './journal/standing.ts'

const MESSAGE_CHARS = 4000
const SUMMARY_CHARS = 32_000
const LAST_EXCHANGES = 3
const MAX_DECISIONS = 20
const MAX_FILES = 100

const kept = (text: string, maxChars: number): string => publishable(text, maxChars, 'keep')

export interface Brief {
  body: string
  /** What it was made from, for telling what was redacted in it. */
  source: string
}

/** Each recent prompt with the last answer to it, leaving out the narration between tool calls. */
function lastExchanges(said: readonly Said[]): Said[] {
  const talk = said.filter(({ role }) => role !== 'summary')
  const turns = talk.filter(({ role }, index) => role === 'user' || talk[index + 1]?.role !== 'assistant')
  const starts = turns.flatMap(({ role }, index) => (role === 'user' ? index : []))
  return turns.slice(starts.at(-LAST_EXCHANGES) ?? 0)
}

/** With `full`, the whole conversation stands in place of the last exchanges. */
export async function briefOf(transcript: Transcript, root: string, language: Language, full = false): Promise<Brief> {
  const { said, files, openTodos } = transcript
  const list = (items: readonly string[], mark = '- '): string =>
    items.map((item) => mark + oneLine(kept(item, MESSAGE_CHARS))).join('\n')
  const latest = (items: readonly string[], max: number): string =>
    list(items.length > max ? [BRIEF.earlierLeftOut[language], ...items.slice(-max)] : items)
  const request = said.find(isRequest)?.text ?? ''
  const summary = kept(said.findLast(({ role }) => role === 'summary')?.text ?? '', SUMMARY_CHARS)
  const standing = await standingDecisions(await StreamReader.open(root, 'decisions'), MAX_DECISIONS + 1)
  const decisions = standing.map((entry) => describe('decisions', entry))

  const talk: string[] = []
  for (const { role, text } of full ? said.filter((each) => each.role !== 'summary') : lastExchanges(said)) {
    const speaker = role === 'user' ? BRIEF.user[language] : BRIEF.assistant[language]
    talk.push(`### ${speaker}\n\n${kept(text, full ? Infinity : MESSAGE_CHARS)}`)
    await yieldIfDue()
  }

  const sections = [
    [BRIEF.request[language], kept(request, MESSAGE_CHARS)],
    [BRIEF.summary[language], summary.replace(/<\/?compacted-summary>\n?/g, '').replace(/^## /gm, '### ')],
    [BRIEF.decisions[language], latest(decisions, MAX_DECISIONS)],
    [BRIEF.files[language], latest([...files.keys()], MAX_FILES)],
    [BRIEF.todos[language], list(openTodos, '- [ ] ')],
    [full ? BRIEF.conversation[language] : BRIEF.lastExchanges[language], talk.join('\n\n')],
  ]
  return {
    body: sections.flatMap(([heading, body]) => (body ? `## ${heading}\n\n${body}` : [])).join('\n\n'),
    source: [...said.map(({ text }) => text), ...decisions.map(oneLine)].join('\n'),
  }
}
