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

const FIELDS = '[data-composer-card] :is(textarea, [contenteditable=true])'

export const mentionsIn = ({ draft, chips = [] }: Composer): Set<string> =>
  new Set([draft, ...chips.map(({ ref }) => ref)].join(' ').match(/dsh-session:[\w-]+/g))

/** False if there is no way to add to the draft without losing it. */
export function insert(composer: Composer, text: string): boolean {
  const { actions, draft } = composer
  if (actions?.insertText && actions.captureInsertion)
    return actions.insertText(`${text} `, actions.captureInsertion()) !== false
  if (!actions?.setDraft || draft === undefined) return false
  composer.draft = `${draft}${/\S$/.test(draft) ? ' ' : ''}${text} `
  actions.setDraft(composer.draft)
  return true
}

/** A dock stands just before its own composer. */
export function focusComposer({ dock }: Composer = {}): void {
  const follows = (field: Node): unknown =>
    dock && dock.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_FOLLOWING
  const field = [...document.querySelectorAll<HTMLElement>(FIELDS)].find(follows)
  field?.focus()
  if (field instanceof HTMLTextAreaElement) field.selectionStart = field.value.length
}
