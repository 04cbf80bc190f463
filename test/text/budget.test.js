import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { clip, clipChars, clipToEnd, divideBudget } from '../../src/text/budget.ts'
import { awkwardText, bytes } from '../support/fixtures.js'

const segments = (text) => [...new Intl.Segmenter().segment(text)]
const boundaries = (text) => [...segments(text).map(({ index }) => index), text.length]

test('keeps as much as fits', () => {
  expect(clip('中文中文', 12)).toBe('中文中文')
  expect(clip('中文中文', 11)).toBe('中文…')
  expect(clipToEnd('one two three', 9)).toBe('…three')
  expect(clip('a👩‍👩‍👧‍👦b', 20)).toBe('a…')
  expect(clipChars('🇨🇳🇨🇳🇨🇳', 2)).toBe('🇨🇳…')
})

test('any text is cut within any budget, between graphemes', () => {
  fc.assert(
    fc.property(awkwardText, fc.nat(300), (text, max) => {
      fc.pre(bytes(text) > max)
      const [start, end] = [clip(text, max), clipToEnd(text, max)]
      expect(Math.max(bytes(start), bytes(end))).toBeLessThanOrEqual(max)
      expect(text.startsWith(start.slice(0, -1)) && text.endsWith(end.slice(1))).toBe(true)
      expect(boundaries(text)).toContain(start.slice(0, -1).length)
      expect(boundaries(text)).toContain(text.length - end.slice(1).length)
      expect(segments(clipChars(text, max + 1)).length).toBeLessThanOrEqual(max + 1)
    }),
  )
})

test('a share is never more than its need, and no room is wasted', () => {
  const claims = fc.array(fc.record({ need: fc.nat(500), weight: fc.integer({ min: 1, max: 5 }) }), { minLength: 1 })
  fc.assert(
    fc.property(claims, fc.nat(1000), (all, total) => {
      const shares = divideBudget(all, total)
      const sum = (values) => values.reduce((a, b) => a + b)
      expect(shares.every((each, index) => each <= all[index].need)).toBe(true)
      expect(sum(shares)).toBeLessThanOrEqual(total)
      expect(sum(shares)).toBeGreaterThanOrEqual(Math.min(total, sum(all.map(({ need }) => need))) - all.length)
    }),
  )
})
