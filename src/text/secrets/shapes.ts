/**
 * Finds secrets by their own shape, or by their place in a URL, a command or a call. Every repeat in a pattern has
 * an upper limit. That keeps the time linear and the stack shallow on any text. Some patterns start at a `:` and
 * look back from there, because it is slow to try a pattern at every word.
 */
import { allMatches, matchAt } from '../matches.ts'
import { type Span, valueAt } from './extent.ts'
import { CHINESE, isChinesePassword, isMadeUp, isOrdinary, isPolicyPassword, isRandom } from './values.ts'

const PRIVATE_KEY =
  /(-----BEGIN [A-Z ]{0,32}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----)[^]){0,20000}?-----END [A-Z ]{0,48}-----|(?:(?:\s|\\n){1,8}[\w+/=]{16,4096}){0,512}))/dg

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
const WORD_START = String.raw`(?<![A-Za-z0-9](?<!\\[nt]|\[[\d;]{1,8}m))`
const TOKEN = new RegExp(`${WORD_START}(${TOKEN_SHAPES.map((shape) => shape.source).join('|')})`, 'dg')
/** `sk-` also starts ordinary names. So a match is a key only if it has a random-looking part (`RANDOM_RUN`). */
const SK_KEY = new RegExp(String.raw`${WORD_START}((?:sk|xai|tvly)-[\w-]{12,512})`, 'dg')
const RANDOM_RUN = /^(?!.*x{8}).*?(?:[a-z\d]{16}|(?=[a-z]{0,7}\d)[a-z\d]{8})/i

/** Builds a pattern from parts. It ignores letter case. */
const pattern = (...parts: Parameters<typeof String.raw>): RegExp => new RegExp(String.raw(...parts), 'dgi')

/** Matches a port, so that `3000` in `http://localhost:3000/@me` is not taken for a password. */
const PORT = String.raw`(?<=(?:http|ws)s?:\/\/[\w.-]{1,128}:)(?:\d{1,5}|port)\/|\d{1,5}(?:\/[\w/-]{0,64})?\?\w{1,32}=`
/** Matches the `@` before a URL's host. A password may contain `@` too, so it checks what follows the `@`. */
const AT_HOST = String.raw`@(?=[\w-]{1,64}(?:\.[\w-]{1,64}){1,8}(?::\d{1,5})?\/|[^\s@]{0,256}?(?:\s|$|["'\x60](?![\w@])|[\u3000-\uffef]|\?\w{1,32}=|:\/\/|\/@))`

/** An argument of a call, with its comma. It may have a name before it, or a string or a short call inside it. */
const ARGUMENT = String.raw`(?:"[^"\n]{0,256}"|'[^'\n]{0,256}'|\([^()\n]{0,64}\)|[^,()"'\n]){1,64},\s{0,32}`
/** A word such as "account", as in 测试账号 admin. A name follows it, and then often a password with no label. */
const ACCOUNT = String.raw`(?:[账帐帳][号户號戶密]|用户名|测试用户|管理员|登录用|(?<![\w/-])(?:account|creds|username|in (?:as|with)|(?:login|user)(?=:))(?: is)?(?=[:\s*]))[是为用有如下就可以:：（(\s*\x60"-]{0,8}(?:\d\. )?`
const NAME = String.raw`(?:[\w.@-]{2,64}|(?<![\u4e00-\u9fff](?<![是为]))[\u4e00-\u9fff]{2,4})[\x60"*]{0,2} ?`

/** Maps a password option to the commands that have it. Letter case matters in options such as `-p` and `-P`. */
const PASSWORD_OPTIONS = Object.entries({
  '-p(?! )': 'mysql(?:dump|admin)?|mariadb|obclient|7za?|unrar',
  '-p': '(?:docker|podman|az|oc|registry) login|psexec|certutil|nuget (?:add|update) source|mongo(?:sh|dump|restore)?',
  '-P': 'sqlcmd|bcp|(?:un)?zip|mosquitto_(?:pub|sub)|ipmitool|ssh-keygen',
  '-N': 'ssh-keygen',
  '-a ': 'redis-cli',
  '-[wW] ': 'gsql|ldap(?:search|add|modify)',
  '-k[ =]': '(?:oss|obs)util(?:64)?|nuget push|openssl',
  '/[rR]?[pP] ': 'signtool|schtasks',
}).map(([option, commands]) => {
  // A command's name may be in any letter case, as on Windows.
  const name = commands.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)
  const command = String.raw`\b(?:${name})(?:\.\w{3})?["']?,?(?= )(?:[^\n|;&]|[\\\x60]\r?\n){0,200}?`
  return new RegExp(String.raw`\s["']?${option}(?<=${command})[ =]?(?=[^\s-])`, 'g')
})

/** Patterns for places that always hold a password, as in `://user:x@host`. Even a plain word there is redacted. */
const PLACES = [
  ...PASSWORD_OPTIONS,
  pattern`://[^\s:/["'\x60]{0,128}:(?!${PORT})((?:(?!://|["'\x60][,+]|[，。；])\S){1,256}?)${AT_HOST}`,
  /:\/\/([A-Za-z0-9]{20,128})(?=@)/dg,
  /\w:(?!\/\/)(\S{1,64}?)(?=@tcp\()/dg,
  /(?:hooks\.slack\.com\/\w{1,9}\/|(?:v2|bot)\/hook\/|\/webhook(?:b2\/|s\/\d{1,24}\/|\/send\?key=)|\.office\.com\/webhook\/|api\.day\.app\/)([\w/@-]{20,256})/dg,
  /(?:authorization["']?[ \t]{0,4}[:=,][ \t]{0,4}["']?(?:(?:bearer|basic|token|bot) {1,4}|(?<!= ?)(?=[a-z]{0,64}\d)|(?=[\w-]{24}))|\bbearer {1,4}(?=\S{0,64}\d))([\w.~+/=-]{8,4096})(?![\w([])/dgi,
  /\b(?:curl|wget|http)\b.{0,200}? (?:-u|--user|-a)[ =]?["']?[\w.@-]{1,64}:/g,
  /(?:\bjdbc:\w{1,16}:\w{1,8}:|\b(?:sqlplus|sqlldr|disql|(?:exp|imp)(?:dp)?|rman target) (?:-\w{1,8} |userid=)?["']?)[\w#$]{1,32}\/(\S{1,64}(?=@[\w/(])|[^\s@"']{1,64})/dgi,
  // A line of `.pgpass` is host:port:database:user:password. A log line looks alike, so the host or port must be typical.
  /:(?:(?:\d?[56]43\d|\*|(?<=(?:localhost|\.(?:com|cn)|\d\.\d{1,3}\.\d{1,3}):)\d{4,5}):[\w*-]{1,64}|(?<=\d(?:\.\d{1,3}){3}:)\d{2,5}):[a-z_*][\w.@-]{0,63}:(?![\da-f]{0,4}:)/gi,
  /\bsmbclient\b.{0,200}? -U ?[\w\\]{1,64}%|-pass(?:in|out|word)? ["']?pass:/dg,
  /\becho ["']?(?:\w{1,32}:)?([^\s"']{1,256}?)["']? ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^|\n]{0,80}--(?:password-)?stdin)/dg,
  /\b(?:IDENTIFIED(?: WITH \w{1,32})? BY|(?:WITH|ENCRYPTED|LOGIN) PASSWORD) '([^'\n]{1,256})'/dgi,
  pattern`(?:(?:mysqli?(?:_p?connect)?|PDO|getConnection|Sequelize|ftp_login) ?\(\s{0,32}${ARGUMENT}|(?:\bauth ?= ?|\.login|BasicAuth|Credentials?)\(\s{0,32})${ARGUMENT}(?=["'][^"'\n]{1,256}["']\s{0,32}[,)])`,
  /["']([^"'\n]{1,256})["'] ?\| ?ConvertTo-SecureString/dgi,
  /\bhtpasswd -\w{0,4}b\w{0,4} \S{1,200} \S{1,64} |\bsshpass(?:[\s\\]{1,16}-(?:[a-oq-z]|P \S{1,64})){0,3}[\s\\]{1,16}-p ?|\brabbitmqctl (?:add_user|change_password) [^\s;|]{1,64} /g,
  /(?:(?:\bnet use(?:r| [A-Z*]:)? (?![A-Z*]: )|\/user:)[^\s;|]{1,64} |ConvertTo-SecureString(?=[^|;]{1,300}?-AsPlain| ["'])(?: -\w{1,16}){0,3} )(?![-/&|])/gi,
]

/** Patterns for places that hold either a password or a name. A value there is redacted only if it passes `isMadeUp`. */
const LIKELY_PLACES = [
  // user/password@host and user:password@host. The pattern skips `pkg/name@1.2.3` and `mailto:name@x.com`.
  /[:/](?<=(?<![\w./@-])\w{1,32}.)(?![a-z\d._-]+@[\w.-]+\.[a-z]+(?![\w.:]))([^\s/:"'`]{6,64})@(?!v?\d+(?:\.\d+){0,2}(?![\d.])|sha256)[\w/(]/dg,
  // The most common form of a made-up password, `Admin@123`, counts after any name. `Recall@1000` is a measurement.
  /(?<=\w["*]{0,2} ?[ /／|，、:：-] ?["*]{0,2})([A-Z][a-z]{1,15}\d{0,4}@(?=123|\d{4})\d{3,8}(?<!00)[A-Za-z!#$]{0,4})(?![\w@]|[.:-]\w)/dg,
  // A line of `.pgpass` with any host and port.
  /:(?<=(?<![\w:./-])[\w.-]{1,128}:)\d{4,5}:[^\s:]{1,64}:[a-z_][\w.@-]{0,63}:(?![\da-f]{0,4}:)(?=\S{0,64}[a-z])/g,
  /(?<![\w./\\-])(?:root|admin(?:istrator)?|sa)(?: ?[/／] ?|:|["'], ?(?=["']))/gi,
  // "Use name / x to log in". Without "use" or spaces, the pair may be a branch, as in `fix/issue1234 登录页`.
  pattern`[/／](?<= .|(?:用|use) ?[\w.@-]{2,64}.) ?(?=[!-~]{6,64} ?(?:.{0,2}登[录陆入]|to (?:log|sign) ?in))`,
  // `account bob:x` or `账号 bob x`. In the second form, the password x must end the line or come before ， or 。.
  pattern`${ACCOUNT}[\w.@-]{2,64}(?::|(?<=[\u4e00-\u9fff]\W{1,2}\S{2,64}) (?=[a-z][!-~]{5,64}(?:$|[\n，。])))`,
  // The second or third argument of a call that connects or logs in.
  pattern`(?:connect|log[io]n|sign_?in|auth|ldap_bind)\w{0,16}\(\s{0,32}(?:${ARGUMENT}){1,2}(?=["'][^"'\s/:]{0,64}[\d!@#][^"'\s/:]{0,64}["'])`,
]
/** Matches each slash in `account a / x, b / y`. There `Welcome1` is a password. */
const ACCOUNT_PAIR = pattern`[/／](?<=${ACCOUNT}(?:${NAME}[/／] ?[^\s/，；、]{1,64}[，；、\s] ?){0,4}${NAME}.) ?(?:\*\*)?`
/** At the end of a clause, even `1234` or `hunter2` is a password. Elsewhere it may be another account's name. */
const LAST_ACCOUNT_PAIR = pattern`${ACCOUNT_PAIR.source}(?=\w{4,11}(?:\*\*)?(?:$|[\n，。）)]))`
/**
 * Matches a slash that is not followed by a password: in a series, `user001 / user002`, or in a menu path, `account
 * settings / report2024`. A menu needs "settings" or "page", as `account alice / summer2024` looks the same.
 */
const TWO_NAMES = /(?:(?<=(\w{1,32})(\d) ?)\/ ?\1(?!\2)|(?<=(?:settings|page) ?)\/ ?[a-z]{1,32}20\d)\d(?![\w!@#])/y
/** Matches places that seldom hold a password, such as after `admin `. */
const UNLIKELY_PLACE = /(?:\b(?:root|admin(?:istrator)?|sa)["']?(?: ?[/,，] ?| )| -[pkw] )(?![!-~]{65})/gi
const COOKIE_HEADER = /(?:cookie["']?: ?|--cookie | -b ).{0,8192}/gi

/** True of a variable or a placeholder, which are not secret even where a password is required. */
function isPlaceholder(value: string): boolean {
  if (CHINESE.test(value[0] ?? '')) return !isChinesePassword(value)
  if (isRandom(value, 20) || isPolicyPassword(value) || /^[^$%<{]*\d{3}/.test(value)) return false
  return isOrdinary(value) || /^pass(?:word|wd)?$|^\$[{(]/i.test(value)
}

/** Each rule has patterns that find values, and the test that such a value must pass to be a secret. */
const RULES: [places: RegExp[], isSecret: (value: string) => boolean][] = [
  [[PRIVATE_KEY, TOKEN], () => true],
  [[SK_KEY], (value) => RANDOM_RUN.test(value)],
  [PLACES, (value) => !isPlaceholder(value)],
  [LIKELY_PLACES, isMadeUp],
  [[ACCOUNT_PAIR], (value) => isMadeUp(value) || /^[A-Z][A-Za-z]{3,}\d[a-z\d]*$/.test(value)],
  [[LAST_ACCOUNT_PAIR], (value) => /\d/.test(value) && !isOrdinary(value)],
  [[UNLIKELY_PLACE], (value) => isMadeUp(value) && isPolicyPassword(value) && isRandom(value, 8)],
]

/** Yields the secrets. Each is its pattern's captured group or, if there is no group, the text after the match. */
export function* shapedSecrets(text: string): Generator<Span> {
  for (const [places, isSecret] of RULES) {
    for (const { 0: found, index, indices } of places.flatMap((place) => allMatches(text, place))) {
      const group = indices?.slice(1).find(Boolean)
      const span = group ? { start: group[0], end: group[1] } : valueAt(text, index + found.length)
      if (isSecret(text.slice(span.start, span.end)) && !matchAt(TWO_NAMES, text, index)) yield span
    }
  }
  // Any random value in a cookie header is a secret, whatever the cookie's name.
  for (const { 0: header, index } of allMatches(text, COOKIE_HEADER)) {
    for (const { 0: value, index: at } of allMatches(header, /(?<==)[\w%.+/|:=-]{16,4096}/g))
      if (isRandom(value, 16)) yield { start: index + at, end: index + at + value.length }
  }
}
