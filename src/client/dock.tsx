/** What sits above the composer: the pointer line, a reply that DSH would not show, and loaded stashes. */
import { type ReactNode, useEffect, useRef } from 'react'
import { PAGE } from '../messages/page.ts'
import type { InputActions } from './bridge.ts'
import { useAction, useAnswer, useChat } from './hooks.ts'
import { Button, Problem } from './parts.tsx'
import { PointerLine } from './pointer-line.tsx'
import { ReplyView } from './reply-view.tsx'

/** The page renders in bursts. */
const SETTLE_MS = 40
const AFTER_CLICK_MS = 700

export interface DockProps {
  sessionId?: unknown
  session?: { composerPhase?: string; blank?: boolean; promptAttempted?: boolean; running?: boolean }
  input?: { draft?: unknown }
  inputActions?: InputActions
}

const isBlank = (session: NonNullable<DockProps['session']>): boolean =>
  session.composerPhase === undefined
    ? session.blank === true && !session.promptAttempted && !session.running
    : session.composerPhase === 'blank'

export function Dock({ session = {}, input, inputActions }: DockProps): ReactNode {
  const { bridge, call, language, version } = useChat()
  const { act, error } = useAction()
  const blank = isBlank(session)
  const draft = typeof input?.draft === 'string' ? input.draft : undefined
  useEffect(() => void (bridge.composer = { actions: inputActions, draft }))

  // Archiving or renaming in the sidebar changes the pointer, and DSH tells a plugin of neither.
  useEffect(() => {
    if (!blank) return undefined
    let timer: number | undefined
    const later = (): void => {
      clearTimeout(timer)
      timer = window.setTimeout(bridge.changed, AFTER_CLICK_MS)
    }
    window.addEventListener('click', later, true)
    return () => {
      clearTimeout(timer)
      window.removeEventListener('click', later, true)
    }
  }, [bridge, blank])

  // `session` changes with every chunk of an answer, so it is watched only while something here depends on it.
  const hasStashes = useRef(false)
  const watched = blank || hasStashes.current ? session : undefined
  const state = useAnswer(() => call('state', { draft: '' }), [version, blank, session.running, watched], SETTLE_MS)
  if (!state) return null
  hasStashes.current = state.stashes.length > 0

  const reply = blank || state.reply?.late ? state.reply : undefined
  const hasLine = blank && (state.pointer !== undefined || state.dismissed)
  if (!reply && !hasLine && !hasStashes.current) return null
  const close = (): Promise<null> => call('close', { id: reply!.id })
  return (
    <section className="dsc dsc-dock dsc-stack" aria-label={PAGE.label[language]}>
      {reply && (
        <div className="dsc-card dsc-reply">
          <div className="dsc-line">
            <span className="dsc-note">{reply.command}</span>
            <Button onClick={act(close)}>{PAGE.close[language]}</Button>
          </div>
          <div className="dsc-scroll" role="status" tabIndex={0}>
            <ReplyView reply={reply} blank={blank} onPicked={close} />
          </div>
        </div>
      )}
      {hasLine && <PointerLine state={state} draft={draft ?? ''} />}
      {state.stashes.map(({ messageId, name }) => (
        <div className="dsc-line" key={messageId}>
          <span className="dsc-label">
            <span className="dsc-title">{name}</span>
            <span>{PAGE.goesWithNext[language]}</span>
          </span>
          <span className="dsc-actions">
            <Button onClick={act(() => call('unload', { messageId }))}>{PAGE.remove[language]}</Button>
          </span>
        </div>
      ))}
      <Problem text={error} />
    </section>
  )
}
