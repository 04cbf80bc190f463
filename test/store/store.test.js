import * as fc from 'fast-check'
import { indexTerms, saveParts } from '../../src/store/documents.ts'
import { finishErasing, forgetSessions } from '../../src/store/erasing.ts'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { Faults } from '../../src/faults.ts'
import { saveJson, storedJson } from '../../src/store/sessions.ts'
import { Store } from '../../src/store/store.ts'
import { put } from '../support/dsh.js'
import { test } from '../support/fixtures.js'

async function storeWithRow(root) {
  const faults = new Faults()
  const store = new Store(join(root, 'store.db'), faults)
  onTestFinished(() => store.close())
  await store.write((sql) => saveJson(sql, 'reports', 'a', 'kept'))
  return { store, faults, row: () => store.read((sql) => storedJson(sql, 'reports', 'a')) }
}

test.for([
  ['a misspelt keyword', (sql) => sql.run('SELEC 1'), 'syntax error'],
  ['a misspelt table', (sql) => sql.run('SELECT 1 FROM report'), 'no such table'],
  ['a misspelt column', (sql) => sql.run('SELECT jsn FROM reports'), 'no such column'],
  ['a broken constraint', (sql) => sql.run("INSERT INTO reports VALUES ('a', '1')"), 'UNIQUE'],
  ['a TypeError', (sql) => sql.missing(), 'not a function'],
  ['a SyntaxError', () => JSON.parse('{'), 'JSON'],
])('%s in our own code is reported, and costs nothing that is stored', async ([, mistake, message], { root }) => {
  const { store, faults, row } = await storeWithRow(root)
  expect(() => store.read(mistake)).toThrow(message)
  expect(await store.write(mistake)).toBeUndefined()
  expect([faults.list(), row(), store.onDisk]).toEqual([[expect.stringContaining(message)], 'kept', true])
})

test.for([
  ['a table is gone', 'DROP TABLE reports'],
  ['a row is not JSON', "UPDATE reports SET json = '{'"],
  ['it is of an earlier version', 'PRAGMA user_version = 1'],
])('the store is rebuilt when %s', async ([, damage], { root }) => {
  await (await storeWithRow(root)).store.write((sql) => sql.db.exec(damage))
  const faults = new Faults()
  const store = new Store(join(root, 'store.db'), faults)
  onTestFinished(() => store.close())
  expect(store.read((sql) => [storedJson(sql, 'reports', 'a')])).toEqual([undefined])
  expect([faults.list(), store.onDisk]).toEqual([[expect.stringMatching(/; rebuilt it$/)], true])
})

test('memory stands in for a file that cannot be used, except in the worker', async ({ root }) => {
  const path = join(put(join(root, 'not-a-folder'), ''), 'store.db')
  const written = (options) => new Store(path, new Faults(), options).write((sql) => saveJson(sql, 'reports', 'a', 1))
  expect([await written(), await written({ mayUseMemory: false })]).toEqual([true, undefined])
})

test('no term of an erased document stays in the index, however its segments lie', async () => {
  const sizes = fc.array(fc.constantFrom(5, 300, 3000), { minLength: 1, maxLength: 20 })
  let count = 0
  const words = (size) => Array.from({ length: size }, () => `w${(count++ * 7919) % 99_991}`).join(' ')
  const property = fc.asyncProperty(fc.array(sizes, { minLength: 6, maxLength: 8 }), async (rounds) => {
    const store = new Store(undefined, new Faults())
    const put = (id, seq, terms) =>
      store.write((sql) => {
        const added = []
        const document = { id, kind: 'session', title: '', time: 0, path: null, supersededBy: null }
        const workspace = { cwd: '/w', real: '/w', repository: null }
        saveParts(sql, workspace, document, [{ seq, since: 0, until: 0, terms, passages: Buffer.alloc(1) }], added)
        indexTerms(sql, added)
      })
    for (const [round, parts] of rounds.entries()) {
      await put('kept', round, words(5))
      for (const [seq, size] of parts.entries()) await put('erased', seq, `zeppelin ${words(size)}`)
      await forgetSessions(store, ['erased'])
      expect(await finishErasing(store, false)).toBe(true)
      const blocks = store.read((sql) => sql.all('SELECT block FROM search_data'))
      expect(blocks.some(({ block }) => Buffer.from(block).includes('eppelin'))).toBe(false)
    }
    store.close()
  })
  await fc.assert(property, { numRuns: 12 })
})
