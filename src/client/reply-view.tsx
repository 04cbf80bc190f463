/** Shows a command's reply. That is plain text, or the results of a search with buttons for each result. */
import type { ReactNode } from 'react'
import { OPEN_WORK_TEXT } from '../messages/open-work.ts'
import { PAGE } from '../messages/page.ts'
import type { HitView, Reply } from '../protocol.ts'
import { attach, showChat } from './actions.ts'
import { useAction, useChat } from './hooks.ts'
import { Button, MoreButton, Problem, timeAgo } from './parts.tsx'

/** Only a blank chat can continue from a search result, so only a blank chat passes `onPicked`. */
type PickProps = { onPicked?: (() => unknown) | undefined }

function Hit({ hit, onPicked }: { hit: HitView } & PickProps): ReactNode {
  const { bridge, sessionId, call, language } = useChat()
  const { act, actAndFocusComposer, error } = useAction()
  const { id, kind, ref, folder, supersededBy, isClosed } = hit
  const details = [
    ...hit.notes,
    ref,
    timeAgo(hit.time, language),
    folder,
    supersededBy && PAGE.supersededBy(supersededBy)[language],
  ]
  return (
    <li className="dsc-hit" tabIndex={-1}>
      <div className="dsc-line">
        <span className="dsc-label">
          <span className="dsc-title" title={hit.title}>
            {hit.title || PAGE.untitled[language]}
          </span>
        </span>
        <span className="dsc-actions">
          {kind === 'session' && (
            <Button onClick={act(() => showChat(bridge, sessionId, id))}>{PAGE.open[language]}</Button>
          )}
          {kind === 'session' && onPicked && (
            <Button onClick={actAndFocusComposer(() => call('choose', { use: id }).then(onPicked))}>
              {PAGE.continueFromThis[language]}
            </Button>
          )}
          {kind === 'session' && (
            <Button onClick={actAndFocusComposer(() => attach(bridge, sessionId, id))}>{PAGE.attach[language]}</Button>
          )}
          {isClosed !== undefined && (
            <Button onClick={act(() => call('setClosed', { id, on: !isClosed }))}>
              {(isClosed ? OPEN_WORK_TEXT.reopenButton : OPEN_WORK_TEXT.closeButton)[language]}
            </Button>
          )}
          {kind === 'stash' && !folder && (
            <Button onClick={actAndFocusComposer(() => call('load', { ref }))}>{PAGE.load[language]}</Button>
          )}
        </span>
      </div>
      <div className="dsc-text">{hit.snippet}</div>
      <div className="dsc-note">{details.filter(Boolean).join(' · ')}</div>
      <Problem text={error} />
    </li>
  )
}

export function ReplyView(
  props: { reply: Pick<Reply, 'kind' | 'text' | 'found'>; more(): unknown } & PickProps,
): ReactNode {
  const { language } = useChat()
  const { act, error } = useAction()
  const { kind, text, found } = props.reply
  if (kind === 'error') return <Problem text={text} />
  if (!found?.hits.length) return <div className="dsc-text">{text}</div>
  // The list has its own scroll bar. A chat scrolls to its bottom, which would hide the best results of a tall list.
  return (
    <div className="dsc-scroll">
      {found.remarks.length > 0 && <div className="dsc-note">{found.remarks.join(' ')}</div>}
      <ul className="dsc-hits">
        {found.hits.map((hit) => (
          <Hit key={`${hit.folder}/${hit.id}`} hit={hit} onPicked={props.onPicked} />
        ))}
      </ul>
      <MoreButton count={found.hits.length} onClick={found.hasMore ? act(props.more) : undefined}>
        {PAGE.moreResults[language]}
      </MoreButton>
      <Problem text={error} />
    </div>
  )
}
