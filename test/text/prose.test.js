import { expect, test } from 'vitest'
import { plainText, sentencesOf } from '../../src/text/prose.ts'

test.for([
  ['**Bold**, *slanted*, `code`, [a link](http://a.example) and 🎉', 'Bold, slanted, code, a link and'],
  ['- [x] 建表\n- [ ] 发邮件', '☑ 建表；☐ 发邮件'],
  ['执行：\n```\nrm -r data # 仅限测试环境\n```', '执行：rm -r data # 仅限测试环境'],
  ['**1. 脱敏**\n中间四位。', '1. 脱敏：中间四位。'],
  ['2**10 is ~~1000~~ 1024', '2**10 is 1024'],
  ['- ✅ 租户表\n- 🚧 行级隔离', '✅ 租户表；🚧 行级隔离'],
  ['**注意：**不要改', '注意：不要改'],
  ['See `a ** b`, src/**/*.ts, __init__.py and 2*3*4', 'See a ** b, src/**/*.ts, __init__.py and 2*3*4'],
  ['## Next\n1. Build\n   - with `-O2`\n2. Ship', 'Next: 1. Build; with -O2; 2. Ship'],
  ['Run:\n```sh\nnpm ci\nnpm test\n```', 'Run: npm ci; npm test'],
  ['A wrapped\nline, e.g. This one.', 'A wrapped line, e.g. This one.'],
  ['| 文件 | 已上线 |\n|--|--|\n| `out/周报.xlsx` | 否 |\n| b.ts | 是 |', '文件, 已上线：out/周报.xlsx, 否；b.ts, 是'],
  ['Now I update the tests:', 'Now I update the tests'],
])('%j as plain text', ([markdown, text]) => {
  expect(plainText(markdown)).toBe(text)
})

test('a lead-in is part of the sentence that it leads to', () => {
  const markdown = 'It works. Two ways remain:\n\n## Offsets\n- simple\n- slow\n\nPick one.'
  expect(sentencesOf(markdown).map(({ text }) => text)).toEqual([
    'It works.',
    'Two ways remain: Offsets: simple',
    'slow',
    'Pick one.',
  ])
})

test.for(['**AKIA**IOSFODNN7QWERTYU', '### 3. 管理员密码\n\nXk9mP2vL8qz', '密码：\n```sh\nXk9mP2vL8qz\n```'])(
  'plain prose does not put the secret of %j together',
  (text) => {
    expect(plainText(text)).toMatch(/^[^a-zA-Z]*\[redacted\]$/)
  },
)
