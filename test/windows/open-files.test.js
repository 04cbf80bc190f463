// Windows refuses to replace or remove a file while another program has it open.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { put } from '../support/dsh.js'
import { QUIET, test } from './support/fixtures.js'
import { whileHeld } from './support/holder.js'

const HOUR_AGO = new Date(Date.now() - 3_600_000).toISOString()
const STASH = `---\nid: 1\nname: plan\ncreated: ${HOUR_AGO}\naccessed: ${HOUR_AGO}\nmode: summary\n---\n\nThe plan\n`
const BEFORE = { '.last-id': '1\n', '1-plan.md': STASH }

const folderOf = (dsh) => join(dsh.cwd, '.dsh/stashes')

/** The stashes, the last id and any temporary file, by name. */
function filesOf(dsh) {
  const names = readdirSync(folderOf(dsh)).filter((name) => /\.(md|last-id|tmp)$/.test(name))
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folderOf(dsh), name), 'utf8')]))
}

function stashWhileHeld(dsh, args, held, options = {}) {
  for (const [name, content] of Object.entries(BEFORE)) put(join(folderOf(dsh), name), content)
  return whileHeld(dsh, join(folderOf(dsh), held), options, () => dsh.cli(['stash', ...args], { input: 'More' }))
}

describe('a file that is held for a moment', () => {
  const briefly = { letGoMs: 700 }

  test('is loaded, and marked as read', async ({ dsh }) => {
    expect(await stashWhileHeld(dsh, ['load', '1'], '1-plan.md', briefly)).toEqual({ ...QUIET, stdout: 'The plan\n' })
    expect(filesOf(dsh)).toEqual({ ...BEFORE, '1-plan.md': expect.stringMatching(/\n\nThe plan\n$/) })
    expect(filesOf(dsh)['1-plan.md']).not.toContain(`accessed: ${HOUR_AGO}`)
  })

  test('does not stop a save', async ({ dsh }) => {
    expect(await stashWhileHeld(dsh, ['save', 'next'], '.last-id', briefly)).toMatchObject(QUIET)
    expect(filesOf(dsh)).toEqual({ ...BEFORE, '.last-id': '2\n', '2-next.md': expect.stringMatching(/\n\nMore\n$/) })
  })

  test('is removed', async ({ dsh }) => {
    expect(await stashWhileHeld(dsh, ['rm', '1'], '1-plan.md', briefly)).toMatchObject(QUIET)
    expect(filesOf(dsh)).toEqual({ '.last-id': '1\n' })
  })
})

describe('a file that is never let go', () => {
  test('is loaded all the same', async ({ dsh }) => {
    expect(await stashWhileHeld(dsh, ['load', '1'], '1-plan.md')).toEqual({ ...QUIET, stdout: 'The plan\n' })
    expect(filesOf(dsh)).toEqual(BEFORE)
  })

  test.for([
    ['save next', '.last-id'],
    ['rm 1', '1-plan.md'],
  ])('makes `stash %s` say so, and change nothing', async ([command, held], { dsh }) => {
    const result = await stashWhileHeld(dsh, command.split(' '), held)
    expect(filesOf(dsh)).toEqual(BEFORE)
    expect(result).toMatchObject({ code: 1, stderr: expect.stringMatching(/open in another program/) })
  })
})
