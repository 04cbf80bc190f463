/** The few lines of a command's output that tell why it failed. */
import { clip } from './budget.ts'
import { oneLine, withoutEscapes } from './quote.ts'
import { scrub } from './redact.ts'

const MAX_LINES = 16
/** Of too many, these are taken from the end, where tools put their verdict. */
const LAST_LINES = 4
const LINE_BYTES = 300
const END_CHARS = 4000

const HINT =
  /err(?:or|no|!)|fail|fatal|panic|exception|can(?:no|['’])t|could ?n[o']t|unable|not (?:found|recognized|defined|permitted)|no such|denied|refused|invalid|illegal|unknown|unexpected|undefined ref|conflict|rejected|fault|timed out|\bE[A-Z]{4,}\b|^E {3}|[✗✘✕×✖⨯●❌]|错误|失败|异常|无法|找不到|不是内部|拒绝|不存在/gim
/** A line that reports an error, and does not merely hold the word. */
const REPORT =
  /(?:^|[\s\]:])(?:[\w.]*(?:Error|Exception)(?: \[\w+\])?|error(?:\[\w+\]| [A-Z]+\d+)?|fatal(?: error)?|panic|错误|异常) ?[:：] ?\S.*[^;,{(]$|\b(?:ERROR|FATAL|ERR!|ERR_[A-Z_]+|E[A-Z]{4,}:|Segmentation fault|command not found|Permission denied|No such file or directory|is not recognized as|undefined reference)|不是内部或外部命令|无法将.*识别为|^(?:(?:--- )?FAIL(?:ED)?\b|\(fail\)|E {3}|[✗✘✕×✖⨯●❌] )|^\d+:\d+ +error /
/** Source code that a tool shows around an error, a diff, a stack frame, and counts of no errors. */
const AROUND =
  /^(?:>? ?[\d ]*[│|]|[+-](?!-- FAIL)|at \S+ \(|at [\w.$]+\(|throw |raise |\$ )|\b(?:0|no) (?:errors?|fail)/i

const cleaned = (line: string): string => clip(oneLine(scrub(line, 4 * LINE_BYTES)), LINE_BYTES)

/** Looks at a line only if it has a word that hints at an error, since most output has none. */
function* hintedLines(output: string): Generator<string> {
  const hint = new RegExp(HINT)
  for (let found; (found = hint.exec(output));) {
    const end = output.indexOf('\n', found.index)
    hint.lastIndex = end < 0 ? output.length : end
    yield output.slice(output.lastIndexOf('\n', found.index) + 1, hint.lastIndex).trim()
  }
}

/** The first of the lines that differ only in their numbers. */
const distinct = (lines: readonly string[]): string[] =>
  [...Map.groupBy(lines, (line) => line.slice(0, LINE_BYTES).replace(/\d+/g, '0')).values()].map(([first]) => first!)

const atMost = (lines: readonly string[], count: number): readonly string[] =>
  lines.length <= count ? lines : lines.toSpliced(Math.max(0, count - LAST_LINES), lines.length - count)

/** Redacted, and the surest first. Unless the command is known to have `failed`, only lines that plainly report an error. */
export function errorLines(raw: string, failed: boolean): string[] {
  const output = withoutEscapes(raw)
  const hinted = distinct([...hintedLines(output)].filter((line) => !AROUND.test(line.slice(0, LINE_BYTES))))
  const { reports = [], doubtful = [] } = Object.groupBy(hinted, (line) =>
    REPORT.test(line.slice(0, LINE_BYTES)) ? 'reports' : 'doubtful',
  )
  const lines = [
    ...atMost(reports, MAX_LINES),
    ...(failed ? atMost(doubtful, Math.max(0, MAX_LINES - reports.length)) : []),
  ]
  if (!failed || reports.length > 0) return lines.map(cleaned)

  // With no line that is surely the error, it is likely near the end. That is redacted as a whole, as a key spans lines.
  const ending = scrub(output, 2 * END_CHARS)
    .slice(-END_CHARS)
    .split('\n')
    .filter((line) => /\p{L}/u.test(line) && line !== '[stderr]' && !AROUND.test(line.trim()))
  return [...new Set([...atMost(lines, MAX_LINES - LAST_LINES), ...ending.slice(-LAST_LINES)].map(cleaned))]
}
