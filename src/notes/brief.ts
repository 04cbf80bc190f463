/** Writes a chain of chats as a Markdown note, without a model. The note is the body of a stash or a handoff. */
import { BRIEF } from '../messages/brief.ts'
import type { Phrase } from '../messages/phrase.ts'
import { OUTCOME_UNKNOWN } from '../messages/facts.ts'
import { POINTER_TEXT } from '../messages/pointer.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import type { Language } from '../text/language.ts'
import { oneLine } from '../text/quote.ts'
import type { Work } from '../work/account.ts'
import { failureLines } from '../work/fact-lines.ts'
import { planLabel, requestsAfter } from '../work/plan-line.ts'
import { publishable } from '../work/publishable.ts'
import { isMessage, type SpokenEntry, type Transcript } from '../work/transcript.ts'
import { isRequest, RECENT_TURNS } from '../work/turns.ts'
import { describe } from './journal/entries.ts'
import { StreamReader } from './journal/read.ts'
import { standingDecisions } from './journal/standing.ts'

const LAST_EXCHANGES = 3
const MAX_DECISIONS = 20
const MAX_FILES = 100

/** What a note is made from: one chat (`transcript`), and the chain of chats that ends with it (`work`). */
export interface NoteSource {
  transcript: Transcript
  work: Work
  title: string
  /** The language in which the chats were held. It may differ from the language of the shell or the web page. */
  language: Language
}

/** Returns the last few exchanges. It goes back far enough to include a real request, and not only replies such as "ok". */
function lastExchanges({ turns }: Work): SpokenEntry[] {
  const first = Math.min(turns.findLastIndex(isRequest), turns.length - LAST_EXCHANGES)
  return turns
    .slice(Math.max(0, first, turns.length - RECENT_TURNS))
    .flatMap(({ prompt, replies, answers, afterword }) => [prompt, ...replies, ...answers].concat(afterword ?? []))
}

/** Lowers the headings of a plan or summary, so that they fit under the note's own. A `#` in a code block is left alone. */
const withLowerHeadings = (markdown: string): string =>
  markdown
    .replace(/<\/?compacted-summary>\n?/g, '')
    .replace(/^(```[^]*?^```)|^#{1,2} /gm, (_, code?: string) => code ?? '### ')

/**
 * With `full`, the note has the whole conversation instead of the last exchanges. `source` is the text that the body
 * was made from. The caller compares the two to report what was redacted.
 */
export async function briefOf(
  { work, transcript, language }: NoteSource,
  root: string,
  full = false,
): Promise<{ body: string; source: string }> {
  const { firstRequest, summary, plan, goal, question, failure, files, deliverables, todos, todosAge, ending } = work
  const { unknownOutcome } = work
  const list = (items: readonly string[], mark = '- '): string => items.map((item) => mark + oneLine(item)).join('\n')
  const latest = (items: readonly string[], max: number): string =>
    list([...(items.length > max ? [BRIEF.earlierLeftOut[language]] : []), ...items.slice(-max)])
  const standing = await standingDecisions(await StreamReader.open(root, 'decisions'), MAX_DECISIONS + 1)
  const decisions = standing.map((entry) => describe('decisions', entry))
  const said = transcript.entries.filter(isMessage)
  const cut = new Set(work.entries.flatMap((entry) => ('cut' in entry ? entry.text : [])))
  const withCutNotice = (text = ''): string => (cut.has(text) ? `${text}\n\n${BRIEF.middleLeftOut[language]}` : text)

  const talk: string[] = []
  for (const { role, text } of full ? said.filter((each) => each.role !== 'summary') : lastExchanges(work)) {
    const speaker = role === 'user' || role === 'reply' || role === 'feedback' ? BRIEF.user : BRIEF.assistant
    if (text) talk.push(`### ${speaker[language]}\n\n${publishable(withCutNotice(text), Infinity, 'keep')}`)
    await yieldIfDue()
  }
  const words = POINTER_TEXT[language]
  const interruption = ending === 'open' ? '' : words.endings[ending]

  const [failed, sinceFailure] = failure ? failureLines(failure, words) : []
  const askedNext = plan?.laterRequests[0] ? `\n\n${words.askedAfterPlan}${requestsAfter(plan).join('; ')}` : ''
  const headingOf = (title: Phrase | string): string =>
    typeof title === 'string' ? title.replace(/: $|：$/, '') : title[language]

  const sections: [Phrase | string, string | undefined][] = [
    [BRIEF.request, withCutNotice(firstRequest?.prompt.text)],
    [BRIEF.goal, goal?.blockedBy === undefined ? goal?.text : words.blockedGoal(goal.text, goal.blockedBy)],
    [plan ? planLabel(plan, words) : '', withLowerHeadings(withCutNotice(plan?.text)) + askedNext],
    [BRIEF.summary, withLowerHeadings(withCutNotice(summary?.text))],
    [BRIEF.decisions, publishable(latest(decisions, MAX_DECISIONS), Infinity, 'keep')],
    [BRIEF.files, latest(files.toReversed(), MAX_FILES)],
    [BRIEF.deliverables, list(deliverables.toReversed())],
    [words.todos(todosAge.laterRequests.length), list(todos, '- [ ] ')],
    ...[failed, sinceFailure].map((line): [string, string | undefined] => [line?.label ?? '', line?.pieces[0]!.text]),
    [OUTCOME_UNKNOWN, unknownOutcome && oneLine(unknownOutcome.text)],
    [BRIEF.question, question],
    [full ? BRIEF.conversation : BRIEF.lastExchanges, talk.join('\n\n') + (interruption && `\n\n(${interruption})`)],
  ]
  return {
    body: sections.flatMap(([heading, body]) => (body ? `## ${headingOf(heading)}\n\n${body}` : [])).join('\n\n'),
    source: [...said.map(({ text }) => text), ...decisions.map(oneLine)].join('\n'),
  }
}
