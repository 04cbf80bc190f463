/** Turns Markdown into plain sentences. A row of a table counts as a sentence, and so does the start of a code block. */
import type { Token, Tokens } from 'marked'
import { bytes, clipWords } from './budget.ts'
import { blocksOf, isHeading } from './markdown.ts'
import { oneLine } from './quote.ts'
import { redact } from './redact.ts'

export interface Sentence {
  /** The sentence, with any lead-in before it. A lead-in is a heading, a table's head or a line that ends in a colon. */
  text: string
  /**
   * The lead-in of this sentence's section, and the index of its first sentence. That first sentence has no `under`.
   */
  under?: { label: string; start: number } | undefined
}

interface Line {
  text: string
  kind: 'prose' | 'item' | 'heading' | 'columns' | 'code'
}

/** A longer sentence is split between its clauses. */
const SENTENCE_BYTES = 200
const LABEL_BYTES = 160
const CODE_BYTES = 160

const LIST_MARK = /^(?:[-*+•·] |\(?\d{1,2}[.)] |[（(]?\d{1,2}[、）] ?)/
const BOLD_NUMBER = /^\*\*(\d{1,2}[.、)]) ?(?!\d)/
const QUOTE_MARK = /^[\s>]*(?:\[!\w+\])?/
const RULE_OR_DRAWING = /^[-=_*:|\s]*$|^(?:```|~~~)|[\u2500-\u257f]{2}/
const CODE_SPAN = /(`{1,3})([^`]{1,400}?)\1/g
const LINK = /!?\[([^\][]{0,200})\]\([^()\s]{0,600}\)/g
/** Matches `**bold**` and `~~struck-out~~` text. It skips globs such as `src/**`, and names such as `__init__`. */
const STRONG = /(?<![\\/]|\d(?=\*\*\d))\*{2,3}(?![\s*\\/])(.{1,400}?)(?<![\\/(])\*{2,3}|~~[^~]{1,200}~~ ?/g
const ITALIC = /(?<![\w*/.])\*(?=[^\s*/.])([^*]{1,200}?)(?<=[^\s/])\*(?![\w*/])/g
/** Matches emoji and HTML tags that only decorate. Emoji that show a status, such as ✅ and ❌, are kept. */
const DECORATION =
  /(?![✅❌⏳🚧⬜🔄🔲🔴🟡🟢❗⛔])\p{Emoji_Presentation}\ufe0f?(?:\u200d\p{Extended_Pictographic}\ufe0f?){0,4}|<\/?(?:br|details|summary) ?\/?>/gu
const SENTENCE_END = /(?<=[。！？])(?![。！？”」）)])|(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|\d)\.) (?![a-z])/
const CLAUSE_BREAK = /(?<=[;；]) ?|(?<=,) (?=but |however)|(?<=，)(?=但|不过)/
/** Inline code is replaced by a numbered placeholder while Markdown marks are removed, so that the code is not changed. */
const CODE_PLACEHOLDER = /\ue000(\d+)\ue001/g

const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text)
const endsInColon = (text: string): boolean => /[:：]$/.test(text)
const hasChinese = (text: string): boolean => /[\u4e00-\u9fff]/.test(text)

export function plainSentences(line: string): string[] {
  const codeSpans: string[] = []
  const plain = line
    .replace(CODE_SPAN, (_span, _ticks, code: string) => `\ue000${codeSpans.push(code) - 1}\ue001`)
    .replace(STRONG, '$1')
    .replace(ITALIC, '$1')
    .replace(LINK, '$1')
    .replace(DECORATION, ' ')
    .replaceAll('`', '')
  const restored = (text: string): string =>
    oneLine(text.replace(CODE_PLACEHOLDER, (_placeholder, index: string) => codeSpans[Number(index)] ?? ''))
  return plain
    .split(SENTENCE_END)
    .flatMap((sentence) => (bytes(restored(sentence)) > SENTENCE_BYTES ? sentence.split(CLAUSE_BREAK) : sentence))
    .map(restored)
    .filter(hasWords)
}

const rowOf = (line: string): string =>
  line
    .split(/(?<!\\)\|/)
    .flatMap((cell) => plainSentences(cell).join(' ') || oneLine(cell) || [])
    .join(', ')

function paragraphLines(raw: string): Line[] {
  const lines: Line[] = []
  for (const written of raw.split('\n')) {
    const text = written.replace(QUOTE_MARK, '').trim().replace(BOLD_NUMBER, '$1 **')
    const last = lines.at(-1)
    if (RULE_OR_DRAWING.test(text)) lines.push({ kind: 'prose', text: '' })
    else if (/^\|.*\|$/.test(text)) lines.push({ kind: 'code', text: rowOf(text) })
    else if (last && /[\w,]/.test(last.text.slice(-1)) && /^[a-z]/.test(text) && last.text.length < 400)
      last.text += ` ${text}`
    else if (/^(?:\d{1,2}\S )?\*\*[^*]{1,40}\*\*$/.test(text)) lines.push({ kind: 'heading', text })
    else {
      const item = text
        .replace(/^[-*+•·] /, '')
        .replace(/^\[ \]/, '☐')
        .replace(/^\[[xX]\]/, '☑')
      lines.push({ kind: LIST_MARK.test(text) ? 'item' : 'prose', text: item })
    }
  }
  return lines
}

function linesOf(block: Token): Line[] {
  if (isHeading(block)) return [{ kind: 'heading', text: block.text }]
  if (block.type === 'table') {
    const [head = '', , ...rows] = block.raw.trim().split('\n')
    return [{ kind: 'columns', text: rowOf(head) }, ...rows.map((row): Line => ({ kind: 'code', text: rowOf(row) }))]
  }
  // Lists are not parsed, so a nested item looks like indented code. Both are read as paragraphs.
  if (block.type !== 'code' || block.codeBlockStyle) return paragraphLines(block.raw)
  const code = (block as Tokens.Code).text.split('\n').map(oneLine).filter(hasWords)
  return [{ kind: 'code', text: clipWords(redact(code.join('\n')).replace(/;?\n/g, '; '), CODE_BYTES) }]
}

const asLeadIn = (text: string): string =>
  text.replace(/ ?[:：]$/, '').replace(/(?<![.?!。？！])$/, hasChinese(text) ? '：' : ':') +
  (hasChinese(text) ? '' : ' ')

/**
 * Splits Markdown into redacted sentences. A lead-in is joined to the sentence after it, as it says little alone. To
 * save time, only the first `ends` and the last `ends` sentences get their text. The others have ''. Pass `goesOn` if
 * more text, such as a list, will follow. A lead-in at the very end then keeps its colon.
 */
export function sentencesOf(markdown: string, ends = Infinity, goesOn = false): Sentence[] {
  const sentences: Sentence[] = []
  let leadIns: string[] = []
  let section: (Sentence['under'] & { isHeading: boolean }) | undefined
  // Runs of spaces are collapsed, because they mean nothing here and make the patterns slow.
  const tidy = markdown.replace(/[^\S\n]{2,}/g, ' ').replace(/^#{2,6}(?=[^\s#])/gm, '$& ')
  const lines = blocksOf(tidy)
    .flatMap(linesOf)
    .filter(({ text }) => text)
  for (const [index, { text: line, kind }] of lines.entries()) {
    // In the middle of a long text, a line is read only if it may be the lead-in of later lines.
    if (Math.min(index, lines.length - index) > 3 * ends && kind !== 'heading' && !/[:：]/.test(line)) continue
    const isVerbatim = kind === 'code' || kind === 'columns'
    const texts = isVerbatim ? [line].filter(hasWords) : plainSentences(line)
    // A paragraph ends the current section, unless the section has a heading and the line before is a paragraph too.
    const isUnderHeading = section?.isHeading && lines[index - 1]?.kind === 'prose'
    if (kind === 'prose' && texts.length > 0 && leadIns.length === 0 && !isUnderHeading) section = undefined
    for (const text of texts) {
      if (kind === 'heading' || kind === 'columns' || (!isVerbatim && endsInColon(text))) {
        const leadIn = asLeadIn(clipWords(text, LABEL_BYTES))
        leadIns = [...leadIns.slice(-2), leadIn]
        if (kind !== 'item' || !section)
          section = { label: redact(leadIn), start: sentences.length, isHeading: kind === 'heading' }
        continue
      }
      sentences.push({
        text: leadIns.join('') + text,
        under: section?.start === sentences.length ? undefined : section,
      })
      leadIns = []
    }
  }
  if (leadIns.length > 0)
    sentences.push({ text: goesOn ? leadIns.join('') : leadIns.join('').replace(/ ?[:：]? ?$/, '') })
  // Redact again, because removing marks and joining lines can complete a secret or move it next to its label.
  return sentences.map(({ text, under }, place) => ({
    text: place < ends || place >= sentences.length - ends ? redact(text) : '',
    under,
  }))
}

/** Returns the separator to put after a sentence. It is a semicolon if the sentence ends with no punctuation. */
export function gapAfter(sentence: string): string {
  const end = sentence.slice(-2)
  return /[。！？；：，]$/.test(end) ? '' : /[.!?:;,…]["')”]?$/.test(end) ? ' ' : hasChinese(end) ? '；' : '; '
}

export const plainText = (markdown: string): string =>
  sentencesOf(markdown)
    .map(({ text }, index, all) => (index < all.length - 1 ? text + gapAfter(text) : text))
    .join('')
