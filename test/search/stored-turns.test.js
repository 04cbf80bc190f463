import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { partsOf } from '../../src/indexing/parts.ts'
import { storedTurns } from '../../src/search/stored-turns.ts'

const stored = (entries) => [...partsOf(entries)].map(({ passages }, seq) => ({ seq, passages: () => passages }))
const PIECES = ['| a | b |\n', '\n\n', '  - item\n', 'One sentence. ', '一句话。', '没有标点', 'word ', '👩‍💻']
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 2000, size: 'max' }).map((all) => `A${all.join('')}Z`)

test('messages come back from their passages exactly, even if all have the same time', () => {
  const property = fc.property(fc.array(fc.tuple(text, text, text), { maxLength: 3 }), (turns) => {
    const entries = turns.flat().map((text, index) => ({ at: 1, role: index % 3 < 2 ? 'user' : 'assistant', text }))
    const said = storedTurns(stored(entries)).flatMap(({ prompt, answers }) => [prompt, ...answers])
    expect(said).toEqual(entries)
  })
  fc.assert(property, { seed: 1, numRuns: 20 })
})
