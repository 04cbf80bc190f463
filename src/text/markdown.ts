/** Splits Markdown into its top-level blocks, and tolerates the mistakes that models make in it. */
import type { MarkedOptions, Token, Tokens } from 'marked'
import { library } from '../platform/libraries.ts'

/** Each unclosed code fence costs another pass over the text, so only this many are repaired. */
const MAX_UNCLOSED_FENCES = 8

/** These blocks are read as paragraphs, because they can nest without limit or hide the headings that follow them. */
const READ_AS_PARAGRAPHS = ['list', 'blockquote', 'html', 'lheading', 'def']

let options: MarkedOptions | undefined

function lex(text: string): Token[] {
  const { Lexer, Marked } = library('marked')
  options ??= new Marked({ tokenizer: Object.fromEntries(READ_AS_PARAGRAPHS.map((name) => [name, () => undefined])) })
    .defaults
  return new Lexer(options).blockTokens(text)
}

/** True if a code fence was never closed: it runs to the end of the text, or another fence opens inside it. */
function isUnclosedFence({ type, raw }: Token): boolean {
  const mark = type === 'code' && /^ {0,3}(`{3,}|~{3,})/.exec(raw)?.[1]
  if (!mark) return false
  const [next] = raw
    .split('\n')
    .slice(1)
    .filter((line) => line.trimStart().startsWith(mark))
  return next === undefined || /[^\s`~]/.test(next)
}

/** Returns headings, code blocks, tables and paragraphs. An unclosed code fence is read as ordinary text. */
export function blocksOf(text: string, repairs = MAX_UNCLOSED_FENCES): Token[] {
  // Most prompts and short answers have no heading, fence or table, and the lexer takes 30 ms to load.
  if (!/```|~~~|^ *#|-\s*\||\|\s*:?-/m.test(text)) return [{ type: 'text', raw: text }]
  const blocks = lex(text)
  const unclosed = repairs > 0 ? blocks.findIndex(isUnclosedFence) : -1
  if (unclosed < 0) return blocks
  const rest = blocks
    .slice(unclosed)
    .map(({ raw }) => raw)
    .join('')
  const opening = /^.*\n?/.exec(rest)![0]
  return [
    ...blocks.slice(0, unclosed),
    { type: 'text', raw: opening },
    ...blocksOf(rest.slice(opening.length), repairs - 1),
  ]
}

export const isHeading = (block: Token): block is Tokens.Heading => block.type === 'heading'
