import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { API_KEY, storedBytes } from '../support/fixtures.js'
import { indexed } from '../support/indexed.js'
import { HOUR, padded, session } from '../support/logs.js'

async function emptyIndex() {
  const index = await indexed([])
  onTestFinished(index.close)
  return index
}

test.for([
  ['damaged in its middle', (data) => data.fill(7, 372_000, 378_000), 1],
  ['torn', (data) => data.subarray(0, data.lastIndexOf(data.subarray(0, 4), 390_000) + 9), 0],
])('a log that is %s is not left waiting for ever', async ([, damage, unreadable]) => {
  const index = await emptyIndex()
  const path = index.write(padded(session(), 10, 60_000), { perFrame: 9 })
  writeFileSync(path, damage(readFileSync(path)))
  expect(await index.newIndexer().sweep()).toEqual({ missing: 0, unreadable })
})

test('a large log waits for the small ones, though it is newer', async () => {
  const index = await emptyIndex()
  const large = padded(session(), 3, 1_000_000)
  const small = [2, 3].map((hours) => session({ at: Date.now() - hours * HOUR }).exchange('Small'))
  for (const built of [large, ...small]) index.write(built)
  await index.newIndexer().sweep()
  const order = index.store.read((sql) => sql.all('SELECT id FROM documents ORDER BY key'))
  expect(order.map(({ id }) => id)).toEqual([...small, large].map(({ id }) => id))
})

test('no secret is stored, and a title that was cut inside one does not leak its start', async () => {
  const index = await emptyIndex()
  const prompt = `Deploy with key ${API_KEY} please`
  const built = session().exchange(prompt, prompt).summary(prompt).todos([prompt, 'pending'])
  built
    .user('Write it')
    .tool('bash', { command: prompt }, { output: `error: ${prompt}\n[exit code: 1]` })
    .tool('bash', { command: prompt }, { output: 'started background job bash-1' })
    .tool('write', { file_path: API_KEY })
  await index.add(built.title(`${prompt.slice(0, 26)} (1)`))
  expect(storedBytes(index.cwd, 'own')).toContain('Deploy with key')
  expect(storedBytes(index.cwd, 'own')).not.toContain(API_KEY.slice(3, 10))
})

test.for([
  ['the disk is full', (sql) => sql.db.exec(`PRAGMA max_page_count = 1`)],
  ['the disk is read-only', (sql) => sql.db.exec('PRAGMA query_only = ON')],
  ['the store is deleted', (_sql, cwd) => rmSync(join(cwd, 'own'), { recursive: true })],
])('a search still finds every chat if %s while one chat is not indexed', async ([, damage]) => {
  const index = await emptyIndex()
  const known = session({ at: Date.now() - 2 * HOUR }).exchange('Tune the zeppelin')
  await index.add(known)
  index.write(session().exchange('Something else', Array.from({ length: 9000 }, (_, n) => `w${n}`).join(' ')))
  index.store.read((sql) => damage(sql, index.cwd))
  expect((await index.search('zeppelin')).hits.map(({ id }) => id)).toEqual([known.id])
  expect(index.faults.list()).toEqual([expect.stringMatching(/working without it|rebuilt it/)])
})

test('a prompt still finds the chat that it names if the disk becomes read-only', async () => {
  const index = await emptyIndex()
  const known = session({ at: Date.now() - 2 * HOUR }).title('Zeppelin ballast')
  await index.add(known.exchange('Tune the zeppelin ballast'))
  index.write(session().user('Port the lexer').tool('edit', { file_path: 'a.ts' }).answer('Ported.'))
  index.store.read((sql) => sql.db.exec('PRAGMA query_only = ON'))
  expect(await index.named('go on with the zeppelin ballast')).toBe(known.id)
})
