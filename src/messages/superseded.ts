/** Why a decision no longer stands. The page says it too, so it is apart from the journal's other sentences. */
import { type Phrase, phrase } from './phrase.ts'

/** Takes the place of a later decision's id when nothing replaced it. */
export const WITHDRAWN = 'withdrawn'

export const supersededBy = (id: string): Phrase =>
  id === WITHDRAWN ? phrase('withdrawn', '已撤回') : phrase(`superseded by ${id}`, `已被 ${id} 取代`)
