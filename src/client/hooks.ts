/** The React hooks with which views fetch data from the plugin and handle clicks. */
import { createContext, useContext, useEffect, useReducer, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import type { AllMethods } from '../protocol.ts'
import { type Bridge, NoAnswer } from './bridge.ts'
import { focusComposer } from './composer.ts'

export const TYPING_PAUSE_MS = 150

/** The page often renders several times in a row. This delay turns those renders into one call. */
const SETTLE_MS = 40
const RETRY_MS = { first: 500, longest: 15_000 }

export const ChatContext = createContext<{ bridge: Bridge; sessionId: string } | undefined>(undefined)

/** Gives a view access to its chat. When the plugin's state may have changed, `version` rises and the view renders. */
export function useChat() {
  const { bridge, sessionId } = useContext(ChatContext)!
  const [version, advance] = useReducer((count: number) => count + 1, 0)
  useEffect(() => bridge.subscribe(advance), [bridge])
  const call = <Name extends keyof AllMethods>(method: Name, input: Parameters<AllMethods[Name]>[0]) =>
    bridge.call(sessionId, method, input)
  return { bridge, sessionId, version, language: bridge.language, call }
}

/**
 * Returns the latest answer to `ask`. It calls `ask` when `inputs` have been unchanged for `delayMs`, and again after
 * the delay that `repeatMs` returns. If a call fails, the previous answer stays, and each retry waits longer.
 */
export function useAnswer<T>(
  ask: () => Promise<T>,
  inputs: readonly unknown[],
  { delayMs = SETTLE_MS, repeatMs }: { delayMs?: number | undefined; repeatMs?(answer: T): number | false } = {},
): T | undefined {
  const [answer, setAnswer] = useState<T>()
  useEffect(() => {
    let [isCurrent, retryMs] = [true, RETRY_MS.first]
    const askIn = (ms: number | false | undefined): void => {
      if (isCurrent && typeof ms === 'number')
        setTimeout(() => (document.hidden ? askIn(RETRY_MS.first) : isCurrent && ask().then(settle).catch(retry)), ms)
    }
    const settle = (value: T): void => {
      if (isCurrent) setAnswer(value)
      askIn(repeatMs?.(value))
    }
    const retry = (): void => askIn((retryMs = Math.min(2 * retryMs, RETRY_MS.longest)))
    askIn(delayMs)
    return () => void (isCurrent = false)
  }, inputs)
  return answer
}

type Act = (work: () => unknown) => () => void

/**
 * `act` turns a function into a click handler. After the click, every view refreshes and any failure is in `error`.
 * `actAndFocusComposer` also moves the focus to the prompt field. Use it if the button will disappear. Also use it if
 * the user will type next, because a space would press the button again.
 */
export function useAction(): { error: string; act: Act; actAndFocusComposer: Act; clear(): void } {
  const { bridge, sessionId, language } = useChat()
  const [failure, setFailure] = useState<Error>()
  const clear = (): void => setFailure(undefined)
  useEffect(() => void (failure instanceof NoAnswer && bridge.hostStatus !== 'down' && clear()))
  const act: Act = (work) => () => {
    clear()
    void Promise.resolve().then(work).catch(setFailure).finally(bridge.refreshViews)
  }
  const actAndFocusComposer: Act = (work) =>
    act(() => {
      focusComposer(bridge.composer(sessionId))
      return work()
    })
  // A TypeError means that DSH or the plugin gave us data of an unknown shape, so one of them has been upgraded.
  const error = failure instanceof TypeError ? PAGE.needsReload[language] : String(failure?.message ?? failure ?? '')
  return { error, act, actAndFocusComposer, clear }
}

/** Keeps `id` in one of the bridge's sets for as long as the view shows it, and tells the other views. */
export function useListed(set: 'unfoldedCommands' | 'dockedReplies', id: string | undefined): void {
  const { bridge } = useContext(ChatContext)!
  useEffect(() => {
    if (!id) return undefined
    bridge[set].add(id)
    bridge.refreshViews()
    return () => {
      bridge[set].delete(id)
      bridge.refreshViews()
    }
  }, [id])
}
