/** Shows one of our commands in a running chat. Its arguments and reply come from the plugin, not from DSH's log. */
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
  useEffect(bridge.refreshViews, [bridge, done, reply?.late])
  const waiting = { up: PAGE.working, down: PAGE.noAnswer, upgraded: PAGE.needsReload }[bridge.hostStatus]
  // Never show the reply from DSH's log. An older plugin version may have logged text from a chat that is now hidden.
  const placeholder = { kind: 'success' as const, text: (reply === null ? PAGE.replyNotKept : waiting)[language] }
  return (
    <div className="dsc dsc-card">
      <div className="dsc-note dsc-command" title={reply?.command}>
        {reply?.command ?? `/${name}`}
      </div>
      {!bridge.dockedReplies.has(id) && (
        <ReplyView reply={reply ?? placeholder} more={() => call('reply', { id, more: true })} />
      )}
    </div>
  )
}

/** Fills DSH's own row for a command. It stays empty if `ChatRow` already shows the command outside its turn. */
export function HostCommandRow({ node }: CommandRowProps): ReactNode {
  return useChat().bridge.unfoldedCommands.has(node!.commandId) ? null : <CommandRow node={node} />
}
