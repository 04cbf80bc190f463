/** Secrets known by a label: `password: x`, `--token x`, `密码是 x`, a few words on, or on the next line. */
import { allMatches } from '../matches.ts'
import { couldBeCode, startsWithCall } from './expressions.ts'
import { matchAt, type Span, valueAt } from './extent.ts'
import {
  CHINESE,
  isChinesePassword,
  isCommonId,
  isMailCode,
  isPolicyPassword,
  isName,
  isOrdinary,
  isPassphrase,
  isPasswordLike,
  isRandom,
  isSlug,
} from './values.ts'

/** A password may be anything. A key has at least digits in it. After a `hint`, only a long random value is a secret. */
export type LabelKind = 'password' | 'key' | 'hint'
/** A `doubtful` value is a plain word or phrase where a secret belongs. */
type Verdict = 'secret' | 'doubtful' | undefined

const PASSWORD =
  'pass(?:word|wd|phrase|code)|(?:require|store|key|db|ssh|smtp)pass|masterauth|pwd|(?<![a-z])(?:pass|pw|psk)|密码|(?<![加解])密[ \u3000]码|密碼|口令|授权码'
const KEY =
  '(?:api|access|secret|private|account|app|auth|signing|encryption|master|license|aes)[ _-]?key|secret(?:_?id)?|(?<!publickey)token(?!s)|credentials?|密钥|秘钥|金鑰|令牌|凭证'
const HINT =
  '(?<!(?:public|primary|foreign|sort|cache|partition|idempotency|object|row|host)[ _-]?)key|(?<![a-z])(?:[as]k(?!-)|sig|sign|signature|auth|sid|bduss|sessdata|salt)|sess(?:ion)?(?:_?id)?|cookie|tokens|签名|私钥'
/** As in SECRET_KEY_PROD and DB_PASSWORD_2. */
const SUFFIX = String.raw`(?:_(?:base|prod|production|dev|test|staging|old|new|value|\d{1,2}))?`
const LABEL = new RegExp(`(?:(${PASSWORD})|(${KEY})|${HINT})s?${SUFFIX}(?:(?<![a-z])|(?![a-z]))`, 'gi')

/** What closes a name, a type annotation, and the sign that gives it a value. */
const ASSIGNED =
  /(?:\\?["'`]|\*\*)?\]?(?:: ?[a-z]{3,8}(?= ?= ))?[ \t]{0,32}(:=|=>|[:：]\*\*|=(?!=)|[:：](?![:=]))[ \t]{0,32}|(>)|( +)(?=\S)/y
/** Where a value may start: a word, or Chinese after the word that announces it. */
const WORDS =
  /[^\s"'`“”‘’|\u3000-\u9fff\uff00-\uffef]+|(?<=[是为為成了：:|] ?|[“‘「『"'`])(?![是了]|密码)[\u4e00-\u9fff]/g
/** Before a name or after its value, these show a line of code. */
const CODE_BEFORE = /(?:\b(?:const|let|var|val|final|String|return) |\b(?:self|this)\.|\$|->|\w\([^)]*|\{[^}]*)\w*$/
const CODE_AFTER = /^(?:[;,][ \t]*(?:\r?\n|$)| (?:[-+*%?]|\?\?|\|\||[=!]==?|if|as) )/
/** Another name with its own value, as in `Cookie: sid=…`. */
const FIELD = /^(?:&\w+|[a-z_-]{2,32}|[A-Z_]{2,32})=[\w"'$/<-][^!#^*]*$/
/** How far after its label a secret may stand, and the words that introduce one. */
const REACH_CHARS = 48
const INTRODUCED =
  /(?:\b(?:is|was|to|be|now|as|value)|[:：=|/→]|[是为為成]|[用填])[\s"'`*“「\u4e00-\u9fff]{0,12}$|^[\s"'`*）)＝‘]{0,4}$|^ {2,}$|^" value="$/i
/** "The passphrase for it is", 密码改成：. What follows is the whole value, even with spaces or Chinese in it. */
const TOLD =
  /^(?: (?:for|of|to) [\w ]{1,32}?)?(?: ?[(（][^)）]*[)）])?\** ?(?:is(?: now)?|was|(?:set |changed )?to|[就我已经还也都现在]{0,3}(?:[是为為]|[改设換换][置定]?[成为為]了?)) ?[:：]?\** ?$|^[(（][^)）]*[)）]\**[:：] ?$|^ ?\| ?$/
/** A bracket, or a call's next argument, as often holds a field's name, a date or a ticket. */
const BESIDE = /^(?:[（【]|["'], ?["']|\(["'])$/
const FIELD_OR_TICKET = /^[a-z_]+\d$|^[A-Z]+\d+$|#\d+$/
/** 密码字段类型是 NVARCHAR2. */
const OTHER_FACT = /(?:负责人|时间|日期|类型|端口|(?:错误|状态)码)(?:是|为|改[成为]|[:：]) ?$/
const OTHER_SUBJECT =
  /[.;!?] |[。；！？]|\b(?:commit|sha\d*|hash(?:ed)?|checksum|digest|(?:request|trace|user|app)?id|uuid|branch|version|file|user(?:name)?|in|on|see)\b\W*$|提交|哈希|版本|分支|文件|模板|颜色|联系|电话|见 ?$|账号\W*$|用户名?\W*$/i
const OPENING_QUOTE = /["'`“‘「『]$/
/** "Use X as the password", X 是数据库密码, and a quoted value with the label just after it. */
const VALUE_BEFORE =
  /(?<=(?:["'`“「]([^\s"'`“「]{6,128})["'`”」]\**|(?<![!#-&(-_a-~])([!#-&(-_a-~]{8,128})(?= (?:as|is) | ?[是设作]))([^"'`。；\n]{0,32}?))/dy
const NAMES_IT = /^ (?:as|is) (?:[a-z]{1,12} ){0,3}$|^ ?(?:[就才]|这个)?(?:[是为]|设[成为]|[作当][为作做]?)[^，]{0,16}$/
const NEXT_LINE =
  /[ \t"'*:：=|>)）]{0,8}(?:\r?\n[ \t]{0,32}(?:```\w{0,12})?){1,4}(?:[->] |value: ?)?["'`]?(\S{1,512}?)["'`]?,?[ \t]{0,8}(?:\r?\n|$)/dy

const kindOf = ([, password, key]: RegExpExecArray): LabelKind => (password ? 'password' : key ? 'key' : 'hint')

/** The kind of the label that a name ends in, as `dbPassword` and `密码（旧）` do. */
export function labelKindOf(name: string): LabelKind | undefined {
  const plain = name.slice(-80).replace(/\s*[(（].*[)）]$|[\s*`]+$/, '')
  const label = allMatches(plain, LABEL).find(({ index, 0: found }) => index + found.length === plain.length)
  return label && kindOf(label)
}

export const labelKindsIn = (text: string): LabelKind[] => allMatches(text, LABEL).map(kindOf)

/** Of a value that is given to a label. `isLiteral` if it is quoted or set as a variable, so that it cannot be prose. */
export function judge(kind: LabelKind, value: string, isLiteral: boolean): Verdict {
  if (kind === 'password' && isLiteral && isPolicyPassword(value)) return 'secret'
  if (CHINESE.test(value)) return kind === 'password' && isChinesePassword(value) ? 'secret' : undefined
  if (isOrdinary(value) || FIELD.test(value)) return undefined
  if (kind === 'key' && !isLiteral && isSlug(value)) return 'doubtful'
  const hasSpaces = /\s/.test(value)
  if (kind === 'hint') return !hasSpaces && isRandom(value, 16) && !isCommonId(value) ? 'secret' : undefined
  if (!hasSpaces && (isPasswordLike(value) || isMailCode(value))) return 'secret'
  if (/^\d+$/.test(value)) return value.length >= (kind === 'password' ? 4 : 10) ? 'secret' : undefined
  // `password=new_password`, and "Password is required".
  if (value.search(LABEL) >= 0) return undefined
  if (kind === 'password')
    return isLiteral && (!hasSpaces || (isPassphrase(value) && /\d|^[a-z]+(?: [a-z]+){3,}$/.test(value)))
      ? 'secret'
      : 'doubtful'
  return isLiteral ? 'doubtful' : undefined
}

/** After `code`, only a quoted value nearby can be the secret. */
type Found = Span & { verdict: Verdict | 'code' }

function assigned(text: string, label: RegExpExecArray, from: number): Found | undefined {
  const joint = matchAt(ASSIGNED, text, from)
  if (!joint) return undefined
  const [{ length }, sign, tag, space] = joint
  const before = text.slice(Math.max(0, label.index - 40), label.index)
  const isOption = /(?:^|\s)--?(?:[a-z]{1,16}-){0,2}$/.test(before)
  const isDirective = /^(?:requirepass|masterauth)$/.test(label[0]) || /\blogin \S+ $/.test(before)
  if ((tag && !/<[\w:-]*$/.test(before)) || (space && !isOption && !isDirective)) return undefined

  const { start, end, value, quote } = valueAt(text, from + length)
  const isVariable =
    sign === '=' && length === 1 && (/^[A-Z_\d]+$/.test(label[0]) || /[;?&]\w*$|-D[\w.]*$/.test(before))
  if (!quote && startsWithCall(text.slice(start, start + 200))) return { start, end, verdict: 'code' }
  const isInCode =
    sign === ':=' ||
    CODE_BEFORE.test(before.split('\n').at(-1)!) ||
    CODE_AFTER.test(text.slice(end, end + 8)) ||
    (joint[0] === ' = ' && /^[a-z_]\w*[+*][a-z_]{3}/.test(value))
  // `user1Password` names a variable wherever it stands.
  const isReference = isInCode || (/^[a-z_]\w+$/.test(value) && /.(?:[A-Z_])/.test(value) && value.search(LABEL) >= 0)
  if (!quote && isReference && couldBeCode(value) && !isRandom(value, 10)) return { start, end, verdict: 'code' }
  // "pass" is mostly a verb or a round, and "token" and "credentials" mostly a lexer's and fetch's.
  const isLoose = /^(?:pass|token|credential)s?$/.test(label[0]) && !(isOption && label[0] === 'pass')
  const isLiteral = !isLoose && (quote !== '' || tag !== undefined || isVariable)
  const kind = label[0] === 'pass' && isLoose ? 'key' : kindOf(label)
  const verdict = value.startsWith('-') && space ? undefined : judge(kind, value, isLiteral)
  // A plain word is in doubt only as the whole value on a line of settings. In "Reset password: broken" it is prose.
  const standsAlone = /(?:^|\n)[\s*-]*[\w.]*$/.test(before) && /^[ \t]*(?:\r?\n|$)/.test(text.slice(end, end + 8))
  const isProse = verdict === 'doubtful' && !isLiteral && (!standsAlone || (isName(value) && /[_A-Z]/.test(value)))
  return { start, end, verdict: isProse ? undefined : verdict }
}

/** After "the password is", whatever is in quotes counts, unless it reads as a remark. Backticks as often hold a name. */
function toldPassword(text: string, at: number): Span | undefined {
  const { start, end, value, quote } = valueAt(text, OPENING_QUOTE.test(text[at - 1]!) ? at - 1 : at, 512)
  const isText = quote !== '' && (quote !== '`' || /[^!-~]/.test(value))
  const isSecret = CHINESE.test(value)
    ? isChinesePassword(value) || (isText && isPassphrase(value))
    : isPolicyPassword(value) ||
      (isText && judge('password', value, true) && (!/\s/.test(value) || isPassphrase(value)))
  return isSecret ? { start, end } : undefined
}

/** The first value within reach that looks like a secret. The further it is from the label, the more it must. */
function nearby(text: string, kind: LabelKind, from: number, isInCode: boolean): Span | undefined {
  const line = /^.*/.exec(text.slice(from, from + REACH_CHARS + 1))![0]
  for (const { 0: word, index } of allMatches(line, WORDS)) {
    const isTold = kind === 'password' && TOLD.test(line.slice(0, index).replace(OPENING_QUOTE, ''))
    const told = isTold && !isInCode ? toldPassword(text, from + index) : undefined
    if (told) return told
    const between = line.slice(0, index + /^[:=*([<]*/.exec(word)![0].length)
    const start = from + between.length
    const isQuoted = between.length > 1 && OPENING_QUOTE.test(between)
    if (CHINESE.test(word) || (isInCode && !isQuoted)) continue
    const found = valueAt(text, start, 512)
    const value = found.quote ? '' : /^[!-~]*/.exec(found.value)![0]
    if (value.length < 6 || (isName(value) && !isMailCode(value))) continue
    if (!isQuoted && startsWithCall(text.slice(start, start + 200))) continue
    // The rest of a name, as in `token_count`, and another name's value are not this label's.
    if (between === '' && /^[\w.(/[@>-]/.test(word) && /\w/.test(text[from - 1]!)) continue
    if (/^[\w-]{1,32}=[^=][^!#^*]*$/.test(value) || OTHER_SUBJECT.test(between) || isOrdinary(value)) continue
    if (OTHER_FACT.test(between) && !isRandom(value, 8)) continue
    const isBeside = BESIDE.test(between) && isPasswordLike(value) && !FIELD_OR_TICKET.test(value)
    const isIntroduced = isBeside || INTRODUCED.test(between)
    const isSecret = isCommonId(value)
      ? isIntroduced && (kind === 'password' || (kind === 'key' && value.length > 12))
      : kind === 'password'
        ? isRandom(value, 8) || (isIntroduced && (isPasswordLike(value) || /^\d{6,}$/.test(value) || isMailCode(value)))
        : isRandom(value, kind === 'key' ? 12 : 20) && (kind === 'key' || isIntroduced)
    if (isSecret) return { start, end: start + value.length }
  }
  return undefined
}

function onNextLine(text: string, kind: LabelKind, from: number): Span | undefined {
  const filler = /^(?: is| below| here|[是为如下]){0,3}/.exec(text.slice(from, from + 16))![0]
  const [start, end] = matchAt(NEXT_LINE, text, from + filler.length)?.indices![1] ?? [0, 0]
  const value = text.slice(start, end)
  const looksSecret = kind === 'password' ? isPasswordLike(value) : isRandom(value, 16)
  const isCsvRow = value.includes(',') && /,\S*$/.test(text.slice(Math.max(0, from - 32), from))
  return looksSecret && !isCsvRow && !isOrdinary(value) && !/^[\w-]{1,32}(?::|=[^=])/.test(value)
    ? { start, end }
    : undefined
}

/** The fewer words say that the value is the password, the more it must look like one. */
function beforeLabel(text: string, kind: LabelKind, label: RegExpExecArray): Span | undefined {
  const match = kind === 'hint' && label[0] !== 'key' ? null : matchAt(VALUE_BEFORE, text, label.index)
  if (!match) return undefined
  const [value, between] = [match[1] ?? match[2]!, match[3]!]
  const [start, end] = match.indices![1] ?? match.indices![2]!
  const isNamed = NAMES_IT.test(between)
  if (isOrdinary(value) || isCommonId(value) || CHINESE.test(value)) return undefined
  if (kind !== 'password' || !match[1]) return isNamed && isRandom(value, 8) ? { start, end } : undefined
  // `user01` 的密码 says whose it is.
  if (/^ ?的/.test(between) || OTHER_SUBJECT.test(between)) return undefined
  const isNext = /^[\s(（—←<-]*(?:[这那]个|该|此|新|初始|默认|登录)?$/.test(between)
  const endsClause = !/^ ?[\w\u4e00-\u9fff]/.test(text.slice(label.index + label[0].length).slice(0, 2))
  const isSecret =
    (between.length <= 16 && isPolicyPassword(value)) ||
    ((isNamed || isNext) && isRandom(value, 8)) ||
    (isPasswordLike(value) && (isNamed ? endsClause : isNext && /^[A-Z].*\d{3}$|[!@#]|123/.test(value)))
  return isSecret ? { start, end } : undefined
}

/** Every random value of a cookie header, whatever its name. */
function* inCookies(text: string): Generator<Span> {
  for (const { 0: header, index } of allMatches(
    text,
    /(?:cookie["']?: ?|--cookie |\bcurl\b.{0,200}? -b ).{0,8192}/gi,
  )) {
    for (const { 1: value, index: at } of header.matchAll(/=([\w%.+/|:=-]{16,4096})/g))
      if (isRandom(value!, 16)) yield { start: index + at + 1, end: index + at + 1 + value!.length }
  }
}

export function* labelledSecrets(text: string, withDoubtful: boolean): Generator<Span> {
  let done = 0
  for (const label of allMatches(text, LABEL)) {
    if (label.index < done) continue
    const [kind, from] = [kindOf(label), label.index + label[0].length]
    const direct = assigned(text, label, from)
    const isSecret = direct?.verdict === 'secret' || (withDoubtful && direct?.verdict === 'doubtful')
    const loose = label[0] === 'pass' ? 'hint' : kind
    const isInData = /^[!-~]{512}/.test(text.slice(from, from + 512))
    const span = isSecret
      ? direct
      : isInData
        ? undefined
        : (nearby(text, loose, from, direct?.verdict === 'code') ?? onNextLine(text, loose, from))
    const earlier = direct?.verdict || isInData ? undefined : beforeLabel(text, loose, label)
    if (span) yield span
    if (earlier) yield earlier
    // Looking again inside a long value would make the scan quadratic.
    done = span?.end ?? (direct ? direct.end - 64 : 0)
  }
  yield* inCookies(text)
}
