/** Who wrote a message, and what it says. Checked against DSH 0.1.0-rc.8, and upstream's source up to 0.2.3. */
import { fieldsOf, itemsOf, parseJson } from '../platform/fields.ts'

/** The text blocks of a message's content. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content
  return itemsOf(content)
    .flatMap(({ type, text }) => (type === 'text' && typeof text === 'string' ? text : []))
    .join('\n')
}

/** Names the files and images in a message's content. A pasted image may have no name. */
export const attachmentsIn = (content: unknown): string =>
  itemsOf(content)
    .flatMap(({ type, attachment }) => (attachment ? `[${String(fieldsOf(attachment).name ?? type)}]` : []))
    .join(' ')

/**
 * Says who wrote a message. `owner` is the DSH user, who typed it or set the goal that it repeats. `outsider` is a
 * webhook, a member of a chat platform or any other person. Undefined means DSH itself or a plugin.
 */
export function authorOf(source: unknown): 'owner' | 'outsider' | undefined {
  const { kind, principal, round } = fieldsOf(source)
  if (principal != null || kind === 'webhook' || kind === 'im') return 'outsider'
  return kind === 'user' || (kind === 'goal' && round !== 0) ? 'owner' : undefined
}

/** DSH repeats a goal in a message before each round of work on it. Returns the objective, a JSON string in there. */
export function objectiveIn(round: string): string | undefined {
  const objective = parseJson(/^Objective: (".*")$/m.exec(round)?.[1] ?? '')
  return typeof objective === 'string' ? objective : undefined
}
