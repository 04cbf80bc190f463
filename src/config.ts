/** Reads the plugin's YAML settings. Nothing here throws: a bad setting costs one warning. */
import { inspect } from 'node:util'
import { CONFIG } from './messages/config.ts'
import type { Phrase } from './messages/phrase.ts'
import { fieldsOf } from './platform/fields.ts'
import { library } from './platform/libraries.ts'
import type { Language } from './text/language.ts'

export type Scope = 'workspace' | 'repository' | 'global'
export type ToolName = 'recall' | 'journal'

export interface Settings {
  enabled: boolean
  language: Language | 'auto'
  handoffPaths: string[]
  handoffMaxAgeDays: number
  maxTitleChars: number
  summaryBytes: number
  tailBytes: number
  /** Undefined unless the user set it. */
  maxBytes: number | undefined
  scope: Scope
  exclude: string[]
  related: boolean
  tools: ToolName[]
  stashTtlDays: number
  timeoutMs: number
  debug: boolean
}

/** What `maxBytes` allows, by default, beyond the two budgets. */
const FRAME_BYTES = 300

export const maxBytesOf = ({ maxBytes, summaryBytes, tailBytes }: Settings, factor = 1): number =>
  maxBytes ?? factor * (summaryBytes + tailBytes) + FRAME_BYTES

export const DEFAULTS: Settings = {
  enabled: true,
  language: 'auto',
  handoffPaths: [
    '.dsh/handoff.md',
    'HANDOFF.md',
    'HANDOVER.md',
    'SESSION_HANDOFF.md',
    '交接文档.md',
    'docs/HANDOFF.md',
    '.claude/handoff.md',
    '.agents/HANDOFF.md',
    'docs/交接文档.md',
    '.agent/handoff.md',
    'docs/agents/handoff.md',
    'docs/session/SESSION_HANDOFF.md',
    '.dsh-handoff/*.md',
    'handoff/*.md',
    'handoffs/*.md',
    'handover/*.md',
  ],
  handoffMaxAgeDays: 30,
  maxTitleChars: 48,
  summaryBytes: 700,
  tailBytes: 600,
  maxBytes: undefined,
  scope: 'workspace',
  exclude: [],
  related: true,
  tools: ['recall'],
  stashTtlDays: 7,
  timeoutMs: 1500,
  debug: false,
}

interface Reader<T> {
  expected: Phrase
  read(value: unknown): T | undefined
}

const wordOf = (value: unknown): string =>
  ['string', 'number', 'boolean'].includes(typeof value) ? String(value).normalize('NFKC').trim().toLowerCase() : ''

const oneOf = <T>(expected: Phrase, ...spellings: [RegExp, T][]): Reader<T> => ({
  expected,
  read: (value) => spellings.find(([spelling]) => spelling.test(wordOf(value)))?.[1],
})

const flag = oneOf(CONFIG.expected.flag, [/^(true|yes|y|on|1)$/, true], [/^(false|no|n|off|0)$/, false])

const count = (min: number, max: number): Reader<number> => ({
  expected: CONFIG.expected.count(min, max),
  read(value) {
    const digits = wordOf(value).replace(/[,_ ](?=\d{3}\b)|\.0+$/g, '')
    return /^\d+$/.test(digits) && Number(digits) >= min && Number(digits) <= max ? Number(digits) : undefined
  },
})

const listOf = <T>(item: Reader<T>): Reader<T[]> => ({
  expected: CONFIG.expected.list(item.expected),
  read(value) {
    const items = (Array.isArray(value) ? value : [value]).map((each) => item.read(each))
    return items.every((each) => each !== undefined) ? items : undefined
  },
})

/** DSH reads a patch file as UTF-8. In one saved as GBK, Chinese arrives as U+FFFD and would match nothing. */
const path = (expected: Phrase, forbidden: RegExp): Reader<string> => ({
  expected,
  read(value) {
    const text = typeof value === 'string' ? value.trim().replaceAll('\\', '/').replace(/^\.\//, '') : ''
    return text && text.length <= 1024 && !/[\0\n\ufffd]/.test(text) && !forbidden.test(text) ? text : undefined
  },
})

const folderList = listOf(path(CONFIG.expected.folders, /^[!$%]|^\.\.(\/|$)/))

const toolList = listOf(
  oneOf<ToolName>(CONFIG.expected.tools, [/^(continuity_)?recall$/, 'recall'], [/^(continuity_)?journal$/, 'journal']),
)

const READERS: { [Key in keyof Settings]: Reader<Settings[Key]> } = {
  enabled: flag,
  language: oneOf<Settings['language']>(
    CONFIG.expected.language,
    [/^auto$/, 'auto'],
    [/^(en([-_].*)?|english)$/, 'en'],
    [/^(zh([-_].*)?|cn|chinese|(简体)?中文)$/, 'zh'],
  ),
  handoffPaths: listOf(path(CONFIG.expected.paths, /^[/~!]|^[a-z]:|(^|\/)\.\.(\/|$)/i)),
  handoffMaxAgeDays: count(0, 36_500),
  maxTitleChars: count(1, 200),
  summaryBytes: count(0, 16_384),
  tailBytes: count(0, 8192),
  maxBytes: count(1, 65_536),
  scope: oneOf<Scope>(
    CONFIG.expected.scope,
    [/^workspace$/, 'workspace'],
    [/^repo(sitory)?$/, 'repository'],
    [/^global$/, 'global'],
  ),
  exclude: {
    expected: folderList.expected,
    read(value) {
      // "a, b" may be one folder or two, so it excludes all three.
      const several = typeof value === 'string' && /[,，;]/.test(value) && !value.includes('{')
      return folderList.read(several ? [value, ...value.split(/[,，;]/).filter((each) => each.trim())] : value)
    },
  },
  related: flag,
  tools: {
    expected: toolList.expected,
    read(value) {
      if (flag.read(value) === false || wordOf(value) === 'none') return []
      return toolList.read(typeof value === 'string' ? value.trim().split(/[\s,]+/) : value)
    },
  },
  stashTtlDays: count(0, 36_500),
  timeoutMs: count(1, 60_000),
  debug: flag,
}

const KEYS = Object.keys(READERS) as (keyof Settings)[]
const squash = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '')
const show = (value: unknown): string =>
  inspect(value, { breakLength: Infinity, compact: true, depth: 1, maxArrayLength: 5, maxStringLength: 60 })

/** Guessing at these two could expose what the user meant to hide. */
const isPrivacyKey = (key: string): boolean => key === 'enabled' || key === 'exclude'

function nearestKey(unknown: string): { key: keyof Settings; close: boolean } {
  const typed = squash(unknown).slice(0, 64)
  if (/ex[cl]{1,3}u[ds]|^ignore/.test(typed)) return { key: 'exclude', close: true }
  if (/^(en[abl]{3}|disabl)/.test(typed)) return { key: 'enabled', close: true }
  const distance = (key: string): number => library('fastest-levenshtein').distance(typed, squash(key))
  const key = KEYS.reduce((best, next) => (distance(next) < distance(best) ? next : best))
  return { key, close: distance(key) <= 3 }
}

/** One bad entry costs only itself. If all are bad, the whole value is. */
function usablePaths(value: unknown, warnings: Phrase[]): unknown {
  const isUsable = (entry: unknown): boolean => READERS.handoffPaths.read([entry]) !== undefined
  if (!Array.isArray(value) || !value.some(isUsable)) return value
  for (const entry of value.filter((each) => !isUsable(each)))
    warnings.push(
      CONFIG.warning(CONFIG.badValue('handoffPaths', READERS.handoffPaths.expected, show(entry)), CONFIG.ignoredEntry),
    )
  return value.filter(isUsable)
}

/** `row` is the patch row that `config` stands in. A setting that is indented too little lands there. */
export function readSettings(config: unknown, row?: unknown): { settings: Settings; warnings: Phrase[] } {
  const given: Partial<Settings> = {}
  const warnings: Phrase[] = []
  let off = false
  const warn = (problem: Phrase, privacy: boolean, otherwise: Phrase): void => {
    off ||= privacy
    warnings.push(CONFIG.warning(problem, privacy ? CONFIG.off : otherwise))
  }

  const isMapping = typeof config === 'object' && !Array.isArray(config)
  if (!isMapping && config !== undefined) {
    const privacy = flag.read(config) === false || /enabl|exclu/i.test(show(config))
    warn(CONFIG.notAMapping(show(config)), privacy, CONFIG.usingDefaults)
  }
  for (const [name, value] of Object.entries(isMapping ? (config ?? {}) : {})) {
    const key = KEYS.find((known) => squash(known) === squash(name))
    if (key === undefined) {
      const nearest = nearestKey(name)
      // A wrong indent can put a privacy key under an unknown one.
      const nested = typeof value === 'object' && Object.keys(value ?? {}).some((inner) => isPrivacyKey(squash(inner)))
      const privacy = nested || (nearest.close && isPrivacyKey(nearest.key))
      warn(CONFIG.unknownKey(show(name), nearest.key), privacy, CONFIG.ignored)
    } else if (value != null || key === 'enabled') {
      const read = READERS[key].read(key === 'handoffPaths' ? usablePaths(value, warnings) : value)
      if (read !== undefined) Object.assign(given, { [key]: read })
      else warn(CONFIG.badValue(key, READERS[key].expected, show(value)), isPrivacyKey(key), CONFIG.usingDefault)
    }
  }

  for (const name of Object.keys(fieldsOf(row))) {
    const key = KEYS.find((known) => squash(known) === squash(name)) ?? (/^ex[cl]{1,3}u[ds]/i.test(name) && 'exclude')
    if (key) warn(CONFIG.misplaced(show(name)), isPrivacyKey(key), CONFIG.ignored)
  }

  const settings = { ...DEFAULTS, ...given }
  settings.enabled &&= !off
  return { settings, warnings }
}
