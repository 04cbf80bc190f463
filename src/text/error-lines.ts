/** Picks the few lines of a command's output that show why it failed. */
import { bytes, clip, clipToEnd } from './budget.ts'
import { oneLine, withoutEscapes } from './quote.ts'
import { redactAndClip } from './redact.ts'

const MAX_LINES = 16
/** When there are too many error lines, this many are kept from the end, where tools print their final result. */
const LAST_LINES = 4
const LINE_BYTES = 400
const MAX_BYTES = 2400
const END_CHARS = 4000

const HINT =
  /err(?:or|no|!)|fail|fatal|panic|exception|can(?:no|['’])t|could ?n[o']t|unable|not (?:found|recognized|defined|permitted)|no such|denied|refused|invalid|illegal|unknown|unexpected|undefined ref|conflict|rejected|fault|timed out|^killed|already in use|(?<code>\bE[A-Z]{4,}\b)|^E {3}|^\S+\.\w+:\d+(?::\d+)?: |[✗✘✕×✖⨯●❌]|[报出]错|错误|失败|异常|无[法效]|非法|找不到|未(?:找到|能|定义|知)|没有那个|不是内部|拒绝|不(?:存在|支持|能)|权限不|被占用|超时|缺少|冲突/gim
/** Matches a line that reports an error, such as `TypeError: x`. A line that only mentions an error does not match. */
const REPORT =
  /(?:^|[\s\]:])(?:[\w.]*(?:Error|Exception)(?: \[\w+\])?|error(?:\[\w+\]| [A-Z]+\d+)?|fatal(?: error)?|panic|错误|异常) ?[:：] ?\S.*[^;,{(]$|\b(?:ERROR|FATAL|ERR!|ERR_[A-Z_]+|E[A-Z]{4,}:|Segmentation fault|command not found|Permission denied|No such file or directory|is not recognized as|undefined reference|Module not found|B(?:uild failed|UILD FAIL))|不是内部或外部命令|未找到命令|权限不够|没有那个文件或目录|无法将.*识别为|^(?:(?:--- )?FAIL(?:ED)?\b|\(fail\)|E {3}|[✗✘✕×✖⨯●❌] )|^\d+:\d+ +error |^\S+\.\w+:\d+:\d+: (?!warning|note)|^(?:npm error|Error response|\+ FullyQualifiedErrorId|[A-Z]\w+-\w+ ?: |\w+(?:\.\w+)+\.[A-Z]\w+: )/
/** Matches a line in which a tool says that the whole run failed. */
const VERDICT =
  /(?:(?<![a-z] )|(?<=Found |Tests |Files ))\b[1-9]\d* (?:fail(?:ed|ing)?|errors?)\b|^fatal: |\] Error \d|\bFAIL(?:ED|URE)?\b|\berror(?: [A-Z]+\d+|\[\w+\]):|ERR!|^npm error|Build failed|exit(?:ed with)? code [1-9]/
/** Matches lines that appear near an error but do not report it: source code, a diff, a stack frame, or "0 errors". */
const CONTEXT_LINE =
  /^(?:>? ?[\d ]*[│|]|[+-](?!-- FAIL|- [A-Z]|\w+: | CategoryInfo| Fully)|at \S+ \(|at [\w.$]+\(|throw |raise |\$ )|\b(?:0|no) (?:errors?|fail)/i

export const isVerdict = (line: string): boolean => VERDICT.test(line.slice(0, LINE_BYTES))

const isContextLine = (line: string): boolean => CONTEXT_LINE.test(line.slice(0, LINE_BYTES))

/** Matches the lines that continue an error: one line after a colon, or up to two indented lines. */
const CONTINUATION = /(?<=[:：]\r?)\n.+|(?:\n[ \t]+\S.*){1,2}/y

/** A long line keeps its start and its end, because a chain of causes ends with the root cause. */
function shortened(line: string): string {
  return bytes(line) <= LINE_BYTES ? line : `${clip(line, LINE_BYTES / 2)} ${clipToEnd(line, LINE_BYTES / 2 - 1)}`
}

const cleaned = (text: string): string[] =>
  redactAndClip(text, 16 * LINE_BYTES)
    .split('\n')
    .map(oneLine)
    .map(shortened)

interface Hinted {
  line: string
  continuation: string[]
}

/** Yields each line with a word such as "fail". It searches the whole output at once, as most lines have none. */
function* hintedLines(output: string): Generator<Hinted> {
  const hint = new RegExp(HINT)
  for (let found; (found = hint.exec(output));) {
    // The pattern ignores letter case, but only a word in capitals is a code such as ENOENT.
    if (/[a-z]/.test(found.groups!.code ?? '')) continue
    const end = output.indexOf('\n', found.index)
    CONTINUATION.lastIndex = hint.lastIndex = end < 0 ? output.length : end
    const line = output.slice(output.lastIndexOf('\n', found.index) + 1, hint.lastIndex).trim()
    const continuation = CONTINUATION.exec(output)?.[0].trim().split('\n') ?? []
    if (!isContextLine(line)) yield { line, continuation: continuation.filter((each) => !isContextLine(each.trim())) }
  }
}

/** True if any line reports an error, or only hints at one. */
export const hintsAtError = (output: string): boolean => !hintedLines(withoutEscapes(output)).next().done

/** Keeps only the first of any lines that differ only in their numbers. */
const distinct = (all: Iterable<Hinted>): Hinted[] =>
  [...Map.groupBy(all, ({ line }) => line.slice(0, LINE_BYTES).replace(/\d+/g, '0')).values()].map(([first]) => first!)

const keepEnds = <T>(items: readonly T[], count: number): readonly T[] =>
  items.length <= count ? items : items.toSpliced(Math.max(0, count - LAST_LINES), items.length - count)

/** Returns the output's last lines. It redacts before it splits, because a private key covers several lines. */
const lastLinesOf = (output: string): string[] =>
  redactAndClip(output, 2 * END_CHARS)
    .slice(-END_CHARS)
    .split('\n')
    .filter((line) => /\p{L}/u.test(line) && line !== '[stderr]' && !isContextLine(line.trim()))
    .slice(-LAST_LINES)
    .flatMap(cleaned)

/** Returns the redacted error lines, clearest first. Lines that only hint at an error are added if `failed` is true. */
export function errorLines(raw: string, failed: boolean): string[] {
  const output = withoutEscapes(raw)
  const { reports = [], doubtful = [] } = Object.groupBy(distinct(hintedLines(output)), ({ line }) =>
    isVerdict(line) || REPORT.test(line.slice(0, LINE_BYTES)) ? 'reports' : 'doubtful',
  )
  const kept = [
    ...keepEnds(reports, MAX_LINES),
    ...keepEnds(doubtful, failed ? Math.max(0, MAX_LINES - reports.length) : 0),
  ]
  // The lines that continue an error are added only if there are few errors.
  const hinted = kept.flatMap(({ line, continuation }) =>
    cleaned([line, ...(kept.length <= MAX_LINES / 2 ? continuation : [])].join('\n')),
  )
  let lines: readonly string[] = [
    ...new Set([...hinted, ...(failed && reports.length === 0 ? lastLinesOf(output) : [])]),
  ]
  while (lines.length > MAX_LINES || bytes(lines.join('')) > MAX_BYTES) lines = keepEnds(lines, lines.length - 1)
  return lines.filter(Boolean)
}
