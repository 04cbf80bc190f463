// What a handoff and a stash tell of the work, in the real dsh and from the command line.
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { HOUR } from '../support/logs.js'
import { test } from '../support/workspace-fixtures.js'

/** The work's note, made each way in turn: as a stash, as a handoff, and as a handoff from a shell. */
async function notesOf({ web, dsh, cwd }, id) {
  const take = (path) => {
    const text = readFileSync(join(cwd, '.dsh', path), 'utf8')
    rmSync(join(cwd, '.dsh'), { recursive: true })
    return text
  }
  const [replies, notes] = [[], []]
  for (const [line, path] of [
    ['/stash save a', 'stashes/1-a.md'],
    ['/continuity handoff', 'handoff.md'],
  ]) {
    replies.push((await web.command(id, line)).text)
    notes.push(take(path))
  }
  expect(await dsh.cli(['handoff'], { cwd })).toMatchObject({ code: 0, stderr: '' })
  return { replies, notes: [...notes, take('handoff.md')] }
}

test("a note made in a chain's second chat tells of the whole work", async ({ here, web }) => {
  here.store(HOUR, (built) =>
    built
      .user('Export the orders as CSV, and leave legacy/ alone')
      .tool('exit_plan_mode', { plan: '# Export\n1. Stream the rows' })
      .tool('edit', { file_path: 'export.ts' })
      .todos(['Stream the rows', 'completed'], ['Add a download button', 'pending'])
      .answer('The rows stream.'),
  )
  const id = await web.newChat(here.cwd)
  const questions = [{ id: 'q', question: 'Which encoding?', options: [{ label: 'UTF-8' }, { label: 'GBK' }] }]
  here.dsh.model.replies.push(
    { tool: 'bash', args: { command: 'echo "Error: 2 rows lost"; exit 1', description: 'Run the tests' } },
    { tool: 'ask_user_question', args: { questions } },
  )
  await web.send(id, 'continue')
  const logged = async () => JSON.parse((await here.dsh.cli(['pointer', '--json'], here)).stdout).text
  await expect.poll(logged, { timeout: 60_000 }).toContain('Which encoding?')

  const { notes } = await notesOf(here, id)
  await web.api('session.cancel', { sessionId: id })
  for (const note of notes) {
    expect(note).toContain('## Request\n\nExport the orders as CSV, and leave legacy/ alone\n')
    expect(note).toContain('## Approved plan (files were edited since)\n\n### Export\n1. Stream the rows\n')
    expect(note).toContain('edited\n\n- export.ts\n\n## Open todos\n\n- [ ] Add a download button\n')
    expect(note).toMatch(/## Failed\n\n.*exit 1.*2 rows lost/)
    expect(note).toContain('## Unanswered question\n\nWhich encoding? (UTF-8 / GBK)\n')
    expect(note).toContain('The rows stream.\n\n### User\n\ncontinue')
  }
})

test('a note says that a long message was cut, be it from an earlier chat', async ({ here }) => {
  here.work(HOUR, 'Port the lexer', (built) => built.exchange('List the tokens', `${'token '.repeat(2000)}Last one.`))
  const { id } = await here.chat('continue')
  for (const note of (await notesOf(here, id)).notes)
    expect(note).toContain('Last one.\n\n(This message was long, so its middle is left out.)')
})

test.for(['继续', '继续下一步'])('after %s, replies and headings are Chinese', async (prompt, { here, web }) => {
  here.work(HOUR, '订单列表导出')
  const { id } = await here.chat(prompt)
  await web.prompt(id, 'ok')
  const { replies, notes } = await notesOf(here, id)
  expect(replies).toEqual([expect.stringMatching(/^已保存暂存/), expect.stringMatching(/^已写入/)])
  for (const note of notes) expect(note).toMatch(/## 需求\n\n订单列表导出[^]*## 最后几轮对话\n\n### 用户/)
})
