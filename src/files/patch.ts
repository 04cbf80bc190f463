/**
 * Reads our settings from a `cordis.patch.yml`, which is a YAML list of plugin entries, called rows. It also looks for
 * mistakes, because DSH skips a bad row without a warning.
 */
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { distance, privacySettingIn, type Mistake, mistake, readSettings, shownValue } from '../config.ts'
import { CONFIG } from '../messages/config.ts'
import { causeOf, Refusal } from '../messages/phrase.ts'
import { type Fields, fieldsOf, itemsOf } from '../platform/fields.ts'
import { library } from '../platform/libraries.ts'
import { PACKAGE, PLUGIN } from '../platform/name.ts'

/** This placeholder replaces a `!!js` expression (JavaScript in the YAML file), which only DSH can evaluate. */
const COMPUTED = '\0'

interface Patch {
  /** This plugin's entry in the file, merged as DSH merges it. Settings that are `!!js` expressions are left out. */
  row: Fields
  /** The names of the settings that are `!!js` expressions. Undefined if the file cannot be read. */
  computed?: string[]
  mistakes: Mistake[]
}

function rowsIn(text: string): Fields[] {
  const { load, CORE_SCHEMA, defineScalarTag } = library('js-yaml')
  const js = defineScalarTag('tag:yaml.org,2002:js', { resolve: () => COMPUTED, identify: () => false })
  if (/^\[\]\s*$/m.test(text) && /^\s*- /m.test(text)) throw new Refusal(CONFIG.leftOver)
  const rows = load(text, { schema: CORE_SCHEMA.withTags(js) })
  if (!Array.isArray(rows)) throw new Refusal(CONFIG.notRows)
  // The key `insert` adds plugins. A row there is ours if it has our id, even if its `name` is the path of a git clone.
  const inserted = ({ insert }: Fields): Fields[] =>
    itemsOf(insert).flatMap((row) => (row.id === PLUGIN ? { ...row, name: PACKAGE, isInserted: true } : []))
  return itemsOf(rows).flatMap((row) => (row.insert ? inserted(row) : [row]))
}

const isOurs = ({ id, name }: Fields = {}): boolean => id === PLUGIN && (!name || String(name).includes(PACKAGE))

const resemblesOurName = (value: unknown): boolean =>
  [PLUGIN, PACKAGE, 'continuity', 'dsh-continuity'].some((name) => distance(String(value), name) <= name.length / 8)

/** True if the row's id names another installed plugin. Such a row is no mistake, even if the id resembles ours. */
const belongsToOtherPlugin = ({ id }: Fields, file: string): boolean =>
  [`${id}`, `dsh-${id}`].some((name) => name !== PACKAGE && existsSync(join(file, '../node_modules', name)))

function check(rows: Fields[], file: string): Patch {
  const row: Fields = Object.assign({}, ...rows.filter(isOurs))
  const mistakes = rows.flatMap((each, index) => {
    if (isOurs(each))
      return each.config && each.config !== row.config ? mistake(CONFIG.replaced, privacySettingIn(each)) : []
    const isMeantForUs = Object.values(each).some(resemblesOurName) || (!each.id && isOurs(rows[index - 1]))
    return isMeantForUs && !belongsToOtherPlugin(each, file)
      ? mistake(CONFIG.wrongRow(shownValue(each)), privacySettingIn(each))
      : []
  })
  const config = fieldsOf(row.config === COMPUTED ? (row.config = { exclude: COMPUTED }) : row.config)
  const computed = Object.keys(config).filter((key) => [config[key]].flat().includes(COMPUTED))
  for (const key of computed) delete config[key]
  return { row, computed, mistakes: [...mistakes, ...readSettings(row.config, row).warnings] }
}

export function readPatch(file: string): Patch {
  let text: string | undefined
  try {
    text = existsSync(file) ? readFileSync(file, 'utf8') : ''
    // Most patch files have no rows. For those we do not load the YAML library, which would delay a chat's first step.
    const patch = check(/^\s*(\[\]\s*)?$/.test(text.replace(/#.*/g, '')) ? [] : rowsIn(text), file)
    return { ...patch, mistakes: patch.mistakes.map((each) => ({ ...each, file })) }
  } catch (error) {
    // Look in the raw text for a privacy setting. Comments are removed, and so are the zero bytes of a UTF-16 file.
    const typed = text?.replaceAll('\0', '').replace(/(^|\s)#.*/g, '')
    const hides = typed === undefined ? 'exclude' : /contin/i.test(typed) ? privacySettingIn(typed) : undefined
    return { row: {}, mistakes: [{ ...mistake(CONFIG.unreadable(causeOf(error)), hides), file }] }
  }
}
