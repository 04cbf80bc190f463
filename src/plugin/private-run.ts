/** `DSH_CONTINUITY=off`: the chats of this process are private, and get no pointer. */
import { isPrivate, markPrivate } from '../catalogue/privacy.ts'
import { CONFIG } from '../messages/config.ts'
import { messageOf } from '../platform/errors.ts'
import type { Dsh } from './dsh.ts'
import { print } from './print.ts'

/** A chat is marked before the run's first prompt reaches its log. */
export function keepRunPrivate(dsh: Dsh): void {
  dsh.on('agent/pre-step', async (step, next) => {
    try {
      const { id, origin } = step.agent.session.header
      if (!origin && !isPrivate(id)) await markPrivate(id, {})
    } catch (error) {
      print(CONFIG.notPrivate(messageOf(error)))
    }
    return next()
  })
}
