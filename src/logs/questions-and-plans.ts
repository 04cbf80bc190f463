/**
 * Reads the questions that the model asks the user, and the user's reviews of plans. Checked against DSH 0.1.0-rc.8 and
 * 0.2.1, and against upstream's source for answers that come late.
 */
import { type Fields, fieldsOf, itemsOf, parseJson } from '../platform/fields.ts'
import { redactAnswer } from '../text/redact.ts'

const SENT_BACK = /keep planning; (?:their feedback: ([^]*))?|dismissed the plan/

const strings = (values: unknown[]): string[] =>
  values.filter((each): each is string => typeof each === 'string' && each !== '')

/** Returns one line for each question, with its options. */
export const questionsText = (questions: unknown): string =>
  itemsOf(questions)
    .map(({ question, options }) => {
      const labels = strings(itemsOf(options).map(({ label }) => label))
      return strings([question, labels.length > 0 && `(${labels.join(' / ')})`]).join(' ')
    })
    .join('\n')

/** A label such as "Option A" says little without its description. */
function choiceText(label: unknown, { options }: Fields): string {
  const { description } = itemsOf(options).find((option) => option.label === label) ?? {}
  return strings([label, typeof description === 'string' && description && `(${description})`]).join(' ')
}

/** Returns one line for each answered question. If the user answered late, `json` also contains the questions. */
export function repliesText(json: string, asked?: unknown): string {
  const { answers, questions = asked } = fieldsOf(parseJson(json))
  const lines = itemsOf(answers).flatMap(({ id, selected, custom }) => {
    const question = itemsOf(questions).find((each) => each.id === id) ?? {}
    const chosen = strings([
      ...(Array.isArray(selected) ? selected : []).map((label) => choiceText(label, question)),
      typeof custom === 'string' && redactAnswer(String(question.question), custom),
    ])
    return chosen.length > 0 ? strings([question.question, chosen.join(', ')]).join(' → ') : []
  })
  return lines.join('\n')
}

/** Only this text proves an approval. A result with no error does not: in DSH 0.2.1 a dismissed review has none. */
export const isApproval = (result: string): boolean => result.startsWith('Plan approved')

/** What the user said when they rejected a plan, which may be ''. Undefined if they did not reject it. */
export function feedbackIn(result: string): string | undefined {
  const match = SENT_BACK.exec(result)
  return match ? (match[1] ?? '') : undefined
}
