/** Reading one session or note by its id. */
import { commitsSince } from '../git/commits.ts'
import { reflogAt } from '../git/reflog.ts'
import { Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import { atMost } from '../platform/deadlines.ts'
import { changesText, commitsLine, gitChanges } from '../pointer/changes.ts'
import { StoredChains } from '../search/chains.ts'
import { readPage } from '../search/pages.ts'
import { parseQuery } from '../search/query.ts'
import { weigh } from '../search/score.ts'
import { asMeant, documentsNamed } from '../search/search.ts'
import type { IndexReader } from '../store/index-reader.ts'
import type { StoredDocument } from '../store/rows.ts'
import { clip } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { formatTime } from '../text/time.ts'
import type { Digest } from '../work/digest.ts'
import { idMatches, shortId } from '../work/ids.ts'
import type { CommandContext } from './context.ts'

const TITLE_BYTES = 150
const MAX_ID_CHARS = 300
const MAX_CANDIDATES = 8
const GIT_MS = 2000

function documentWithId(
  index: IndexReader,
  id: string,
  { here, self, clock }: CommandContext,
  missing: number,
): StoredDocument {
  const documents = id ? documentsNamed(index, id, here.cwd).filter((document) => document.id !== self) : []
  if (documents.length === 1) return documents[0]!
  if (documents.length === 0) throw new Refusal(SEARCH.unknownId(id, missing))
  const list = documents
    .slice(0, MAX_CANDIDATES)
    .map((each) => `\n> ${oneLine(each.id)} · ${clip(each.title, TITLE_BYTES)} · ${formatTime(each.time, clock.zone)}`)
  throw new Refusal(SEARCH.ambiguousId(id, documents.length, list.join('')))
}

/** Empty with no git, or if it fails or is slow. */
async function changesSince(digest: Digest, { signal, language }: CommandContext): Promise<string> {
  const changes = await atMost(GIT_MS, signal, async (limited) => {
    const reflog = await reflogAt(digest.movedTo ?? digest.cwd, limited)
    return reflog && gitChanges(reflog, digest, () => commitsSince(reflog, digest.activeAt, limited))
  }).catch(() => undefined)
  return [changesText(changes, language).trim(), commitsLine(changes, language)].filter(Boolean).join('\n')
}

export async function read(
  context: CommandContext,
  request: { id: string; words?: string | undefined; page: number; pageBytes: number },
): Promise<{ text: string; more: boolean }> {
  const { recall, clock, language, self } = context
  const id = oneLine(request.id.slice(0, MAX_ID_CHARS))
  const query = request.words?.trim() ? parseQuery(request.words, clock) : undefined
  const isSelf = self !== undefined && idMatches(self, id) && id.length >= shortId(self).length
  const own = isSelf ? await context.compacted?.() : undefined
  const inIndex = await recall.indexFor(context)
  const documentIn = (index: IndexReader): StoredDocument => documentWithId(index, id, context, inIndex.missing)

  // Git is asked between two looks at the index, since none may wait. What it says moves where each later page starts.
  const digest = !own && !query ? inIndex.read((index) => index.digest(documentIn(index))) : undefined
  const changes = digest && (await changesSince(digest, context))
  return inIndex.read((index) => {
    const reading = {
      ...request,
      query: query && weigh(index, asMeant(index, query)),
      changes,
      language,
      zone: clock.zone,
    }
    if (own) return readPage({ ...reading, ...own })
    const document = documentIn(index)
    const chains = new StoredChains(index)
    const work = chains.workOf(document)
    const successor = digest && chains.lastSuccessor(digest, (later) => later !== self)
    const { text, more } = readPage({ ...reading, document, parts: index.partsOf(document.key), work, successor })
    const isUnfinished = document.kind === 'session' && !index.hasMark(document.id, 'indexed')
    const notes = [query?.cut, isUnfinished && SEARCH.partlyIndexed].flatMap((note) => (note ? note[language] : []))
    return { text: [text, ...notes].join('\n'), more }
  })
}
