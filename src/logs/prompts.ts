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
 * Says who wrote a message. The owner writes one by typing it, or by setting a goal, for which DSH then sends a message
 * each round. A webhook, a member of a chat platform and any other person are outsiders. The result is undefined for a
 * message from the host or from a plugin.
 */
export function authorOf(source: unknown): 'owner' | 'outsider' | undefined {
  const { kind, principal, round } = fieldsOf(source)
  if (principal != null || kind === 'webhook' || kind === 'im') return 'outsider'
  return kind === 'user' || (kind === 'goal' && round !== 0) ? 'owner' : undefined
}

/** Finds the objective in the message of a goal's round. DSH writes it as JSON, among instructions of its own. */
export function objectiveIn(round: string): string | undefined {
  const objective = parseJson(/^Objective: (".*")$/m.exec(round)?.[1] ?? '')
  return typeof objective === 'string' ? objective : undefined
}
