/** Ranks a request's sentences: its lead, what it asks at its end, and of a pasted log only the error line. */
import { bytes } from '../text/budget.ts'
import { type Excerpt, excerptOf } from '../text/excerpt.ts'
import { sentencesOf, shortenPaths } from '../text/prose.ts'
import { oneLine } from '../text/quote.ts'

/** A lead as short as "Implement this plan:" takes the next sentence with it. */
const SHORT_LEAD_BYTES = 48
const MAX_BACKGROUND = 12
const MAX_LINE_CHARS = 400
/** How many lines of their own people put before, and after, what they paste. */
const OWN_LINES = 2

/** Best first. */
const ERROR_LINES = [
  /(?:^|[\s\]])(?:[\w.]+(?:Error|Exception)(?: \[\w+\])?|Error|error(?:\[\w+\]| [A-Z]+\d+)?|fatal(?: error)?|panic|错误|异常)[:：] ?\S.*[^;,{]$/,
  /\b(?:Exception in thread|ERROR|FATAL|ERR!|E[A-Z]{4,}:|Segmentation fault|command not found|Permission denied|is not recognized as)|不是内部或外部命令|拒绝访问/,
  /^\S+\.\w+[:(]\d+(?:[:,]\d+)?\)?: \S/,
  /^\s*(?:FAIL(?:ED)?\b|[✗✘×] )/,
]
/** These say that it failed, and not why. */
const SUMMARY_LINE =
  /exit(?:ed with)? (?:code|status)|(?:build|command|compilation) failed|failed with \d+ error|ERR! (?:code|errno|path|syscall|A complete log)|^\s*(?:throw|raise) /i
const MACHINE_LINE =
  /^\s|^(?:[[$>➜#+^{}]|at |PS |Run \S+$|Traceback|npm |\d+ ?\||[\w.-]+ ?[:=] ?\S+$)|\d\d:\d\d:\d\d|\.\w+[:(]\d+|\b(?:INFO|WARN|DEBUG|PASS)\b|^[ -/:-@^_|~]+$|\.\.\.$/

const ORDER =
  /^(?:(?:so|now),? )?(?:please|(?:can|could) you|i(?: want| need|['’]d like) (?:you )?to)\b|^(?:所以|现在)?，?(?:请|帮我|麻烦|你?能不能|把|我[想要]|需要你|你先)/i
const PROHIBITION =
  /\b(?:don['’]t|do not|never|must not) (?!know|think|see|understand)|不要|不许|禁止|别[动改碰]|不能[动改]/i

const withoutPrefix = (line: string): string =>
  line.replace(/^[\s[]*\d{4}[-/]\d\d[-/]\d\d[T ][\d:.,]+Z?\]?|^[\s[]*\d\d:\d\d:[\d.,]+\]?/, '')

function errorLineIn(lines: readonly string[]): string | undefined {
  const errors = ERROR_LINES.flatMap((pattern) => lines.filter((line) => pattern.test(line.slice(0, MAX_LINE_CHARS))))
  return (
    lines.findLast((line) => line.startsWith('Caused by: ')) ??
    errors.find((line) => !SUMMARY_LINE.test(line)) ??
    errors[0]
  )
}

/** The person's words before and after a pasted log, and its error line. Undefined if there is no log. */
function splitLog(prompt: string): { before: string; error: string; after: string } | undefined {
  const lines = prompt.split('\n').filter((line) => line.trim())
  const isPasted = (line: string): boolean =>
    line.startsWith('```') ||
    [MACHINE_LINE, SUMMARY_LINE, ...ERROR_LINES].some((each) => each.test(line.slice(0, MAX_LINE_CHARS)))
  const isDocument = /^#{1,3} \S+ /m.test(prompt)
  const error = lines.length >= 3 && !isDocument && lines.filter(isPasted).length >= 2 ? errorLineIn(lines) : undefined
  if (!error) return undefined
  const after = lines.slice(lines.findLastIndex(isPasted) + 1)
  // Plain output can follow the last line that is plainly a log's, so words there must stand apart or ask something.
  const standsApart = prompt.includes(`\n\n${after[0]}`) || prompt.includes(`\`\`\`\n${after[0]}`)
  return {
    before: lines.slice(0, Math.min(OWN_LINES, lines.findIndex(isPasted))).join('\n'),
    error: oneLine(shortenPaths(withoutPrefix(error))),
    after: after
      .slice(-OWN_LINES)
      .filter((line) => standsApart || /[?\u4e00-\u9fff]|\b(?:please|fix)\b/i.test(line))
      .join('\n'),
  }
}

const textsOf = (markdown: string): string[] => sentencesOf(markdown).map(({ text }) => text)

export function requestExcerpt(prompt: string, maxBytes: number): Excerpt {
  const log = splitLog(prompt)
  if (log) {
    const [before, after] = [textsOf(log.before), textsOf(log.after)]
    // The empty sentences stand for the rest of the log.
    const texts = [...before, log.error, '', ...after]
    const own = [...texts.keys()].filter((place) => texts[place] && place !== before.length)
    return excerptOf(texts, [before.length, ...own.slice(0, 1), ...own.slice(-1)], own, maxBytes)
  }
  const sentences = textsOf(prompt)
  // A prompt that is only code has no sentences.
  const texts = sentences.length > 0 ? sentences : [oneLine(prompt.replace(/^(?:```|~~~).*/gm, ''))].filter(Boolean)
  const forwards = [...texts.keys()]
  const asks =
    /[?？]$/.test(texts.at(-1) ?? '') && !/^what(?: do you think|['’]s your| is your)|你觉得呢/i.test(texts.at(-1)!)
  const lead = forwards.slice(0, bytes(texts[0] ?? '') <= SHORT_LEAD_BYTES ? 2 : 1)
  // People often give the background first. In a long document, a polite sentence is only a detail.
  const first = (pattern: RegExp): number[] =>
    texts.length <= MAX_BACKGROUND ? forwards.filter((place) => pattern.test(texts[place]!)).slice(0, 1) : []
  return excerptOf(
    texts,
    [...first(ORDER), ...lead.slice(0, 1), ...(asks ? forwards.slice(-1) : []), ...lead, ...first(PROHIBITION)],
    forwards,
    maxBytes,
  )
}
