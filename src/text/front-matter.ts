import { library } from '../platform/libraries.ts'

/** Front matter past this size is not read. */
export const FRONT_MATTER_CHARS = 16_384
const BLOCK = /^(\s*---[ \t]*\r?\n)((?:.*\r?\n)*?)((?:---|\.\.\.)[ \t]*(?:\r?\n|$))/
const FIELD = /^["']?([\w-]+)["']?[ \t]*[:：][ \t]*(.*)$/gm

interface MarkdownFile {
  /** The top-level text fields, by lower-case name. */
  fields: Map<string, string>
  body: string
  /** Why the YAML could not be parsed. Simple `key: value` lines are still read into `fields`. */
  problem?: string
}

/** Loads YAML and leaves every scalar as text. Aliases are refused, because they can make a small file expand hugely. */
export function loadYaml(text: string): unknown {
  const { loadAll, FAILSAFE_SCHEMA } = library('js-yaml')
  return loadAll(text, { schema: FAILSAFE_SCHEMA, maxAliases: 0 })[0]
}

export function splitFrontMatter(text: string): MarkdownFile {
  const block = BLOCK.exec(text.slice(0, FRONT_MATTER_CHARS))
  if (!block) return { fields: new Map(), body: text }
  const [whole, , yaml = ''] = block
  const document = (entries: [string, unknown][]): MarkdownFile => ({
    fields: new Map(entries.flatMap(([key, value]) => (typeof value === 'string' ? [[key.toLowerCase(), value]] : []))),
    body: text.slice(whole.length),
  })
  const lines = [...yaml.matchAll(FIELD)].map(([, key, value]): [string, string] => [key!, value!.trim()])
  // Ordinary text between two `---` lines is not front matter.
  if (lines.length === 0) return { fields: new Map(), body: text }
  try {
    const loaded = loadYaml(yaml)
    if (typeof loaded !== 'object' || loaded === null) throw new Error('it is not a list of `key: value`')
    return document(Object.entries(loaded))
  } catch (error) {
    const unquoted = lines.map(([key, value]): [string, string] => [key, value.replace(/^(["'])(.*)\1$/, '$2')])
    return { ...document(unquoted), problem: (error as Error).message.split('\n')[0]! }
  }
}

export const lineEndOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n'

const lineOf = (key: string): RegExp => new RegExp(`^["']?${key}["']?[ \\t]*[:：].*?([ \\t]#.*)?$`, 'im')

/** True if the front matter has this field, even if its value is a list or a mapping. */
export const hasField = (text: string, key: string): boolean =>
  lineOf(key).test(BLOCK.exec(text.slice(0, FRONT_MATTER_CHARS))?.[2] ?? '')

/** Sets one field of the front matter, and changes nothing else. Returns the front matter as `head`, and the rest. */
export function withField(text: string, key: string, value: string): { head: string; body: string } {
  const field = `${key}: ${value}`
  const block = BLOCK.exec(text.slice(0, FRONT_MATTER_CHARS))
  const [whole = '', open = '', yaml = '', close = ''] = block ?? []
  const [line, lineEnd] = [lineOf(key), lineEndOf(text)]
  if (yaml.search(FIELD) < 0) return { head: ['---', field, '---', ''].join(lineEnd), body: text }
  const fields = line.test(yaml) ? yaml.replace(line, `${field}$1`) : yaml + field + lineEnd
  return { head: open + fields + close + (close.endsWith('\n') ? '' : lineEnd), body: text.slice(whole.length) }
}
