/** Secrets known by a label: `password: x`, `--token x`, `密码是 x`, a few words on, or on the next line. */
import { allMatches } from '../matches.ts'
import type { Span } from './shapes.ts'
import { isCommonId, isGenerated, isMailCode, isName, isOrdinary, isPasswordLike, isRandom, isSlug } from './values.ts'

/** A password may be anything. A key has at least digits in it. After a `hint`, only a long random value is a secret. */
export type LabelKind = 'password' | 'key' | 'hint'
/** A `doubtful` value is a plain word or phrase where a secret belongs. */
export type Verdict = 'secret' | 'doubtful' | undefined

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
  /(?:\\?["'`]|\*\*)?\]?(?:: ?[a-z]{3,8}(?= ?= ))?[ \t]{0,32}(:=|=>|[:：]\*\*|[:=：](?![:=]))[ \t]{0,32}|(>)|( +)(?=\S)/y
const QUOTED =
  /([br]?(\\?["'`])|[“「])((?:(?!\2(?<=["'`]))[^\\\n”」]|(?!\2(?<=["'`]))\\.){1,4096})(?:\2(?<=["'`])|[”」])/y
const RUN = String.raw`(?:[^\s"'\x60“”|\u3000-\u9fff\uff00-\uffef]|'(?=\w))`
const BARE = new RegExp(String.raw`["']?(?:${RUN}|(?<=\w)\|(?=[a-z]*[A-Z\d])){1,8192}`, 'y')
const WORDS = new RegExp(`${RUN}{1,512}`, 'g')
/** What follows a value with no space between: the next field, a closing tag, or the end of the sentence. */
const NEIGHBOUR = /&&$|[;,&](?:[\w.-]{1,32}[=:].*|[a-z_.-]{1,32}$)|<\/.*|\\[nr].*|(?:[,;.:)\]}]|\*\*){1,8}$/s
/** Another name with its own value, as in `Cookie: sid=…`. */
const FIELD = /^(?:[a-z_-]{2,32}|[A-Z_]{2,32})=[^=]/
/** How far after its label a secret may stand, and the words that introduce one. */
const REACH_CHARS = 48
const INTRODUCED =
  /(?:\b(?:is|was|to|be|now|as|value)|[:：=|/→]|[是为為成]|[用填])[\s"'`*“「\u4e00-\u9fff]{0,12}$|^[\s"'`*）)＝‘]{0,4}$|^ {2,}$|^" value="$/i
/** A bracket, or a call's next argument, as often holds a field's name, a date or a ticket. */
const BESIDE = /^(?:[（【]|["'], ?["']|\(["'])$/
const FIELD_OR_TICKET = /^[a-z_]+\d$|^[A-Z]+\d+$|#\d+$/
/** 密码字段类型是 NVARCHAR2. */
const OTHER_FACT = /(?:负责人|时间|日期|类型|端口|(?:错误|状态)码)(?:是|为|改[成为]|[:：]) ?$/
const OTHER_SUBJECT =
  /[.;!?] |[。；！？]|\b(?:commit|sha\d*|hash(?:ed)?|checksum|digest|(?:request|trace|user|app)?id|uuid|branch|version|file|user(?:name)?|in|on|see)\b\W*$|提交|哈希|版本|分支|文件|模板|颜色|联系|电话|见 ?$|账号\W*$|用户名?\W*$/i
const NEXT_LINE =
  /[ \t"'*:：=|>)）]{0,8}(?:\r?\n[ \t]{0,32}(?:```\w{0,12})?){1,4}(?:[->] |value: ?)?["'`]?(\S{1,512}?)["'`]?,?[ \t]{0,8}(?:\r?\n|$)/dy

const matchAt = (pattern: RegExp, text: string, index: number): RegExpExecArray | null => (
  (pattern.lastIndex = index),
  pattern.exec(text)
)

const kindOf = ([, password, key]: RegExpExecArray): LabelKind => (password ? 'password' : key ? 'key' : 'hint')

/** The kind of the label that a name ends in, as `dbPassword` and `密码（旧）` do. */
export function labelKindOf(name: string): LabelKind | undefined {
  const plain = name.slice(-80).replace(/\s*[(（].*[)）]$|[\s*`]+$/, '')
  const label = allMatches(plain, LABEL).find(({ index, 0: found }) => index + found.length === plain.length)
  return label && kindOf(label)
}

/** Of a value that is given to a label. `isLiteral` if it is quoted or set as a variable, so that it cannot be prose. */
export function judge(kind: LabelKind, value: string, isLiteral: boolean): Verdict {
  if (kind === 'password' && isLiteral && isGenerated(value)) return 'secret'
  if (isOrdinary(value) || FIELD.test(value)) return undefined
  if (kind === 'key' && !isLiteral && isSlug(value)) return 'doubtful'
  const hasSpaces = /\s/.test(value)
  if (kind === 'hint') return !hasSpaces && isRandom(value, 16) && !isCommonId(value) ? 'secret' : undefined
  if (!hasSpaces && (isPasswordLike(value) || isMailCode(value))) return 'secret'
  if (/^\d+$/.test(value)) return value.length >= (kind === 'password' ? 4 : 10) ? 'secret' : undefined
  // `password=new_password`, and "Password is required".
  if (value.search(LABEL) >= 0 || /[\u4e00-\u9fff]/.test(value)) return undefined
  if (kind === 'password') return isLiteral && !hasSpaces ? 'secret' : 'doubtful'
  return isLiteral ? 'doubtful' : undefined
}

type Found = Span & { verdict: Verdict }

function assigned(text: string, label: RegExpExecArray, from: number): Found | undefined {
  const joint = matchAt(ASSIGNED, text, from)
  if (!joint) return undefined
  const [{ length }, sign, tag, space] = joint
  const before = text.slice(Math.max(0, label.index - 40), label.index)
  const isOption = /(?:^|\s)--?(?:[a-z]{1,16}-){0,2}$/.test(before)
  const isDirective = /^(?:requirepass|masterauth)$/.test(label[0]) || /\blogin \S+ $/.test(before)
  if ((tag && !/<[\w:-]*$/.test(before)) || (space && !isOption && !isDirective)) return undefined

  const quoted = matchAt(QUOTED, text, from + length)
  const start = from + length + (quoted?.[1]!.length ?? 0)
  const value = quoted?.[3] ?? matchAt(BARE, text, start)?.[0].replace(/\($/, '()').replace(NEIGHBOUR, '') ?? ''
  const end = start + value.length
  const isVariable =
    sign === '=' && length === 1 && (/^[A-Z_\d]+$/.test(label[0]) || /[;?&]\w*$|-D[\w.]*$/.test(before))
  // "pass" is mostly a verb or a round, and "token" and "credentials" mostly a lexer's and fetch's.
  const isLoose = /^(?:pass|token|credential)s?$/.test(label[0]) && !(isOption && label[0] === 'pass')
  const isLiteral = !isLoose && (quoted !== null || tag !== undefined || isVariable)
  const kind = label[0] === 'pass' && isLoose ? 'key' : kindOf(label)
  const verdict = value.startsWith('-') && space ? undefined : judge(kind, value, isLiteral)
  // A plain word is in doubt only as the whole value on a line of settings. In "Reset password: broken" it is prose.
  const standsAlone = /(?:^|\n)[\s*-]*[\w.]*$/.test(before) && /^[ \t]*(?:\r?\n|$)/.test(text.slice(end, end + 8))
  const isProse = verdict === 'doubtful' && !isLiteral && (!standsAlone || (isName(value) && /[_A-Z]/.test(value)))
  return { start, end, verdict: isProse ? undefined : verdict }
}

/** The first word within reach that looks like a secret. The further it is from the label, the more it must. */
function nearby(text: string, kind: LabelKind, from: number): Span | undefined {
  const line = /^.*/.exec(text.slice(from, from + REACH_CHARS + 512))![0]
  for (const { 0: word, index } of line.matchAll(WORDS)) {
    const lead = /^[:=*([<']*/.exec(word)![0].length
    const [between, value] = [line.slice(0, index + lead), word.slice(lead).replace(NEIGHBOUR, '')]
    if (between.length > REACH_CHARS) return undefined
    if (value.length < 6 || (isName(value) && !isMailCode(value))) continue
    // The rest of a name, as in `token_count`, and another name's value are not this label's.
    if (between === '' && /^[\w.(/[-]/.test(word) && /\w/.test(text[from - 1]!)) continue
    if (/^[\w-]{1,32}=./.test(value.replace(/=+$/, '')) || OTHER_SUBJECT.test(between) || isOrdinary(value)) continue
    if (OTHER_FACT.test(between) && !isRandom(value, 8)) continue
    const isBeside = BESIDE.test(between) && isPasswordLike(value) && !FIELD_OR_TICKET.test(value)
    const isIntroduced = isBeside || INTRODUCED.test(between)
    const isSecret = isCommonId(value)
      ? isIntroduced && (kind === 'password' || (kind === 'key' && value.length > 12))
      : kind === 'password'
        ? isRandom(value, 8) || (isIntroduced && (isPasswordLike(value) || /^\d{6,}$/.test(value) || isMailCode(value)))
        : isRandom(value, kind === 'key' ? 12 : 20) && (kind === 'key' || isIntroduced)
    if (isSecret) return { start: from + between.length, end: from + between.length + value.length }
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

/** "Use X as the password", and X 是数据库密码. */
function* beforeLabels(text: string): Generator<Span> {
  const joints =
    /(?<=\S)["'`]? ?(?: (?:as|is) (?:[a-z]{1,12} ){1,3}(?:password|token|key)\b|(?:是|设[成为]|作为)[^，。\n]{0,16}?(?:密码|密钥))/gi
  for (const { index } of allMatches(text, joints)) {
    const value = /[!#-&(-_a-~]*$/.exec(text.slice(Math.max(0, index - 128), index))![0]
    if (isRandom(value, 8) && !isOrdinary(value) && !isCommonId(value))
      yield { start: index - value.length, end: index }
  }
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
    const span = isSecret ? direct : isInData ? undefined : (nearby(text, loose, from) ?? onNextLine(text, loose, from))
    if (span) yield span
    // Looking again inside a long value would make the scan quadratic.
    done = span?.end ?? (direct ? direct.end - 64 : 0)
  }
  yield* beforeLabels(text)
  yield* inCookies(text)
}
