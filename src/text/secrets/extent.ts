/** Finds where a value ends, once a label or a command has shown where it starts. */
import { matchAt } from '../matches.ts'
import { CHINESE, isName, isPassphrase } from './values.ts'

export interface Span {
  start: number
  end: number
}

const MAX_CHINESE_CHARS = 24
const QUOTED =
  /[bfr]?(\\?["'`])((?:(?!\1)[^\\\n]|(?!\1)\\.){0,4096})\1(?![A-Za-z\d])|([“‘「『])([^\n”’」』]{0,256})[”’」』]/dy
/** In `"password=" + a + "&b"` the first quote closes a string, and code follows. */
const BETWEEN_STRINGS = /^\s|^[+,.%)].*[+,.(=\s]$/
/** These always end a value: white space, Chinese punctuation, a written `\n`, a closing tag, or `&&` before a command. */
const BREAK = /(?![！？＠＃][A-Za-z\d])[^!-~\p{L}]|\\[nr](?![a-z]?\d)|<\/\w+>|<br\b|&&(?![\w!-/]{0,32}\d)/uy
/** Matches a separator and the next field, such as `;user=bob` in `password=x;user=bob`. The field may be only a word. */
const NEXT_FIELD =
  /[,;&|]([A-Za-z_][\w.-]{1,31}(?=[=:](?![^\s,;&|"']{0,128}(?:[!#(*<=>?^~]|\w[$[{])))|[a-z_]{2,32}(?![!-~]))/y
const OPENER: Record<string, string> = { ')': '(', ']': '[', '}': '{' }

/** Returns the part of the line that comes before `at`, or its last `maxChars` characters. */
export function lineBefore(text: string, at: number, maxChars: number): string {
  const before = text.slice(Math.max(0, at - maxChars), at)
  return before.slice(before.lastIndexOf('\n') + 1)
}

/** True if the Chinese at `at` is part of the value. After six or more non-Chinese characters, it is usually prose. */
function isChinesePartOfValue(text: string, start: number, at: number): boolean {
  if (text[at - 1] === ',' || at - start >= MAX_CHINESE_CHARS) return false
  if (at === start || CHINESE.test(text[at - 1]!)) return true
  if (at - start < 6 || CHINESE.test(text[start]!)) return isPassphrase(text.slice(start, at + 2).padStart(4))
  const tail = matchAt(/[\u4e00-\u9fff]{1,5}[!-~]{0,16}(?!\S)/y, text, at)
  const followsLabel = /[：:=] ?$/.test(lineBefore(text, start, 2))
  return tail !== null && followsLabel && isPassphrase(text.slice(start, at) + tail[0])
}

/** True if the value that began at `start` ends at `at`, because the character there belongs to the text around it. */
function endsValue(text: string, start: number, at: number): boolean {
  const [sign, next] = [text[at]!, text[at + 1] ?? '']
  if (CHINESE.test(sign)) return !isChinesePartOfValue(text, start, at)
  if (matchAt(BREAK, text, at)) return true
  const before = lineBefore(text, start, 128)
  if (/["'`]/.test(sign) && !matchAt(/[a-z]'[a-z]/y, text, at - 1)) return before.includes(sign)
  const closesBracket = sign in OPENER && before.includes(OPENER[sign]!) && !/[A-Za-z\d]/.test(next)
  if (closesBracket) return endsInUnopenedBracket(text.slice(start, at + 1))
  const isInList = /[,;&|]/.test(sign) && before.split(' ').at(-1)!.replace('?', '&').includes(sign)
  if (isInList && matchAt(/[\w.-]{1,32}[=:]/y, text, at + 1)) return true
  const name = matchAt(NEXT_FIELD, text, at)?.[1] ?? ''
  return isName(name) || /^(?:id|db|ip|ls|cd|rm|sh|wc)$/i.test(name)
}

function endsInUnopenedBracket(value: string): boolean {
  const last = value.at(-1)!
  return last in OPENER && value.split(last).length > value.split(OPENER[last]!).length
}

function withoutClosingSigns(word: string): string {
  for (let cuts = 0; cuts < 8; cuts++) {
    if (word.endsWith('**')) word = word.slice(0, -2)
    else if (/[,;.:"'`|\\]/.test(word.slice(-1)) || endsInUnopenedBracket(word)) word = word.slice(0, -1)
    else break
  }
  return word
}

/** Returns the quoted text at `from`, or else the word there without the punctuation that follows it. */
export function valueAt(text: string, from: number, maxChars = 512): Span & { value: string; quote?: string } {
  const quoted = matchAt(QUOTED, text, from)
  if (quoted) {
    const [start, end] = quoted.indices![2] ?? quoted.indices![4]!
    const value = text.slice(start, end)
    if (!BETWEEN_STRINGS.test(value)) return { start, end, value, quote: quoted[1] ?? quoted[3]! }
  }
  let end = from
  // A quotation mark with no word after it closes a string, as in `"password=" + x`, so there is no value.
  const limit = matchAt(/\\?["'`](?!\w)/y, text, from) ? from : Math.min(text.length, from + maxChars)
  while (end < limit && (/\w/.test(text[end]!) || !endsValue(text, from, end))) end++
  const value = withoutClosingSigns(text.slice(from, end))
  return { start: from, end: from + value.length, value }
}
