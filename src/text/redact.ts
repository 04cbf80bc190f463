/** Replaces secrets with `[redacted]`, and leaves all other text as it is. */
import { fieldsOf } from '../platform/fields.ts'
import { graphemeBoundary } from './budget.ts'
import { printable, withoutEscapes } from './quote.ts'
import { judge, type LabelKind, labelKindOf, labelledSecrets } from './secrets/labels.ts'
import { isRequestedSecret } from './secrets/requests.ts'
import { shapedSecrets } from './secrets/shapes.ts'
import { secretsInColumns } from './secrets/tables.ts'

const REDACTED = '[redacted]'
const CUT_MARK = '\n…\n'
/** How much extra text is redacted beyond a cut. It is longer than any secret, private keys included. */
const MARGIN_CHARS = 8192
const SECRET_CHARS = 512
const QUESTION_CHARS = 200

/** Keys that describe a secret and do not contain it, such as `ttl` in `{ password: { ttl: 3600 } }`. */
const DESCRIBES = /^(?:user(?:name)?|model|type|algorithm|ttl|length)$|^(?:min|max|expir)/i

/**
 * What to do with a plain word that may be a secret, as in `password: blue`. In a user's own file we keep the word,
 * because a word that was redacted by mistake could not be restored.
 */
export type InDoubt = 'redact' | 'keep'

/** Terminal escapes are removed first, because they can appear inside a secret or between it and its label. */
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

/** Redacts an answer that is only a secret, such as the reply to "What is the password?". */
export function redactAnswer(question: string, answer: string): string {
  return answer.length <= SECRET_CHARS && isRequestedSecret(question.slice(-QUESTION_CHARS), answer.trim())
    ? REDACTED
    : answer
}

/** Returns a JSON value's name. It is `--token` in `["--token", x]`, `k` in `{name: "k", value: x}`, or else its key. */
function nameOf(holder: object, key: string): string {
  const other: unknown = Array.isArray(holder) ? holder[Number(key) - 1] : key === 'value' && fieldsOf(holder).name
  return typeof other === 'string' && /^[\w.-]{1,64}$/.test(other) && (other.startsWith('-') || key === 'value')
    ? other
    : key
}

/** Redacts every string in a user's JSON. A likely secret at any depth under a key such as `password` is replaced. */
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

/** Lists the fields, such as `content.password`, that have more redactions in `saved` than in the original `given`. */
export function redactedFields(saved: unknown, given: unknown, path = ''): string[] {
  if (typeof saved === 'string')
    return saved.split(REDACTED).length > String(given).split(REDACTED).length ? [path] : []
  if (typeof saved !== 'object' || saved === null) return []
  const before = Object(given) as Record<string, unknown>
  return Object.entries(saved).flatMap(([key, item]) =>
    redactedFields(item, before[key], path ? `${path}.${key}` : key),
  )
}

/** Lists the redactions that are in `saved` but not in the original `given`, each with a few words before it. */
export function redactionsIn(saved: string, given: string): string[] {
  const pieces = saved.split(REDACTED).slice(0, -1)
  const places = pieces.map((piece) => (/(?:\S+ +)?\S*\s*$/.exec(piece.slice(-32))?.[0] ?? '') + REDACTED)
  return given.includes(REDACTED) ? places.filter((place) => !given.includes(place)) : places
}

/**
 * Returns printable, redacted text. Text longer than `maxChars` keeps only its start and its end. In a very long text
 * only those two parts are redacted, to save time. Each is redacted with an extra margin that is then dropped, so
 * that no piece is left of a secret that lies across the cut.
 */
export function redactAndClip(text: string, maxChars = Infinity, inDoubt?: InDoubt): string {
  const half = Math.floor((maxChars - CUT_MARK.length) / 2)
  const window = half + MARGIN_CHARS
  const ends = (head: string, headEnd: number, tail: string, tailStart: number): string =>
    `${head.slice(0, graphemeBoundary(head, headEnd))}${CUT_MARK}${tail.slice(graphemeBoundary(tail, tailStart, 'after'))}`
  if (text.length <= 2 * window) {
    const whole = redact(printable(text), inDoubt)
    return whole.length <= maxChars ? whole : ends(whole, half, whole, whole.length - half)
  }
  const head = redactAndClip(text.slice(0, window), Infinity, inDoubt)
  return ends(head, head.length - MARGIN_CHARS, redactAndClip(text.slice(-window), Infinity, inDoubt), MARGIN_CHARS)
}
