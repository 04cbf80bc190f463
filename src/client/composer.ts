/** A chat's composer, as its dock last saw it. */
export interface Composer {
  actions?: {
    setDraft?(text: string): void
    /** False if the draft has changed since `at`, or is locked. */
    insertText?(text: string, at: unknown): boolean | void
    captureInsertion?(): unknown
  }
  draft?: string | undefined
  /** What DSH's own `@` put in. The draft has only their labels. */
  chips?: readonly { ref?: string }[] | undefined
  dock?: Element | null
}

/** The composer is a `textarea` on rc.8. On newer hosts it is the root element of a Lexical editor. */
type Field = HTMLElement & { __lexicalEditor?: { focus?(): void } }

const FIELDS = '[data-composer-card] :is(textarea, [contenteditable=true])'

export const mentionsIn = ({ draft, chips = [] }: Composer): Set<string> =>
  new Set([draft, ...chips.map(({ ref }) => ref)].join(' ').match(/dsh-session:[\w-]+/g))

/** False if there is no way to add to the draft without losing it. */
export function insert(composer: Composer, text: string): boolean {
  const { actions, draft } = composer
  const spaced = `${/\S$/.test(draft ?? '') ? ' ' : ''}${text} `
  if (actions?.insertText && actions.captureInsertion)
    return actions.insertText(spaced, actions.captureInsertion()) !== false
  if (!actions?.setDraft || draft === undefined) return false
  composer.draft = draft + spaced
  actions.setDraft(composer.draft)
  return true
}

/** A dock stands just before its own composer. */
export function focusComposer({ dock }: Composer = {}): void {
  const follows = (field: Node): unknown =>
    dock && dock.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_FOLLOWING
  const field = [...document.querySelectorAll<Field>(FIELDS)].find(follows)
  // The browser alone would put the caret at the start. The editor puts it where it was, or else at the end.
  field?.__lexicalEditor?.focus?.()
  field?.focus()
  if (field instanceof HTMLTextAreaElement) field.selectionStart = field.value.length
}
