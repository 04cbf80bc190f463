/** A piece of work as a Markdown note, made without a model: the body of a stash or a handoff. */
import { BRIEF } from '../messages/brief.ts'
import type { Phrase } from '../messages/phrase.ts'
import { WORDING } from '../messages/pointer.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import type { Language } from '../text/language.ts'
import { oneLine } from '../text/quote.ts'
import type { Work } from '../work/account.ts'
import { failureText } from '../work/fact-lines.ts'
import { publishable } from '../work/publishable.ts'
import { isMessage, type Message, type Transcript } from '../work/transcript.ts'
import { isRequest, RECENT_TURNS } from '../work/turns.ts'
import { describe } from './journal/entries.ts'
import { StreamReader } from './journal/read.ts'
import { standingDecisions } from './journal/standing.ts'

const LAST_EXCHANGES = 3
const MAX_DECISIONS = 20
const MAX_FILES = 100

export interface Brief {
  body: string
  /** What it was made from, for telling what was redacted in it. */
  source: string
}

/** The last requests with their answers, and any bare assent between them. */
function lastExchanges({ turns }: Work): Message[] {
  const requests = turns.filter(isRequest)
  const first = Math.min(turns.indexOf(requests.at(-1) ?? turns[0]!), turns.length - LAST_EXCHANGES)
  return turns
    .slice(Math.max(0, first, turns.length - RECENT_TURNS))
    .flatMap(({ prompt, replies, answers }) => [prompt, ...replies, ...answers])
}

/** Notes nest in a note, so their own headings go a level down. */
const nested = (markdown = ''): string =>
  markdown.replace(/<\/?compacted-summary>\n?/g, '').replace(/^#{1,2} /gm, '### ')

/** With `full`, the chat's whole conversation stands in place of the last exchanges. */
export async function briefOf(
  { work, transcript }: { work: Work; transcript: Transcript },
  root: string,
  language: Language,
  full = false,
): Promise<Brief> {
  const { firstRequest, summary, plan, goal, question, failure, files, deliverables, todos, todosLag, ending } = work
  const list = (items: readonly string[], mark = '- '): string => items.map((item) => mark + oneLine(item)).join('\n')
  const latest = (items: readonly string[], max: number): string =>
    list([...(items.length > max ? [BRIEF.earlierLeftOut[language]] : []), ...items.slice(-max)])
  const standing = await standingDecisions(await StreamReader.open(root, 'decisions'), MAX_DECISIONS + 1)
  const decisions = standing.map((entry) => describe('decisions', entry))
  const said = transcript.entries.filter(isMessage)

  const talk: string[] = []
  for (const { role, text } of full ? said.filter((each) => each.role !== 'summary') : lastExchanges(work)) {
    const speaker = role === 'user' || role === 'reply' || role === 'feedback' ? BRIEF.user : BRIEF.assistant
    if (text) talk.push(`### ${speaker[language]}\n\n${publishable(text, Infinity, 'keep')}`)
    await yieldIfDue()
  }
  const words = WORDING[language]
  const died = ending === 'open' ? '' : words.endings[ending]

  const sections: [Phrase, string | undefined][] = [
    [BRIEF.request, firstRequest?.prompt.text],
    [BRIEF.goal, goal?.blockedBy === undefined ? goal?.text : words.blockedGoal(goal.text, goal.blockedBy)],
    [plan?.state === 'proposed' ? BRIEF.proposal : BRIEF.plan, nested(plan?.text)],
    [BRIEF.summary, nested(summary?.text)],
    [
      BRIEF.decisions,
      latest(
        decisions.map((text) => publishable(text, Infinity, 'keep')),
        MAX_DECISIONS,
      ),
    ],
    [BRIEF.files, latest(files.toReversed(), MAX_FILES)],
    [BRIEF.deliverables, list(deliverables.toReversed())],
    [todosLag ? BRIEF.laggingTodos : BRIEF.todos, list(todos, '- [ ] ')],
    [BRIEF.failure, failure && failureText(failure)],
    [BRIEF.question, question],
    [full ? BRIEF.conversation : BRIEF.lastExchanges, talk.join('\n\n') + (died && `\n\n(${died})`)],
  ]
  return {
    body: sections.flatMap(([heading, body]) => (body ? `## ${heading[language]}\n\n${body}` : [])).join('\n\n'),
    source: [...said.map(({ text }) => text), ...decisions.map(oneLine)].join('\n'),
  }
}
