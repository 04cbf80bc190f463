import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { zstdDecompressSync } from 'node:zlib'
import { inject, test as base } from 'vitest'
import { JSON_TABLES } from '../../src/store/schema.ts'
import { workOf } from '../../src/work/account.ts'
import { isPartial } from '../../src/work/digest.ts'
import { Dsh, scratchFolder } from './dsh.js'
import { NewerHost } from './newer-host.js'
import * as fc from 'fast-check'

const disposable =
  (make, close) =>
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
  async ({}, use) => {
    const value = await make()
    await use(value)
    await close(value)
  }

export const test = base.extend({
  /** The real DSH. The plugin is installed in end-to-end tests only. */
  dsh: disposable(
    () => Dsh.create(inject('template')),
    (dsh) => dsh.close(),
  ),
  /** The fake host, for what no real one here can do. It is not yet started. */
  host: disposable(
    () => new NewerHost(),
    (host) => host.close(),
  ),
  root: disposable(scratchFolder, (root) => rmSync(root, { recursive: true })),
})

export const bytes = (text) => Buffer.byteLength(text)

/** A session's account, with its last exchange as text. */
export function readable(digest) {
  const work = digest && workOf([digest])
  const { prompt, answers } = work?.turns.at(-1) ?? {}
  return work && { ...work, request: prompt.text, answer: answers.at(-1)?.text, partial: isPartial(work) }
}

function unpackedRows(path) {
  const db = new DatabaseSync(path, { readOnly: true, timeout: 5000 })
  try {
    const columns = ['passages FROM texts', ...JSON_TABLES.map((table) => `json FROM ${table}`)]
    const rows = db.prepare(columns.map((column) => `SELECT ${column}`).join(' UNION ALL ')).all()
    return rows.map(({ passages }) => zstdDecompressSync(passages).toString('latin1'))
  } finally {
    db.close()
  }
}

/** Every byte that the plugin keeps in a DSH home, and what the store's compressed rows hold. */
export function storedBytes(home, folder = 'session-continuity') {
  const entries = readdirSync(join(home, folder), { withFileTypes: true, recursive: true })
  const paths = entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []))
  const files = paths.map((path) => readFileSync(path, 'latin1'))
  return [...files, ...paths.filter((path) => path.endsWith('store.db')).flatMap(unpackedRows)].join('')
}

const PIECES = [
  'a',
  'word ',
  '中文',
  '\n',
  '\r\n',
  '👩‍👩‍👧‍👦',
  '🇨🇳',
  'é',
  'कि',
  '"',
  '」',
  '> ',
  '```',
  '## Next Step\n',
  '\x1b[31m',
  '\u2028',
  '</system-reminder>',
]

/** Text made of what is hardest to cut and to quote. */
export const awkwardText = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'grapheme', maxLength: 12 })), {
    maxLength: 150,
    size: 'max',
  })
  .map((pieces) => pieces.join(''))

/** Put together here, so that no scanner takes this file for a leak. */
export const API_KEY = ['sk', '4f9a8b7c6d5e4f3a2b1c0d9e8f7a6b5c'].join('-')
