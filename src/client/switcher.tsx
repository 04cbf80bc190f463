/** The list of sessions that Switch opens. */
import { type KeyboardEvent, type ReactNode, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import { useAnswer, useChat } from './hooks.ts'
import { ago, Button } from './parts.tsx'

const TYPING_PAUSE_MS = 150
const PAGE_SIZE = 30

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (!step || event.nativeEvent.isComposing) return
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button')]
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus()
  event.preventDefault()
}

export function Switcher({ current, pick }: { current: string | undefined; pick(id: string): void }): ReactNode {
  const { call, language } = useChat()
  const [query, setQuery] = useState('')
  const [count, setCount] = useState(PAGE_SIZE)
  const search = () =>
    call('sessions', { query, count }).catch((error: Error) => ({ hits: [], remarks: [error.message], more: 0 }))
  const found = useAnswer(search, [query, count], query ? TYPING_PAUSE_MS : 0)
  const label = PAGE.searchSessions[language]
  // The list may still be of an earlier query.
  const pickFirst = ({ key, nativeEvent }: KeyboardEvent): void => {
    if (key === 'Enter' && !nativeEvent.isComposing) void search().then(({ hits: [first] }) => first && pick(first.id))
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
        {found?.hits.map(({ id, title, time, snippet, notes, folder }) => (
          <button key={id} type="button" className="dsc-option" aria-current={id === current} onClick={() => pick(id)}>
            <span className="dsc-title">{title || PAGE.untitled[language]}</span>
            <span className="dsc-note">{[folder, ...notes, ago(time, language)].filter(Boolean).join(' · ')}</span>
            <span className="dsc-note dsc-outcome">{snippet}</span>
          </button>
        ))}
        {found?.more ? <Button onClick={() => setCount(count + PAGE_SIZE)}>{PAGE.showMore[language]}</Button> : null}
      </div>
      <div className="dsc-note" role="status">
        {found
          ? [PAGE.listed(found.hits.length, found.more)[language], ...found.remarks].join(' ').trim()
          : PAGE.searching[language]}
      </div>
    </div>
  )
}
