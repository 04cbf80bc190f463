import { createContext, useContext, useEffect, useReducer, useState } from 'react'
import type { Methods } from '../protocol.ts'
import type { Language } from '../text/language.ts'
import type { Bridge } from './bridge.ts'

export const ChatContext = createContext<{ bridge: Bridge; sessionId: string } | undefined>(undefined)

interface ChatTools {
  bridge: Bridge
  sessionId: string
  /** Moves on, and so renders the view again, whenever the host's state may have changed. */
  version: number
  language: Language
  call<Name extends keyof Methods>(
    method: Name,
    input: Parameters<Methods[Name]>[0],
  ): Promise<ReturnType<Methods[Name]>>
}

export function useChat(): ChatTools {
  const { bridge, sessionId } = useContext(ChatContext)!
  const [version, advance] = useReducer((count: number) => count + 1, 0)
  useEffect(() => bridge.subscribe(advance), [bridge])
  return {
    bridge,
    sessionId,
    version,
    language: bridge.language,
    call: (method, input) => bridge.call(sessionId, method, input),
  }
}

/** The latest answer to `ask`, which is asked `delayMs` after `inputs` last changed. A failure leaves the one before it, and whatever error stands beside that. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: readonly unknown[], delayMs = 0): T | undefined {
  const [answer, setAnswer] = useState<T>()
  useEffect(() => {
    let current = true
    const settle = (value: T): void => void (current && setAnswer(value))
    const timer = setTimeout(() => ask().then(settle, () => {}), delayMs)
    return () => {
      current = false
      clearTimeout(timer)
    }
  }, inputs)
  return answer
}

/** Runs what a button does: afterwards every view refreshes, and a failure becomes `error`. */
export function useAction(): { error: string; act(work: () => unknown): () => void; clear(): void } {
  const { bridge } = useChat()
  const [error, setError] = useState('')
  const act = (work: () => unknown) => (): void => {
    setError('')
    void Promise.resolve()
      .then(work)
      .catch((failure: unknown) => setError(failure instanceof Error ? failure.message : String(failure)))
      .finally(bridge.changed)
  }
  return { error, act, clear: () => setError('') }
}
