/** Reads one session or note by its id. */
import { reflogAt } from '../git/reflog.ts'
import { withTimeoutOrUndefined } from '../platform/deadlines.ts'
import { changesText, commitsLine, gitChanges } from '../pointer/changes.ts'
import { parseQuery } from '../search/query.ts'
import { oneLine } from '../text/quote.ts'
import type { Digest } from '../work/digest.ts'
import type { CommandContext } from './context.ts'

const MAX_ID_CHARS = 300
const GIT_MS = 2000
const PERSONS_PAGE_BYTES = 16_000

/** Describes what changed in git since the session. Gives '' if there is no repository, or if git fails or is slow. */
async function changesSince(digest: Digest, { signal, language }: CommandContext): Promise<string> {
  const changes = await withTimeoutOrUndefined(GIT_MS, signal, async (limited) => {
    const reflog = await reflogAt(digest.movedTo ?? digest.cwd, limited)
    return reflog && gitChanges(reflog, digest, (_subject, step) => step(limited))
  }).catch(() => undefined)
  return [changesText(changes, language).trim(), commitsLine(changes, language)].filter(Boolean).join('\n')
}

interface PageWanted {
  id: string
  words?: string | undefined
  turn?: number | undefined
  page: number
  pageBytes?: number
}

export function read(
  context: CommandContext,
  { id, words, ...paging }: PageWanted,
): Promise<{ text: string; more: boolean }> {
  return context.sessions.readPage(context, {
    pageBytes: PERSONS_PAGE_BYTES,
    ...paging,
    id: oneLine(id.slice(0, MAX_ID_CHARS)),
    query: words?.trim() ? parseQuery(words, context.clock) : undefined,
    changesSince: (digest) => changesSince(digest, context),
  })
}
