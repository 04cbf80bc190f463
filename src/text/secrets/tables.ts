/** Finds secrets in a table column with a heading such as "Password". The table may be Markdown, CSV or plain text. */
import { allMatches } from '../matches.ts'
import type { Span } from './extent.ts'
import { judge, type LabelKind, labelKindOf } from './labels.ts'

const ROW = /^(?=.{0,80}?(?:[|\t]|--| {2}|,\S)).{1,4096}/gm
const RULE = /^(?=.*-)[\s|:+-]+$/
/** Each pattern captures the separator, so that `split` keeps it and the position of each cell can be counted. */
const [BAR, SPACES, TAB, COMMA] = [/(\|)/, /( {2,})/, /(\t)/, /(,)/]

type Columns = { gap: RegExp; kinds: (LabelKind | undefined)[] }

/** A column called `pass` is ignored, because it usually counts tests that passed. */
const columnsOf = (heading: string, gap: RegExp): Columns => ({
  gap,
  kinds: heading.split(gap).map((cell) => labelKindOf(cell.replace(/^"|"$|^ *pass *$/gi, ''))),
})

/** With tabs or commas, the first row is the heading. Other tables have a line of dashes under their heading. */
function columnsOfFirst(row: string): Columns | undefined {
  if (/^\S[^\t]{0,80}\t/.test(row)) return columnsOf(row, TAB)
  return /^[^\s,]{1,32}(?:,[^\s,]{1,32})+$/.test(row) ? columnsOf(row, COMMA) : undefined
}

function* secretsIn(row: string, start: number, { gap, kinds }: Columns): Generator<Span> {
  for (const [column, cell] of row.split(gap).entries()) {
    const value = cell.trim().replace(/^[`*"]+|[`*"]+$/g, '')
    const at = start + cell.indexOf(value)
    if (kinds[column] && judge(kinds[column], value, false) === 'secret') yield { start: at, end: at + value.length }
    start += cell.length
  }
}

export function* secretsInColumns(text: string): Generator<Span> {
  let columns: Columns | undefined
  let previous = { row: '', end: -Infinity }
  for (const { 0: row, index } of allMatches(text, ROW)) {
    if (index > previous.end + 2) columns = columnsOfFirst(row)
    else if (RULE.test(row))
      columns = columnsOf(previous.row, [BAR, TAB].find((gap) => gap.test(previous.row)) ?? SPACES)
    else if (columns?.gap.test(row)) yield* secretsIn(row, index, columns)
    else columns = columnsOfFirst(row)
    previous = { row, end: index + row.length }
  }
}
