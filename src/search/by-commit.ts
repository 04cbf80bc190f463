/** Finds the session that made a commit. Git shortens a hash to 7 or more characters, so any such length must match. */
import type { IndexReader } from '../store/index-reader.ts'
import { type Match, matchOf } from './hits.ts'
import type { Query } from './query.ts'

const HASH = /\b[0-9a-f]{7,64}\b/
/** The index drops English endings such as `ed`, even from a hash. So we look up only the start of the hash. */
const LOOKUP_CHARS = 5
const MAX_PARTS = 20

export function byCommit(index: IndexReader, { words, period }: Query): Match[] {
  const [typed] = HASH.exec(words.toLowerCase()) ?? []
  if (!typed) return []
  const groups = [[{ text: typed.slice(0, LOOKUP_CHARS), prefix: true }]]
  return index.partsMatching({ groups, period, commands: false }, 'latest', MAX_PARTS).flatMap((part) => {
    const commit = part
      .passages()
      .find(({ role, text }) => role === 'commit' && (text.startsWith(typed) || typed.startsWith(text.split(' ')[0]!)))
    return commit ? matchOf(index.document(part.document), () => ({ snippet: commit.text, time: commit.at })) : []
  })
}
