import { createContext, useContext, useEffect, useReducer, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import type { Methods } from '../protocol.ts'
import { type Bridge, NoAnswer } from './bridge.ts'
import { focusComposer } from './composer.ts'

/** The page renders in bursts. */
const SETTLE_MS = 40
const RETRY_MS = { first: 500, longest: 15_000 }

export const ChatContext = createContext<{ bridge: Bridge; sessionId: string } | undefined>(undefined)

/** `version` moves on, and so renders the view again, whenever the host's state may have changed. */
export function useChat() {
  const { bridge, sessionId } = useContext(ChatContext)!
  const [version, advance] = useReducer((count: number) => count + 1, 0)
  useEffect(() => bridge.subscribe(advance), [bridge])
  const call = <Name extends keyof Methods>(method: Name, input: Parameters<Methods[Name]>[0]) =>
    bridge.call(sessionId, method, input)
  return { bridge, sessionId, version, language: bridge.language, call }
}

/**
 * The latest answer to `ask`, which is asked `delayMs` after `inputs` last changed, and again as `againMs` says.
 * A failure leaves the answer before it, and is tried again, ever more slowly.
 */
export function useAnswer<T>(
  ask: () => Promise<T>,
  inputs: readonly unknown[],
  { delayMs = SETTLE_MS, againMs }: { delayMs?: number | undefined; againMs?(answer: T): number | false } = {},
): T | undefined {
  const [answer, setAnswer] = useState<T>()
  useEffect(() => {
    let [current, retryMs] = [true, RETRY_MS.first]
    const askIn = (ms: number | false | undefined): void => {
      if (current && typeof ms === 'number')
        setTimeout(() => (document.hidden ? askIn(RETRY_MS.first) : current && ask().then(settle).catch(retry)), ms)
    }
    const settle = (value: T): void => {
      if (current) setAnswer(value)
      askIn(againMs?.(value))
    }
    const retry = (): void => askIn((retryMs = Math.min(2 * retryMs, RETRY_MS.longest)))
    askIn(delayMs)
    return () => void (current = false)
  }, inputs)
  return answer
}

type Act = (work: () => unknown) => () => void

/**
 * Runs what a button does: afterwards every view refreshes, and a failure becomes `error`.
 * `actAndType` is for a button that then goes away, or that what is typed next would press again.
 */
export function useAction(): { error: string; act: Act; actAndType: Act; clear(): void } {
  const { bridge, sessionId, language } = useChat()
  const [failure, setFailure] = useState<Error>()
  const clear = (): void => setFailure(undefined)
  useEffect(() => void (failure instanceof NoAnswer && bridge.host !== 'down' && clear()))
  const act: Act = (work) => () => {
    clear()
    void Promise.resolve().then(work).catch(setFailure).finally(bridge.changed)
  }
  const actAndType: Act = (work) =>
    act(() => {
      focusComposer(bridge.composers.get(sessionId))
      return work()
    })
  // Our own code meets a shape that it does not know only if the other side has changed.
  const error = failure instanceof TypeError ? PAGE.needsReload[language] : String(failure?.message ?? failure ?? '')
  return { error, act, actAndType, clear }
}
