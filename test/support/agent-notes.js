// What the tests of `--write` share.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { isNoteRequest } from '../../src/messages/agent-note.ts'

export const marked = (note) => `**Note for the next chat**\n\n${note}\n\n**End of the note**`
export const BODY = '## Findings\n- The cache is stale'
export const NOTE = marked(BODY)

export const file = ({ cwd }, path) => readFileSync(join(cwd, '.dsh', path), 'utf8')
export const noteRequestsIn = ({ texts }) => texts.filter(isNoteRequest)

/** Waits until `/continuity` says what the matcher expects. */
export const outcome = (web, id) =>
  expect.poll(async () => (await web.command(id, '/continuity')).text, { timeout: 20_000 })

/** Has `--write` queue up behind a turn that waits for the model. */
export async function queueBehindTurn(web, id) {
  const running = await web.startTurn(id, 'Add logout')
  await web.command(id, '/stash save queued --write')
  return running
}
