/** Searches for a path. The sessions that changed the file come first, and then the sessions that mention it. */
import type { IndexReader } from '../store/index-reader.ts'
import { type IndexedPart, type Passage, searchedText } from '../store/rows.ts'
import { queryTerms } from '../text/terms.ts'
import { isWithin } from '../text/time.ts'
import type { Compacted } from './by-words.ts'
import { escaped, folded } from './exact.ts'
import { type Match, matchOf, MAX_COUNTED } from './hits.ts'
import type { Query } from './query.ts'
import { snippetWithAnswer } from './snippet.ts'

const EXTENSION =
  /\.(?:[cm]?[jt]sx?|vue|py|go|rs|java|kt|[ch](?:pp)?|cs|rb|php|swift|sql|sh|ps1|s?css|html|json|ya?ml|toml|xml|md|properties|conf|ini|gradle|bat)$/
/** Text such as `CI/CD` or `console.log` may or may not be a path. Text that matches this pattern always is one. */
const SURELY_A_PATH = /^[/~]|\/$|\/.*[/.]|^(?:src|lib|apps?|tests?|docs?|packages|scripts|cmd|internal|config)\//
const MAY_BE_A_PATH = /\/|\.[a-z]\w*$|^(?:docker|make|jenkins)file$/

const isSurelyAPath = (text: string): boolean => SURELY_A_PATH.test(text) || EXTENSION.test(text)

interface PathQuery {
  /**
   * The forms of the path to try, in order. Each is in lower case, uses `/`, and is relative if it is in the workspace.
   * Chinese has no spaces between words, so the later forms omit Chinese words that may not be part of the path.
   */
  spellings: string[]
  isSure: boolean
}

const slashed = (text: string): string => folded(text).replace(/\\+/g, '/')

/** Matches a question around the path, such as "Who changed …", 哪个会话改过 … or … 是谁改的. */
const QUESTION =
  /^(?:who|which|what|when)\b[a-z ]* (?:changed?|edit(?:ed)?|touch(?:ed)?|modif(?:y|ied)|wrote) (?:in )?|^\p{sc=Han}*[谁哪查找搜]\p{sc=Han}* |(?: |(?<=\.[a-z]\w*))\p{sc=Han}*[谁哪改]\p{sc=Han}*\??$/gu
/** Matches what people type around a path: quotes, `@`, `../`, a line number, a wildcard or final punctuation. */
const AROUND_A_PATH =
  /^["'`“‘「《]?@?(?:\.\.?\/)*|(?::\d[\d:-]*|::[\w:]+|#l[\d-l]+|\([\d,]+\)|(?<=\/)\*\S*)?["'`”’」》]?[。?!,.:]?$/g
/** Matches a single path, even with spaces, as in `docs/my notes.md`. It rejects `fix src/a.ts` and `./run.sh a.json`. */
const ONE_PATH = /^\S+$|^\S*\/[^\s.]+(?: [^\s.-]+)* [^\s-]+\.\w+$/

/** Matches where a Chinese file name may start, which is after a word such as 过 in 谁改过登录页.vue. */
const NAME_START = /(?<=^\p{sc=Han}*[过了的下于找看查改索辑件是在把])/gu

/** Removes the Chinese words around a path. Its start may be unclear, so every guess is returned, longest first. */
function withoutSentence(path: string): string[] {
  const name = path.replace(/(?<=\.[a-z]\w*)\p{sc=Han}+$/u, '')
  return [name, ...name.matchAll(NAME_START).map(({ index }) => name.slice(index).replace(AROUND_A_PATH, ''))]
}

/** Returns the path that the words ask about. Undefined if they are not a single path. */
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

/** The kinds of match, best first: exactly that file, a changed file whose path contains the query, and a mention. */
const MATCH_KINDS = ['same', 'within', 'mentioned'] as const

export function byPath(index: IndexReader, path: string, { period }: Query, own: Compacted | undefined): Match[] {
  const terms = queryTerms(path)
  const mention = new RegExp(String.raw`(?<![\w.-])${escaped(path)}(?![\w-]|\.\w)`)
  // `user.service` finds user.service.ts.
  // But `user.ts` must not find user.ts.bak, and `.env` must not find .env.example.
  const isWholeName = EXTENSION.test(path) || /(?:^|\/)\.\w+$/.test(path)
  const matchKindOf = (passage: Passage): (typeof MATCH_KINDS)[number] | undefined => {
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
      const kind = passage && isWithin(period, passage.at) && matchKindOf(passage)
      return kind ? { key, passage, kind } : []
    }),
  )
  found.sort((a, b) => MATCH_KINDS.indexOf(a.kind) - MATCH_KINDS.indexOf(b.kind) || b.passage.at - a.passage.at)

  return [...Map.groupBy(found, ({ key }) => key)].map(([key, inDocument]) => {
    const { passage } = inDocument[0]!
    const changed = inDocument.flatMap((each) => (each.kind === 'mentioned' ? [] : each.passage.text))
    const shown = changed.length > 0 ? { ...passage, text: changed.join(', ') } : passage
    const file = changed.length > 0 ? 'changed' : 'mentioned'
    const document = key === own?.document.key ? own.document : index.document(key)
    const all = (): IndexedPart[] => (document === own?.document ? own.parts : index.partsOf(key))
    return matchOf(
      document,
      () => ({ snippet: snippetWithAnswer(all(), shown, terms), time: passage.at, file }),
      passage.at,
    )
  })
}
