/** Our part of a running chat's header: a menu, and shortcuts to its first entries where there is room. */
import { Menu, type MenuEntry, Modal } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import type { ChatOrigin } from '../protocol.ts'
import { continueInNewChat, showChat } from './actions.ts'
import { safely } from './bridge.ts'
import { Decisions } from './decisions.tsx'
import { useAction, useAnswer, useChat } from './hooks.ts'
import { Button, ContinuityIcon, Problem, QuotedPointer } from './parts.tsx'

/** The header appears before the chat has its pointer. So we ask again every `waitMs`, at most `waits` times. */
const FIRST_STEP = { waitMs: 1000, waits: 5 }
/** We warn when the context is this full. That must be before DSH compacts: at 80% on rc.8, from 68% on newer DSH. */
const NEARLY_FULL_PERCENT = 60

type Pressure = { projectedTokens?: number; pressureTokens?: number; contextWindow?: number }
type HeaderProps = { sessionId?: unknown; useProjection?(name: string): Pressure | undefined }
/** Which menu or dialog is open. `confirmation` is the message shown after the user turns "private" on or off. */
type Shown = 'menu' | 'pointer' | 'decisions' | { confirmation: string }

export function ChatHeader({ useProjection }: HeaderProps): ReactNode {
  const { bridge, sessionId, call, language, version } = useChat()
  const { act, error, clear } = useAction()
  const [shown, show] = useState<Shown>()
  const header = useRef<HTMLDivElement>(null)
  const waits = useRef(0)
  const repeatMs = (got: ChatOrigin | null) => !got && waits.current++ < FIRST_STEP.waits && FIRST_STEP.waitMs
  const origin = useAnswer(() => call('origin', {}), [version], { repeatMs })
  const { projectedTokens, pressureTokens, contextWindow } = safely(() => useProjection?.('contextPressure')) ?? {}
  // Focus the menu's first item. DSH rc.8 does not, and its menu is at the end of the page, hard to reach by keyboard.
  useEffect(() => {
    if (shown === 'menu')
      requestAnimationFrame(() => document.querySelector<HTMLElement>('[role=menuitem]:enabled')?.focus())
  }, [shown])
  if (typeof origin?.isPrivate !== 'boolean') return null

  const { isPrivate, text, from } = origin
  const workspaceId = !isPrivate && bridge.workspaceOf(sessionId)
  const percent = Math.min(100, Math.round((100 * (projectedTokens ?? pressureTokens!)) / contextWindow!))
  const warning = workspaceId && percent >= NEARLY_FULL_PERCENT ? ` · ${PAGE.contextFull(percent)[language]}` : ''
  const label = PAGE.label[language]
  const close = (): void => {
    clear()
    show(undefined)
    // Move the focus to our menu button, because the element that has the focus is about to disappear.
    header.current?.querySelector('button')?.focus()
  }
  const actions = {
    continue: act(() => workspaceId && continueInNewChat(bridge, sessionId, workspaceId)),
    pointer: () => show('pointer'),
    decisions: () => show('decisions'),
    private: act(async () => show({ confirmation: await call('setPrivate', { on: !isPrivate }) })),
  }
  const whyNot = isPrivate ? PAGE.privateNotContinued : PAGE.ungroupedNotContinued
  const remark = workspaceId ? warning && PAGE.whyContinue[language] : whyNot[language]
  const continuesFrom = PAGE.continuesFrom(from?.title)[language]
  const items: MenuEntry[] = [
    { id: 'continue', label: PAGE.continueInNewChat[language] + warning, disabled: !workspaceId },
    ...(remark ? [{ id: 'remark', type: 'label' as const, text: remark }] : []),
    ...(text ? [{ id: 'pointer', label: continuesFrom }] : []),
    { id: 'decisions', label: PAGE.decisions[language] },
    { id: 'private', label: (isPrivate ? PAGE.undoPrivate : PAGE.makePrivate)[language] },
  ]
  const select = (id: string): void => {
    close()
    actions[id as keyof typeof actions]()
  }
  const anchor = (
    <Button
      className="dsc-menu-button"
      title={label + warning}
      aria-label={label + warning}
      aria-haspopup="menu"
      aria-expanded={shown === 'menu'}
      onClick={() => show(shown === 'menu' ? undefined : 'menu')}
    >
      <ContinuityIcon />
    </Button>
  )
  const confirmation = typeof shown === 'object' && shown.confirmation
  const quoted = shown === 'pointer' && text
  const title = shown === 'decisions' ? PAGE.decisions[language] : quoted ? continuesFrom : label
  return (
    <div className={`dsc dsc-header ${warning && 'dsc-urgent'}`} ref={header}>
      <Menu
        portal
        open={shown === 'menu'}
        anchor={anchor}
        items={items}
        listClassName="dsc-menu"
        onSelect={select}
        onClose={() => show(undefined)}
      />
      {(workspaceId || isPrivate) && (
        <Button className="dsc-continue" onClick={isPrivate ? actions.private : actions.continue}>
          {(isPrivate ? PAGE.undoPrivate : PAGE.continueInNewChat)[language]}
          {warning && <span className="dsc-warning">{warning}</span>}
        </Button>
      )}
      {text && (
        <Button className="dsc-from" title={continuesFrom} onClick={actions.pointer}>
          {continuesFrom}
        </Button>
      )}
      <Modal
        open={Boolean(shown === 'decisions' || quoted || confirmation || error)}
        title={title}
        closeLabel={PAGE.close[language]}
        className="dsc-dialog"
        onClose={close}
      >
        <div className="dsc dsc-dialog-body">
          {shown === 'decisions' && <Decisions />}
          {quoted && <QuotedPointer note={PAGE.sentNote[language]} text={quoted} />}
          {quoted && from && (
            <div className="dsc-actions">
              <Button autoFocus onClick={act(() => showChat(bridge, sessionId, from.id))}>
                {PAGE.openThatChat[language]}
              </Button>
            </div>
          )}
          {confirmation && <div className="dsc-text">{confirmation}</div>}
          <Problem text={error} />
        </div>
      </Modal>
    </div>
  )
}
