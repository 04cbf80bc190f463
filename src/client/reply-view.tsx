/** A command's reply: its text, or a search's hits with what can be done with each. */
import type { ReactNode } from 'react'
import { PAGE } from '../messages/page.ts'
import type { HitView, Reply } from '../protocol.ts'
import { attach, openChat } from './actions.ts'
import { useAction, useChat } from './hooks.ts'
import { ago, Button, Problem } from './parts.tsx'

function Hit({
  hit,
  blank,
  onPicked,
}: {
  hit: HitView
  blank: boolean
  onPicked?: (() => unknown) | undefined
}): ReactNode {
  const { bridge, sessionId, call, language } = useChat()
  const { act, error } = useAction()
  const { id, kind, ref, folder, supersededBy } = hit
  const details = [
    ...hit.notes,
    ref,
    ago(hit.time, language),
    folder,
    supersededBy && PAGE.supersededBy(supersededBy)[language],
  ]
  return (
    <li className="dsc-hit">
      <div className="dsc-line">
        <span className="dsc-label">
          <span className="dsc-title" title={hit.title}>
            {hit.title || PAGE.untitled[language]}
          </span>
        </span>
        <span className="dsc-actions">
          {kind === 'session' && (
            <Button onClick={act(() => openChat(bridge, sessionId, id))}>{PAGE.open[language]}</Button>
          )}
          {kind === 'session' && blank && (
            <Button onClick={act(() => call('choose', { use: id }).then(onPicked))}>
              {PAGE.continueFromThis[language]}
            </Button>
          )}
          {kind === 'session' && (
            <Button onClick={act(() => attach(bridge, sessionId, id))}>{PAGE.attach[language]}</Button>
          )}
          {kind === 'stash' && !folder && (
            <Button onClick={act(() => call('load', { ref }))}>{PAGE.load[language]}</Button>
          )}
        </span>
      </div>
      <div className="dsc-text">{hit.snippet}</div>
      <div className="dsc-note">{details.filter(Boolean).join(' · ')}</div>
      <Problem text={error} />
    </li>
  )
}

export function ReplyView(props: {
  reply: Pick<Reply, 'kind' | 'text' | 'found'>
  blank: boolean
  onPicked?: () => unknown
}): ReactNode {
  const { kind, text, found } = props.reply
  if (kind === 'error') return <Problem text={text} />
  if (!found?.hits.length) return <div className="dsc-text">{text}</div>
  return (
    <>
      {found.remarks.length > 0 && <div className="dsc-note">{found.remarks.join(' ')}</div>}
      <ul className="dsc-hits">
        {found.hits.map((hit) => (
          <Hit key={`${hit.folder}/${hit.id}`} hit={hit} blank={props.blank} onPicked={props.onPicked} />
        ))}
      </ul>
    </>
  )
}
