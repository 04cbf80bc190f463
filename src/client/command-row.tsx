/** One of our commands in a running chat. DSH's own row would fold the reply away and give a hit no buttons. */
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import { useAnswer, useChat } from './hooks.ts'
import { ReplyView } from './reply-view.tsx'

/** How often a command whose work goes on is asked for its outcome. */
const POLL_MS = 1000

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
  const [polls, setPolls] = useState(0)
  // A button can undo it, which changes its reply.
  const isUndoable = useRef(false)
  // The host keeps only recent replies. An older one still has its text in the log.
  const kept = useAnswer(
    async () => (done ? call('reply', { id }) : null),
    [id, done, polls, isUndoable.current && version],
  )
  isUndoable.current = kept?.loaded !== undefined || kept?.isOfPrivacy === true
  useEffect(() => {
    const timer = kept?.pending && setTimeout(() => setPolls(polls + 1), POLL_MS)
    return () => clearTimeout(timer)
  }, [kept])
  useEffect(bridge.changed, [bridge, done])
  const logged = { kind: outcome?.kind ?? 'success', text: outcome ? (outcome.text ?? '') : PAGE.working[language] }
  return (
    <div className="dsc dsc-card">
      <div className="dsc-note">{`/${name} ${args?.trim() ?? ''}`}</div>
      <ReplyView reply={kept ?? logged} blank={false} />
    </div>
  )
}
