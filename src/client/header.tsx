/** Our buttons in a running chat's header: Continue in a new chat, Continues from, Decisions and Make private. */
import { type ReactNode, useRef, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import type { ChatOrigin } from '../protocol.ts'
import { continueInNewChat, openChat } from './actions.ts'
import { safely } from './bridge.ts'
import { Decisions } from './decisions.tsx'
import { useAction, useAnswer, useChat } from './hooks.ts'
import { Button, Problem, QuotedPointer } from './parts.tsx'
import { Popover } from './popover.tsx'

/** The header appears before the chat has its pointer. So we ask again every `waitMs`, at most `waits` times. */
const FIRST_STEP = { waitMs: 1000, waits: 5 }
/** We warn when the context is this full. That must be before DSH compacts: at 80% on rc.8, from 68% on newer DSH. */
const NEARLY_FULL_PERCENT = 60

type Pressure = { projectedTokens?: number; pressureTokens?: number; contextWindow?: number }
type HeaderProps = { sessionId?: unknown; useProjection?(name: string): Pressure | undefined }
/** What the popover shows. The object is the message that appears after the user turns "private" on or off. */
type Shown = 'menu' | 'pointer' | 'decisions' | { confirmation: string; isPrivate: boolean }

export function ChatHeader({ useProjection }: HeaderProps): ReactNode {
  const { bridge, sessionId, call, language, version } = useChat()
  const { act, error, clear } = useAction()
  const [shown, setShown] = useState<Shown>()
  const header = useRef<HTMLDivElement>(null)
  const waits = useRef(0)
  const repeatMs = (got: ChatOrigin | null) => !got && waits.current++ < FIRST_STEP.waits && FIRST_STEP.waitMs
  const origin = useAnswer(() => call('origin', {}), [version], { repeatMs })
  const { projectedTokens, pressureTokens, contextWindow } = safely(() => useProjection?.('contextPressure')) ?? {}
  if (typeof origin?.isPrivate !== 'boolean') return null

  const { isPrivate, text, from } = origin
  const show = (next?: Shown): void => {
    // The button that was pressed is about to disappear, so the focus moves to the menu's button.
    if (header.current?.contains(document.activeElement))
      header.current.querySelector<HTMLElement>('[aria-haspopup]')?.focus()
    clear()
    setShown(next === shown ? undefined : next)
  }
  const workspaceId = !isPrivate && bridge.workspaceOf(sessionId)
  const percent = Math.min(100, Math.round((100 * (projectedTokens ?? pressureTokens!)) / contextWindow!))
  const contextWarning =
    workspaceId && percent >= NEARLY_FULL_PERCENT ? ` · ${PAGE.contextFull(percent)[language]}` : ''
  const urgent = contextWarning && 'dsc-urgent'
  const label = PAGE.label[language] + contextWarning
  const togglePrivate = act(async () =>
    show({ confirmation: await call('setPrivate', { on: !isPrivate }), isPrivate: !isPrivate }),
  )
  const continueChat = act(() => workspaceId && continueInNewChat(bridge, sessionId, workspaceId))
  // These buttons appear twice: in the header when there is room, and in the menu.
  const shortcuts = (role?: string): ReactNode => (
    <>
      {workspaceId && (
        <Button role={role} className={`dsc-continue ${urgent}`} onClick={continueChat}>
          {PAGE.continueInNewChat[language] + contextWarning}
        </Button>
      )}
      {role && contextWarning && <div className="dsc-note">{PAGE.whyContinue[language]}</div>}
      {text && (
        <Button role={role} className="dsc-from" onClick={() => show('pointer')}>
          {PAGE.continuesFrom(from?.title)[language]}
        </Button>
      )}
    </>
  )
  const confirmation = typeof shown === 'object' && shown.isPrivate === isPrivate ? shown.confirmation : ''
  const isOpen = shown === 'decisions' || (shown === 'pointer' && text) || confirmation || error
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
          {shown === 'pointer' && text && <QuotedPointer note={PAGE.sentNote[language]} text={text} />}
          {confirmation && <div className="dsc-text">{confirmation}</div>}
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
