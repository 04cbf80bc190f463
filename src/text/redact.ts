/** Secrets out, everything else untouched. */
import { fieldsOf } from '../platform/fields.ts'
import { boundary } from './budget.ts'
import { printable, withoutEscapes } from './quote.ts'
import { judge, type LabelKind, labelKindOf, labelKindsIn, labelledSecrets } from './secrets/labels.ts'
import { shapedSecrets } from './secrets/shapes.ts'
import { secretsInColumns } from './secrets/tables.ts'

const REDACTED = '[redacted]'
const CUT_MARK = '\n…\n'
/** Longer than any secret, private keys included. */
const MARGIN_CHARS = 8192
const SECRET_CHARS = 512
const QUESTION_CHARS = 200

/** Under `password`, these keys tell about it and do not hold it. */
const DESCRIBES = /^(?:user(?:name)?|model|type|algorithm|ttl|length)$|^(?:min|max|expir)/i

/** What becomes of a plain word where a secret belongs. A user's own file keeps it, since the loss would be for good. */
export type InDoubt = 'redact' | 'keep'

/** Terminal escapes go first, as they can stand inside a secret or between it and its label. */
export function redact(raw: string, inDoubt: InDoubt = 'redact'): string {
  const text = withoutEscapes(raw)
  const spans = [...shapedSecrets(text), ...labelledSecrets(text, inDoubt === 'redact'), ...secretsInColumns(text)]
  let [result, done] = ['', 0]
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= done) result += text.slice(done, start) + REDACTED
    done = Math.max(done, end)
  }
  return result + text.slice(done)
}

/** An answer that is nothing but a secret has its label in the question. */
export function redactAnswer(question: string, answer: string): string {
  const kinds = answer.length <= SECRET_CHARS ? labelKindsIn(question.slice(-QUESTION_CHARS)) : []
  return kinds.some((kind) => judge(kind, answer.trim(), false) === 'secret') ? REDACTED : answer
}

/** What names a value in JSON: its key, the option before it in a list, or a `name` beside it. */
function nameOf(holder: object, key: string): string {
  const other: unknown = Array.isArray(holder) ? holder[Number(key) - 1] : key === 'value' && fieldsOf(holder).name
  return typeof other === 'string' && /^[\w.-]{1,64}$/.test(other) && (other.startsWith('-') || key === 'value')
    ? other
    : key
}

/** Redacts a user's own JSON: every string, and whatever looks like a secret under a key such as `password`, at any depth. */
export function redactJson(value: unknown, name = '', inherited?: LabelKind): unknown {
  const own = /^(?:proxy-)?authorization$/i.test(name) ? 'key' : labelKindOf(name)
  const under = own ?? (DESCRIBES.test(name) ? undefined : inherited)
  if (Array.isArray(value)) return value.map((item, index) => redactJson(item, nameOf(value, String(index)), under))
  if (typeof value === 'object' && value !== null) {
    const entries = Object.entries(value)
    return Object.fromEntries(
      entries.map(([key, item]) => [redact(key, 'keep'), redactJson(item, nameOf(value, key), under)]),
    )
  }
  if (typeof value !== 'string' && typeof value !== 'number') return value
  const text = withoutEscapes(String(value)).replace(/^(?:Basic|Bearer) /, '')
  if (under && judge(under, text, own !== undefined) === 'secret') return REDACTED
  return typeof value === 'string' ? redact(value, 'keep') : value
}

/** The fields, such as `content.password`, in which `saved` has a redaction that `given` had not. */
export function redactedFields(saved: unknown, given: unknown, path = ''): string[] {
  if (typeof saved === 'string')
    return saved.split(REDACTED).length > String(given).split(REDACTED).length ? [path] : []
  if (typeof saved !== 'object' || saved === null) return []
  const before = Object(given) as Record<string, unknown>
  return Object.entries(saved).flatMap(([key, item]) =>
    redactedFields(item, before[key], path ? `${path}.${key}` : key),
  )
}

/** Each place where `saved` has a redaction that `given` had not, with the few words before it. */
export function redactionsIn(saved: string, given: string): string[] {
  const pieces = saved.split(REDACTED).slice(0, -1)
  const places = pieces.map((piece) => (/(?:\S+ +)?\S*\s*$/.exec(piece.slice(-32))?.[0] ?? '') + REDACTED)
  return given.includes(REDACTED) ? places.filter((place) => !given.includes(place)) : places
}

/**
 * Printable, redacted text. Past `maxChars` it keeps the two ends. Of a very long text only those are
 * redacted, each with a margin that is then dropped, so a secret that straddles the cut leaves no fragment.
 */
export function scrub(text: string, maxChars = Infinity, inDoubt?: InDoubt): string {
  const half = Math.floor((maxChars - CUT_MARK.length) / 2)
  const window = half + MARGIN_CHARS
  const ends = (head: string, headEnd: number, tail: string, tailStart: number): string =>
    `${head.slice(0, boundary(head, headEnd))}${CUT_MARK}${tail.slice(boundary(tail, tailStart, 'after'))}`
  if (text.length <= 2 * window) {
    const whole = redact(printable(text), inDoubt)
    return whole.length <= maxChars ? whole : ends(whole, half, whole, whole.length - half)
  }
  const head = scrub(text.slice(0, window), Infinity, inDoubt)
  return ends(head, head.length - MARGIN_CHARS, scrub(text.slice(-window), Infinity, inDoubt), MARGIN_CHARS)
}
