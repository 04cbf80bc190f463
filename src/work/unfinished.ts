/** Lists the reasons why a work is unfinished, and says whether we can be sure of them. */
import { withoutForkParents, type Work } from './account.ts'
import type { Age } from './open-facts.ts'

export type UnfinishedReason = 'todos' | 'failure' | 'question' | 'plan' | 'goal' | 'died'

/** `died` means that the last turn neither completed nor was stopped. */
export function reasonsUnfinished({
  todos,
  failure,
  question,
  plan,
  goal,
  ending,
  isClosed,
}: Work): UnfinishedReason[] {
  const isOpen: Record<UnfinishedReason, unknown> = {
    todos: todos.length > 0,
    failure,
    question,
    plan: plan && !plan.wasBegunAtOnce,
    goal,
    died: ending !== 'completed' && ending !== 'stopped' && !isClosed,
  }
  return (Object.keys(isOpen) as UnfinishedReason[]).filter((reason) => isOpen[reason])
}

/** True if every reason may be out of date. For example, files were edited after a todo was left open. */
export function isUnsure({ todosAge, failure, plan, goal }: Work, reasons: readonly UnfinishedReason[]): boolean {
  const wasEdited = (age: Age | undefined): boolean => age !== undefined && age.editingRequests > 0
  const mayHaveEnded: Partial<Record<UnfinishedReason, unknown>> = {
    todos: wasEdited(todosAge),
    failure: failure && (failure.filesEditedSince > 0 || failure.ranSince.length > 0 || failure.hasToolPassedElsewhere),
    plan: plan && (plan.laterRequests.length > 0 || plan.state === 'begun'),
    goal: goal?.blockedBy === undefined && wasEdited(goal),
  }
  return reasons.length > 0 && reasons.every((reason) => mayHaveEnded[reason])
}

/**
 * True if the user archived a chat that represents the work in lists. A list shows the id of the latest or the last
 * used chat, and the title of the chat `namedBy`. Archiving any of these three closes the work.
 */
export function isArchived({ id, namedBy, sessions }: Work, archived: ReadonlySet<string>): boolean {
  const lastUsed = withoutForkParents(sessions).reduce((a, b) => (b.promptAt > a.promptAt ? b : a))
  return [id, namedBy, lastUsed.id].some((each) => archived.has(each))
}
