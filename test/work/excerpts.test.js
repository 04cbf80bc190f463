import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { answerExcerpt } from '../../src/work/answer-excerpt.ts'
import { requestExcerpt } from '../../src/work/request-excerpt.ts'
import { quoteExcerpt } from '../../src/text/excerpt.ts'
import { plainText } from '../../src/text/prose.ts'
import { awkwardText, bytes } from '../support/fixtures.js'

const answer = (text, max = 200) => quoteExcerpt(answerExcerpt(text, '', 8192), max)
const request = (text, max = 140) => quoteExcerpt(requestExcerpt(text, 8192), max)
const DETAIL = Array.from(
  { length: 9 },
  (_, index) => `- Detail ${index} of what was changed, told at such length that it cannot fit beside the rest.`,
).join('\n')

test.for([
  ['**Bold**, *slanted*, `code`, [a link](http://a.example) and ✅', 'Bold, slanted, code, a link and'],
  ['- [x] 建表\n- [ ] 发邮件', '☑ 建表；☐ 发邮件'],
  ['- [x] 建表\n- [x] 登录', '建表；登录'],
  ['执行：\n```\nrm -r data # 仅限测试环境\n```', '执行： rm -r data # 仅限测试环境'],
  ['**1. 脱敏**\n中间四位。', '脱敏；中间四位。'],
  ['2**10 is ~~1000~~ 1024', '2**10 is 1024'],
  ['- ✅ 租户表\n- 🚧 行级隔离\n- 🔴 迁移', '☑ 租户表；🚧 行级隔离；🔴 迁移'],
  ['- 🔴 鉴权\n- 🟢 日志', '🔴 鉴权；🟢 日志'],
  ['**注意：**不要改', '注意：不要改'],
  ['See `a ** b`, src/**/*.ts, __init__.py and 2*3*4', 'See a ** b, src/**/*.ts, __init__.py and 2*3*4'],
  ['## Next\n1. Build\n   - with `-O2`\n2. Ship', 'Next: Build; with -O2; Ship'],
  ['Run:\n```sh\n# first\nnpm ci\nnpm test\n```', 'Run: npm ci; npm test'],
  ['Done.\n```js\nif (a) {\n}\n```\nA wrapped\nline.', 'Done. A wrapped line.'],
  ['In /home/someone/projects/acme/services/hooks/src/retry.ts', 'In …/src/retry.ts'],
  ['在 C:\\Users\\someone\\projects\\acme\\services\\hooks\\src\\retry.ts 里', '在 …\\src\\retry.ts 里'],
])('%j as plain text', ([markdown, text]) => {
  expect(plainText(markdown)).toBe(text)
})

test('the lead and the close are quoted, without pleasantries, tables or offers', () => {
  const text = `Great question! Retries now back off, e.g. after a 503.\n\n| a | b |\n|--|--|\n| 1 | 2 |\n\n${DETAIL}\n\nAll 31 tests pass.
Would you like me to add metrics as well? Let me know if you have any questions!`
  expect(answer(text, 120)).toBe('Retries now back off, e.g. after a 503. … All 31 tests pass.')
})

test.for([
  'The migration has not been applied.',
  'Two tests still fail.',
  'You will need to restart the server.',
  '数据库迁移脚本尚未执行。',
  '注意：线上配置还没改。',
  '目前构建是坏的，需要我先升级 webpack 才能恢复。',
  '如果需要退款必须先找财务审批。',
  '我需要商户证书才能联调。',
  '迁移文件我没在你的库上跑。',
])('a warning survives from the middle: %s', (warning) => {
  expect(answer(`Retries are in.\n${DETAIL}\n\n${warning}\n\n${DETAIL}\n\nThat is all of it.`, 120)).toContain(warning)
})

test('a warning survives at the end of a long sentence, and in a table', () => {
  expect(answer(`Retries are in. I wrote ${'very '.repeat(60)}much, but it is untested.`, 80)).toContain(
    'but it is untested.',
  )
  expect(answer('Status.\n\n| Step | State |\n|--|--|\n| Schema | done |\n| Backfill | not yet run |')).toBe(
    'Status. Backfill, not yet run',
  )
})

test.for([
  ['Should failed events be kept for 7 or 30 days?', true],
  ['Shall I go ahead with this?', true],
  ['Want me to commit it, or would you rather wait?', true],
  ['Let me know which one you prefer.', true],
  ['你想用哪种方案？', true],
  ['需要我现在开始修改吗？', true],
  ['旧表还有数据，要我顺便删掉还是先保留？', true],
  ['需要我继续补剩下的 3 个接口吗？', true],
  ['需要我继续补充单元测试吗？', false],
  ['有任何问题欢迎继续问我～', false],
  ['Want me to add a changelog entry?', false],
  ['Would you also like me to deploy it?', false],
  ['需要我帮你加上单元测试吗？', false],
  ['如果需要，我可以再补充文档。', false],
  ['还有其他问题随时告诉我！', false],
])('a closing %j is kept: %s', ([closing, kept]) => {
  expect(answer(`Retries are in.\n${DETAIL}\n\n${closing}`, 120).includes(closing)).toBe(kept)
})

test.for([
  ['如果有问题随时告诉我，不过日期选择器偏了一格。', '不过日期选择器偏了一格。'],
  ['这个接口随时可能被下线。', '这个接口随时可能被下线。'],
  ['The cache now expires hourly, let me know if that suits.', 'The cache now expires hourly'],
  ['都改好了 🎉 让我总结一下：\n\n加了退款。', '都改好了；加了退款。'],
  ['Now let me write the final summary.\n\nLogin works.', 'Login works.'],
  ['现在我已经完全了解了问题所在。让我来总结一下。锁的顺序反了。', '锁的顺序反了。'],
  ['写好了。\n\n## 改动概览\n\n| 项 | 状态 |\n|-|-|\n| 下单 | 完成 |\n| 防刷 | 待实现 |', '写好了。防刷, 待实现'],
])('of %j, what is more than filler', ([text, quoted]) => {
  expect(answer(text)).toBe(quoted)
})

test('every item under a warning is one, and suggestions come last', () => {
  const text = `分表做完了。\n${DETAIL}\n\n## 注意事项\n1. 分表键不能再改\n2. 先发代码会直接 500\n\n## 后续建议\n1. 加个看板`
  expect(answer(text, 100)).toBe('分表做完了。 … 注意事项：分表键不能再改；先发代码会直接 500 …')
})

test.for([
  '**AKIA**IOSFODNN7QWERTYU',
  '### 3. 管理员密码\n\n1. Xk9mP2vL8qz',
  '密码：\n```sh\n# 测试\nXk9mP2vL8qz\n```',
])('plain prose does not put the secret of %j together', (text) => {
  expect(plainText(text)).toMatch(/^\W*\[redacted\]$/)
})

test('a request that gives its background first keeps what it asks', () => {
  expect(request(`这是一个排课系统。${'老师反馈经常连排四节课。'.repeat(5)}请把算法换成 CP-SAT。`, 80)).toBe(
    '这是一个排课系统。 … 请把算法换成 CP-SAT。',
  )
})

test('a sentence that is too long is cut between words, in Chinese too', () => {
  expect(answer('Internationalisation everywhere considered', 36)).toBe('Internationalisation everywhere…')
  expect(answer('我们需要重新设计数据库结构', 24)).toBe('我们需要重新…')
})

test.for([
  [
    `跑不起来，帮我看看\nTraceback (most recent call last):\n  File "a.py", line 3\n    raise ValueError("x")\nKeyError: 'id'`,
    "跑不起来，帮我看看；KeyError: 'id' …",
  ],
  [
    'PS C:\\p> npm run build\n> tsc\nsrc/a.ts(3,5): error TS2322: Bad type.\nnpm ERR! code 2\n\n这是怎么回事',
    'src/a.ts(3,5): error TS2322: Bad type. … 这是怎么回事',
  ],
  [
    `why?\n\`\`\`\n${'2026-03-01 10:00:01 INFO up\n'.repeat(500)}2026-03-01 10:00:02 ERROR no route\n${'10:00:03 INFO bye\n'.repeat(500)}\`\`\``,
    'why? ERROR no route …',
  ],
  [
    'Run build\nError: Process completed with exit code 1.\nError: Input required: token',
    'Error: Input required: token …',
  ],
  ['Start\nBeanException: no bean\n  at a.B(B.java:1)\nCaused by: Access denied', 'Start; Caused by: Access denied …'],
  ['请做三件事：\n1. 提示 错误：密码不对\n2. 加日志', '请做三件事：提示 错误：密码不对；加日志'],
])('of a pasted log, the error line: %#', ([prompt, quoted]) => {
  expect(request(prompt)).toBe(quoted)
})

test('a long request keeps its lead and what it asks at the end', () => {
  expect(
    request(`The PUT response has a stale size after every single upload.\n${DETAIL}\nCan we fix that?`, 100),
  ).toBe('The PUT response has a stale size after every single upload. … Can we fix that?')
})

test('any text gives one well-formed line within its limit', () => {
  fc.assert(
    fc.property(awkwardText, fc.nat(300), (text, max) => {
      for (const quoted of [answer(text, max), request(text, max)]) {
        expect(bytes(quoted)).toBeLessThanOrEqual(max)
        expect(quoted.isWellFormed()).toBe(true)
        expect(quoted).not.toMatch(/[\n\r\u2028\x1b]|<\/system/)
      }
    }),
  )
})

test('a choice keeps its options and the recommendation, and no item is quoted under another option', () => {
  const option = (name) => `### 方案 ${name}\n- 优点：${name} 快\n- 缺点：${name} ${'很慢'.repeat(12)}\n`
  expect(answer(`瓶颈在查库。\n${option('A')}${option('B')}\n我推荐 A。你想用哪个？`, 140)).toBe(
    '瓶颈在查库。方案 A：优点：A 快 … 方案 B：优点：B 快 … 我推荐 A。你想用哪个？',
  )
  expect(answer('| 方案 | 做法 |\n|--|--|\n| A | 偏移 |\n| B | 游标 |\n\n你选哪个？')).toBe(
    'A, 偏移；B, 游标；你选哪个？',
  )
})

test('the real cause is quoted beside a first guess', () => {
  expect(answer(`我一开始怀疑是锁。\n${DETAIL}\n\n真正的原因是主从延迟。\n\n${DETAIL}`, 80)).toContain(
    '真正的原因是主从延迟。',
  )
})

test('what a request forbids is quoted before its background', () => {
  expect(
    request(
      `Tidy up the importer, which three teams now depend on. ${'It is old. '.repeat(9)}Do not touch the schema.`,
      90,
    ),
  ).toBe('Tidy up the importer, which three teams now depend on. … Do not touch the schema.')
})

test.for([
  ['两个办法：\n1. 换官方包\n2. 走 CDN\n\n你选哪个？', '两个办法：换官方包；走 CDN; 你选哪个？'],
  [
    '请在配置里加上：\n```\nproxy_buffering off;\nproxy_cache off;\n```\n- 其他不变',
    '请在配置里加上： proxy_buffering off; proxy_cache off',
  ],
  ['## 修复\n改读原始请求体。\n## 其他\n- 无', '修复：改读原始请求体。'],
])('what the next step needs is quoted before detail: %j', ([ending, kept]) => {
  expect(
    answer(`The build still stops at the editor package.\n${DETAIL}\n\n## 其余\n见下。\n\n${ending}`, 150),
  ).toContain(kept)
})

test('what to do if it goes wrong is no offer', () => {
  expect(answer('写好了。如果迁移出现问题，先执行 rollback.sql。如果有问题，告诉我。')).toBe(
    '写好了。如果迁移出现问题，先执行 rollback.sql。',
  )
})

test.for([
  '| 能力 | 之前 | 之后 |\n|-|-|-|\n| 幂等 | ❌ | ✅ |',
  '| 问题 | 状态 |\n|-|-|\n| 🔴 注入 | ✅ |',
  '## 修复前的问题\n- 信任了金额\n- ❌ 没有验证签名',
])('what was put right is no warning: %j', (middle) => {
  expect(answer(`回调已重构。\n${DETAIL}\n\n${middle}\n\n## 测试\n全部通过。`, 100)).toBe(
    '回调已重构。 … 测试：全部通过。',
  )
})

test.for([
  ['| 环境 | 迁移 | 备份 |\n|-|-|-|\n| 生产 | ❌ 失败 | ✅ |', '❌ 失败'],
  ['## 修改前\n- 务必先备份', '务必先备份'],
])('a warning beside what is done or past is one: %j', ([middle, kept]) => {
  expect(answer(`网关已升级。\n${DETAIL}\n\n${middle}\n\n## 其他\n${DETAIL}`, 100)).toContain(kept)
})

test('every item under an unfinished heading is open, however the heading is numbered', () => {
  expect(answer(`会员中心已上线。\n${DETAIL}\n\n## 二、待实现\n- 推送\n- 海报\n\n## 三、说明\n${DETAIL}`, 80)).toBe(
    '会员中心已上线。 … 待实现：推送；海报 …',
  )
})
