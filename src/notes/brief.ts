/** Writes a chain of chats as a Markdown note, without a model. The note is the body of a stash or a handoff. */
// The note omits the journal's decisions, because a copy would remain after the user withdraws a decision.
import { BRIEF } from '../messages/brief.ts'
import type { Phrase } from '../messages/phrase.ts'
import { OUTCOME_UNKNOWN } from '../messages/facts.ts'
import { POINTER_TEXT } from '../messages/pointer.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import { clipWords } from '../text/budget.ts'
import type { Language } from '../text/language.ts'
import { oneLine } from '../text/quote.ts'
import type { Work } from '../work/account.ts'
import { failureLines } from '../work/fact-lines.ts'
import { planLabel, requestsAfter } from '../work/plan-line.ts'
import { answerLine } from '../work/outcome.ts'
import { publishable } from '../work/publishable.ts'
import { isMessage, type SpokenEntry, type Transcript } from '../work/transcript.ts'
import { answerOf, isRequest, RECENT_TURNS } from '../work/turns.ts'

const LAST_EXCHANGES = 3
const MAX_REQUESTS = 100
const REQUEST_BYTES = 400
const ANSWER_BYTES = 300
const MAX_FILES = 100

/** What a note is made from: one chat (`transcript`), and the chain of chats that ends with it (`work`). */
export interface NoteSource {
  transcript: Transcript
  work: Work
  title: string
  /** The language in which the chats were held. It may differ from the language of the shell or the web page. */
  language: Language
}

/** Returns the last few exchanges. It goes back far enough to include a real request, not only replies like "ok". */
function lastExchanges({ turns }: Work): SpokenEntry[] {
  const first = Math.min(turns.findLastIndex(isRequest), turns.length - LAST_EXCHANGES)
  return turns
    .slice(Math.max(0, first, turns.length - RECENT_TURNS))
    .flatMap(({ prompt, replies, answers, afterword }) => [prompt, ...replies, ...answers].concat(afterword ?? []))
}

/**
 * Gives a `request → answer` line for each turn between the first request and the `quoted` messages. An old turn shows
 * only its request, because a digest does not keep old answers.
 */
function requestsBetween({ turns, firstRequest }: Work, quoted: readonly SpokenEntry[]): string[] {
  const start = quoted.find(({ role }) => role === 'user')
  const end = turns.findLastIndex(({ prompt }) => prompt.at === start?.at && prompt.seq === start.seq)
  return turns
    .slice(turns.indexOf(firstRequest!) + 1, Math.max(0, end))
    .filter((turn) => isRequest(turn) || turn.edit)
    .map((turn) => {
      const answer = answerOf(turn)
      return (
        clipWords(oneLine(turn.prompt.text), REQUEST_BYTES) + (answer ? ` → ${answerLine(answer, ANSWER_BYTES)}` : '')
      )
    })
}

/** Turns `#` and `##` headings into `###`, so that they fit under the note's headings. Code blocks are unchanged. */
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
  full = false,
): Promise<{ body: string; source: string }> {
  const { firstRequest, summary, plan, goal, question, failure, files, deliverables, todos, todosAge, ending } = work
  const { unknownOutcome } = work
  const list = (items: readonly string[], mark = '- '): string => items.map((item) => mark + oneLine(item)).join('\n')
  const latest = (items: readonly string[], max: number): string =>
    list([...(items.length > max ? [BRIEF.earlierLeftOut[language]] : []), ...items.slice(-max)])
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
    [BRIEF.laterRequests, latest(requestsBetween(work, full ? said : lastExchanges(work)), MAX_REQUESTS)],
    [BRIEF.goal, goal?.blockedBy === undefined ? goal?.text : words.blockedGoal(goal.text, goal.blockedBy)],
    [plan ? planLabel(plan, words) : '', withLowerHeadings(withCutNotice(plan?.text)) + askedNext],
    [BRIEF.summary, withLowerHeadings(withCutNotice(summary?.text))],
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
    source: said.map(({ text }) => text).join('\n'),
  }
}
