/** The line "Continuing from …" above a blank chat's composer, with its buttons and their panels. */
import { Fragment, type ReactNode, useRef, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import type { ChatState } from '../protocol.ts'
import { Decisions } from './decisions.tsx'
import { useAction, useChat } from './hooks.ts'
import { Button, Problem, QuotedPointer, timeAgo } from './parts.tsx'
import { Switcher } from './switcher.tsx'

type Panel = 'preview' | 'switch' | 'decisions'

export function PointerLine({ state: { pointer, notes, picked, dismissed } }: { state: ChatState }): ReactNode {
  const { call, language } = useChat()
  const { actAndFocusComposer, error } = useAction()
  const [panel, setPanel] = useState<Panel>()
  const line = useRef<HTMLDivElement>(null)

  const toggle = (name: Panel): ReactNode => (
    <Button aria-expanded={panel === name} onClick={() => setPanel(panel === name ? undefined : name)}>
      {PAGE[name][language]}
    </Button>
  )
  const close = (): void => {
    line.current?.querySelector<HTMLElement>('[aria-expanded=true]')?.focus()
    setPanel(undefined)
  }
  const choose = (choice: { use?: string; off?: boolean }): (() => void) =>
    actAndFocusComposer(() => call('choose', choice).then(() => setPanel(undefined)))

  return (
    <div
      className="dsc-stack"
      onKeyDown={({ key, nativeEvent }) => key === 'Escape' && !nativeEvent.isComposing && close()}
    >
      <div className="dsc-line" ref={line}>
        <span className="dsc-label dsc-pointer" role="status">
          {pointer ? (
            <>
              <span>{PAGE.continuingFrom[language]}</span>
              <span className="dsc-title" title={pointer.title}>
                {pointer.title || PAGE.untitled[language]}
              </span>
              <span>
                <span className="dsc-dot">{' · '}</span>
                {timeAgo(pointer.time, language)}
                {picked && ` · ${PAGE.picked[language]}`}
              </span>
            </>
          ) : (
            (dismissed || picked) && (dismissed ? PAGE.startingFresh : PAGE.pickGone)[language]
          )}
        </span>
        <span className="dsc-actions">
          {(pointer || notes) && toggle('preview')}
          {pointer && toggle('switch')}
          {toggle('decisions')}
          {picked && !dismissed && <Button onClick={choose({})}>{PAGE.clearPick[language]}</Button>}
          {(pointer || dismissed || picked) && (
            <Button onClick={choose({ off: !dismissed })}>
              {dismissed ? PAGE.undo[language] : PAGE.dismiss[language]}
            </Button>
          )}
        </span>
      </div>
      {pointer && pointer.related.length > 0 && (
        <div className="dsc-note dsc-related" role="status">
          <span>{PAGE.alsoQuotes[language]}</span>
          {pointer.related.map((title, place) => (
            <Fragment key={place}>
              <span>{place === 0 ? ' ' : ' · '}</span>
              <span className="dsc-title" title={title}>
                {title || PAGE.untitled[language]}
              </span>
            </Fragment>
          ))}
        </div>
      )}
      {pointer?.folder && <div className="dsc-note">{PAGE.otherWorkspace(pointer.folder)[language]}</div>}
      {pointer && panel === 'preview' && (
        <div className="dsc-card">
          <QuotedPointer note={PAGE.previewNote(pointer.bytes)[language]} text={pointer.text} />
        </div>
      )}
      {notes && panel === 'preview' && (
        <div className="dsc-card">
          <QuotedPointer note={PAGE.notesGoFirst[language]} text={notes} />
        </div>
      )}
      {pointer && panel === 'switch' && <Switcher current={pointer.id} pick={(use) => choose({ use })()} />}
      {panel === 'decisions' && (
        <div className="dsc-card">
          <Decisions />
        </div>
      )}
      <Problem text={error} />
    </div>
  )
}
