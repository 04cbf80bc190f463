/** Whether a value looks like a secret, going by the value alone. */

/** Variables, placeholders, calls and keywords: text about a secret, and not the secret. */
const STAND_IN =
  /^(?:\[redacted\]|\$[{(]|\$[A-Z_][A-Z_\d]*$|\$[a-z_:]+$|\$env:\w+$|%\w+%$|\{\{|#\{|\^?[[{(]|<\/?[\w |/-]+>$|[*x•.…_-]+$|(?:process\.env|os\.environ|this|self)[.[]|[a-z_][\w.:]{0,64}(?:\((?:$|["'\w$&.]*[,)]?$|.*\))|\[(?:$|\w{0,16}\]|["']|[a-z_()]{1,24}[+-]\d)|<[\w,| [\]]+>))|^(?:your|my|the|some|example|sample|dummy|fake|insert|enter|replace|change)[-_ ]?(?:[a-z]+[-_ ]?){1,4}$|x{4}|\*{3}|\.{3}/i
const KEYWORD =
  /^(?:str|string|int|number|bool(?:ean)?|bytes|any|text|varchar|null|none|nil|undefined|true|false|yes|no|required|optional|await|new|empty|unset|hidden|hashed|encrypted|invalid|incorrect|wrong|missing|expired|default|value|test|todo|tbd)$/i
const MEMBER = /^[a-z_$][\w$]{0,31}(?:(?:\??\.|->|::)[a-z_$][a-z_]{0,31}\d?){1,8}!?$/i
const PATH =
  /^(?:~|\.{1,2}|[A-Za-z]:)?[/\\][\w./\\:{}-]*$|^[\w.-]+\/[\w./-]*\.[a-z]{1,5}(?::\d+)*$|^[\w-]+\.(?:[jt]sx?|py|go|rs|java|json|ya?ml|txt|md|pem|key|env)(?::\d+)*$/
const ADDRESS =
  /^[a-z][a-z\d+]*:\/\/|^[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,6}$|^(?:[a-z\d-]+\.)+(?:com|cn|net|org|io|dev)\b/
/** Durations, sizes, counts, versions, dates, addresses and Windows' error codes. */
const MEASURE =
  /^[~<>]?\d[\d.,]*(?:[-+/~]\d[\d.,]*)?(?:[nmµ]?s|m|h|d|w|y|x|[kmg]i?b?|%|\+|px|secs?|mins?|hours?|days?|-?(?:bits?|bytes?|chars?|digits?))$|^(?:\d+[dhms]){2,}$|^v?\d+(?:[-./:]\d+)+(?:[-T][\w.:]+)?$|^v\d+$|^0x[8c][\da-f]{7}$|^(?:size|length|min|max)[:=]\d+$/i
/** In capitals only, since `Summer-2024` is a password. */
const TICKET = /^(?:#|[A-Z]{2,10}-)\d+$/
/** Names of algorithms, formats and platforms that hold a digit. */
const TECHNICAL =
  /^(?:(?:argon2(?:id|i|d)?|pbkdf2|[bs]crypt|scram|sha|md|aes|rsa|[hrep]s|ed|ecdsa|hmac|sm|base|utf|mb|oauth|ipv|https?|tls|ssl|u?int|float|i18n|l10n|k8s|e2e|2fa|uuidv?|ios|win|vue|python|node|java|es|gpt|gcm|cbc|ecb|(?:no)?padding|x|pkcs|fido|chacha|poly|mysql|v)[-_./\d]*)+$/i
const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i
/** The whole or short id of a commit, or a UUID. Near a label these are mostly not secrets. */
export const isCommonId = (value: string): boolean =>
  UUID.test(value) || /^(?:[0-9a-f]{7,12}|[0-9a-f]{40})$/.test(value)

/** Letters that English words do not put together: anywhere, and at their start. */
const UNSAYABLE = /[^aeiouy]{5}|q(?![ul])|j(?![aeiou])|v[^aeiouys]|z[^aeiouyz]|[^aeiouyn][xz]/i
const UNSAYABLE_START = /^[xy][^aeiou]|^(?![bcfgps]l|[bcdfgptw]r|[cgpstw]h|s[cknmpqtw]|tw|kn)[^aeiouy]{2}/i

const isWord = (part: string): boolean =>
  part.length >= 3 && /[aeiouy]/i.test(part) && !UNSAYABLE.test(part) && !UNSAYABLE_START.test(part)

/** The share of its letters and digits that are in pronounceable words: high for `OAuth2Client`, low for `Xk29fLq8`. */
function wordShare(value: string): number {
  const parts = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []
  // Among small letters, a long run of capitals is no word.
  const words = parts.filter((part) => isWord(part) && !(/^[A-Z]{4}/.test(part) && /[a-z]/.test(value)))
  return words.join('').length / Math.max(1, parts.join('').length)
}

/** As a generator makes them. Base64 has slashes, so this outranks looking like a path. */
export function isRandom(value: string, minChars: number): boolean {
  if (value.length < minChars || !/[a-z]/i.test(value)) return false
  if (/[0-9a-f]{20}/i.test(value) || UUID.test(value)) return true
  const longest = value.match(/[A-Za-z\d]+/g)!.reduce((a, b) => (b.length > a.length ? b : a))
  const changes = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0
  const isMixed = changes >= Math.max(2, value.length / 8)
  const isJumble = wordShare(value) < 0.6 || (/\d/.test(value) && changes >= Math.max(6, value.length / 4))
  return isMixed && isJumble && (longest.length >= Math.min(12, minChars) || /[!@#$%^&*+=?]/.test(value))
}

export function isOrdinary(value: string): boolean {
  const start = value.slice(0, 200)
  if (!/[a-z\d]/i.test(start) || STAND_IN.test(start) || ADDRESS.test(start)) return true
  if ([KEYWORD, MEASURE, TICKET, TECHNICAL].some((pattern) => pattern.test(start.slice(0, 40)))) return true
  return (MEMBER.test(start) || PATH.test(start)) && !isRandom(start.replace(/\.\w+$/, ''), 20)
}

/** `api_key`, `NextToken`, `same-origin`, `token_v2`, `Ed25519PrivateKey`. */
export const isName = (value: string): boolean =>
  /^_*[A-Za-z]+(?:[-_]+(?:[A-Za-z]+\d?|\d{1,2}))*_*$|^[A-Z][a-z]+\d+(?:[A-Z][a-z]{2,})+$/.test(value.slice(0, 200)) &&
  wordShare(value) >= 0.55

/** `gpt-4o-mini`, `my-app-tls-v2`. */
export const isSlug = (value: string): boolean => /^[a-z]{2,12}(?:-(?:[a-z]{2,12}|[a-z]?\d[a-z]?)){2,8}$/.test(value)

/** Both cases, a digit and a sign, as a password policy demands. Such a value may look like a call or an address by chance. */
export const isGenerated = (value: string): boolean =>
  [/[a-z]/, /[A-Z]/, /\d/, /[^\w./\\:-]/].every((each) => each.test(value)) &&
  !/\s|^[$%<]|\{\{|\$\{|:\/\/|\(\)$/.test(value)

/** As a person makes them up: letters with digits or signs. */
export const isPasswordLike = (value: string): boolean =>
  value.length >= 6 &&
  !isName(value) &&
  /[a-z]/i.test(value) &&
  (/\d|[!@#$%^&*+]./.test(value) || (/[a-z][A-Z]/.test(value) && wordShare(value) < 0.55))

/** Mail services give programs a password of 16 letters in one case. */
export const isMailCode = (value: string): boolean =>
  /^[a-z]{16}$/.test(value) || (/^[A-Z]{16}$/.test(value) && UNSAYABLE.test(value))
