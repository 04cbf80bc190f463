/** Reads an entry of the `exclude` setting. It tolerates Chinese punctuation, and stray quotes from pasting. */
import { posix } from 'node:path'

/** A sign that separates the items of a list, unless it is inside the brackets of a glob. */
const SEPARATOR = /[,;、。|](?![^{(]*[})])/
/**
 * Many names have spaces in them. So a space separates two folders only before a full path, or in a list such as
 * `-a -b` that YAML did not recognise. Two quotes that meet also separate them.
 */
const GAP = /\s(?=[-"'“‘]?(?:~|[a-z]:)?\/\S)|(?<=^-\p{L}.*)\s(?=-\p{L})|(?<=["'”’」』])\s*(?=["'“‘「『])/iu
/** A Chinese comment with no space before its `#`. YAML leaves it in the entry. `C#项目` is a name. */
const COMMENT = /(?<=[^\s/]{2})# ?\p{sc=Han}[^/]*$/u
/** Quotes, brackets and bullets that YAML did not recognise, and so left around a folder. */
const WRAPPING = /^(?:[\s"'`“”‘’「『【《[]|[-•](?=[\s~/\p{L}]))+|[\s"'`“”‘’」』】》\]]+$/gu
const BRACKETED_CHOICES = /[{(]([^{}()]*[,;、|][^{}()]*)[})]/g

/** Patterns for entries that are probably mistakes. We cannot be sure which folder such an entry means. */
const UNCLEAR = [
  // A negation, a variable, or another user's home folder.
  /^[!$%]|^~\p{L}|\$(?:\{|env:|[A-Z_]{3,}(?:\/|$))|%[A-Za-z_]{3,}%/u,
  // A regular expression, such as `^name`, `name$`, `.*name` or `name.+`. Note that `name.*` is a valid glob.
  /^\^|^[^/]*\$$|^\.\*\/|\.\*[\p{L}\d]|\.\+/u,
  // A path that is relative to an unknown folder.
  /^\.\.(?:\/|$)|^\.\/?$|^[a-z]:[^/]/i,
  // A URL, or a second path that starts inside the first.
  /..:[/~]|\/~\//,
  // A placeholder such as `<name>`, or a glob whose brace is not closed.
  /<[^/]*>|\{[^}]*$/,
]

/** Turns full-width signs into ASCII, composes accents, removes invisible characters, and uses `/` between folders. */
const plainSigns = (path: string): string =>
  path
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replaceAll('〜', '~')
    .replaceAll('\\', '/')

/** Normalizes a path, so that `C:\A\` equals `c:/a`. Apply it to both a pattern and the path to compare it with. */
export const canonicalPath = (path: string): string =>
  posix
    .normalize(plainSigns(path).replace(/\s*\/\s*/g, '/'))
    .replace(/(?<=.)\/$/, '')
    .toLowerCase()

/** Splits an entry such as `~/a, ~/b` into folders or globs. Note that the comma could also be part of one name. */
export function foldersListedIn(entry: string): string[] {
  const asBraces = (_group: string, choices: string): string => `{${choices.replace(/\s*[,;、|]\s*/g, ',')}}`
  return plainSigns(entry)
    .replace(COMMENT, '')
    .split(SEPARATOR)
    .flatMap((item) => item.split(GAP))
    .map((item) => item.replace(WRAPPING, '').replace(BRACKETED_CHOICES, asBraces))
    .filter(Boolean)
}

/** False if the entry should be reported as a mistake, because it would not match the folders that its author meant. */
export function isClearEntry(entry: string): boolean {
  // A quoted list such as "[~/a, ~/b]" would be read as a glob's character class, whose `/` matches every path.
  if (/^\[[^\]]*\/[^\]]*\]$/.test(entry)) return false
  const folders = foldersListedIn(entry)
  return folders.length > 0 && !folders.some((folder) => UNCLEAR.some((pattern) => pattern.test(folder)))
}
