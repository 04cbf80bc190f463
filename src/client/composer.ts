/** The composer is the field in which the user types a prompt. Our `Dock` component keeps this record up to date. */
export interface Composer {
  actions?: {
    setDraft?(text: string): void
    /** Returns false if the draft is locked, or has changed since `at` was captured. */
    insertText?(text: string, at: unknown): boolean | void
    captureInsertion?(): unknown
  }
  draft?: string | undefined
  /** The mentions that were added with DSH's own `@` menu. On rc.8 the draft contains only their labels. */
  chips?: readonly { ref: string; offset: number; length: number }[] | undefined
  dock?: Element | null
}

/** The composer is a `textarea` on rc.8. On newer hosts it is the root element of a Lexical editor. */
type Field = HTMLElement & { __lexicalEditor?: { focus?(): void } }

const FIELDS = '[data-composer-card] :is(textarea, [contenteditable=true])'

/** The draft as DSH will send it, with the full mention in place of each chip. */
export const textToSend = (draft: string, chips: Composer['chips'] = []): string =>
  chips.reduceRight((text, { ref, offset, length }) => text.slice(0, offset) + ref + text.slice(offset + length), draft)

/** The addresses of the chats that the composer mentions. */
export const mentionsIn = ({ draft, chips = [] }: Composer): Set<string> =>
  new Set([draft, ...chips.map(({ ref }) => ref)].join(' ').match(/dsh-session:[\w-]+/g))

/** Adds text to the draft. Returns false if DSH offers no way to do that without losing the draft. */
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

/** Moves the keyboard focus to a chat's composer, which is the first one after that chat's dock in the page. */
export function focusComposer({ dock }: Composer = {}): void {
  const follows = (field: Node): unknown =>
    dock && dock.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_FOLLOWING
  const field = [...document.querySelectorAll<Field>(FIELDS)].find(follows)
  // The browser alone would put the caret at the start. The editor puts it where it was, or else at the end.
  field?.__lexicalEditor?.focus?.()
  field?.focus()
  if (field instanceof HTMLTextAreaElement) field.selectionStart = field.value.length
}
