/** `DSH_CONTINUITY=off`: the chats of this process are private, and get no pointer. */
import { isPrivate, markPrivate } from '../files/private-marks.ts'
import { newNoticeId } from '../logs/notice-ids.ts'
import { PRIVACY } from '../messages/privacy.ts'
import { messageOf } from '../platform/errors.ts'
import type { Dsh } from './dsh.ts'
import { notice } from './notices.ts'
import { print } from './print.ts'

/**
 * Makes each chat private before its first prompt is logged. It does that by writing a small marker file. If the file
 * cannot be written, it adds a message to the chat's log that has the same effect.
 */
export function keepRunPrivate(dsh: Dsh): void {
  dsh.on('agent/pre-step', async ({ agent: { session } }, next) => {
    const { id, origin } = session.header
    try {
      if (!origin && !isPrivate(id)) await markPrivate(id, {})
    } catch (error) {
      const decision = await next()
      // Add nothing to a step that has no messages, because our message could cause an extra model call.
      if (!decision.messages?.length) return decision
      print(PRIVACY.markedInLog(messageOf(error)))
      const mark = notice(session, PRIVACY.markInLog, PRIVACY.markInLog, newNoticeId('private-run'))
      return { ...decision, messages: [mark, ...decision.messages] }
    }
    return next()
  })
}
