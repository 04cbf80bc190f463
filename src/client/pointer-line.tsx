/** "Continuing from …" above a blank chat's composer, with Preview, Switch and Dismiss. */
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import type { ChatState } from '../protocol.ts'
import { useAction, useAnswer, useChat } from './hooks.ts'
import { ago, Button, Problem } from './parts.tsx'

const TYPING_PAUSE_MS = 200

type Pointer = NonNullable<ChatState['pointer']>
type Panel = 'preview' | 'switch'

/** The pointer depends on the first prompt (its language, a related session), so the preview follows the draft. */
function Preview({ pointer, draft }: { pointer: Pointer; draft: string }): ReactNode {
  const { call, language } = useChat()
  const prompt = draft.startsWith('/')
    ? ''
    : draft.length > 4000
      ? `${draft.slice(0, 2000)}\n${draft.slice(-2000)}`
      : draft
  const { text, bytes } =
    useAnswer(() => call('state', { draft: prompt }), [prompt, pointer.text], TYPING_PAUSE_MS)?.pointer ?? pointer
  return (
    <div className="dsc-card">
      <div className="dsc-note">{PAGE.previewNote(bytes)[language]}</div>
      <div className="dsc-text dsc-scroll" tabIndex={0}>
        {text}
      </div>
    </div>
  )
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (!step || event.nativeEvent.isComposing) return
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button')]
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus()
  event.preventDefault()
}

function Switcher({ current, pick }: { current: string; pick(id: string): () => void }): ReactNode {
  const { call, language } = useChat()
  const [query, setQuery] = useState('')
  const search = () => call('sessions', { query }).catch((error: Error) => ({ hits: [], remarks: [error.message] }))
  const found = useAnswer(async () => ({ query, ...(await search()) }), [query], query ? TYPING_PAUSE_MS : 0)
  const label = PAGE.searchSessions[language]
  const pickFirst = ({ key, nativeEvent }: KeyboardEvent): void => {
    if (key === 'Enter' && !nativeEvent.isComposing && found?.query === query && found.hits[0]) pick(found.hits[0].id)()
  }
  return (
    <div className="dsc-card" onKeyDown={moveFocus}>
      <input
        className="dsc-search"
        type="search"
        autoFocus
        aria-label={label}
        placeholder={label}
        maxLength={200}
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        onKeyDown={pickFirst}
      />
      <div className="dsc-scroll">
        {found?.hits.map(({ id, title, time, folder }) => (
          <button
            key={id}
            type="button"
            className="dsc-option"
            aria-current={id === current}
            title={folder}
            onClick={pick(id)}
          >
            <span className="dsc-title">{title || PAGE.untitled[language]}</span>
            <span className="dsc-note">{ago(time, language)}</span>
          </button>
        ))}
      </div>
      <div className="dsc-note" role="status">
        {found ? found.remarks.join(' ') : PAGE.searching[language]}
      </div>
    </div>
  )
}

export function PointerLine({ state: { pointer, dismissed }, draft }: { state: ChatState; draft: string }): ReactNode {
  const { call, language } = useChat()
  const { act, error } = useAction()
  const [panel, setPanel] = useState<Panel>()
  const line = useRef<HTMLDivElement>(null)
  if (!pointer && !dismissed) return null

  const toggle = (name: Panel) => (): void => setPanel(panel === name ? undefined : name)
  const close = (): void => {
    line.current?.querySelector<HTMLElement>('[aria-expanded=true]')?.focus()
    setPanel(undefined)
  }
  const choose = (choice: { use: string } | { off: boolean }): (() => void) =>
    act(() => call('choose', choice).then(close))

  return (
    <div
      className="dsc-stack"
      onKeyDown={({ key, nativeEvent }) => key === 'Escape' && !nativeEvent.isComposing && close()}
    >
      <div className="dsc-line" ref={line}>
        <span className="dsc-label" role="status">
          {pointer ? (
            <>
              <span>{PAGE.continuingFrom[language]}</span>
              <span className="dsc-title" title={pointer.title}>
                {pointer.title || PAGE.untitled[language]}
              </span>
              <span>{` · ${ago(pointer.time, language)}`}</span>
            </>
          ) : (
            PAGE.startingFresh[language]
          )}
        </span>
        <span className="dsc-actions">
          {pointer && (
            <Button expanded={panel === 'preview'} onClick={toggle('preview')}>
              {PAGE.preview[language]}
            </Button>
          )}
          {pointer && (
            <Button expanded={panel === 'switch'} onClick={toggle('switch')}>
              {PAGE.switch[language]}
            </Button>
          )}
          {/* One button for both, so that the focus stays on it. */}
          <Button onClick={choose({ off: !dismissed })}>
            {dismissed ? PAGE.undo[language] : PAGE.dismiss[language]}
          </Button>
        </span>
      </div>
      {pointer && panel === 'preview' && <Preview pointer={pointer} draft={draft} />}
      {pointer && panel === 'switch' && <Switcher current={pointer.id} pick={(use) => choose({ use })} />}
      <Problem text={error} />
    </div>
  )
}
