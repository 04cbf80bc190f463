/** In a running chat's header: carrying on in a new chat, where this one came from, decisions, and making it private. */
import { type ReactNode, useRef, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import type { ChatOrigin } from '../protocol.ts'
import { continueInNewChat, openChat } from './actions.ts'
import { safely } from './bridge.ts'
import { Decisions } from './decisions.tsx'
import { useAction, useAnswer, useChat } from './hooks.ts'
import { Button, Problem, Quotation } from './parts.tsx'
import { Popover } from './popover.tsx'

/** A first step has its pointer within a few of these. */
const FIRST_STEP = { waitMs: 1000, waits: 5 }
/** DSH compacts at 80%, and newer versions from 68%. */
const NEARLY_FULL_PERCENT = 60

type Pressure = { projectedTokens?: number; pressureTokens?: number; contextWindow?: number }
type HeaderProps = { sessionId?: unknown; useProjection?(name: string): Pressure | undefined }
type Shown = 'menu' | 'pointer' | 'decisions' | { said: string; ofPrivate: boolean }

export function Header({ useProjection }: HeaderProps): ReactNode {
  const { bridge, sessionId, call, language, version } = useChat()
  const { act, error, clear } = useAction()
  const [shown, setShown] = useState<Shown>()
  const header = useRef<HTMLDivElement>(null)
  const waits = useRef(0)
  const againMs = (got: ChatOrigin | null) => !got && waits.current++ < FIRST_STEP.waits && FIRST_STEP.waitMs
  const origin = useAnswer(() => call('origin', {}), [version], { againMs })
  const { projectedTokens, pressureTokens, contextWindow } = safely(() => useProjection?.('contextPressure')) ?? {}
  if (typeof origin?.isPrivate !== 'boolean') return null

  const { isPrivate, text, from } = origin
  const show = (next?: Shown): void => {
    // The button that was pressed is about to go.
    if (header.current?.contains(document.activeElement))
      header.current.querySelector<HTMLElement>('[aria-haspopup]')?.focus()
    clear()
    setShown(next === shown ? undefined : next)
  }
  const workspaceId = !isPrivate && bridge.workspaceOf(sessionId)
  const percent = Math.min(100, Math.round((100 * (projectedTokens ?? pressureTokens!)) / contextWindow!))
  const why = workspaceId && percent >= NEARLY_FULL_PERCENT ? ` · ${PAGE.contextFull(percent)[language]}` : ''
  const urgent = why && 'dsc-urgent'
  const label = PAGE.label[language] + why
  const togglePrivate = act(async () =>
    show({ said: await call('setPrivate', { on: !isPrivate }), ofPrivate: !isPrivate }),
  )
  const carryOn = act(() => workspaceId && continueInNewChat(bridge, sessionId, workspaceId))
  const shortcuts = (role?: string): ReactNode => (
    <>
      {workspaceId && (
        <Button role={role} className={`dsc-continue ${urgent}`} onClick={carryOn}>
          {PAGE.continueInNewChat[language] + why}
        </Button>
      )}
      {role && why && <div className="dsc-note">{PAGE.whyContinue[language]}</div>}
      {text && (
        <Button role={role} className="dsc-from" onClick={() => show('pointer')}>
          {PAGE.continuesFrom(from?.title)[language]}
        </Button>
      )}
    </>
  )
  const said = typeof shown === 'object' && shown.ofPrivate === isPrivate ? shown.said : ''
  const isOpen = shown === 'decisions' || (shown === 'pointer' && text) || said || error
  const popover = { label, close: () => (clear(), setShown(undefined)) }
  return (
    <div
      className="dsc dsc-header"
      ref={header}
      onKeyDown={({ key, nativeEvent }) => key === 'Escape' && !nativeEvent.isComposing && show()}
    >
      {shortcuts()}
      {isPrivate && (
        <Button className="dsc-continue" onClick={togglePrivate}>
          {PAGE.undoPrivate[language]}
        </Button>
      )}
      <Button
        className={urgent}
        title={label}
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={shown === 'menu'}
        onClick={() => show('menu')}
      >
        ⋯
      </Button>
      {shown === 'menu' && !error && (
        <Popover role="menu" {...popover}>
          {shortcuts('menuitem')}
          <Button role="menuitem" onClick={() => show('decisions')}>
            {PAGE.decisions[language]}
          </Button>
          <Button role="menuitem" onClick={togglePrivate}>
            {(isPrivate ? PAGE.undoPrivate : PAGE.makePrivate)[language]}
          </Button>
        </Popover>
      )}
      {isOpen && (
        <Popover role="dialog" {...popover}>
          {shown === 'decisions' && <Decisions />}
          {shown === 'pointer' && text && <Quotation note={PAGE.sentNote[language]} text={text} />}
          {said && <div className="dsc-text">{said}</div>}
          <Problem text={error} />
          <div className="dsc-actions">
            {shown === 'pointer' && from && (
              <Button onClick={act(() => openChat(bridge, sessionId, from.id))}>{PAGE.openThatChat[language]}</Button>
            )}
            <Button onClick={() => show()}>{PAGE.close[language]}</Button>
          </div>
        </Popover>
      )}
    </div>
  )
}
