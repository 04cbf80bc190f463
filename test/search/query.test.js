import { expect, onTestFinished, test } from 'vitest'
import { parseQuery } from '../../src/search/query.ts'
import { indexed } from '../support/indexed.js'
import { DAY, session } from '../support/logs.js'

const clock = { now: Date.parse('2026-03-25T12:00Z'), zone: 'UTC' }

/** A session for each prompt, named by its place. */
async function indexOf(...prompts) {
  const built = prompts.map((prompt, place) =>
    session({ id: `s${place}`, at: clock.now - (place + 1) * DAY }).exchange(prompt),
  )
  const index = await indexed(built, clock)
  onTestFinished(index.close)
  return { ...index, ids: async (words) => (await index.search(words)).hits.map(({ id }) => id) }
}

test.each([
  ['Thai', 'ช่วยย้ายฐานข้อมูลไปเครื่องใหม่', 'งานนี้ทำเสร็จแล้ว', 'ฐานข้อมูล'],
  ['Thai, a short word', 'ช่วยดูไฟล์นี้', 'งานนี้ทำเสร็จแล้ว', 'ดู'],
  ['Thai, a vowel that is normalised', 'เปลี่ยนคำสั่งนี้', 'งานนี้ทำเสร็จแล้ว', 'คำสั่ง'],
  ['Latin inside Thai', 'ย้ายไปRedisแล้ว', 'งานนี้ทำเสร็จแล้ว', 'redis'],
  ['Lao', 'ຂ້ອຍຮຽນພາສາລາວທຸກມື້', 'ຂ້ອຍກິນເຂົ້າ', 'ພາສາ'],
  ['Khmer', 'ខ្ញុំរៀនភាសាខ្មែររាល់ថ្ងៃ', 'ខ្ញុំញ៉ាំបាយ', 'ខ្មែរ'],
  ['Myanmar', 'ကျွန်တော်မြန်မာစကားပြောတယ်', 'ကျွန်တော်ထမင်းစားတယ်', 'မြန်မာ'],
  ['Tibetan', 'ང་བོད་སྐད་སློབ་ཀྱི་ཡོད།', 'ང་ཁ་ལག་ཟ་གི་ཡོད།', 'བོད་སྐད'],
  ['Amharic', 'ሰላም፡ለዓለም።', 'እንኳን፡ደህና፡መጡ።', 'ለዓለም'],
])('a word is found inside a sentence: %s', async (_script, sentence, other, word) => {
  expect(await (await indexOf(other, sentence)).ids(word)).toEqual(['s1'])
})

test('a snippet shows the Thai word, however far in', async () => {
  const { search } = await indexOf(`${'งานนี้เสร็จแล้ว'.repeat(15)}ย้ายฐานข้อมูลไป`)
  expect((await search('ฐานข้อมูล')).hits[0].snippet).toContain('ฐานข้อมูล')
})

test('one Thai word is not enough to name a session', async () => {
  const { named } = await indexOf('Add a login page', 'Write the export', 'ช่วยย้ายฐานข้อมูลไปเครื่องใหม่')
  expect(await named('ฐานข้อมูลช้ามากเลยวันนี้')).toBeUndefined()
})

test('a long line is found by either end, and the reply says that it was cut', async () => {
  const index = await indexOf('The zeppelin handler is down', 'It says quota exceeded')
  const line = `zeppelin: ${Array.from({ length: 400 }, (_, n) => `field${n}`).join(' ')}: quota exceeded`
  expect((await index.ids(line)).sort()).toEqual(['s0', 's1'])
  for (const text of [await index.text(line), await index.read('s1', line)])
    expect(text).toContain('cut to its start and end')
})

test.each([
  ['redis lock', undefined],
  ['x'.repeat(1001), 'start and end'],
  [Array.from({ length: 33 }, (_, n) => `w${n}`).join(' '), 'start and end'],
  ['Traceback:\n  File "a.py"\nKeyError: user', 'last errors'],
])('a query says how it was cut (%#)', (typed, how) => {
  expect(parseQuery(typed, clock).cut?.en).toEqual(how && expect.stringContaining(how))
})
