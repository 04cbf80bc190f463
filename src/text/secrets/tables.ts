/** Finds secrets in a table column with a heading such as "Password". The table may be Markdown, CSV or plain text. */
import { allMatches } from '../matches.ts'
import type { Span } from './extent.ts'
import { judge, labelKindOf } from './labels.ts'

const ROW = /^(?=.{0,80}?(?:[|\t]|--| {2}|,\S)).{1,4096}/gm
/** With tabs or commas, the first row is the heading. Other tables have a line of dashes under their heading. */
const FIRST_ROW = /^\S[^\t]{0,80}\t|^[^\s,]{1,32}(?:,[^\s,]{1,32})+$/
const RULE = /^(?=.*-)[\s|:+-]+$/
/** Each pattern captures the separator, so that `split` keeps it and the position of each cell can be counted. */
const GAPS = [/(\t)/, /(\|)/, /( {2,})/, /(,)/]

/** A column called `pass` is ignored, because it usually counts tests that passed. */
function columnsOf(heading: string) {
  const gap = GAPS.find((each) => each.test(heading))
  return gap && { gap, kinds: heading.split(gap).map((cell) => labelKindOf(cell.replace(/^"|"$|^ *pass *$/gi, ''))) }
}

export function* secretsInColumns(text: string): Generator<Span> {
  let columns: ReturnType<typeof columnsOf>
  let previous = { row: '', end: -Infinity }
  for (const { 0: row, index } of allMatches(text, ROW)) {
    const continuesTable = index <= previous.end + 2
    if (continuesTable && RULE.test(row)) columns = columnsOf(previous.row)
    else if (continuesTable && columns?.gap.test(row)) {
      let cellStart = index
      for (const [column, cell] of row.split(columns.gap).entries()) {
        const [kind, value] = [columns.kinds[column], cell.trim().replace(/^[`*"]+|[`*"]+$/g, '')]
        const start = cellStart + cell.indexOf(value)
        if (kind && judge(kind, value, false) === 'secret') yield { start, end: start + value.length }
        cellStart += cell.length
      }
    } else columns = FIRST_ROW.test(row) ? columnsOf(row) : undefined
    previous = { row, end: index + row.length }
  }
}
