/** Who wrote a message, and what it says. Checked against DSH 0.1.0-rc.8, and upstream's source up to 0.2.3. */
import { fieldsOf, itemsOf, parseJson } from '../platform/fields.ts'

/** The text blocks of a message's content. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content
  return itemsOf(content)
    .flatMap(({ type, text }) => (type === 'text' && typeof text === 'string' ? text : []))
    .join('\n')
}

/**
 * The owner prompts by typing, or by setting a goal, whose rounds DSH sends. A webhook, a member of a chat platform and
 * any other principal are outsiders. Undefined for the host's and plugins' messages.
 */
export function authorOf(source: unknown): 'owner' | 'outsider' | undefined {
  const { kind, principal, round } = fieldsOf(source)
  if (principal != null || kind === 'webhook' || kind === 'im') return 'outsider'
  return kind === 'user' || (kind === 'goal' && round !== 0) ? 'owner' : undefined
}

/** DSH wraps a goal's objective, as JSON, in instructions of its own. */
export function objectiveIn(round: string): string | undefined {
  const objective = parseJson(/^Objective: (".*")$/m.exec(round)?.[1] ?? '')
  return typeof objective === 'string' ? objective : undefined
}
