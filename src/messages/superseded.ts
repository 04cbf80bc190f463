/**
 * Says why a decision no longer applies. This is a separate file so that the web page can import it without the
 * journal's other messages.
 */
import { type Phrase, phrase } from './phrase.ts'

/** Used in place of the replacing decision's id, when a decision was withdrawn and nothing replaced it. */
export const WITHDRAWN = 'withdrawn'

export const supersededBy = (id: string): Phrase =>
  id === WITHDRAWN ? phrase('withdrawn', '已撤回') : phrase(`superseded by ${id}`, `已被 ${id} 取代`)
