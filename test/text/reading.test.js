import { expect, test } from 'vitest'
import { decode } from '../../src/text/decode.ts'
import { splitFrontMatter, withField } from '../../src/text/front-matter.ts'
import { languageOf } from '../../src/text/language.ts'
import { formatTime, parseDate } from '../../src/text/time.ts'

test.each([
  ['继续', 'zh'],
  ['帮我 fix src/app/components/UserList.tsx 里的 type error', 'zh'],
  ['优化 getUserById', 'zh'],
  ['这个报错怎么解决 TypeError: Cannot read the property of undefined in the handler', 'zh'],
  ['Translate 登录 to English in the header', 'en'],
  ['Rename "交接文档的目录" please', 'en'],
  ['このバグを修正してください', 'en'],
  ['修复 CI：The operation was canceled', 'zh'],
  ['Redis 缓存击穿', 'zh'],
  ['Update 交接文档.md with my changes', 'en'],
  ['Fix login bug (登录)', 'en'],
  ['', 'en'],
])('%j is answered in %s', (text, language) => {
  expect(languageOf(text)).toBe(language)
})

test.each([
  '2026-03-25',
  '2026/3/25',
  '2026.03.25',
  '2026年3月25日',
  '20260325',
  '25 March 2026',
  'Wed, Mar 25th, 2026',
  '25/03/2026',
  '3/25/2026',
  '２０２６－０３－２５',
])('%s is that whole day in the zone', (text) => {
  expect(parseDate(text, 'Asia/Shanghai')).toEqual({
    since: Date.parse('2026-03-24T16:00Z'),
    until: Date.parse('2026-03-25T16:00Z'),
  })
})

test.each([
  '2026-03-25T06:30:00Z',
  '2026-03-25 14:30',
  '2026-03-25 2:30 PM',
  '2026-03-25 08:30:00.000 +0200',
  '2026年3月25日 14:30',
  '1774420200',
])('%s is that instant', (text) => {
  expect(parseDate(text, 'Asia/Shanghai').since).toBe(Date.parse('2026-03-25T06:30Z'))
})

test.each(['01/02/2026', '2026-02-30', '2026-13-01', '2026-03-25 31:00', 'soon'])('%s is not guessed at', (text) => {
  expect(parseDate(text)).toBeUndefined()
})

test('a day on which the clocks change has its real length', () => {
  const hours = (day, zone) => (parseDate(day, zone).until - parseDate(day, zone).since) / 3_600_000
  expect([hours('2026-03-08', 'America/New_York'), hours('2026-10-25', 'Europe/Berlin')]).toEqual([23, 25])
})

test("an unknown zone reads as the process's", () => {
  expect([formatTime(0, 'Asia/Kolkata'), formatTime(0, 'Mars/Olympus')]).toEqual([
    '1970-01-01 05:30',
    '1970-01-01 00:00',
  ])
})

test.each([
  ['UTF-8 with a BOM', Buffer.from('\ufeff交接\r\nx')],
  ['UTF-16', Buffer.from('\ufeff交接\r\nx', 'utf16le')],
  ['UTF-16BE', Buffer.from('\ufeff交接\r\nx', 'utf16le').swap16()],
  ['GBK', Buffer.from('bdbbbdd30d0a78', 'hex')],
])('decodes %s', (_, data) => {
  expect(decode(data)).toBe('交接\r\nx')
})

test('decodes GBK that is in part valid UTF-8', () => {
  expect(decode(Buffer.from('76b0e6b1be20cce1bdbb', 'hex'))).toBe('v版本 提交')
})

test.each([
  ['UTF-8 with one stray byte', Buffer.concat([Buffer.from('交接文档'), Buffer.of(0xe9), Buffer.from('说明')])],
  ['UTF-8 cut inside a character', Buffer.from('交接').subarray(0, 5)],
  ['UTF-8 and then GBK', Buffer.concat([Buffer.from('构建日志\n'), Buffer.from('b4edcef3'.repeat(9), 'hex')])],
  ['a little UTF-8 and then GBK', Buffer.concat([Buffer.from('# 登录\n'), Buffer.from('b4edcef3'.repeat(9), 'hex')])],
  ['Latin-1', Buffer.from('caf\xe9s and cr\xe8mes', 'latin1')],
  ['UTF-16 with no BOM', Buffer.from('notes', 'utf16le')],
  ['UTF-16 and then UTF-8', Buffer.concat([Buffer.from('\ufeffa\r\n', 'utf16le'), Buffer.from('one more!\n')])],
])('refuses %s', (_, data) => {
  expect(decode(data)).toBeUndefined()
})

test.each([
  ['Name: a b', undefined],
  ['name: "a b" # why\ntags: [x]', undefined],
  ['name: a b\nx: [', expect.any(String)],
  ['name: a b\nx: &x [1, 1]\ny: &y [*x, *x]\nz: [*y, *y]', expect.stringMatching(/alias/i)],
])('reads the front matter %j', (yaml, problem) => {
  const document = splitFrontMatter(`---\n${yaml}\n---\nbody`)
  expect([document.fields.get('name'), document.body, document.problem]).toEqual(['a b', 'body', problem])
})

test('setting a field keeps every other byte', () => {
  expect(withField('---\r\n# mine\r\nA: old # why\r\nb: 1\r\n---\r\ntext', 'a', 'new')).toEqual({
    head: '---\r\n# mine\r\na: new # why\r\nb: 1\r\n---\r\n',
    body: 'text',
  })
  expect(withField('---\nprose\n---\n', 'a', 'b')).toEqual({ head: '---\na: b\n---\n', body: '---\nprose\n---\n' })
})
