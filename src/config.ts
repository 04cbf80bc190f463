/** Reads and checks the plugin's YAML settings. Nothing here throws: a bad setting gives one warning. */
import { inspect } from 'node:util'
import { CONFIG } from './messages/config.ts'
import type { Phrase } from './messages/phrase.ts'
import { fieldsOf } from './platform/fields.ts'
import { library } from './platform/libraries.ts'
import { isClearEntry } from './text/folder-patterns.ts'
import type { Language } from './text/language.ts'

export type Scope = 'workspace' | 'repository' | 'global'
export type ToolName = 'recall' | 'journal'

/** The pointer's fixed text needs this many bytes. The default `maxBytes` adds it to `summaryBytes + tailBytes`. */
export const FRAME_BYTES = 300
export const MAX_TAIL_BYTES = 8192

export const maxBytesOf = ({ maxBytes, summaryBytes, tailBytes }: Settings, factor = 1): number =>
  maxBytes ?? factor * (summaryBytes + tailBytes) + FRAME_BYTES

const DECISION_BYTES = 1200
/** The bytes kept free for the pointer's first line, the decisions' heading, and the count of unquoted decisions. */
const HEADINGS_BYTES = 250

/**
 * The bytes allowed for quoted decisions. The default is 0 if `summaryBytes` and `tailBytes` are both 0. If the user
 * has set `maxBytes`, decisions get at most half of it, and they leave `HEADINGS_BYTES` free.
 */
export function decisionBytesOf({ decisionBytes, maxBytes = Infinity, summaryBytes, tailBytes }: Settings): number {
  const wanted = decisionBytes ?? (summaryBytes + tailBytes > 0 ? DECISION_BYTES : 0)
  return Math.max(0, Math.min(wanted, Math.floor(maxBytes / 2), maxBytes - HEADINGS_BYTES))
}

const HANDOFF_PATHS = [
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
]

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

/** Reads a list. If the user typed one value, `split` may turn it into a list: `a, b` becomes `[a, b]`. */
const listOf = <T>(item: Reader<T>, split = (value: unknown): unknown[] => [value]): Reader<T[]> => ({
  expected: CONFIG.expected.list(item.expected),
  read(value) {
    const items = (Array.isArray(value) ? value : split(value)).map((each) => item.read(each))
    return items.every((each) => each !== undefined) ? items : undefined
  },
})

/**
 * Reads a path, and refuses a damaged one. Chinese in a file saved as GBK arrives as U+FFFD, because DSH reads UTF-8.
 * In double quotes, YAML turns the `\t` of a Windows path into a tab.
 */
const path = (expected: Phrase, isAllowed: (text: string) => boolean): Reader<string> => ({
  expected,
  read(value) {
    const text = typeof value === 'string' ? value.trim().replaceAll('\\', '/').replace(/^\.\//, '') : ''
    return text && text.length <= 1024 && !/[\p{Cc}\p{Zl}\p{Zp}\ufffd]/u.test(text) && isAllowed(text)
      ? text
      : undefined
  },
})

const pathInWorkspace = path(CONFIG.expected.paths, (text) => !/^[/~!]|^[a-z]:|(^|\/)\.\.(\/|$)/i.test(text))

/** Refuses `~/a - ~/b`. YAML makes that one value from two list entries that are indented differently. */
const folder = path(CONFIG.expected.folders, (text) => isClearEntry(text) && !/ - ([~/]|[a-z]:)/i.test(text))

/**
 * Splits text into folders at each line that starts a full path. So `"D:\new"`, whose `\n` YAML reads as a line break,
 * stays one value and is refused.
 */
const folders = listOf(folder, (value) =>
  typeof value === 'string' ? value.trim().split(/\n(?=[\s-]*(?:[~/\\]|[a-z]:))/i) : [value],
)

const tools = listOf(
  oneOf<ToolName>(CONFIG.expected.tools, [/^(continuity_)?recall$/, 'recall'], [/^(continuity_)?journal$/, 'journal']),
  (value) => (flag.read(value) === false || wordOf(value) === 'none' ? [] : wordOf(value).split(/[\s,]+/)),
)

const language = oneOf<Language | 'auto'>(
  CONFIG.expected.language,
  [/^auto$/, 'auto'],
  [/^(en([-_].*)?|english)$/, 'en'],
  [/^(zh([-_].*)?|cn|chinese|(简体)?中文)$/, 'zh'],
)

const scope = oneOf<Scope>(
  CONFIG.expected.scope,
  [/^workspace$/, 'workspace'],
  [/^repo(sitory)?$/, 'repository'],
  [/^global$/, 'global'],
)

const setting = <T>(fallback: NoInfer<T>, reader: Reader<T>): Reader<T> & { fallback: T } => ({ ...reader, fallback })

const SETTINGS = {
  enabled: setting(true, flag),
  language: setting('auto', language),
  handoffPaths: setting(HANDOFF_PATHS, listOf(pathInWorkspace)),
  handoffMaxAgeDays: setting(30, count(0, 36_500)),
  maxTitleChars: setting(48, count(1, 200)),
  summaryBytes: setting(700, count(0, 16_384)),
  tailBytes: setting(600, count(0, MAX_TAIL_BYTES)),
  decisionBytes: setting<number | undefined>(undefined, count(0, 32_768)),
  maxBytes: setting<number | undefined>(undefined, count(1, 65_536)),
  scope: setting('workspace', scope),
  exclude: setting([], folders),
  related: setting(true, flag),
  tools: setting(['recall'], tools),
  stashTtlDays: setting(7, count(0, 36_500)),
  timeoutMs: setting(1500, count(1, 60_000)),
  debug: setting(false, flag),
}

export type Settings = { [Key in keyof typeof SETTINGS]: (typeof SETTINGS)[Key]['fallback'] }

const KEYS = Object.keys(SETTINGS) as (keyof Settings)[]
export const DEFAULTS = Object.fromEntries(KEYS.map((key) => [key, SETTINGS[key].fallback])) as Settings

/** The keys that DSH itself reads in a row (one plugin's entry) of `cordis.patch.yml`. */
const ROW_KEYS = new Set(['id', 'name', 'config', 'disabled', 'inject', 'intercept', 'isolate'])
const plainKey = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '')
export const keyOf = (name: string): keyof Settings | undefined => KEYS.find((key) => plainKey(key) === plainKey(name))
export const isMapping = (value: unknown): boolean => typeof value === 'object' && !Array.isArray(value)

export const shownValue = (value: unknown): string =>
  inspect(value, { breakLength: Infinity, compact: true, depth: 1, maxArrayLength: 5, maxStringLength: 60 })

export const distance = (typed: string, known: string): number =>
  library('fastest-levenshtein').distance(plainKey(typed).slice(0, 64), plainKey(known))

/** The settings that protect privacy. We never fall back to their defaults, as that could expose what the user hid. */
type PrivacyKey = 'enabled' | 'exclude' | undefined

export interface Mistake extends Phrase {
  /** The unreadable privacy setting. `enabled` turns the plugin off in this profile, and `exclude` in all profiles. */
  hides: PrivacyKey
  file?: string
}

export const mistake = (problem: Phrase, hides: PrivacyKey, otherwise = CONFIG.ignored): Mistake => ({
  ...CONFIG.warning(problem, hides ? CONFIG.off[hides] : otherwise),
  hides,
})

/** Returns the privacy setting that a value or YAML text seems to contain, even if its name is misspelled. */
export function privacySettingIn(value: unknown): PrivacyKey {
  const text = typeof value === 'string' ? value : inspect(value, { depth: 4 })
  if (/ex[cl]{1,3}u[ds]\w*\b(?!\W?: \[\])/i.test(text)) return 'exclude'
  return /\ben[abl]{3}\w*\b(?!\W+true)|\bdisab\w*\W+true/i.test(text) ? 'enabled' : undefined
}

function nearestKey(name: string): [key: keyof Settings, hides: PrivacyKey] {
  if (/ex[cl]{1,3}u[ds]|^ignore/.test(plainKey(name))) return ['exclude', 'exclude']
  if (/^(en[abl]{3}|disabl)/.test(plainKey(name))) return ['enabled', 'enabled']
  const key = KEYS.reduce((best, next) => (distance(name, next) < distance(name, best) ? next : best))
  return [key, (key === 'enabled' || key === 'exclude') && distance(name, key) <= 3 ? key : undefined]
}

/** Drops each bad entry of `handoffPaths` with a warning. If all are bad, the value is left for the caller to reject. */
function usablePaths(value: unknown, warnings: Mistake[]): unknown {
  const { read, expected } = SETTINGS.handoffPaths
  if (!Array.isArray(value) || !value.some((entry) => read([entry]))) return value
  for (const entry of value.filter((each) => !read([each])))
    warnings.push(mistake(CONFIG.badValue('handoffPaths', expected, shownValue(entry)), undefined, CONFIG.ignoredEntry))
  return value.filter((entry) => read([entry]))
}

/** `row` is the YAML entry around `config`. A setting that is indented too little ends up there, and gets a warning. */
export function readSettings(config: unknown, row?: unknown): { settings: Settings; warnings: Mistake[] } {
  const settings = { ...DEFAULTS }
  const warnings: Mistake[] = []
  const warn = (...parts: Parameters<typeof mistake>): unknown => warnings.push(mistake(...parts))

  if (!isMapping(config) && config !== undefined)
    warn(
      CONFIG.notAMapping(shownValue(config)),
      flag.read(config) === false ? 'enabled' : privacySettingIn(config),
      CONFIG.usingDefaults,
    )
  for (const [name, value] of Object.entries(isMapping(config) ? fieldsOf(config) : {})) {
    const key = keyOf(name)
    const [nearest, hides] = key ? [key, key === 'enabled' || key === 'exclude' ? key : undefined] : nearestKey(name)
    // A wrong indent can put a privacy key under another key.
    const lost = hides === 'exclude' || !isMapping(value) ? hides : (privacySettingIn(value) ?? hides)
    if (!key) warn(CONFIG.unknownKey(shownValue(name), nearest), lost)
    else if (value != null || key === 'enabled') {
      const read = SETTINGS[key].read(key === 'handoffPaths' ? usablePaths(value, warnings) : value)
      if (read !== undefined) Object.assign(settings, { [key]: read })
      else warn(CONFIG.badValue(key, SETTINGS[key].expected, shownValue(value)), lost, CONFIG.usingDefault)
    }
  }
  for (const [name, value] of Object.entries(fieldsOf(row)).filter(([each]) => !ROW_KEYS.has(each))) {
    const hides = privacySettingIn({ [name]: value })
    if (keyOf(name)) warn(CONFIG.misplaced(shownValue(name)), hides)
    else if (hides || (value && isMapping(value))) warn(CONFIG.notConfig(shownValue(name)), hides)
  }
  settings.enabled &&= !warnings.some(({ hides }) => hides)
  return { settings, warnings }
}
