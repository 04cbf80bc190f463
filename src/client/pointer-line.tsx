/** "Continuing from …" above a blank chat's composer, with Preview, Switch and Dismiss. */
import { type ReactNode, useRef, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import type { ChatState } from '../protocol.ts'
import { useAction, useChat } from './hooks.ts'
import { ago, Button, Problem, Quotation } from './parts.tsx'
import { Switcher } from './switcher.tsx'

type Panel = 'preview' | 'switch'

export function PointerLine({ state: { pointer, picked, dismissed } }: { state: ChatState }): ReactNode {
  const { bridge, call, language } = useChat()
  const { act, error } = useAction()
  const [panel, setPanel] = useState<Panel>()
  const line = useRef<HTMLDivElement>(null)

  const toggle = (name: Panel) => (): void => setPanel(panel === name ? undefined : name)
  const close = (): void => {
    line.current?.querySelector<HTMLElement>('[aria-expanded=true]')?.focus()
    setPanel(undefined)
  }
  const choose = (choice: { use?: string; off?: boolean }): (() => void) =>
    act(async () => {
      // At once, or what is typed next would press a button.
      bridge.focusComposer()
      await call('choose', choice)
      setPanel(undefined)
    })

  return (
    <div
      className="dsc-stack"
      onKeyDown={({ key, nativeEvent }) => key === 'Escape' && !nativeEvent.isComposing && close()}
    >
      <div className="dsc-line" ref={line}>
        <span className="dsc-label" role="status">
          {pointer ? (
            <>
              <span>{PAGE.continuingFrom[language]}</span>
              <span className="dsc-title" title={pointer.title}>
                {pointer.title || PAGE.untitled[language]}
              </span>
              <span>{` · ${ago(pointer.time, language)}${picked ? ` · ${PAGE.picked[language]}` : ''}`}</span>
            </>
          ) : (
            (dismissed ? PAGE.startingFresh : PAGE.pickGone)[language]
          )}
        </span>
        <span className="dsc-actions">
          {pointer && (
            <Button expanded={panel === 'preview'} onClick={toggle('preview')}>
              {PAGE.preview[language]}
            </Button>
          )}
          {pointer && (
            <Button expanded={panel === 'switch'} onClick={toggle('switch')}>
              {PAGE.switch[language]}
            </Button>
          )}
          {picked && !dismissed && <Button onClick={choose({})}>{PAGE.clearPick[language]}</Button>}
          <Button onClick={choose({ off: !dismissed })}>
            {dismissed ? PAGE.undo[language] : PAGE.dismiss[language]}
          </Button>
        </span>
      </div>
      {pointer?.folder && <div className="dsc-note">{PAGE.otherWorkspace(pointer.folder)[language]}</div>}
      {pointer && panel === 'preview' && (
        <div className="dsc-card">
          <Quotation note={PAGE.previewNote(pointer.bytes)[language]} text={pointer.text} />
        </div>
      )}
      {pointer && panel === 'switch' && <Switcher current={pointer.id} pick={(use) => choose({ use })()} />}
      <Problem text={error} />
    </div>
  )
}
