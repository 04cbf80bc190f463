/** Splits a compaction summary into the sections that matter to a next chat. */
import type { SectionName, Sections } from '../store/rows.ts'

/** In order of weight, each with the headings that models write for it. */
const HEADINGS = {
  work: /^(?:current work|当前工作)/,
  next: /^(?:(?:optional )?next steps?|下一步)/,
  pending: /^(?:pending (?:jobs|tasks)|待办)/,
  request: /^(?:primary request|主要请求)/,
  context: /^(?:critical context|关键上下文)/,
}

const FENCE_OR_HEADING = /^ {0,3}(?:(`{3,}|~{3,})(.*)|(#{1,6})(.*))$/gm
const NOTHING =
  /^[ \t]{0,8}(?:[-*•][ \t]{0,4})?(?:[(（] ?(?:none|n\/a|无|暂无) ?[)）][ \t.。,，;；:：—–-]*|(?:none|n\/a|无|暂无)[.。]?[ \t]*$)/gim

/** Far more headings and fences than any real summary has. */
const MAX_MARKS = 5000
/** So far past what is ever quoted that a secret cut here cannot show. */
const MAX_SECTION_CHARS = 100_000

interface Heading {
  name: SectionName | undefined
  start: number
  end: number
}

function nameOf(heading: string): SectionName | undefined {
  const words = heading.replace(/^[^a-z\u4e00-\u9fff]+/i, '').toLowerCase()
  return (Object.keys(HEADINGS) as (keyof typeof HEADINGS)[]).find((name) => HEADINGS[name].test(words))
}

function headingsOf(text: string): Heading[] {
  const headings: Heading[] = []
  let fence: { mark: string; hides: Heading[] } | undefined
  let level: number | undefined
  let count = 0
  for (const match of text.matchAll(FENCE_OR_HEADING)) {
    if (++count > MAX_MARKS) break
    const [line, mark, info = '', hashes = '', title = ''] = match
    if (mark === undefined) {
      const name = nameOf(title.slice(0, 64))
      if (name && !fence) level ??= hashes.length
      // Another heading ends a section only at the sections' own level: `# install` is a shell comment.
      if (name ? hashes.length > Math.max(2, level ?? 6) : hashes.length !== level || !/^\s/.test(title)) continue
      // "## Next Step: run the tests" has its text on the heading's line.
      const inline = name ? line.search(/[:：]/) + 1 : 0
      ;(fence?.hides ?? headings).push({ name, start: match.index, end: match.index + (inline || line.length) })
    } else if (!info.includes('`') && mark.startsWith(fence?.mark ?? '')) {
      // A fence that another opens inside was never closed, and so was not a fence.
      if (fence && info.trim()) headings.push(...fence.hides)
      fence = fence && !info.trim() ? undefined : { mark, hides: [] }
    }
  }
  return headings.concat(fence?.hides ?? [])
}

export function sectionsOf(summary: string): Sections {
  const text = summary
    .replace(/\r\n?|<\/?compacted-summary>/g, '\n')
    .trim()
    .replace(/^```(?:markdown|md)?\n(#[^]*)\n```$/, '$1')
  const headings = headingsOf(text)
  const sections: Sections = {}
  const add = (name: SectionName, body: string): void => {
    const content = body.slice(0, MAX_SECTION_CHARS).replace(NOTHING, '').trim()
    if (content) sections[name] = sections[name] ? `${sections[name]}\n${content}` : content
  }
  if (!headings.some(({ name }) => name)) add('whole', text)
  for (const [index, { name, end }] of headings.entries()) {
    if (name) add(name, text.slice(end, headings[index + 1]?.start))
  }
  return sections
}
