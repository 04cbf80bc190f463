/** Splits a compaction summary, which DSH writes to shorten a long chat, into the sections that a new chat needs. */
import type { Tokens } from 'marked'
import { blocksOf, isHeading } from '../text/markdown.ts'

/** `whole` is the entire text of a summary that has none of the known headings. */
export type SectionName = 'work' | 'next' | 'pending' | 'request' | 'context' | 'whole'

type Sections = Partial<Record<SectionName, string>>

/** The sections, most important first, each with a pattern for the headings that models give it. */
const HEADINGS: [SectionName, RegExp][] = [
  ['work', /^(?:current work|当前工作)/],
  ['next', /^(?:(?:optional )?next steps?|下一步)/],
  ['pending', /^(?:pending (?:jobs|tasks)|待办)/],
  ['request', /^(?:primary request|主要请求)/],
  ['context', /^(?:critical context|关键上下文)/],
]
/** How models say that a section is empty: "(none)", "- 无". An item may follow on the same line. */
const NOTHING =
  /^[ \t]{0,8}(?:[-*•][ \t]{0,4})?(?:[(（] ?(?:none|n\/a|无|暂无) ?[)）][ \t.。,，;；:：—–-]*|(?:none|n\/a|无|暂无)[.。]?[ \t]*$)/gim

function nameOf({ text }: Tokens.Heading): SectionName | undefined {
  // Numbers, emoji and emphasis may come first.
  const words = text.replace(/^[^a-z\u4e00-\u9fff]+/i, '').toLowerCase()
  return HEADINGS.find(([, pattern]) => pattern.test(words))?.[0]
}

/** Removes DSH's tags and a code fence around the whole text. Adds the space after `##` that Chinese text may lack. */
const plainMarkdown = (summary: string): string =>
  summary
    .replace(/\r\n?|<\/?compacted-summary>/g, '\n')
    .trim()
    .replace(/^```(?:markdown|md)?\n(#[^]*)\n```$/, '$1')
    .replace(/^#{2,6}(?=[^\s#])/gm, '$& ')

export function sectionsOf(summary: string): Sections {
  const text = plainMarkdown(summary)
  const blocks = blocksOf(text)
  const level = blocks.filter(isHeading).find(nameOf)?.depth
  const bodies: [SectionName | undefined, string][] = [[level === undefined ? 'whole' : undefined, '']]

  for (const block of blocks) {
    const name = isHeading(block) && block.depth <= Math.max(2, level ?? 0) ? nameOf(block) : undefined
    // "## Next Step: run the tests" has its text on the heading's line.
    if (name) bodies.push([name, /[:：]([^]*)/.exec(block.raw)?.[1] ?? ''])
    // An unknown heading ends a section only if it has the same level, because `# install` may be a shell comment.
    else if (isHeading(block) && block.depth === level) bodies.push([undefined, ''])
    else bodies.at(-1)![1] += block.raw
  }

  const sections: Sections = {}
  for (const [name, body] of bodies) {
    const content = body.replace(NOTHING, '').trim()
    if (name && content) sections[name] = sections[name] ? `${sections[name]}\n${content}` : content
  }
  return sections
}
