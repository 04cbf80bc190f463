/** A query that is a path: the sessions that changed that file, and then those that mention it. */
import type { IndexReader } from '../store/index-reader.ts'
import { type Passage, searchedText } from '../store/rows.ts'
import { queryTerms } from '../text/terms.ts'
import { isWithin } from '../text/time.ts'
import type { Compacted } from './by-words.ts'
import { escaped, folded } from './exact.ts'
import { type Match, matchOf, MAX_COUNTED } from './hits.ts'
import type { Query } from './query.ts'
import { snippetOf } from './snippet.ts'

const EXTENSION =
  /\.(?:[cm]?[jt]sx?|vue|py|go|rs|java|kt|[ch](?:pp)?|cs|rb|php|swift|sql|sh|ps1|s?css|html|json|ya?ml|toml|xml|md|properties|conf|ini|gradle|bat)$/
/** `CI/CD` and `console.log` may be paths. These surely are, and so is a name with such an extension. */
const SURELY_A_PATH = /^[/~]|\/$|\/.*[/.]|^(?:src|lib|apps?|tests?|docs?|packages|scripts|cmd|internal|config)\//
const MAY_BE_A_PATH = /\/|\.[a-z]\w*$|^(?:docker|make|jenkins)file$/

const isSurelyAPath = (text: string): boolean => SURELY_A_PATH.test(text) || EXTENSION.test(text)

interface PathQuery {
  /** Folded, with `/`, and relative to the workspace if it lies there. Chinese has no spaces, so later ones are without words that may stand around it. */
  spellings: string[]
  isSure: boolean
}

const slashed = (text: string): string => folded(text).replace(/\\+/g, '/')

/** "Who changed …", 哪个会话改过 … and … 是谁改的. */
const QUESTION =
  /^(?:who|which|what|when)\b[a-z ]* (?:changed?|edit(?:ed)?|touch(?:ed)?|modif(?:y|ied)|wrote) (?:in )?|^\p{sc=Han}*[谁哪查找搜]\p{sc=Han}* |(?: |(?<=\.[a-z]\w*))\p{sc=Han}*[谁哪改]\p{sc=Han}*\??$/gu
/** Quotes, an `@`, a way up, a position in the file, a wildcard's part, and the end of a sentence. */
const AROUND_A_PATH =
  /^["'`“‘「《]?@?(?:\.\.?\/)*|(?::\d[\d:-]*|::[\w:]+|#l[\d-l]+|\([\d,]+\)|(?<=\/)\*\S*)?["'`”’」》]?[。?!,.:]?$/g
/** `docs/my notes.md`, and not `fix src/a.ts` or `./run.sh a.json`. */
const ONE_PATH = /^\S+$|^\S*\/[^\s.]+(?: [^\s.-]+)* [^\s-]+\.\w+$/

/** Where the name is Chinese too, only the end of a verb shows where it may start: 谁改过登录页.vue. */
const NAME_START = /(?<=^\p{sc=Han}*[过了的下于找看查改索辑件是在把])/gu

/** The path without the Chinese words that it may stand between, longest first. */
function withoutSentence(path: string): string[] {
  const name = path.replace(/(?<=\.[a-z]\w*)\p{sc=Han}+$/u, '')
  return [name, ...name.matchAll(NAME_START).map(({ index }) => name.slice(index).replace(AROUND_A_PATH, ''))]
}

/** Undefined unless the words are one path. */
export function pathIn(words: string, cwd: string): PathQuery | undefined {
  const typed = slashed(words).replace(QUESTION, '').replace(AROUND_A_PATH, '')
  const root = `${slashed(cwd).replace(/\/$/, '')}/`
  const path = typed.startsWith(root) ? typed.slice(root.length) : typed
  if (!ONE_PATH.test(path) || path.includes('://') || !MAY_BE_A_PATH.test(typed)) return undefined
  const names = withoutSentence(path)
  const spellings = [...new Set([path, ...names])]
    .map((each) => each.replace(/\/$/, ''))
    .filter((each) => queryTerms(each).length > 0)
  // Node.js and Vue.js are names, and @scope/name is a package.
  const isName = /^(?:[A-Z]\w+\.js|@[\w-]+\/[\w-]+)$/.test(words)
  return { spellings, isSure: !isName && (path !== typed || names.some(isSurelyAPath)) }
}

/** Best first: that very file, one whose path ends so or that lies in that folder, and a mention. */
const STANDINGS = ['same', 'within', 'mentioned'] as const

export function byPath(index: IndexReader, path: string, { period }: Query, own: Compacted | undefined): Match[] {
  const terms = queryTerms(path)
  const mention = new RegExp(String.raw`(?<![\w.-])${escaped(path)}(?![\w-]|\.\w)`)
  // `user.service` finds user.service.ts, but `user.ts` is not user.ts.bak, nor `.env` .env.example.
  const isWholeName = EXTENSION.test(path) || /(?:^|\/)\.\w+$/.test(path)
  const standingOf = (passage: Passage): (typeof STANDINGS)[number] | undefined => {
    const text = slashed(searchedText(passage))
    const names = isWholeName ? [text] : [text, text.replace(/\.\w+$/, '')]
    if (passage.role === 'file' && names.some((each) => `/${each}/`.includes(`/${path}/`)))
      return text === path ? 'same' : 'within'
    return passage.role !== 'file' && mention.test(text) ? 'mentioned' : undefined
  }
  const groups = terms.map((text) => [{ text }])
  const stored = index.partsMatching({ groups, period }, 'latest', 2 * MAX_COUNTED)
  const parts = [
    ...stored.map((part) => ({ key: part.document, part })),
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
