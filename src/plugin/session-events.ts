/** Passes DSH's session events to the plugin's parts. No listener may throw, since that could cancel a new session. */
import type { Session, SessionEvent } from '../logs/host-types.ts'
import { fieldsOf } from '../platform/fields.ts'
import type { Runtime } from './runtime.ts'

export function watchSessions({ dsh, faults, logs, sessions, choices, agentNotes, turnSignals }: Runtime): void {
  const [{ openSessions }, liveIndexer] = [logs, sessions.live!]
  const safely = (work: () => unknown): void => void faults.guard('session event', work)

  const follow = async (session: Session, event: SessionEvent): Promise<void> => {
    openSessions.observe(session, event)
    agentNotes.observe(session, event)
    if (!openSessions.isInTurn(session.header.id)) liveIndexer.schedule()
    if (event.type === 'user/message') await choices.spend(session.header.id, event.data)
    if (event.type === 'step/start' && fieldsOf(event.data).step === 1) await liveIndexer.noteRunner(session)
  }
  dsh.on('session/event', (session, event) => {
    if (event?.type !== 'assistant/chunk') safely(() => follow(session, event))
  })

  // If the user stops a model request, DSH rc.8 on Node 24 does not log the end of the turn. So we make our own
  // `turn/end` event, and take its reason from the turn's abort signal.
  dsh.on('agent/status', (change) =>
    safely(async () => {
      const { agent, status } = change
      const signal = turnSignals.get(agent)
      if (status !== 'idle' || !signal?.aborted || !openSessions.isInTurn(agent.session.header.id)) return
      const reason = { kind: 'aborted', reason: signal.reason as unknown }
      await follow(agent.session, { type: 'turn/end', data: { reason } })
    }),
  )
  dsh.on('agent/status', (change) => safely(() => agentNotes.onStatus(change.agent, change.status)))

  dsh.on('session/created', (session) =>
    safely(() => {
      // Opening a session already appends to its log, so the store must record the log's new size and time.
      openSessions.touch(session)
      liveIndexer.schedule()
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
