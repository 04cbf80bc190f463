// The shortest path through everything that depends on Node's version. CI also runs it on Node 22.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { test } from '../../support/fixtures.js'

test('a second chat knows of the first, in silence and with no model call of ours', async ({ dsh }) => {
  const first = await dsh.chat('Fix the tokenizer', { replies: ['It handles tabs now.'] })
  const titleRequests = dsh.model.otherRequests
  const second = await dsh.chat('What next?')
  expect(first.pointer).toBeUndefined()
  expect(second.texts.indexOf(second.pointer)).toBe(second.texts.indexOf('What next?') - 1)
  expect(second.pointer.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/, 'WHEN').replace(/\b[0-9a-f]{8}\b/g, 'ID')).toBe(
    `(Background; ignore if unrelated) Previous session: "Fix the tokenizer" (WHEN, id ID).
Last exchange (quoted):
> User: Fix the tokenizer
> Assistant: It handles tabs now.
Full history: continuity_recall {"id":"ID"}`,
  )
  expect([first.stderr, second.stderr, second.stdout]).toEqual(['', '', 'Done.\n'])
  expect([dsh.model.requests.length, dsh.model.otherRequests]).toEqual([2, 2 * titleRequests])

  const modes = ['', 'store.db', 'settings/headless.json'].map(
    (name) => statSync(join(dsh.home, 'session-continuity', name)).mode & 0o777,
  )
  expect(modes).toEqual([0o700, 0o600, 0o600])
  expect(await dsh.cli(['search', 'tabs'])).toMatchObject({
    stdout: expect.stringContaining('Fix the tokenizer'),
    stderr: '',
  })
  expect(await dsh.cli(['stash', 'save', 'a'], { input: 'text' })).toMatchObject({ code: 0, stderr: '' })
})
