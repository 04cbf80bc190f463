import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { sectionsOf } from '../../src/work/sections.ts'
import { awkwardText } from '../support/fixtures.js'

test.each([
  ['extra sections', '## Current Work\nA\n## Mood\nB\n## Next Step\nC', { work: 'A', next: 'C' }],
  ['no headings', 'Just prose.', { whole: 'Just prose.' }],
  ['Chinese text', '## Next Step\r\n- 补测试\r\n', { next: '- 补测试' }],
  ['a glued heading', '<compacted-summary>## Current Work\nA</compacted-summary>', { work: 'A' }],
  [
    'empty sections',
    '## Pending Jobs\n- （none）\n## Next Step\n(None).\n## Current Work\nNone of it builds',
    { work: 'None of it builds' },
  ],
  ['an item after (none)', '## Pending Jobs\n- (none) — but ask about the port', { pending: 'but ask about the port' }],
  [
    'a heading in a fence',
    '## Current Work\n```md\n## Next Step\nfake\n```\n## Next Step\nreal',
    { work: '```md\n## Next Step\nfake\n```', next: 'real' },
  ],
  [
    'a fence in a fence',
    '## Current Work\n````\n```\n## Next Step\n```\n````',
    { work: '````\n```\n## Next Step\n```\n````' },
  ],
  ['a fence never closed', '## Current Work\n```\nA\n## Next Step\nB', { work: '```\nA', next: 'B' }],
  [
    'a fence left open before another',
    '## Current Work\n```js\nA\n## Next Step\n```sh\nB\n```',
    { work: '```js\nA', next: '```sh\nB\n```' },
  ],
  ['an emoji and a shell comment', '## 🔧 Current Work\n# install\nnpm i', { work: '# install\nnpm i' }],
  ['no space after the hashes', '##当前工作\n迁移\n##下一步：验证', { work: '迁移', next: '验证' }],
  [
    'a tag, and deep nesting',
    `## Current Work\n<div>\n## Next Step\n${'> - '.repeat(9000)}B`,
    { work: '<div>', next: `${'> - '.repeat(9000)}B` },
  ],
  ['a fence around it all', '```markdown\n## Next Step\nB\n```', { next: 'B' }],
  ['sub-headings', '## Current Work\n### Parser\nA\n## 7. **NEXT STEPS**: B', { work: '### Parser\nA', next: 'B' }],
])('copes with %s', (_, summary, sections) => {
  expect(sectionsOf(summary)).toEqual(sections)
})

test('sections come back as written, in any order and whatever their fences hold', () => {
  const headings = { work: 'Current Work', next: 'Next Step', pending: 'Pending Jobs', context: 'Critical Context' }
  const body = fc
    .tuple(fc.lorem(), fc.option(fc.constantFrom(...Object.values(headings))))
    .map(([prose, fenced]) => (fenced ? `${prose}\n~~~\n## ${fenced}\n~~~` : prose))
  fc.assert(
    fc.property(
      fc.shuffledSubarray(Object.keys(headings), { minLength: 1 }),
      fc.array(body, { minLength: 4 }),
      (names, bodies) => {
        const summary = names.map((name, index) => `## ${headings[name]}\n${bodies[index]}`).join('\n\n')
        expect(sectionsOf(summary)).toEqual(Object.fromEntries(names.map((name, index) => [name, bodies[index]])))
      },
    ),
  )
})

test('any text gives sections that are not blank and invent nothing', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      for (const section of Object.values(sectionsOf(text))) {
        expect(section.trim()).not.toBe('')
        for (const line of section.split('\n')) expect(text).toContain(line)
      }
    }),
  )
})
