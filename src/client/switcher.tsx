/** The "Switch" button opens this list, in which the user picks another chat to continue from. */
import { type KeyboardEvent, type ReactNode, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import { TYPING_PAUSE_MS, useAnswer, useChat } from './hooks.ts'
import { MoreButton, moveFocus, timeAgo } from './parts.tsx'

const PAGE_SIZE = 30

export function Switcher({ current, pick }: { current: string | undefined; pick(id: string): void }): ReactNode {
  const { call, language, version } = useChat()
  const [query, setQuery] = useState('')
  const [count, setCount] = useState(PAGE_SIZE)
  const search = () =>
    call('sessions', { query, count }).catch((error: Error) => ({ hits: [], remarks: [error.message], more: 0 }))
  const found = useAnswer(search, [query, count, version], { delayMs: query ? TYPING_PAUSE_MS : 0 })
  const label = PAGE.searchSessions[language]
  // Enter picks the first result. It searches again first, because the list on screen may be for an earlier query.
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
        <div>
          {found?.hits.map(({ id, title, time, snippet, notes, folder }) => (
            <button
              key={id}
              type="button"
              className="dsc-option"
              aria-current={id === current}
              onClick={() => pick(id)}
            >
              <span className="dsc-title">{title || PAGE.untitled[language]}</span>
              <span className="dsc-note">
                {[folder, ...notes, timeAgo(time, language)].filter(Boolean).join(' · ')}
              </span>
              <span className="dsc-note dsc-outcome">{snippet}</span>
            </button>
          ))}
        </div>
        <MoreButton
          count={found?.hits.length ?? 0}
          onClick={found?.more ? () => setCount(count + PAGE_SIZE) : undefined}
        >
          {PAGE.showMore[language]}
        </MoreButton>
      </div>
      <div className="dsc-note" role="status">
        {found
          ? [PAGE.listed(found.hits.length, found.more)[language], ...found.remarks].join(' ').trim()
          : PAGE.searching[language]}
      </div>
    </div>
  )
}
