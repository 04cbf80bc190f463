/**
 * Rows that we add to the Chat tab of DSH 0.2. That tab hides every plugin's messages. It also collapses a finished
 * turn, with the commands that were typed during it. Our rows stay visible when the turn is collapsed.
 */
import type { ReactNode } from 'react'
import { PAGE } from '../messages/page.ts'
import { RPC_NAME, STASH_ID_START } from '../protocol.ts'
import { CommandRow } from './command-row.tsx'
import { useChat, useListed } from './hooks.ts'

interface LogEvent {
  type: string
  seq: number
  data?: { id?: unknown; commandId?: string; name?: string; source?: { summary?: string } }
}
type Place = { kind: string }
type Row = { seq: number; sentStash?: string | undefined; commandId: string; name: string; outcome: object | null }
type RowContext = { key: string; id: string; state?: Row; start?: { location?: Place } }

function match({ type, data }: LogEvent): { id: unknown; role: 'start' | 'update' } | null {
  if (type === 'user/message')
    return String(data?.id).startsWith(STASH_ID_START) ? { id: data!.id, role: 'start' } : null
  if (type !== 'command/run' && type !== 'command/done') return null
  return { id: String(data?.commandId), role: type === 'command/run' ? 'start' : 'update' }
}

/** Tells DSH which events of a chat's log make one of our rows. `commands` are the names that belong to this plugin. */
export const rowDefinition = (commands: readonly string[]): object => ({
  kind: RPC_NAME,
  target: 'chat',
  match,
  start: (_: RowContext, { event: { seq, data } }: { event: LogEvent }): Row => ({
    seq,
    sentStash: data?.source?.summary,
    commandId: String(data?.commandId),
    name: String(data?.name),
    outcome: null,
  }),
  update: ({ state }: RowContext) => state && { ...state, outcome: {} },
  buildViewNode({ key, id, state, start }: RowContext): object | null {
    const location = start?.location
    const isInTurn = location?.kind === 'turn' || location?.kind === 'step'
    if (!state || !isInTurn || !(state.sentStash || commands.includes(state.name))) return null
    const place = { anchorSeq: state.seq, location, groupTree: 'turn' }
    return { key, id, kind: RPC_NAME, target: 'chat', visibility: 'visible', ...place, data: state }
  },
})

export function ChatRow({ node }: { sessionId?: unknown; node?: { data: Row } }): ReactNode {
  const { language } = useChat()
  const row = node!.data
  useListed('unfoldedCommands', row.commandId)
  if (!row.sentStash) return <CommandRow node={row} />
  return <div className="dsc dsc-note dsc-sent">{PAGE.stashSent(row.sentStash)[language]}</div>
}
