/** Finds secrets by their label: `password: x`, `API_KEY="x"`, `--token x`, `密码是 x`. */

const PASSWORD = 'pass(?:word|wd|phrase)|pwd|(?<![a-z-])pass|密码|口令'
const KEY = '(?:api|access|secret|private|account|app|auth|signing|encryption|master)[ _-]?key|(?<=[_?&])key|密钥|秘钥'
const NAME = `(?:${PASSWORD}|${KEY}|secret|token|credentials?|令牌)`
/** As in SECRET_KEY_PROD and DB_PASSWORD_2. */
const SUFFIX = '(?:_(?:base|prod|production|dev|test|staging|old|new|\\d{1,2}))?'
/** What may close the name, and a type annotation. */
const AFTER_NAME = String.raw`(?:\\?["'\x60]|\*\*)?\]?(?:: ?[a-z]{3,8}(?= ?= ))?`
const JOINT = String.raw`[ \t]{0,16}(?::=|=>|[:：]\*\*|[:=：](?![:=])|(?:是|为|(?<= )is\b) ?[:：]?)[ \t]{0,16}|[ >]`
const QUOTED = String.raw`([br]?(\\?["'\x60]))((?:(?!\5)[^\\\n]|(?!\5)\\.){1,4096})\5`
const BARE = String.raw`["']?(?:[^\s"'\x60\u3000-\u9fff\uff00-\uffef]|'(?=\w)){1,8192}`
const ASSIGNMENT = new RegExp(
  `(--(?:[a-z]{1,16}-)?|<)?(${NAME})${SUFFIX}${AFTER_NAME}(${JOINT})(?=${QUOTED}|(${BARE}))`,
  'gi',
)

const IS_PASSWORD = new RegExp(`^(?:${PASSWORD})$`, 'i')
const ENDS_IN_NAME = new RegExp(`${NAME}(?=${SUFFIX}$)`, 'i')
/** Variables, placeholders, types and calls: code about a secret, not the secret. */
const CODE =
  /^(?:\[redacted\]|\$[{(]|\$[A-Z_]+$|<[\w -]+>$|[[{]$|\*+$|(?:process\.env|os\.environ|this|self)[.[]|[a-z_][\w.]{0,64}\((?:$|.*\)$)|(?:str|string|number|boolean|null|none|nil|undefined|true|false|required|optional|await|new)$)/i
const EXPRESSION = /^[a-z_]{1,32}(?:\.[a-z_]{1,32}|\[\w{1,16}\]){1,8}$/i
const PATH = /^(?:~|\.{1,2}|[A-Za-z]:)?[/\\][\w./\\-]*$|^[\w.-]+\/[\w./-]*\.[a-z]{1,5}$/
/** Base64 has slashes too, but no path has a name like this. */
const RANDOM_NAME = /(?:^|\/)(?=[^/]{0,64}\d)(?=[^/]{0,64}[A-Z])[A-Za-z\d]{12}/
const WORD = /^(?:[A-Za-z][A-Za-z-]{0,11}|\d{1,5})[.!?:]?$/

interface Labelled {
  name: string
  value: string
  quoted: boolean
  joint: string
  /** The `--` of an option, or the `<` of a tag. */
  lead?: string | undefined
}

function isSecret({ name, value, quoted, joint, lead }: Labelled): boolean {
  if (!value || CODE.test(value) || (value.length < 512 && PATH.test(value) && !RANDOM_NAME.test(value))) return false
  const password = IS_PASSWORD.test(name)
  if (!quoted && EXPRESSION.test(value) && (!password || ENDS_IN_NAME.test(value))) return false
  // A bare `key` is mostly a map's or a table's. It is a secret as a variable of the environment or of a URL.
  if (/^key$/i.test(name)) return joint === '=' && /^(?=.*\d)[\w-]{16,}$/.test(value) && !/^\w{8}-\w{4}-/.test(value)
  if (name === 'pass' && lead === undefined && joint.trim() !== '=' && !quoted)
    return !WORD.test(value) && joint.includes(':')
  if (joint === '>') return lead === '<'
  if (joint === ' ' && lead?.startsWith('--')) return !value.startsWith('-')
  if (joint === ' ')
    return (
      password &&
      name !== 'pass' &&
      (quoted ? name === 'PASSWORD' : /^[密口]/.test(name) && /^(?=.*\d).{6}/.test(value))
    )
  if (/is|是|为/.test(joint) && !/[:：]/.test(joint)) return quoted || /^(?=.*[^A-Za-z.!?-]).{6}/.test(value)
  if (password || !WORD.test(value)) return true
  // "token: expired" is prose and `token: "USDT"` is a name, but API_KEY=letmein is a key.
  return !/^\d+$/.test(value) && (joint === '=' || (quoted && !/^(?:token|credentials?)$/i.test(name)))
}

/** Whether a JSON value is a secret because of its key. */
export function isSecretField(key: string, value: string): boolean {
  const name = ENDS_IN_NAME.exec(key)?.[0]
  return name !== undefined && isSecret({ name, value, quoted: true, joint: ':' })
}

export function replaceLabelled(text: string, replacement: string): string {
  let result = ''
  let done = 0
  ASSIGNMENT.lastIndex = 0
  for (let match; (match = ASSIGNMENT.exec(text));) {
    const [, lead, name = '', joint = '', opening = '', , inQuotes, bare = ''] = match
    const start = ASSIGNMENT.lastIndex + opening.length
    const value = inQuotes ?? bare.replace(/(?:&\w{1,32}=|<\/).*$|[,;]$/, '')
    if (isSecret({ name, value, quoted: inQuotes !== undefined, joint, lead })) {
      result += text.slice(done, start) + replacement
      ASSIGNMENT.lastIndex = done = start + value.length
    } else if (bare.length > 256) {
      // Looking again inside a long value would make the scan quadratic.
      ASSIGNMENT.lastIndex = start + bare.length - 256
    }
  }
  return result + text.slice(done)
}
