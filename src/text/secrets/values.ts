/** Whether a value looks like a secret, going by the value alone. */
import { startsWithCall } from './expressions.ts'

/** Variables, templates and placeholders: text about a secret, and not the secret. */
const STAND_IN =
  /^(?:\$[{(][\w ]|\$[a-z_][a-z_:]*\d?$|\$\d$|\$env:\w+$|%\w+%$|%(?:\(\w+\))?[sv]$|<%|function\(|<\/?[\w |/-]+>(?![\w!-%])|[*x•.…_-]+$|(?:process\.env|os\.environ|this|self)\.)|\[redacted\]|^\{\{|[$#]\{[\w.:-]+\}|\{[a-z_.]+(?:!r)?\}|^(?:your|my|the|some|example|sample|dummy|fake|insert|enter|replace|change)[-_ ]?(?:[a-z]+[-_ ]?){1,4}$|x{4}|\*{3}|\.{3}/i
const REGEX = /^\/?\^[[(]|^\/\^|\[\^?(?:\w-\w|\\\w)|\(\?[:=!]|\\[dws][+*{]/
const SHELL_VARIABLE = /^\$[A-Z_][A-Z_\d]*$/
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
  if (!/[a-z\d]/i.test(start) || STAND_IN.test(start) || ADDRESS.test(start) || startsWithCall(start)) return true
  if ([SHELL_VARIABLE, REGEX, KEYWORD, MEASURE, TICKET, TECHNICAL].some((pattern) => pattern.test(start.slice(0, 40))))
    return true
  return (MEMBER.test(start) || PATH.test(start)) && !isRandom(start.replace(/\.\w+$/, ''), 20)
}

/** `api_key`, `NextToken`, `same-origin`, `token_v2`, `Ed25519PrivateKey`. */
export const isName = (value: string): boolean =>
  /^_*[A-Za-z]+(?:[-_]+(?:[A-Za-z]+\d?|\d{1,2}))*_*$|^[A-Z][a-z]+\d+(?:[A-Z][a-z]{2,})+$/.test(value.slice(0, 200)) &&
  wordShare(value) >= 0.55

/** `gpt-4o-mini`, `my-app-tls-v2`. */
export const isSlug = (value: string): boolean => /^[a-z]{2,12}(?:-(?:[a-z]{2,12}|[a-z]?\d[a-z]?)){2,8}$/.test(value)

/** Both cases, a digit and a sign, as a password policy demands. Such a value may look like a path or an address by chance. */
export const isPolicyPassword = (value: string): boolean =>
  [/[a-z]/, /[A-Z]/, /\d/, /[^\w./\\:-]/].every((each) => each.test(value)) &&
  !/\s|^[$%]|^<.*>|\{\{|\$\{|:\/\//.test(value) &&
  !REGEX.test(value) &&
  !startsWithCall(value)

/** As a person makes them up: letters with digits or signs. */
export const isPasswordLike = (value: string): boolean =>
  value.length >= 6 &&
  !isName(value) &&
  /[a-z]/i.test(value) &&
  (/\d|[!@#$%^&*+]./.test(value) || (/[a-z][A-Z]/.test(value) && wordShare(value) < 0.55))

/** What a message or a rule says of a password, and a password does not. */
const ENGLISH_PROSE =
  /\b(?:is|are|was|be|must|should|cannot|not|no|do|please|enter|required|invalid|incorrect|wrong|too|least|most|min|max|char(?:acter)?s?|see|your|use|with|from|for|or|to|in)\b|[,.:] /i
const CHINESE_PROSE = new RegExp(
  [
    // Words that lead up to a number or a name, and words that go on after one.
    /[的在了和或与到及有按由从用存填改换设是为于第共约码号看][!-~]/,
    /[!-~][是为的在和或就也都记别勿试写填登改吧吗呢啊哦天位次个种年月日秒分小条行]/,
    /^[见同无没]|的$|[请需须应已未被]|不[能足可得对]|然后|即可|可以|必填|(?<!\d)[45]0\d$/,
    /长度|至少|最[少多大小长短低]|超[过时]|参[考见数]|详见|默认|初始|随机|[有无]效|过期|错|失败|成功|返回|跳转|完成|支持|版本|端口/,
    /[加解]密|明文|哈希|算法|字[符母段]|规则|策略|强度|验证|校验|登录|接口|页|工单|文[档件]/,
  ]
    .map(({ source }) => source)
    .join('|'),
)

export const CHINESE = /[\u4e00-\u9fff]/

/** Words with spaces between them, or Chinese ones, which do not read as a sentence about a password. */
export const isPassphrase = (value: string): boolean =>
  value.length >= 4 &&
  value.length <= 100 &&
  (CHINESE.test(value)
    ? !CHINESE_PROSE.test(value) && !/[，。、：（]|密码|[\u4e00-\u9fff]{13}/.test(value)
    : !ENGLISH_PROSE.test(value) && !/ [-+*/=|&<>?]{1,2} | --?\w/.test(value))

/** As in 我爱北京2024. */
export function isChinesePassword(value: string): boolean {
  const rest = value.replace(/[^!-~]/g, '')
  const isMadeUp = /\d\d|\d.*[!@#]|[!@#].*\d/.test(rest) || isPasswordLike(rest)
  return isMadeUp && isPassphrase(value) && !isOrdinary(rest)
}

/** Mail services give programs a password of 16 letters in one case. */
export const isMailCode = (value: string): boolean =>
  /^[a-z]{16}$/.test(value) || (/^[A-Z]{16}$/.test(value) && UNSAYABLE.test(value))
