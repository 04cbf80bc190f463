/**
 * The row that shows one of our commands in a running chat. DSH's log has only the command's name, so the arguments
 * and the reply come from the plugin.
 */
import { type ReactNode, useEffect } from 'react'
import { PAGE } from '../messages/page.ts'
import { useAnswer, useChat } from './hooks.ts'
import { ReplyView } from './reply-view.tsx'

/** How often the page asks for the outcome of a command that is still working, such as `--write`. */
const POLL_MS = 1000

export interface CommandRowProps {
  sessionId?: unknown
  node?: { commandId: string; name: string; outcome: object | null }
}

export function CommandRow({ node }: CommandRowProps): ReactNode {
  const { bridge, call, language, version } = useChat()
  const { commandId: id, name, outcome } = node!
  const done = Boolean(outcome)
  const reply = useAnswer(async () => (done ? call('reply', { id }) : undefined), [id, done, version], {
    repeatMs: (got) => got?.pending === true && POLL_MS,
  })
  useEffect(bridge.refreshViews, [bridge, done])
  const waiting = { up: PAGE.working, down: PAGE.noAnswer, upgraded: PAGE.needsReload }[bridge.hostStatus]
  // The text in DSH's log is never shown. If an earlier release wrote it, it may quote a chat that is now hidden.
  const placeholder = { kind: 'success' as const, text: (reply === null ? PAGE.replyNotKept : waiting)[language] }
  return (
    <div className="dsc dsc-card">
      <div className="dsc-note">{reply?.command ?? `/${name}`}</div>
      <ReplyView reply={reply ?? placeholder} more={() => call('reply', { id, more: true })} />
    </div>
  )
}
