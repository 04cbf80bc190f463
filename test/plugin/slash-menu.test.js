import { expect, test, vi } from 'vitest'
import { decorateSlashMenu } from '../../src/client/slash-menu.ts'

// Only DSH's page has these modules' imports.
vi.mock('@deepseek-ai/dsh-client-ui-primitives', () => ({
  IconArchiveOutlineRegular: 'a',
  IconSearchOutlineRegular: 's',
}))
vi.mock('../../src/client/parts.tsx', () => ({ ContinuityIcon: 'c' }))

const entries = () => [{ name: 'stash' }]
const decorate = (menu) => decorateSlashMenu(menu, ['stash'], { language: 'en' })

test('our entries get their titles, until that is undone', async () => {
  const menu = Object.create({ candidates: async () => entries() })
  const undo = decorate(menu)
  expect(await menu.candidates()).toMatchObject([{ label: 'Stash' }])
  undo()
  expect(await menu.candidates()).toEqual(entries())
})

test.for([
  ['is a plain object', { candidates: async () => entries() }],
  ['answers at once', Object.create({ candidates: entries })],
  ['has no such method', Object.create({})],
])('a menu that %s is left alone', ([, menu]) => {
  const prototype = Object.getPrototypeOf(menu)
  const before = prototype.candidates
  decorate(menu)
  expect(prototype.candidates).toBe(before)
})
