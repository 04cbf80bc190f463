/**
 * The dock is DSH's name for the area above the prompt field. We show three things there: the "Continuing from" line,
 * command replies that DSH would not show, and the stashes that will go with the next message.
 */
import { type ReactNode, useEffect, useRef } from 'react'
import { PAGE } from '../messages/page.ts'
import type { ChatState } from '../protocol.ts'
import { type Draft, textToSend } from './composer.ts'
import { TYPING_PAUSE_MS, useAction, useAnswer, useChat, useListed } from './hooks.ts'
import { Button, Problem } from './parts.tsx'
import { PointerLine } from './pointer-line.tsx'
import { ReplyView } from './reply-view.tsx'

/** The pointer changes when another chat is used, archived or renamed. DSH sends no event for that, so we poll. */
const POLL_MS = 1500

export interface DockProps {
  sessionId?: unknown
  session?: { composerPhase?: string; blank?: boolean; promptAttempted?: boolean; running?: boolean }
  input?: Draft
}

/** True if no prompt has been sent in the chat. Only rc.8 has `composerPhase`. */
const isBlank = (session: NonNullable<DockProps['session']>): boolean =>
  session.composerPhase === undefined
    ? session.blank === true && !session.promptAttempted && !session.running
    : session.composerPhase === 'blank'

export function Dock({ session = {}, input }: DockProps): ReactNode {
  const { bridge, call, language, version } = useChat()
  const blank = isBlank(session)
  const draft = input ? textToSend(input) : ''
  const hasDraft = useRef(false)
  hasDraft.current = draft !== ''
  useEffect(bridge.refreshViews, [bridge, blank, session.running])
  useEffect(() => {
    return () => {
      // If the user leaves unsent text, they may come back. So we skip `leave`, and the chat keeps its chosen pointer.
      if (!hasDraft.current) call('leave', { page: bridge.tabId }).catch(() => 'the plugin stops waiting after an hour')
    }
  }, [])
  useEffect(
    () => void (draft.startsWith('/') && call('typing', {}).catch(() => 'the command will report the failure')),
    [draft],
  )

  // `session` changes with every chunk of an answer. So we refetch on its changes only if the next prompt will change
  // what we show: in a blank chat, or while a late reply or a loaded stash is shown.
  const awaitsPrompt = useRef(false)
  const watched = blank || awaitsPrompt.current ? session : undefined
  const prompt = blank ? draft : ''
  const ask = () => call('state', { draft: prompt, page: blank ? bridge.tabId : undefined })
  const timing = { delayMs: prompt ? TYPING_PAUSE_MS : undefined, repeatMs: () => blank && POLL_MS }
  const answer = useAnswer(ask, [version, watched, prompt], timing)
  const isOutdated = bridge.hostStatus === 'upgraded'
  const state = isOutdated ? { stashes: [], warnings: [PAGE.needsReload[language]] } : answer
  awaitsPrompt.current = Boolean(state?.reply?.late || state?.stashes.length)
  return state && <Contents state={state} blank={blank || isOutdated} />
}

function Contents({ state, blank }: { state: ChatState; blank: boolean }): ReactNode {
  const { call, language } = useChat()
  const { actAndFocusComposer, error } = useAction()
  const reply = blank || state.reply?.late ? state.reply : undefined
  useListed('dockedReplies', reply?.id)
  const hasLine = blank && state.isServed
  const warnings = blank ? state.warnings.join('\n') : ''
  // A blank chat has no header, so we show here that it is private. DSH reuses blank chats, so a chat that looks new
  // may have been made private earlier.
  const isPrivate = blank && state.isPrivate
  if (!reply && !hasLine && !isPrivate && !warnings && state.stashes.length === 0) return null
  const close = () => call('close', { id: reply!.id })
  const more = () => call('reply', { id: reply!.id, more: true })
  return (
    <section className="dsc dsc-dock dsc-stack" aria-label={PAGE.label[language]}>
      {reply && (
        <div className="dsc-card dsc-reply">
          <div className="dsc-line">
            <span className="dsc-note dsc-command" title={reply.command}>
              {reply.command}
            </span>
            <Button onClick={actAndFocusComposer(close)}>{PAGE.close[language]}</Button>
          </div>
          <div className="dsc-scroll" role="status" tabIndex={0}>
            <ReplyView reply={reply} more={more} onPicked={blank ? close : undefined} />
          </div>
        </div>
      )}
      {hasLine && <PointerLine state={state} />}
      {isPrivate && (
        <div className="dsc-actions">
          <Button onClick={actAndFocusComposer(() => call('setPrivate', { on: false }))}>
            {PAGE.undoPrivate[language]}
          </Button>
        </div>
      )}
      <Problem text={warnings === reply?.text ? '' : warnings} />
      {state.stashes.map(({ messageId, name, fileName: ref, isCut }) => (
        <div className="dsc-line" key={messageId}>
          <span className="dsc-label">
            <span className="dsc-title">{name}</span>
            <span>{PAGE.goesWithNext[language]}</span>
          </span>
          {isCut && <span className="dsc-note">{PAGE.isCut[language]}</span>}
          <span className="dsc-actions">
            {isCut && (
              <Button onClick={actAndFocusComposer(() => call('load', { ref, full: true }))}>
                {PAGE.loadAll[language]}
              </Button>
            )}
            <Button onClick={actAndFocusComposer(() => call('unload', { messageId }))}>{PAGE.remove[language]}</Button>
          </span>
        </div>
      ))}
      <Problem text={error} />
    </section>
  )
}
