/**
 * Secrets out, everything else untouched. Each pattern starts at a literal, and either bounds its repeats
 * or consumes what it scans, so the time is linear in the text.
 */
import { isSecretField, replaceLabelled } from './assignments.ts'
import { boundary } from './budget.ts'
import { printable } from './quote.ts'

export const REDACTED = '[redacted]'
/** Longer than any secret, private keys included. */
const MARGIN_CHARS = 8192

const KEY_EDGE = String.raw`[A-Z ]{0,32}PRIVATE KEY(?: BLOCK)?-----`
const PRIVATE_KEY = new RegExp(
  String.raw`-----BEGIN ${KEY_EDGE}(?:(?:(?!-----)[^]){0,20000}?-----END ${KEY_EDGE}|(?:(?:\s|\\n){1,8}[\w+/=]{16,4096}){0,512})`,
  'g',
)

const TOKEN_SHAPES = [
  /(?:gh[pousr]|github_pat|[sr]k_(?:live|test)|whsec|gsk|shpat|dop_v1)_\w{16,}/,
  /(?:npm|hf)_[A-Za-z0-9]{30,}/,
  /(?:glpat-|xox[a-z]-|xapp-\d|pypi-AgE|AIza|ya29\.|GOCSPX-)[\w-]{10,}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}|(?:LTAI|AKID)[A-Za-z0-9]{12,}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,}/,
  /(?:bot)?\d{8,12}:AA[\w-]{30,}/,
  /hooks\.slack\.com\/services\/[\w/]{20,}/,
  /(?<![_-])eyJ[\w-]{5,}\.[\w-]{2,}\.[\w-]*/,
]
const TOKEN = new RegExp(`(?<![A-Za-z0-9])(?:${TOKEN_SHAPES.map((shape) => shape.source).join('|')})`, 'g')
/** `sk-` also starts ordinary names, so the key must have a run that no word has. */
const SK_KEY = /(?<![A-Za-z0-9])(?:sk|xai|tvly)-[\w-]{12,}/g
const RANDOM_RUN = /[A-Za-z0-9]{16}|(?=[A-Za-z]{0,7}\d)[A-Za-z0-9]{8}/

/** Secrets known by where they stand. The first group of each is what comes before the secret. */
const IN_CONTEXT = [
  /(:\/\/[^\s:/[]{0,128}:)(?!\d{1,5}[/?#])(?:[^\s/]{1,256}|[\w/+=]{1,64})(?=@)/g,
  /(:\/\/)[A-Za-z0-9]{20,128}(?=@)/g,
  /(\w:)[^\s:@]{1,64}(?=@tcp\()/g,
  /(\bcurl\b.{0,200}? (?:-u|--user)[ =]["']?[\w.@-]{1,64}:)(?!\$)[^\s"']{1,256}/g,
  /(\bmysql(?:dump|admin)? .{0,200}?(?<= )-p)(?!\$)\S{1,256}/g,
  /(authorization["']?[ \t]{0,4}[:=][ \t]{0,4}["']?(?:(?:bearer|basic|token) {1,4}|(?=[a-z]{0,64}\d))|\bbearer {1,4}(?=[\w.~+/-]{0,64}\d))[\w.~+/=-]{8,}/gi,
]

export function redact(text: string): string {
  const shapeless = text
    .replace(PRIVATE_KEY, REDACTED)
    .replace(TOKEN, REDACTED)
    .replace(SK_KEY, (key) => (RANDOM_RUN.test(key) ? REDACTED : key))
  const placeless = IN_CONTEXT.reduce((rest, pattern) => rest.replace(pattern, `$1${REDACTED}`), shapeless)
  return replaceLabelled(placeless, REDACTED)
}

/** Redacts every string of a JSON value, and whatever a key such as `password` holds. */
export function redactJson(value: unknown, key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => redactJson(item, key))
  if (typeof value === 'object' && value !== null) {
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [redact(name), redactJson(item, name)]))
  }
  if (typeof value !== 'string') return value
  return isSecretField(key, value) ? REDACTED : redact(value)
}

/**
 * Printable, redacted text. Past `maxChars` it keeps the two ends. Of a very long text only those are
 * redacted, each with a margin that is then dropped, so a secret that straddles the cut leaves no fragment.
 */
export function scrub(text: string, maxChars = Infinity): string {
  const half = Math.floor(maxChars / 2)
  const window = half + MARGIN_CHARS
  const ends = (head: string, headEnd: number, tail: string, tailStart: number): string =>
    `${head.slice(0, boundary(head, headEnd))}\n…\n${tail.slice(boundary(tail, tailStart, 'after'))}`
  if (text.length <= 2 * window) {
    const whole = redact(printable(text))
    return whole.length <= maxChars ? whole : ends(whole, half, whole, whole.length - half)
  }
  const head = scrub(text.slice(0, window))
  return ends(head, head.length - MARGIN_CHARS, scrub(text.slice(-window)), MARGIN_CHARS)
}
