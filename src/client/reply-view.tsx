/** A command's reply: its text, or a search's hits with what can be done with each. */
import type { ReactNode } from 'react'
import { PAGE } from '../messages/page.ts'
import type { HitView, Reply } from '../protocol.ts'
import { attach, openChat } from './actions.ts'
import { useAction, useChat } from './hooks.ts'
import { ago, Button, More, Problem } from './parts.tsx'

/** `onPicked` is given in a blank chat, which can continue from a hit. */
type Picking = { onPicked?: (() => unknown) | undefined }

function Hit({ hit, onPicked }: { hit: HitView } & Picking): ReactNode {
  const { bridge, sessionId, call, language } = useChat()
  const { act, actAndType, error } = useAction()
  const { id, kind, ref, folder, supersededBy } = hit
  const details = [
    ...hit.notes,
    ref,
    ago(hit.time, language),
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
            <Button onClick={act(() => openChat(bridge, sessionId, id))}>{PAGE.open[language]}</Button>
          )}
          {kind === 'session' && onPicked && (
            <Button onClick={actAndType(() => call('choose', { use: id }).then(onPicked))}>
              {PAGE.continueFromThis[language]}
            </Button>
          )}
          {kind === 'session' && (
            <Button onClick={actAndType(() => attach(bridge, sessionId, id))}>{PAGE.attach[language]}</Button>
          )}
          {kind === 'stash' && !folder && (
            <Button onClick={actAndType(() => call('load', { ref }))}>{PAGE.load[language]}</Button>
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
  props: { reply: Pick<Reply, 'kind' | 'text' | 'found'>; more(): unknown } & Picking,
): ReactNode {
  const { language } = useChat()
  const { act, error } = useAction()
  const { kind, text, found } = props.reply
  if (kind === 'error') return <Problem text={text} />
  if (!found?.hits.length) return <div className="dsc-text">{text}</div>
  return (
    <>
      {found.remarks.length > 0 && <div className="dsc-note">{found.remarks.join(' ')}</div>}
      <ul className="dsc-hits">
        {found.hits.map((hit) => (
          <Hit key={`${hit.folder}/${hit.id}`} hit={hit} onPicked={props.onPicked} />
        ))}
      </ul>
      <More count={found.hits.length} onClick={found.hasMore ? act(props.more) : undefined}>
        {PAGE.moreResults[language]}
      </More>
      <Problem text={error} />
    </>
  )
}
