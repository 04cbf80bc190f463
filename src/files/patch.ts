/** The check of a patch file, for the plugin and the command line alike. DSH says nothing of a row that it skips. */
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { distance, hiddenIn, type Mistake, mistake, readSettings, show } from '../config.ts'
import { CONFIG } from '../messages/config.ts'
import { causeOf, Refusal } from '../messages/phrase.ts'
import { type Fields, fieldsOf, itemsOf } from '../platform/fields.ts'
import { library } from '../platform/libraries.ts'
import { PACKAGE, PLUGIN } from '../platform/name.ts'

/** Stands for a `!!js` expression, which only DSH can run. */
const COMPUTED = '\0'

interface Patch {
  /** Our row as DSH applies it, without what is computed. */
  row: Fields
  /** The settings that are computed. Undefined if the file cannot be read. */
  computed?: string[]
  mistakes: Mistake[]
}

function rowsIn(text: string): Fields[] {
  const { load, CORE_SCHEMA, defineScalarTag } = library('js-yaml')
  const js = defineScalarTag('tag:yaml.org,2002:js', { resolve: () => COMPUTED, identify: () => false })
  if (/^\[\]\s*$/m.test(text) && /^\s*- /m.test(text)) throw new Refusal(CONFIG.leftOver)
  const rows = load(text, { schema: CORE_SCHEMA.withTags(js) })
  if (!Array.isArray(rows)) throw new Refusal(CONFIG.notRows)
  // An inserted row may have any name.
  const inserted = ({ insert }: Fields): Fields[] =>
    itemsOf(insert).flatMap((row) => (row.id === PLUGIN ? { ...row, name: PACKAGE } : []))
  return itemsOf(rows).flatMap((row) => (row.insert ? inserted(row) : [row]))
}

const isOurs = ({ id, name }: Fields = {}): boolean => id === PLUGIN && (!name || String(name).includes(PACKAGE))

const namesUs = (value: unknown): boolean =>
  [PLUGIN, PACKAGE, 'continuity', 'dsh-continuity'].some((name) => distance(String(value), name) <= name.length / 8)

/** Another plugin may have a name like ours. */
const isAnothers = ({ id }: Fields, file: string): boolean =>
  [`${id}`, `dsh-${id}`].some((name) => name !== PACKAGE && existsSync(join(file, '../node_modules', name)))

function check(rows: Fields[], file: string): Patch {
  const row: Fields = Object.assign({}, ...rows.filter(isOurs))
  const mistakes = rows.flatMap((each, index) => {
    if (isOurs(each)) return each.config && each.config !== row.config ? mistake(CONFIG.replaced, hiddenIn(each)) : []
    const isMeant = Object.values(each).some(namesUs) || (!each.id && isOurs(rows[index - 1]))
    return isMeant && !isAnothers(each, file) ? mistake(CONFIG.wrongRow(show(each)), hiddenIn(each)) : []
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
    // Most have no rows, which spares a first step loading YAML.
    const patch = check(/^\s*(\[\]\s*)?$/.test(text.replace(/#.*/g, '')) ? [] : rowsIn(text), file)
    return { ...patch, mistakes: patch.mistakes.map((each) => ({ ...each, file })) }
  } catch (error) {
    // Without its comments, and legible even if it is UTF-16.
    const typed = text?.replaceAll('\0', '').replace(/(^|\s)#.*/g, '')
    const hides = typed === undefined ? 'exclude' : /contin/i.test(typed) ? hiddenIn(typed) : undefined
    return { row: {}, mistakes: [{ ...mistake(CONFIG.unreadable(causeOf(error)), hides), file }] }
  }
}
