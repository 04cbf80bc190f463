/** Passes DSH's session events on to the parts that follow them. A listener that threw could cancel a new session. */
import { setTimeout } from 'node:timers/promises'
import type { Faults } from '../faults.ts'
import type { LiveIndexer } from '../indexing/live-indexer.ts'
import type { OpenSessions } from '../indexing/open-sessions.ts'
import type { Session, SessionEvent } from '../logs/host-types.ts'
import { fieldsOf } from '../platform/fields.ts'
import type { AgentNotes } from './chat-state/agent-notes.ts'
import type { Choices } from './chat-state/choices.ts'
import { type Agent, type Dsh, isOriginal } from './dsh.ts'
import type { Pointers } from './pointers.ts'
import { warmUp } from './warm-up.ts'

/** This long after a step starts, DSH is only waiting for the model. */
const REQUEST_SENT_MS = 400

interface Followers {
  faults: Faults
  openSessions: OpenSessions
  liveIndexer: LiveIndexer
  pointers: Pointers
  choices: Choices
  agentNotes: AgentNotes
  turnSignals: WeakMap<Agent, AbortSignal | undefined>
  lifetime: AbortSignal
}

export function watchSessions(
  dsh: Dsh,
  { faults, openSessions, liveIndexer, pointers, choices, agentNotes, turnSignals, lifetime }: Followers,
): void {
  const safely = (work: () => unknown): void => void faults.guard('session event', work)
  const isBlank = (session: Session): boolean =>
    !openSessions.isInTurn(session.header.id) && !openSessions.transcriptIfShown(session)?.started

  const follow = async (session: Session, event: SessionEvent): Promise<void> => {
    openSessions.observe(session, event)
    agentNotes.observe(session, event)
    if (!openSessions.isInTurn(session.header.id)) liveIndexer.schedule()
    if (event.type === 'user/message') await choices.spend(session.header.id, event.data)
    if (event.type !== 'step/start' || fieldsOf(event.data).step !== 1) return
    await liveIndexer.noteRunner(session)
    // The turn's end needs a digest, and a headless run's exit waits for that.
    await setTimeout(REQUEST_SENT_MS, undefined, { ref: false })
    await warmUp('digest', lifetime)
  }
  dsh.on('session/event', (session, event) => {
    if (event?.type !== 'assistant/chunk') safely(() => follow(session, event))
  })

  // Stopped during a model request, DSH rc.8 on Node 24 fails to log the turn's end. The turn's signal says why it ended.
  dsh.on('agent/status', (change) =>
    safely(async () => {
      const { agent, status } = change
      const signal = turnSignals.get(agent)
      if (status !== 'idle' || !signal?.aborted || !openSessions.isInTurn(agent.session.header.id)) return
      const reason = { kind: 'aborted', reason: signal.reason as unknown }
      await follow(agent.session, { type: 'turn/end', data: { reason } })
    }),
  )

  dsh.on('session/created', (session) =>
    safely(() => {
      // Merely opening a session appends to its log, so its revision must be recorded again.
      openSessions.touch(session)
      liveIndexer.schedule()
      if (isOriginal(session.header)) pointers.prepare(session, () => isBlank(session))
    }),
  )
  dsh.on('session/disposed', (session) =>
    safely(() => {
      openSessions.close(session)
      agentNotes.abandon(session)
      liveIndexer.schedule()
    }),
  )
}
