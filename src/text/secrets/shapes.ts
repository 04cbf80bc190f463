/**
 * Secrets known by their own shape, or by their place in a URL or a command. Each pattern starts at a literal and
 * bounds its repeats, so that the time is linear and the stack shallow on any text.
 */
import { allMatches } from '../matches.ts'
import { type Span, valueAt } from './extent.ts'
import { CHINESE, isChinesePassword, isPolicyPassword, isOrdinary, isRandom } from './values.ts'

const KEY_EDGE = String.raw`[A-Z ]{0,32}PRIVATE KEY(?: BLOCK)?-----`
const PRIVATE_KEY = new RegExp(
  String.raw`-----BEGIN ${KEY_EDGE}(?:(?:(?!-----)[^]){0,20000}?-----END ${KEY_EDGE}|(?:(?:\s|\\n){1,8}[\w+/=]{16,4096}){0,512})`,
  'g',
)

const TOKEN_SHAPES = [
  /(?:gh[pousr]|github_pat|[sr]k_(?:live|test)|whsec|gsk|shp(?:at|ss|ca)|do[opr]_v1|glsa|lin_api|ntn|sbp|figd|sntry[su])_\w{16,512}/,
  /(?:npm|hf|r8)_[A-Za-z0-9]{30,512}/,
  /(?:gl(?:pat|rt|ptt)-|xox[a-z]-|xapp-\d|pypi-AgE|AIza|ya29\.|GOCSPX-|dckr_pat_|hvs\.|nvapi-|pplx-|AGE-SECRET-KEY-|ATATT3)[\w=-]{10,4096}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}|(?:LTAI|AKID|AKLT|ALTAK-?)[A-Za-z0-9]{12,128}|(?:SEC|dapi)[0-9a-f]{32,64}|SCT\d{3,8}T[A-Za-z0-9]{16,64}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,128}|bce-v3\/[\w/-]{20,128}|[0-9a-f]{32}\.[A-Za-z0-9]{16}(?![\w.])/,
  /(?:bot)?\d{8,12}:AA[\w-]{30,64}/,
  /(?<![_-])eyJ[\w-]{5,2048}\.[\w-]{2,8192}\.[\w-]{0,2048}/,
]
/** A token starts a word, or follows an escape that was written out, such as `\n` or `[32m`. */
const WORD_START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nt]|\[[\d;]{1,8}m))`
const TOKEN = new RegExp(`${WORD_START}(?:${TOKEN_SHAPES.map((shape) => shape.source).join('|')})`, 'g')
/** `sk-` also starts ordinary names, so the key must have a run that no word has. */
const SK_KEY = new RegExp(String.raw`${WORD_START}(?:sk|xai|tvly)-[\w-]{12,512}`, 'g')
const RANDOM_RUN = /[A-Za-z0-9]{16}|(?=[A-Za-z]{0,7}\d)[A-Za-z0-9]{8}/

/** Windows takes a command in any letter case, but `-p` and `-P` still differ. */
const anyCase = (source: string): string => source.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)
const option = (command: string, flag: string): { flag: RegExp; place: RegExp } => ({
  flag: new RegExp(flag),
  place: new RegExp(
    String.raw`\b${anyCase(String.raw`(?:${command})(?:\.exe|\.cmd)?`)}["']?,?(?= )(?:[^\n|;&]|(?<=[\\\x60]\r?)\n){0,200}?\s["']?(?:${flag})(?=[^\s-])`,
    'g',
  ),
})

/** `:3000/` is a port after a host's name, in a web address, and before a query. */
const PORT = String.raw`(?<=(?:\.\w{1,32}|localhost):)\d{1,5}[/?#]|(?<=(?:http|ws)s?:\/\/[\w.-]{1,128}:)(?:\d{1,5}|PORT|port)\/|\d{1,5}(?:\/[\w/-]{0,64})?\?\w{1,32}=`
/** A password can hold an `@`. The host follows the last one before the address ends, unless a dotted name and a path came first. */
const AT_HOST = String.raw`@(?=[\w-]{1,64}(?:\.[\w-]{1,64}){1,8}(?::\d{1,5})?\/|[^\s@]{0,256}?(?:\s|$|["'\x60](?![\w@])|[\u3000-\uffef]|\?\w{1,32}=|:\/\/|\/@))`
const URL_PASSWORD = new RegExp(
  String.raw`:\/\/[^\s:/["'\x60]{0,128}:(?!${PORT})((?:(?!:\/\/|["'\x60][,+]|[，。；])\S){1,256}?)${AT_HOST}`,
  'dg',
)

/** The secret is whichever group matched. With no group, it is the value that follows. */
const PLACES = [
  URL_PASSWORD,
  /:\/\/([A-Za-z0-9]{20,128})(?=@)/dg,
  /\w:(?!\/\/)(\S{1,64}?)(?=@tcp\()/dg,
  /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|\/open-apis\/bot\/(?:v2\/)?hook|discord(?:app)?\.com\/api\/webhooks\/\d{1,24}|\.office\.com\/webhook\w{0,2}|api\.day\.app)\/([\w/@-]{20,256})|\/webhook\/send\?key=([\w-]{20,64})/dg,
  /authorization["']?[ \t]{0,4}[:=,][ \t]{0,4}["']?(?:(?:bearer|basic|token|bot) {1,4}(?![a-z_-]{1,20}\b(?<![A-Z]\w{0,20}[A-Z]\w{0,20}))|(?<!= ?)(?=[a-z]{0,64}\d)|(?=[\w-]{24}))([\w.~+/=-]{8,4096})(?![\w([])|\bbearer {1,4}(?=[\w.~+/-]{0,64}\d)([\w.~+/=-]{8,4096})/dgi,
  /\b(?:curl|wget|http)\b.{0,200}? (?:-u|--user|-a)[ =]?["']?[\w.@-]{1,64}:/g,
  /\b(?:sqlplus|disql|expdp|impdp) \w{1,32}\/([^\s@]{1,64})|\bsmbclient\b.{0,200}? -U ?[\w\\]{1,64}%|-pass(?:in|out|word)? ["']?pass:/dg,
  /\becho ["']?(?:\w{1,32}:)?([^\s"']{1,256}?)["']? ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^|\n]{0,80}--(?:password-)?stdin)/dg,
  /\b(?:IDENTIFIED(?: WITH \w{1,32})? BY|(?:WITH|ENCRYPTED|LOGIN) PASSWORD) '([^'\n]{1,256})'/dgi,
  /(?:\bauth ?= ?|\.login|BasicAuth|NetworkCredential)\((?:["'][^"'\n]{1,64}["']|\w{1,32}), ?["']([^"'\n]{1,256})["']\)/dg,
  /["']([^"'\n]{1,256})["'] ?\| ?ConvertTo-SecureString/dgi,
  /\bgetConnection\([^,\n]{1,256}, ?[^,\n]{1,64}, ?"([^"\n]{1,256})"\)/dg,
  /\bhtpasswd -\w{0,4}b\w{0,4} \S{1,200} \S{1,64} |\bsshpass(?:[\s\\]{1,16}-(?:[a-oq-z]|P \S{1,64})){0,3}[\s\\]{1,16}-p ?|\brabbitmqctl (?:add_user|change_password) [^\s;|]{1,64} /g,
  /(?:(?:\bnet use(?:r| [A-Z*]:)? (?![A-Z*]: )|\/user:)[^\s;|]{1,64} |ConvertTo-SecureString(?=[^|;]{1,300}?-AsPlain| ["'])(?: -\w{1,16}){0,3} )(?![-/&|])/gi,
]

/** Commands that take a password as an option. These patterns are slow to compile and to run, so only text with the flag gets them. */
const OPTIONS = [
  option('mysql(?:dump|admin)?|mariadb|obclient|7za?|unrar', '-p'),
  option(
    '(?:docker|podman|az|oc|registry) login|psexec|certutil|nuget (?:add|update) source|mongo(?:sh|dump|restore)?',
    '-p[ =]?',
  ),
  option('sqlcmd|bcp|(?:un)?zip|mosquitto_(?:pub|sub)|ipmitool', '-P ?'),
  option('redis-cli', '-a '),
  option('gsql', '-W '),
  option('(?:oss|obs)util(?:64)?|nuget push|openssl', '-k[ =]'),
  option('ssh-keygen', '-N ?'),
  option('ssh-keygen', '-P ?'),
  option('signtool', anyCase('/p ')),
  option('schtasks', anyCase('/rp ')),
  option('ldap(?:search|add|modify)', '-w '),
]

/** After one of these accounts, or these options of any command, a value that meets a password policy is a password. */
const BEFORE_PASSWORD = /\b(?:[Rr]oot|[Aa]dmin(?:istrator)?|sa|SA)["']?(?: ?[/,，] ?| )(?=\S{8})| -[pPkwW] (?=\S{8})/g
const MAX_ARGUMENT_CHARS = 256

/** Where only a password can stand, anything is one but a variable or a placeholder. */
function isStandIn(value: string): boolean {
  if (CHINESE.test(value[0] ?? '')) return !isChinesePassword(value)
  if (isRandom(value, 20) || isPolicyPassword(value)) return false
  return isOrdinary(value) || /^pass(?:word|wd)?$|^\$[{(]/i.test(value)
}

export function* shapedSecrets(text: string): Generator<Span> {
  const whole = ({ index, 0: found }: RegExpExecArray): Span => ({ start: index, end: index + found.length })
  yield* allMatches(text, PRIVATE_KEY).map(whole)
  yield* allMatches(text, TOKEN).map(whole)
  yield* allMatches(text, SK_KEY)
    .filter(([key]) => RANDOM_RUN.test(key) && !/x{8}/i.test(key))
    .map(whole)
  for (const match of allMatches(text, BEFORE_PASSWORD)) {
    const { value, ...span } = valueAt(text, whole(match).end, 64)
    if (isPolicyPassword(value) && isRandom(value, 8) && !/[=(<{[\\]|[^!-~]/.test(value) && !isOrdinary(value))
      yield span
  }
  const options = OPTIONS.filter(({ flag }) => flag.test(text)).map(({ place }) => place)
  for (const place of [...PLACES, ...options]) {
    for (const match of allMatches(text, place)) {
      const group = match.indices?.slice(1).find(Boolean)
      const { start, end } = group
        ? { start: group[0], end: group[1] }
        : valueAt(text, whole(match).end, MAX_ARGUMENT_CHARS)
      const value = text.slice(start, end)
      if (!isStandIn(value)) yield { start, end }
    }
  }
}
