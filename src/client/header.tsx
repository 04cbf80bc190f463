/** In a running chat's header: carrying on in a new chat, where this one came from, and making it private. */
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import { continueInNewChat, openChat } from './actions.ts'
import { safely } from './bridge.ts'
import { useAction, useAnswer, useChat } from './hooks.ts'
import { Button, Problem, Quotation } from './parts.tsx'

const SETTLE_MS = 40
/** A first step has its pointer by then. */
const FIRST_STEP_MS = 2000

export function Header(): ReactNode {
  const { bridge, sessionId, call, language, version } = useChat()
  const { act, error, clear } = useAction()
  const [shown, setShown] = useState<'pointer' | { said: string; ofPrivate: boolean }>()
  const header = useRef<HTMLDivElement>(null)
  const [settled, setSettled] = useState(0)
  const origin = useAnswer(() => call('origin', {}), [version, settled], SETTLE_MS)
  useEffect(() => {
    const timer = origin ? undefined : setTimeout(() => setSettled(settled + 1), FIRST_STEP_MS)
    return () => clearTimeout(timer)
  }, [version])
  const close = (): void => {
    setShown(undefined)
    clear()
  }
  useEffect(() => {
    const stop = new AbortController()
    const isOutside = ({ target }: Event): boolean => !header.current?.contains(target as Node)
    window.addEventListener('pointerdown', (event) => isOutside(event) && close(), { signal: stop.signal })
    window.addEventListener('keydown', ({ key }) => key === 'Escape' && close(), { signal: stop.signal })
    return () => stop.abort()
  }, [])
  if (typeof origin?.isPrivate !== 'boolean') return null

  const { isPrivate, text, from } = origin
  const said = typeof shown === 'object' && shown.ofPrivate === isPrivate ? shown.said : ''
  const blankChat = safely(() => bridge.blankChatBeside(sessionId))
  const togglePrivate = act(async () =>
    setShown({ said: await call('setPrivate', { on: !isPrivate }), ofPrivate: !isPrivate }),
  )
  return (
    <div className="dsc dsc-header" ref={header}>
      {blankChat && !isPrivate && (
        <Button onClick={act(() => continueInNewChat(bridge, sessionId, blankChat))}>
          {PAGE.continueInNewChat[language]}
        </Button>
      )}
      {text && (
        <Button expanded={shown === 'pointer'} onClick={() => setShown(shown === 'pointer' ? undefined : 'pointer')}>
          {PAGE.continuesFrom(from?.title)[language]}
        </Button>
      )}
      <Button onClick={togglePrivate}>{(isPrivate ? PAGE.undoPrivate : PAGE.makePrivate)[language]}</Button>
      {(shown === 'pointer' || said || error) && (
        <div className="dsc-card dsc-popover" role="dialog" aria-label={PAGE.label[language]}>
          {shown === 'pointer' ? (
            <Quotation note={PAGE.sentNote[language]} text={text ?? ''} />
          ) : (
            <div className="dsc-text">{said}</div>
          )}
          <Problem text={error} />
          <div className="dsc-actions">
            {shown === 'pointer' && from && (
              <Button onClick={act(() => openChat(bridge, sessionId, from.id))}>{PAGE.openThatChat[language]}</Button>
            )}
            <Button onClick={close}>{PAGE.close[language]}</Button>
          </div>
        </div>
      )}
    </div>
  )
}
