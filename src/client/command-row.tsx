/** One of our commands in a running chat. DSH's own row would fold the reply away and give a hit no buttons. */
import { type ReactNode, useEffect } from 'react'
import { PAGE } from '../messages/page.ts'
import { useAnswer, useChat } from './hooks.ts'
import { ReplyView } from './reply-view.tsx'

/** How often a command whose work goes on is asked for its outcome. */
const POLL_MS = 1000
const MAX_CHARS = 8000

export interface CommandRowProps {
  sessionId?: unknown
  node?: {
    commandId: string
    name: string
    args: string | null
    outcome: { kind: 'success' | 'error'; text?: string } | null
  }
}

export function CommandRow({ node }: CommandRowProps): ReactNode {
  const { bridge, call, language, version } = useChat()
  const { commandId: id, name, args, outcome } = node!
  const done = Boolean(outcome)
  const line = `/${name} ${args?.trim() ?? ''}`
  const logged = { kind: outcome?.kind ?? 'success', text: outcome?.text ?? '' }
  const said = logged.kind === 'success' && { line: line.slice(0, MAX_CHARS), text: logged.text.slice(0, MAX_CHARS) }
  const ask = (more = false) => call('reply', { id, ...said, more })
  const now = useAnswer(async () => (done ? ask() : undefined), [id, done, version], {
    againMs: (reply) => reply?.pending === true && POLL_MS,
  })
  useEffect(bridge.changed, [bridge, done])
  // The log's text may quote what is hidden by now, so it waits for the host's word.
  const waiting = { up: PAGE.working, down: PAGE.noAnswer, upgraded: PAGE.needsReload }[bridge.host]
  const reply = now === undefined ? { kind: 'success' as const, text: waiting[language] } : (now ?? logged)
  return (
    <div className="dsc dsc-card">
      <div className="dsc-note">{line}</div>
      <ReplyView reply={reply} more={() => ask(true)} />
    </div>
  )
}
