// `formats/` has a log of each later format: our own text, in the shapes of upstream's recorded logs
// (deepseek-ai/deepseek-harness, snapshots/session/: ptc-turn, compaction-recovery and apply-patch-*).
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { LogFiles } from '../../src/logs/layout.ts'
import { readEnds } from '../../src/logs/read.ts'
import { digestOf } from '../../src/work/digest.ts'
import { put } from '../support/dsh.js'
import { readable, test } from '../support/fixtures.js'
import { frame, logFolder, session, writeLog } from '../support/logs.js'

const EXPECTED = {
  2: {
    title: 'Cart',
    request: 'Add a cart',
    answer: 'The cart is in cart.ts.',
    files: ['cart.ts'],
    ending: 'completed',
  },
  3: {
    title: 'Cart (1)',
    request: 'Now add coupons',
    answer: undefined,
    files: ['coupon.ts'],
    todos: ['Expire coupons'],
    ending: 'cut',
  },
  4: {
    cwd: 'C:\\Users\\me\\商店',
    request: '加上结算页\n要支持微信支付',
    answer: '结算页已完成。',
    summary: { text: expect.stringContaining('接入支付回调'), age: 'passed' },
    files: ['C:/shop/c.ts', 'C:/shop/a.ts', 'C:/shop/b.ts'],
  },
}

const rowsOf = (text) => text.trim().split('\n').map(JSON.parse)
const ENCODINGS = {
  plain: ['', (text) => text],
  'plain, with a BOM and CRLF': ['', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  'plain, with its keys sorted': [
    '',
    (text) =>
      rowsOf(text)
        .map((row) => `${JSON.stringify(Object.fromEntries(Object.entries(row).sort()))}\n`)
        .join(''),
  ],
  'a frame for each row': ['.zstd', (text) => Buffer.concat(rowsOf(text).map((row) => frame([row])))],
}

test.for(Object.keys(EXPECTED).flatMap((format) => Object.keys(ENCODINGS).map((encoding) => [format, encoding])))(
  'format %s, %s',
  async ([format, encoding], { root }) => {
    const name = `session.v${format}.jsonl`
    const text = readFileSync(join(import.meta.dirname, 'formats', name), 'utf8')
    const [suffix, encode] = ENCODINGS[encoding]
    const [header] = rowsOf(text)
    put(join(logFolder(root, header), name + suffix), encode(text))
    const { file } = new LogFiles(root).logOf(header)
    expect(readable(digestOf(await readEnds(file.path, header.id)))).toMatchObject(EXPECTED[format])
  },
)

test('of several formats side by side the highest counts, and one after 4 is left to the host', async ({ root }) => {
  const header = { id: 'a', cwd: '/w' }
  const files = new LogFiles(root)
  const write = (version) => writeLog(root, session({ ...header, version }).exchange('Hi'))
  for (const stray of ['session.v9.jsonl.zstd.tmp', 'session.lock', '../.DS_Store', '../../.DS_Store'])
    put(join(logFolder(root, header), stray), 'x')
  const revisions = new Set()
  for (const [version, known] of [
    [0, true],
    [2, true],
    [4, true],
    [10, false],
  ]) {
    const path = write(version)
    const { logs } = await files.logsIn(files.directoryOf('/w'))
    expect(logs).toMatchObject([{ id: 'a', file: { path, known } }])
    revisions.add(logs[0].revision)
  }
  expect([revisions.size, await files.list()]).toEqual([4, [files.directoryOf('/w')]])
})
