/** The panel that lists the workspace's decisions. The user can withdraw one, type one, or make one from a prompt. */
import { type FormEvent, type KeyboardEvent, type ReactNode, useRef, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import type { DecisionsView } from '../protocol.ts'
import { useAction, useAnswer, useChat } from './hooks.ts'
import { Button, Problem, timeAgo } from './parts.tsx'

export function Decisions(): ReactNode {
  const { call, language, version } = useChat()
  const { act, error } = useAction()
  const [confirmation, setConfirmation] = useState('')
  const isBusy = useRef(false)
  const field = useRef<HTMLTextAreaElement>(null)
  const reason = useRef<HTMLInputElement>(null)
  const found = useAnswer(() => call('decisions', {}).catch((failure: Error) => failure.message), [version])
  const { decisions, more, overBudget, prompts = [] }: Partial<DecisionsView> = typeof found === 'object' ? found : {}

  // Only one change runs at a time. Otherwise a second Enter would add the decision twice.
  const change = (work: () => Promise<string>): (() => void) =>
    act(async () => {
      if (isBusy.current) return
      isBusy.current = true
      field.current?.focus()
      setConfirmation('')
      setConfirmation(await work().finally(() => (isBusy.current = false)))
    })
  const add = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault()
    const form = event.currentTarget
    const [decision, rationale] = [field.current!.value.trim(), reason.current!.value.trim()]
    if (decision) change(() => call('decide', { decision, rationale }).then((text) => (form.reset(), text)))()
  }
  const addOnEnter = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
    event.preventDefault()
    event.currentTarget.form!.requestSubmit()
  }
  // Clicking an earlier prompt only copies it into the field. It becomes a decision when the user submits the form.
  const startFrom = (prompt: string): void => {
    field.current!.value = prompt
    field.current!.focus()
  }
  // The fields have no `maxLength`, because the browser would silently cut off the end of a pasted rule.
  const input = (label: string) => ({
    className: 'dsc-search',
    placeholder: label,
    'aria-label': label,
  })
  return (
    <>
      <div className="dsc-note">{(decisions?.length === 0 ? PAGE.noDecisions : PAGE.aboutDecisions)[language]}</div>
      <ul className="dsc-hits dsc-scroll dsc-decisions">
        {decisions?.map(({ id, decision, rationale, time, mark }, index) => (
          <li className="dsc-hit dsc-line dsc-decision" key={id || index}>
            <div>
              <div className="dsc-text">{decision}</div>
              <div className="dsc-note">
                {[rationale, id, time && timeAgo(time, language)].filter(Boolean).join(' · ')}
              </div>
              {mark && <div className="dsc-note dsc-error">{mark}</div>}
            </div>
            {id && <Button onClick={change(() => call('withdraw', { id }))}>{PAGE.withdraw[language]}</Button>}
          </li>
        ))}
        {more && <li className="dsc-note">{PAGE.olderDecisions[language]}</li>}
      </ul>
      {!confirmation && <div className="dsc-note">{overBudget}</div>}
      <form className="dsc-line" onSubmit={add}>
        <textarea {...input(PAGE.newDecision[language])} ref={field} rows={1} onKeyDown={addOnEnter} autoFocus />
        <input {...input(PAGE.reason[language])} ref={reason} />
        <button className="dsc-button">{PAGE.add[language]}</button>
      </form>
      <div className="dsc-note dsc-text dsc-scroll dsc-short" role="status">
        {confirmation}
      </div>
      <Problem text={error || (typeof found === 'string' ? found : '')} />
      {prompts.length > 0 && (
        <>
          <div className="dsc-note">{PAGE.pinPrompt[language]}</div>
          <div className="dsc-scroll dsc-short dsc-prompts" role="group" aria-label={PAGE.pinPrompt[language]}>
            {prompts.map((prompt, index) => (
              <Button key={index} title={prompt} onClick={() => startFrom(prompt)}>
                {prompt}
              </Button>
            ))}
          </div>
        </>
      )}
    </>
  )
}
