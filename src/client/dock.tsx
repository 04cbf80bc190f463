/** What sits above the composer: the pointer line, a reply that DSH would not show, and loaded stashes. */
import { type ReactNode, useEffect, useReducer, useRef } from 'react'
import { PAGE } from '../messages/page.ts'
import type { Bridge, InputActions } from './bridge.ts'
import { useAction, useAnswer, useChat } from './hooks.ts'
import { Button, Problem } from './parts.tsx'
import { PointerLine } from './pointer-line.tsx'
import { ReplyView } from './reply-view.tsx'

/** The page renders in bursts. */
const SETTLE_MS = 40
const TYPING_PAUSE_MS = 150
const AFTER_ACTION_MS = 700
/** Work elsewhere changes the pointer too, and soonest if the chat that it names is running. */
const POLL_MS = { running: 1000, resting: 2500 }
const MAX_DRAFT_CHARS = 4000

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

/** The pointer depends on the first prompt: on its language, and on the session that it names. */
function promptIn(draft = ''): string {
  const half = MAX_DRAFT_CHARS / 2
  if (draft.startsWith('/')) return ''
  return draft.length > MAX_DRAFT_CHARS ? `${draft.slice(0, half)}\n${draft.slice(-half)}` : draft
}

/** Archiving or renaming in the sidebar changes the pointer, and DSH tells a plugin of neither. */
function watchSidebar(bridge: Bridge): () => void {
  let timer: number | undefined
  const stop = new AbortController()
  const later = (): void => {
    clearTimeout(timer)
    timer = window.setTimeout(bridge.changed, AFTER_ACTION_MS)
  }
  const options = { capture: true, signal: stop.signal }
  window.addEventListener('click', later, options)
  window.addEventListener('keydown', ({ key }) => key === 'Enter' && later(), options)
  return () => {
    clearTimeout(timer)
    stop.abort()
  }
}

export function Dock({ session = {}, input, inputActions }: DockProps): ReactNode {
  const { bridge, sessionId, call, language, version } = useChat()
  const { act, error } = useAction()
  const blank = isBlank(session)
  const draft = typeof input?.draft === 'string' ? input.draft : undefined
  useEffect(() => void (bridge.composer = { actions: inputActions, draft }))
  useEffect(() => (blank ? watchSidebar(bridge) : undefined), [bridge, blank])
  useEffect(bridge.changed, [bridge, blank, session.running])
  useEffect(() => () => void bridge.problems.delete(sessionId), [bridge, sessionId])
  useEffect(() => void (draft?.startsWith('/') && call('typing', {}).catch(() => 'so will the command')), [draft])

  // `session` changes with every chunk of an answer, so it is watched only while something here depends on it.
  const hasStashes = useRef(false)
  const watched = blank || hasStashes.current ? session : undefined
  const prompt = blank ? promptIn(draft) : ''
  const ask = () => call('state', { draft: prompt })
  const [polls, poll] = useReducer((count: number) => count + 1, 0)
  const state = useAnswer(ask, [version, watched, prompt, polls], prompt ? TYPING_PAUSE_MS : SETTLE_MS)
  const pollMs = POLL_MS[state?.pointer?.isRunning ? 'running' : 'resting']
  useEffect(() => {
    const timer = blank && state ? setInterval(() => document.hidden || poll(), pollMs) : undefined
    return () => clearInterval(timer)
  }, [state, blank])
  if (!state) return null
  hasStashes.current = state.stashes.length > 0

  const reply = blank || state.reply?.late ? state.reply : undefined
  const hasLine = blank && Boolean(state.pointer ?? (state.dismissed || state.picked))
  const warnings = blank ? [...state.warnings, bridge.problems.get(sessionId) ?? ''].join('\n').trim() : ''
  // DSH reuses a blank chat, and shows no header on one.
  const isPrivate = blank && state.isPrivate
  if (!reply && !hasLine && !isPrivate && !warnings && !hasStashes.current) return null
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
      {hasLine && <PointerLine state={state} />}
      {isPrivate && (
        <div className="dsc-actions">
          <Button onClick={act(() => call('setPrivate', { on: false }))}>{PAGE.undoPrivate[language]}</Button>
        </div>
      )}
      <Problem text={warnings === reply?.text ? '' : warnings} />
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
