/** What a new chat's first prompt says about earlier work. It is worked out once, as a first step runs cold. */
import { asksAnew, looksBack, withoutDismissed } from './looking-back.ts'
import { subjectOf } from './subject.ts'
import { ticketsIn } from './tickets.ts'

export interface FirstPrompt {
  /** Its start, without what the user sets aside. */
  text: string
  subject: string[]
  tickets: string[]
  looksBack: boolean
  asksAnew: boolean
}

export function parseFirstPrompt(typed: string): FirstPrompt {
  const text = withoutDismissed(typed)
  const isAnew = asksAnew(text)
  return {
    text,
    subject: subjectOf(text),
    tickets: ticketsIn(text),
    looksBack: !isAnew && looksBack(text),
    asksAnew: isAnew,
  }
}

export const hasSubject = ({ subject, tickets }: FirstPrompt): boolean => subject.length + tickets.length > 0
