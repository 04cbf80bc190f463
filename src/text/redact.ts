/**
 * Secrets out, everything else untouched. Each pattern starts at a literal, and either bounds its repeats
 * or consumes what it scans, so the time is linear in the text.
 */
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

const URL_PASSWORD = /(:\/\/[^\s:/]{0,128}:)(?!\d{1,5}[/?#])[^\s/]{1,256}(?=@)/g
const AUTHORIZATION =
  /(authorization["']?[ \t]{0,4}[:=][ \t]{0,4}["']?(?:bearer|basic|token) {1,4}|\bbearer {1,4}(?=[\w.~+/-]{0,64}\d))[\w.~+/=-]{8,}/gi

const PASSWORD_NAME = 'pass(?:word|wd|phrase)|pwd|(?<=[_-])pass|密码|口令'
const SECRET_NAME = `${PASSWORD_NAME}|secret|token|credentials?|(?:api|access|secret|private|account|app|auth|signing|encryption|master)[ _-]?key|secret_key_base|密钥|秘钥|令牌`
const VALUE = String.raw`"(?:[^"\\\n]|\\.){1,4096}"|'[^'\n]{1,4096}'|\x60[^\x60\n]{1,4096}\x60|["']?[^\s"'\x60\u3000-\u9fff\uff00-\uffef]+`
const ASSIGNMENT = new RegExp(
  String.raw`(--(?:[a-z]{1,16}-)?)?(${SECRET_NAME})((?:\\?["']|\*\*)?[ \t]{0,16}(?::=|=>|[:：]\*\*|[:=：](?![:=])|是|为)[ \t]{0,16}| is | )(?=(${VALUE}))`,
  'gi',
)
const IS_PASSWORD = new RegExp(`^(?:${PASSWORD_NAME}|pass)$`, 'i')
const ENDS_IN_SECRET_NAME = new RegExp(`(?:${SECRET_NAME})$`, 'i')
/** Variables, placeholders, types and calls: code about a secret, not the secret. */
const NOT_A_VALUE =
  /^(?:\[redacted\]|\$[{(]|\$[A-Z_]+$|<[\w -]+>$|[[{]$|\*+$|(?:process\.env|os\.environ|this|self)\b|[a-z_][\w.]{0,64}\((?:$|.*\)$)|(?:str|string|number|boolean|null|none|nil|undefined|true|false|required|optional|await|new)$)/i
const PATH = /^(?:~|\.{1,2}|[A-Za-z]:)?[/\\](?:[\w.-]{1,24}[/\\])*[\w.-]{0,24}$/

function isSecret(name: string, joint: string, value: string, explicit: boolean): boolean {
  if (!value || NOT_A_VALUE.test(value) || PATH.test(value)) return false
  const wordLike = /^[A-Za-z][a-z-]{0,15}[.!?:]?$|^\d{1,5}$/.test(value)
  if (joint === ' ') return explicit && !value.startsWith('-')
  if (/ is |是|为/.test(joint)) return explicit || (!wordLike && value.length >= 6)
  // "token: expired" is prose; "password: hunter" is a password.
  return explicit || joint === '=' || IS_PASSWORD.test(name) || !wordLike
}

function redactAssignments(text: string): string {
  let result = ''
  let done = 0
  ASSIGNMENT.lastIndex = 0
  for (let match; (match = ASSIGNMENT.exec(text));) {
    const [, flag, name = '', joint = '', raw = ''] = match
    const start = ASSIGNMENT.lastIndex
    const quoted = raw.length > 2 && /["'`]/.test(raw[0]!) && raw.at(-1) === raw[0]
    const value = quoted ? raw.slice(1, -1) : raw.replace(/&\w{1,32}=.*$|[,;]$/, '')
    if (isSecret(name, joint, value, joint === ' ' ? flag !== undefined : quoted)) {
      result += text.slice(done, start + Number(quoted)) + REDACTED
      ASSIGNMENT.lastIndex = done = start + Number(quoted) + value.length
    } else if (raw.length > 256) {
      // Looking again inside a long value would make the scan quadratic.
      ASSIGNMENT.lastIndex = start + raw.length - 256
    }
  }
  return result + text.slice(done)
}

export const redact = (text: string): string =>
  redactAssignments(
    text
      .replace(PRIVATE_KEY, REDACTED)
      .replace(TOKEN, REDACTED)
      .replace(SK_KEY, (key) => (RANDOM_RUN.test(key) ? REDACTED : key))
      .replace(URL_PASSWORD, `$1${REDACTED}`)
      .replace(AUTHORIZATION, `$1${REDACTED}`),
  )

/** Redacts every string of a JSON value, and whatever a key such as `password` holds. */
export function redactJson(value: unknown, key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => redactJson(item, key))
  if (typeof value === 'object' && value !== null) {
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [redact(name), redactJson(item, name)]))
  }
  if (typeof value !== 'string') return value
  return ENDS_IN_SECRET_NAME.test(key) && isSecret(key, ':', value, true) ? REDACTED : redact(value)
}

/**
 * Printable, redacted text. Past `maxChars` it keeps the two ends: each is redacted with a margin that is
 * then dropped, so a secret that straddles the cut leaves no fragment.
 */
export function scrub(text: string, maxChars = Infinity): string {
  const window = Math.floor(maxChars / 2) + MARGIN_CHARS
  if (text.length <= 2 * window) return redact(printable(text))
  const head = scrub(text.slice(0, window))
  const tail = scrub(text.slice(-window))
  return `${head.slice(0, boundary(head, head.length - MARGIN_CHARS))}\n…\n${tail.slice(boundary(tail, MARGIN_CHARS, 'after'))}`
}
