/** The composer is the field for typing a prompt. It is a `textarea` on DSH rc.8, and a rich editor on newer DSH. */

export interface Draft {
  draft: string
  /** The draft's revision number. DSH refuses an edit that was made for an older revision. */
  draftRev: number
  /** The chips: small tags in the text, such as a mentioned chat. On DSH rc.8, `draft` contains only their labels. */
  occurrences: readonly { ref: string; offset: number; length: number }[]
  /** Set once DSH has recognized the draft's first word as a command. */
  claim?: { token: string }
}

type Span = { start: number; end: number; draftRev: number }

/** DSH's object for one chat's composer. The optional members are missing on rc.8. */
export interface Composer {
  state: { getSnapshot(): Draft }
  insertText(text: string, at: Span): boolean
  insertReference(chip: object, at: Span): boolean
  caretSpan?(): { end: number }
  editor?: { getRootElement(): HTMLElement | null }
}

/** Finds the prompt field on a DSH that lacks `editor` or `caretSpan`. Such a DSH shows only one chat at a time. */
const onlyField = (): HTMLTextAreaElement | null =>
  document.querySelector('[data-composer-card] :is(textarea, [contenteditable=true])')

const replaceChips = ({ draft, occurrences }: Draft, textFor: (ref: string) => string): string =>
  occurrences.reduceRight(
    (text, { ref, offset, length }) => text.slice(0, offset) + textFor(ref) + text.slice(offset + length),
    draft,
  )

/** The draft as DSH will send it. In a prompt, each chip is replaced by its full mention. A command is not changed. */
export const textToSend = (draft: Draft): string => (draft.claim ? draft.draft : replaceChips(draft, (ref) => ref))

/** The addresses of the chats that a text mentions. */
export const mentionsIn = (text: string): Set<string> => new Set(text.match(/dsh-session:[\w-]+/g))

/** Adds a chip after the caret or the selection, as DSH's `@` menu does. Returns false if the composer is locked. */
export function insertChip(composer: Composer, mention: string, label: string): boolean {
  const draft = composer.state.getSnapshot()
  // The rich editor counts each chip as one character, and it shows a command as a chip too.
  const counted = composer.caretSpan
    ? replaceChips(draft, () => '@').replace(draft.claim?.token.trim() ?? '', draft.claim ? '/' : '')
    : draft.draft
  const caret = composer.caretSpan?.().end ?? onlyField()?.selectionEnd ?? counted.length
  const at = (start: number): Span => ({ start, end: start, draftRev: composer.state.getSnapshot().draftRev })
  const gap = /\S/.test(counted[caret - 1] ?? '') ? ' ' : ''
  const chip = { source: 'reference', ref: mention, label, appearance: 'session', clipboardText: mention }
  return (!gap || composer.insertText(gap, at(caret))) && composer.insertReference(chip, at(caret + gap.length))
}

/** Each rich editor's last selection. Unlike a `textarea`, the editor forgets it when another field gets the focus. */
const selections = new WeakMap<EventTarget, Range>()

/** Listens for `focusout` in the whole page. */
export function rememberSelection({ target }: Event): void {
  const selection = getSelection()
  if ((target as HTMLElement).isContentEditable && selection?.rangeCount)
    selections.set(target!, selection.getRangeAt(0).cloneRange())
}

/** Moves the keyboard focus to the composer. The caret goes where it was, or else to the end. */
export function focusComposer(composer: Composer | undefined): void {
  const field = composer?.editor?.getRootElement() ?? onlyField()
  if (!field || field === document.activeElement) return
  field.focus()
  if (!field.isContentEditable) return
  const range = selections.get(field)
  const [end, selection] = [field.lastChild ?? field, getSelection()]
  if (range && field.contains(range.commonAncestorContainer))
    selection?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset)
  else selection?.collapse(end, end.childNodes.length)
}
