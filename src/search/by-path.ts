/** A query that is a path: the sessions that changed that file, and then those that only mention it. */
import type { IndexReader } from '../store/index-reader.ts'
import { type Passage, searchedText } from '../store/rows.ts'
import { queryTerms } from '../text/terms.ts'
import { isWithin } from '../text/time.ts'
import type { Compacted } from './by-words.ts'
import { escaped, folded } from './exact.ts'
import { type Match, matchOf, MAX_COUNTED } from './hits.ts'
import type { Query } from './query.ts'
import { snippetOf } from './snippet.ts'

/** `CI/CD` and `console.log` may be paths. These surely are. */
const SURELY_A_PATH =
  /^[/~]|\/$|\/.*[/.]|^(?:src|lib|apps?|tests?|docs?|packages|scripts|cmd|internal|config)\/|\.(?:[cm]?[jt]sx?|vue|py|go|rs|java|kt|[ch](?:pp)?|cs|rb|php|swift|sql|sh|ps1|s?css|html|json|ya?ml|toml|xml|md|properties|conf|ini|gradle|bat)$/
const MAY_BE_A_PATH = /\/|\.[a-z]\w*$|^(?:docker|make|jenkins)file$/

export interface PathSought {
  /** Folded, with `/`, and relative to the workspace if it lies there. Chinese has no spaces, so a second may be without the words around it. */
  spellings: string[]
  isSure: boolean
}

const slashed = (text: string): string => folded(text).replaceAll('\\', '/')

/** Quotes, an `@`, a way up, a position in the file, and the end of a sentence. */
const AROUND_A_PATH = /^["'`]?@?(?:\.\.?\/)*|(?:(?::\d+)+|#l[\d-l]+|\([\d,]+\))?["'`]?[。?!,]?$/g
/** `docs/my notes.md`, and not `fix src/a.ts` or `./run.sh a.json`. */
const ONE_PATH = /^\S+$|^\S*\/[^\s.]+(?: [^\s.-]+)* [^\s-]+\.\w+$/

/** Where the name is Chinese too, only a verb shows where it starts: 谁改过登录页.vue. */
const IN_A_SENTENCE = [
  /^\p{sc=Han}*(\w[\w./-]*\.[a-z]+)\p{sc=Han}*$/u,
  /^(?:\p{sc=Han}*(?:[改动][过了]|关于))?(.+\.[a-z]+)\p{sc=Han}*$/u,
]

/** Undefined unless the words are one path. */
export function pathIn(words: string, cwd: string): PathSought | undefined {
  const typed = slashed(words).replace(AROUND_A_PATH, '')
  const root = `${slashed(cwd).replace(/\/$/, '')}/`
  const path = typed.startsWith(root) ? typed.slice(root.length) : typed
  if (!ONE_PATH.test(path) || path.includes('://') || !MAY_BE_A_PATH.test(typed)) return undefined
  const inSentence = IN_A_SENTENCE.map((pattern) => pattern.exec(path)?.[1]).find(Boolean) ?? path
  const spellings = [...new Set([path.replace(/\/$/, ''), inSentence])].filter((each) => queryTerms(each).length > 0)
  // Node.js and Vue.js are names, and @scope/name is a package.
  const isName = /^(?:[A-Z]\w+\.js|@[\w-]+\/[\w-]+)$/.test(words)
  return { spellings, isSure: !isName && (path !== typed || SURELY_A_PATH.test(inSentence)) }
}

/** Best first: that very file, one whose path ends so or that lies in that folder, and a mention. */
const STANDINGS = ['same', 'within', 'mentioned'] as const

export function byPath(index: IndexReader, path: string, { period }: Query, own: Compacted | undefined): Match[] {
  const terms = queryTerms(path)
  const mention = new RegExp(String.raw`(?<![\w.-])${escaped(path)}(?![\w-]|\.\w)`)
  const standingOf = (passage: Passage): (typeof STANDINGS)[number] | undefined => {
    const text = slashed(searchedText(passage))
    if (passage.role === 'file' && [text, text.replace(/\.\w+$/, '')].some((each) => `/${each}/`.includes(`/${path}/`)))
      return text === path ? 'same' : 'within'
    return passage.role !== 'file' && mention.test(text) ? 'mentioned' : undefined
  }
  const groups = terms.map((text) => [{ text, prefix: false }])
  const stored = index.latestPartsMatching({ groups, period }, 2 * MAX_COUNTED)
  const parts = [
    ...stored.map((row) => ({ key: row.document, part: index.part(row) })),
    ...(own?.parts.map((part) => ({ key: own.document.key, part })) ?? []),
  ]
  const found = parts.flatMap(({ key, part }) =>
    part.lines().flatMap((line, place) => {
      const passage = terms.every((term) => line.includes(` ${term} `)) && part.passages()[place]!
      const standing = passage && isWithin(period, passage.at) && standingOf(passage)
      return standing ? { key, passage, standing } : []
    }),
  )
  found.sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing) || b.passage.at - a.passage.at)

  return [...Map.groupBy(found, ({ key }) => key)].map(([key, places]) => {
    const { passage } = places[0]!
    const changed = places.flatMap((each) => (each.standing === 'mentioned' ? [] : each.passage.text))
    const shown = changed.length > 0 ? { ...passage, text: changed.join(', ') } : passage
    const file = changed.length > 0 ? 'changed' : 'mentioned'
    const document = key === own?.document.key ? own.document : index.document(key)
    return matchOf(document, () => ({ snippet: snippetOf(shown, terms), time: passage.at, file }))
  })
}
