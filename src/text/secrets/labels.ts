/** Finds secrets by a label, as in `password: x`, `--token x` and `密码是 x`. The value may also be a few words away. */
import { allMatches, matchAt } from '../matches.ts'
import { couldBeCode, startsWithCall } from './expressions.ts'
import { lineBefore, type Span, valueAt } from './extent.ts'
import {
  CHINESE,
  isChinesePassword,
  isCommonId,
  isMadeUp,
  isName,
  isNumberedName,
  isOrdinary,
  isPassphrase,
  isPasswordLike,
  isPolicyPassword,
  isRandom,
  isStrongPassword,
  isTechnicalName,
  isUnlikeAnyName,
} from './values.ts'

/** A `password` may be any text. A `key` has digits. After a vague `hint` such as `sig`, a secret must look random. */
export type LabelKind = 'password' | 'key' | 'hint'
/** A `doubtful` value is a plain word or phrase after a label, as in `password: blue`. */
type Verdict = 'secret' | 'doubtful' | undefined

const PASSWORD =
  'pass(?:word|wd|phrase|code)|(?:require|store|key|db|ssh|smtp)pass|masterauth|pwd|(?<![a-z])(?:pass|pw|psk)|密码|(?<![加解])密[ \u3000]码|密碼|口令|授权码'
const KEY =
  '(?:api|access|secret|private|account|app|auth|signing|encryption|master|license|aes)[ _-]?key|secret(?:_?id)?|(?<!publickey)token(?!s)|credentials?|密钥|秘钥|金鑰|令牌|凭证'
const HINT =
  '(?<!(?:public|primary|foreign|sort|cache|partition|idempotency|object|row|host)[ _-]?)key|(?<![a-z])(?:[as]k(?!-)|sig|sign|signature|auth|sid|bduss|sessdata|salt)|sess(?:ion)?(?:_?id)?|cookie|tokens|签名|私钥'
/** A label may have one of these endings, as in SECRET_KEY_PROD and DB_PASSWORD_2. */
const SUFFIX = String.raw`(?:_(?:base|prod|production|dev|test|staging|old|new|value|\d{1,2}))?`
const LABEL = new RegExp(`(?:(${PASSWORD})|(${KEY})|${HINT})(?:(?<=[a-z])s)?${SUFFIX}(?:(?<![a-z])|(?![a-z]))`, 'gi')

/** The text between a label and its value in an assignment: any closing quote, any type annotation, and then the sign. */
const ASSIGNED =
  /(?:\\?["'`]|\*\*)?\]?(?:: ?[a-z]{3,8}(?= ?= ))?[ \t]{0,32}(:=|=>|[:：]\*\*|=(?!=)|[:：](?![:=]))[ \t]{0,32}|(>)|( +)(?=\S)/y
const WORDS = /[^\s"'`“”‘’|\u3000-\u9fff\uff00-\uffef]+/g
/** A line is code if `CODE_BEFORE` matches before the label, or `CODE_AFTER` matches after the value. */
const CODE_BEFORE = /(?:\b(?:const|let|var|val|final|String|return) |\b(?:self|this)\.|\$|->|\w\([^)]*|\{[^}]*)\w*$/
const CODE_AFTER = /[;,][ \t]*$| (?:[-+*%?]|\?\?|\|\||[=!]==?|if|as) /my
/** Matches a value that is itself an assignment, such as `sid=…` in `Cookie: sid=…`. */
const FIELD = /^(?:&\w+|[a-z_-]{2,32}|[A-Z_]{2,32})=[\w"'$/<-][^!#^*]*$/
/** A name such as `gpt-4o-mini` or `my-app-tls-v2`. */
const SLUG = /^[a-z]{2,12}(?:-(?:[a-z]{2,12}|[a-z]?\d[a-z]?)){2,8}$/
/** A value may start this far from its label. */
const REST_OF_LINE = /.{0,49}/y
/** Words and signs that introduce a value, such as "is" and 改成. */
const INTRODUCED =
  /(?:\b(?:is|was|to|be|now|as|value)|[:：=|/→]|[是为為成用填就输]|^'s|是 \S+ 和)[\s"'`*“「\u4e00-\u9fff]{0,12}$|^[\s"'`*）)＝‘]*$|^" value="$/i
/** Words that state the password directly, as in 密码改成：. The value after them may have spaces or Chinese in it. */
const STATED =
  /(?: (?:for|of|to) [\w ]{1,32}?)?(?: ?[(（][^)）\n]{0,32}[)）])?\*{0,2} ?(?:is(?: now)?|was|(?:set |changed )?to|[就我已经还也都现在]{0,3}(?:[是为為]|[改设換换][置定]?[成为為]了?)|(?<=[)）*])[:：]|\|) ?(?:：|:(?![!-)+-~]))?(?:\*\*)? ?/y
/** Matches the text between label and value in `password("x")` or `"password", "x"`. There x may be the password. */
const BESIDE = /^(?:[（【]|["'], ?["']|\(["'])$/
const FIELD_OR_TICKET = /^[a-z_]+\d$|^[A-Z]*\d+$|#\d+$/
/**
 * The words that can link a password to its value, as in 密码我已经改成了 x. With any other word, the subject may be
 * something else, as in 密码输入框用 x or "the password page is x".
 */
const LINKING_WORDS =
  /[(（].*[)）]|^(?: (?:for|of|on|I|we|you) |[在跟和从被]).*|.*[填输]的? *$|^'s|\b(?:is|was|has|been|be|will|should|now|still|to|as|value|\w*(?:set|ly|ed))\b|[是为為就都也还已经现在目前暂时先统一律全部均默认初始的值话我你他们被给改设置定换重更新变修用使写成了好像应该可能以记得如下这那个次临仍然刚才昨今天]/gi
/** Matches what follows a value that is the last word of its clause. */
const CLAUSE_END = /^ ?(?:$|[吧，。；\r\n]|[,.](?!\S))/
/** Words such as "field" or 组件 (component) show that a nearby value such as `layout2` is a name, not a password. */
const PART_BEFORE =
  /^ ?(?!在)[\u4e00-\u9fff]{0,4}(?:[框页窗]|[组控插]件|字段|接口|表单|函数|校验|加密)(?![里过的]).{0,2}[是用改换]|^ (?:\w+ )?(?:field|form|input|page|dialog|component)\b/
const PART_AFTER = /^ ?(?:[这那]个)?(?:[组控插]件|函数|component)/
/** A value after a word such as "commit" or 端口 (port), or in a new sentence, does not belong to the label. */
const OTHER_SUBJECT =
  /(?:负责人|时间|日期|类型|端口|(?:错误|状态)码)(?:是|为|改[成为]|[:：]) ?$|[.;!?] |[。；！？]|\b(?:commit|sha\d*|hash(?:ed)?|checksum|digest|(?:request|trace|user|app)?id|uuid|branch|version|file|user(?:name)?|in|on|see)\b\W*$|提交|哈希|版本|分支|文件|模板|颜色|联系|电话|见 ?$|账号\W*$|用户名?\W*$/i
/** A value that comes before its label, as in "Use X as the password" and X 是数据库密码. */
const VALUE_BEFORE =
  /(?<=(?:["'`“「]([^\s"'`“「]{6,128})["'`”」]\**|(?<![!#-&(-_a-~])([!#-&(-_a-~]{8,128})(?= (?:as|is) | ?[是设作这]))([^"'`。；\n]{0,32}?))/dy
/** Matches words between a value and its label that call the value a secret, like "as the" in "X as the password". */
const CALLS_IT_THE_SECRET =
  /^ (?:as|is) (?:[a-z]{1,12} ){0,3}$|^[\s(（—←<-]*(?:[就才该此新]|[这那]个|初始|默认|登录)?(?:(?:[是为作当]|设[成为])[^，]{0,16})?$/
const NEXT_LINE =
  /(?: is| below| here|[是为如下]){0,3}[ \t"'*:：=|>)）]{0,8}(?:\r?\n[ \t]{0,32}(?:```\w{0,12})?){1,4}(?:[->] |value: ?)?["'`]?(\S{1,512}?)["'`]?,?[ \t]{0,8}$/dmy

/** Matches the end of a phrase after a label. "Paste the token." asks for a secret, but "paste the token log" does not. */
export const PHRASE_END = /[\s*`]{0,8}(?:$|[^\s\w*`\u4e00-\u9fff-]|[吗才]|(?:for|to|so|here)\b)|\r?\n/y

type Label = Span & { word: string; kind: LabelKind }

export const labelsIn = (text: string): Label[] =>
  allMatches(text, LABEL).map(({ 0: word, 1: password, 2: key, index: start }) => {
    return { word, start, end: start + word.length, kind: password ? 'password' : key ? 'key' : 'hint' }
  })

/** Returns the kind of label at the end of a name. For example, `dbPassword` and `密码（旧）` give `password`. */
export function labelKindOf(name: string): LabelKind | undefined {
  const plain = name.slice(-80).replace(/\s*[(（].*[)）]$|[\s*`]+$/, '')
  return labelsIn(plain).find(({ end }) => end === plain.length)?.kind
}

/** Judges a value that is assigned to a label. `isLiteral` is true if it is quoted or set as a variable, not prose. */
export function judge(kind: LabelKind, value: string, isLiteral: boolean): Verdict {
  if (kind === 'password' && isLiteral && isPolicyPassword(value)) return 'secret'
  if (CHINESE.test(value)) return kind === 'password' && isChinesePassword(value) ? 'secret' : undefined
  if (isOrdinary(value) || FIELD.test(value)) return undefined
  if (kind === 'key' && !isLiteral && SLUG.test(value)) return 'doubtful'
  const hasSpaces = /\s/.test(value)
  if (kind === 'hint') return !hasSpaces && isRandom(value, 16) && !isCommonId(value) ? 'secret' : undefined
  if (!hasSpaces && isPasswordLike(value)) return 'secret'
  if (/^\d+$/.test(value)) return value.length >= (kind === 'password' ? 4 : 10) ? 'secret' : undefined
  // A value that has a label in it is a name or a message, as in `password=new_password`. `topsecret` is neither.
  if (value.search(LABEL) >= 0 && !/^[a-z]+secret$/.test(value)) return undefined
  if (kind === 'key') return isLiteral ? 'doubtful' : undefined
  const isLongPhrase = isPassphrase(value) && /\d|^[a-z]+(?: [a-z]+){3,}$/.test(value)
  return isLiteral && (!hasSpaces || isLongPhrase) ? 'secret' : 'doubtful'
}

/** `code` means that an expression follows the label, as in `password = env.PW || "abc"`. We then check its strings. */
type Found = Span & { verdict: Verdict | 'code' }

function assigned(text: string, { word, ...label }: Label): Found | undefined {
  const joint = matchAt(ASSIGNED, text, label.end)
  if (!joint) return undefined
  const [{ length }, sign, tag, space] = joint
  const before = lineBefore(text, label.start, 40)
  const isOption = /(?:^|\s)--?(?:[a-z]{1,16}-){0,2}$/.test(before)
  const isDirective = /^(?:requirepass|masterauth)$/.test(word) || /\blogin \S+ $/.test(before)
  if ((tag && !/<[\w:-]*$/.test(before)) || (space && !isOption && !isDirective)) return undefined

  const { start, end, value, quote } = valueAt(text, label.end + length, 4096)
  const isVariable = sign === '=' && length === 1 && (/^[A-Z_\d]+$/.test(word) || /[;?&]\w*$|-D[\w.]*$/.test(before))
  // `salt1+pepper` and `user1Password` are code even if nothing else on the line is.
  const isFormula = joint[0] === ' = ' && /^[a-z_]\w*(?:[+*][a-z_]{3}|Password$)/.test(value)
  const isInCode = isFormula || sign === ':=' || CODE_BEFORE.test(before) || matchAt(CODE_AFTER, text, end)
  const isCode = startsWithCall(text.slice(start)) || (isInCode && couldBeCode(value) && !isRandom(value, 10))
  if (isCode && !quote) return { start, end, verdict: 'code' }
  // These labels usually mean something else: a test that passes, a lexer's token, or an option of `fetch`.
  const isLoose = /^(?:pass|token|credential)s?$/.test(word) && !(isOption && word === 'pass')
  const isLiteral = !isLoose && Boolean(quote || tag || isVariable)
  const kind = word === 'pass' && isLoose ? 'key' : label.kind
  const verdict = value.startsWith('-') && space ? undefined : judge(kind, value, isLiteral)
  // A plain word may be a secret only on a line of its own, as in a settings file. "Reset password: broken" is prose.
  const standsAlone = /^[\s*-]*[\w.]*$/.test(before) && matchAt(/[ \t]*$/my, text, end)
  const isProse = verdict === 'doubtful' && !isLiteral && (!standsAlone || (isName(value) && /[_A-Z]/.test(value)))
  return { start, end, verdict: isProse ? undefined : verdict }
}

/** Finds the password after words such as "the password is". It skips "must not be empty" in quotes, and a `name`. */
function statedPassword(text: string, from: number): Span | undefined {
  const joint = matchAt(STATED, text, from)
  if (!joint) return undefined
  const { value, quote, ...span } = valueAt(text, from + joint[0].length)
  const isText = quote && (quote !== '`' || /[^!-~]/.test(value)) && !isOrdinary(value) && !labelKindOf(value)
  const looksRight = CHINESE.test(value) ? isChinesePassword : isPolicyPassword
  return looksRight(value) || (isText && isPassphrase(value)) ? span : undefined
}

/** Judges a value that follows a label. `between` is the text between the two, and `after` follows the value. */
function isValueOfLabel(kind: LabelKind, between: string, value: string, after: string, isInCode: boolean): boolean {
  if (value.length < 6 || OTHER_SUBJECT.test(between) || isOrdinary(value) || FIELD.test(value)) return false
  const isLinked = isInCode || !/\p{L}/u.test(between.replace(LINKING_WORDS, ''))
  const isProgramPart = (PART_BEFORE.test(between) || PART_AFTER.test(after)) && isNumberedName(value)
  if (isProgramPart || (kind === 'password' && !isLinked && isTechnicalName(value))) return false
  const isIntroduced = INTRODUCED.test(between) || (BESIDE.test(between) && !FIELD_OR_TICKET.test(value))
  // A value that ends its clause needs less evidence, as in "the password is blue-sky-42." or 密码没变，root123。
  if (kind !== 'hint' && !isInCode && CLAUSE_END.test(after) && /[a-z]/.test(value)) {
    const isStated = isLinked && isIntroduced && /\p{L}/u.test(between)
    if (isStated && (kind === 'password' ? /\d/.test(value) && !labelKindOf(value) : isMadeUp(value))) return true
    if (between.endsWith('，') && isUnlikeAnyName(value)) return true
  }
  if (isName(value) && !isPasswordLike(value)) return false
  if (isCommonId(value)) return isIntroduced && (kind === 'password' || (kind === 'key' && value.length > 12))
  if (kind === 'hint') return isIntroduced && isRandom(value, 20)
  if (isStrongPassword(value)) return true
  if (kind === 'key') return isRandom(value, 12)
  return isRandom(value, 8) || (isIntroduced && (isPasswordLike(value) || /^\d{6,}$/.test(value)))
}

/** Finds the first value after the label, on the same line, that looks like a secret. */
function nearby(text: string, kind: LabelKind, from: number, isInCode: boolean): Span | undefined {
  const line = matchAt(REST_OF_LINE, text, from)![0]
  for (const { 0: word, index } of allMatches(line, WORDS)) {
    const between = line.slice(0, index + /^[:=*([<]*/.exec(word)![0].length)
    const start = from + between.length
    const isQuoted = between.length > 1 && /["'`“‘「『]$/.test(between)
    if (!isQuoted && (isInCode || startsWithCall(text.slice(start)))) continue
    // The rest of a name, as in `token_count`, is not a value.
    if (between === '' && /^[\w.(/[@>-]/.test(word) && /\w/.test(text[from - 1]!)) continue
    const found = valueAt(text, start)
    const value = found.quote ? '' : /^[!-~]*/.exec(found.value)![0]
    const end = start + value.length
    if (isValueOfLabel(kind, between, value, text.slice(end, end + 16), isInCode)) return { start, end }
  }
  return undefined
}

function onNextLine(text: string, kind: LabelKind, from: number): Span | undefined {
  const [start, end] = matchAt(NEXT_LINE, text, from)?.indices![1] ?? [0, 0]
  const value = text.slice(start, end)
  const isCsvRow = value.includes(',') && /,\S*$/.test(lineBefore(text, from, 32))
  return !isCsvRow && !/^[\w-]{1,32}:/.test(value) && isValueOfLabel(kind, ':', value, '', false)
    ? { start, end }
    : undefined
}

/** Finds a secret before its label, as in "Use X as the password". X must look clearly like a secret. */
function beforeLabel(text: string, kind: LabelKind, label: Span): Span | undefined {
  const match = matchAt(VALUE_BEFORE, text, label.start)
  if (!match) return undefined
  const [, quoted, value = quoted!, between = ''] = match
  const [start, end] = match.indices![1] ?? match.indices![2]!
  if (isOrdinary(value) || isCommonId(value) || CHINESE.test(value)) return undefined
  if (kind === 'password' && quoted && between.length <= 16 && isPolicyPassword(value)) return { start, end }
  const endsPhrase = matchAt(PHRASE_END, text, label.end)
  const isPassword = quoted
    ? isMadeUp(value) || (isPasswordLike(value) && endsPhrase)
    : isUnlikeAnyName(value) && (endsPhrase || /用 ?$/.test(lineBefore(text, start, 2)))
  const isSecret = isRandom(value, 8) || (kind === 'password' && isPassword)
  return isSecret && CALLS_IT_THE_SECRET.test(between) ? { start, end } : undefined
}

export function* labelledSecrets(text: string, withDoubtful: boolean): Generator<Span> {
  let done = 0
  for (const label of labelsIn(text)) {
    if (label.start < done) continue
    const [kind, from] = [label.word === 'pass' ? 'hint' : label.kind, label.end]
    const direct = assigned(text, label)
    const isInCode = direct?.verdict === 'code'
    const isSecret = direct?.verdict === 'secret' || (withDoubtful && direct?.verdict === 'doubtful')
    let span: Span | undefined = isSecret ? direct : undefined
    // A label inside a long run of data, such as Base64, is there by chance.
    if (!matchAt(/[!-~]{512}/y, text, from)) {
      if (kind === 'password' && !isInCode) span ??= statedPassword(text, from)
      span ??= nearby(text, kind, from, isInCode) ?? onNextLine(text, kind, from)
      const earlier = !direct?.verdict && beforeLabel(text, kind, label)
      if (earlier) yield earlier
    }
    if (span) yield span
    // Looking again inside a long value would make the scan quadratic.
    done = span?.end ?? (direct ? direct.end - 64 : 0)
  }
}
