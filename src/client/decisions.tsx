/** The panel that lists the workspace's current decisions. The user can add a decision or withdraw one. */
import { type FormEvent, type ReactNode, useRef, useState } from 'react'
import { PAGE } from '../messages/page.ts'
import { useAction, useAnswer, useChat } from './hooks.ts'
import { Button, Problem, timeAgo } from './parts.tsx'

export function Decisions(): ReactNode {
  const { call, language, version } = useChat()
  const { act, error } = useAction()
  const [confirmation, setConfirmation] = useState('')
  const isBusy = useRef(false)
  const field = useRef<HTMLInputElement>(null)
  const found = useAnswer(() => call('decisions', {}).catch((failure: Error) => failure.message), [version])
  const { decisions, more } = typeof found === 'object' ? found : { decisions: undefined, more: false }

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
    const [decision = '', rationale = ''] = Array.from(form.querySelectorAll('input'), ({ value }) => value.trim())
    if (decision) change(() => call('decide', { decision, rationale }).then((text) => (form.reset(), text)))()
  }
  const input = (label: string) => ({
    className: 'dsc-search',
    maxLength: 2000,
    placeholder: label,
    'aria-label': label,
  })
  return (
    <>
      <div className="dsc-note">{(decisions?.length === 0 ? PAGE.noDecisions : PAGE.aboutDecisions)[language]}</div>
      <ul className="dsc-hits dsc-scroll">
        {decisions?.map(({ id, decision, rationale, time }, index) => (
          <li className="dsc-hit dsc-line dsc-decision" key={id || index}>
            <div>
              <div className="dsc-text">{decision}</div>
              <div className="dsc-note">
                {[rationale, id, time && timeAgo(time, language)].filter(Boolean).join(' · ')}
              </div>
            </div>
            {id && <Button onClick={change(() => call('withdraw', { id }))}>{PAGE.withdraw[language]}</Button>}
          </li>
        ))}
        {more && <li className="dsc-note">{PAGE.olderDecisions[language]}</li>}
      </ul>
      <form className="dsc-line" onSubmit={add}>
        <input {...input(PAGE.newDecision[language])} ref={field} autoFocus />
        <input {...input(PAGE.reason[language])} />
        <button className="dsc-button">{PAGE.add[language]}</button>
      </form>
      <div className="dsc-note dsc-text" role="status">
        {confirmation}
      </div>
      <Problem text={error || (typeof found === 'string' ? found : '')} />
    </>
  )
}
