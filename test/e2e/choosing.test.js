import { describe, expect } from 'vitest'
import { test as withOwnDsh } from '../support/fixtures.js'
import { repositoryIn } from '../support/git.js'
import { HOUR, noise, session } from '../support/logs.js'
import { recall, test } from '../support/workspace-fixtures.js'

describe('the first prompt', () => {
  test.for([
    ['微信支付回调重复入账', '继续处理支付回调的问题', '明显与它有关'],
    ['Start on task 011', 'continue task#11', 'names its ticket'],
  ])('chooses %j for %j, and `/continuity` says why', async ([title, prompt, why], { here }) => {
    const [wanted, latest] = [here.work(5 * HOUR, title), here.work(HOUR, 'Dark mode for settings')]
    const { id, pointer } = await here.chat(prompt)
    expect(pointer.split('\n')[0]).toContain(wanted.short)
    expect(pointer).toContain(`Finished: ${title}`)
    expect(pointer.split('\n').at(-1)).toMatch(new RegExp(`Dark mode for settings.*${latest.short}`))
    expect(await here.status(id)).toContain(why)
  })

  withOwnDsh(
    'names work in a sibling folder with `scope: repository`, whose decisions hold here too',
    async ({ dsh }) => {
      repositoryIn(dsh.cwd, 1e12)
      const [api, app] = ['project/api', 'project/app'].map((name) => dsh.workspace(name))
      const work = (cwd, hours, title) =>
        dsh.store(
          session({ cwd, at: Date.now() - hours * HOUR })
            .user(title)
            .tool('edit', { file_path: 'a.ts' })
            .answer('Done.'),
        )
      const [sibling, own] = [work(api, 5, 'Retry failed webhooks'), work(app, 1, 'Dark mode')]
      await dsh.cli(['decide', 'Use pnpm'], { cwd: api })
      const pointerWith = async (scope) => {
        dsh.configure({ scope, timeoutMs: 60_000 })
        const { pointer } = await dsh.chat('carry on with the webhook retry work', { cwd: app })
        dsh.keepOnly([sibling, own])
        return pointer
      }
      expect(await pointerWith('repository')).toMatch(new RegExp(`${sibling.short}\\)\\. It ran in [^]*\n> Use pnpm`))
      expect(await pointerWith('workspace')).not.toMatch(/webhooks|pnpm/)
    },
  )

  withOwnDsh(
    'works among the latest 20 in the first chat after installing, unless `related` is off',
    async ({ dsh }) => {
      const logs = Array.from({ length: 20 }, (_, index) => {
        const built = session({ at: Date.now() - (index + 1) * HOUR }).title(
          index === 19 ? 'Retry failed webhooks' : `Chapter ${index}`,
        )
        built
          .user('Get on with the job')
          .tool('edit', { file_path: 'a.ts' }, { output: noise(100_000) })
          .answer('Edited.')
        return dsh.store(built.exchange(`Now ticket ${100 + index}`, `Answer ${index}.`), { perFrame: 3 })
      })
      const firstChat = async (prompt, config) => {
        dsh.configure({ timeoutMs: 60_000, ...config })
        const { pointer } = await dsh.chat(prompt)
        dsh.keepOnly(logs)
        return pointer
      }
      expect(await firstChat('carry on with the webhook retry work')).toContain('> Assistant: Answer 19.')
      expect(await firstChat('continue ticket 105')).toContain('> Assistant: Answer 5.')
      expect(await firstChat('back to the webhook retry work', { related: false })).toContain('> Assistant: Answer 0.')
    },
  )
})

describe('chains', () => {
  const summary = '## Current Work\nLexing\n## Critical Context\nAmounts are integer cents'
  const begin = (here) =>
    here.work(HOUR, 'Migrate billing to Postgres', (built) => built.summary(summary).todos(['Switch reads', 'pending']))

  test.for(['continue', '继续'])('after three chats opened with %j the task is still there', async (word, { here }) => {
    const first = begin(here)
    const chats = []
    for (const step of [1, 2, 3]) chats.push(await here.chat(word, `Batch ${step} is copied.`))
    const short = (chat) => chat.id.slice(8, 16)
    const { pointer, id } = await here.chat('Go on', recall(short(chats[2])), 'Read.')
    expect(pointer.replace(/ \(.*?, id/, ' (id')).toBe(
      `(Background; ignore if unrelated) Previous session: "Migrate billing to Postgres" (id ${short(chats[2])}).
Earlier in this work (quoted):
> User: Migrate billing to Postgres
> Assistant: Finished: Migrate billing to Postgres.
> Assistant: Batch 1 is copied.
> Assistant: Batch 2 is copied.
> Context: Amounts are integer cents
Last exchange (quoted):
> Assistant: Batch 3 is copied.
> File tools edited: a.ts
> Open todos: Switch reads
Full history: continuity_recall {"id":"${short(chats[2])}"}`,
    )
    expect(here.dsh.model.requests.at(-1).results.join()).toMatch(
      new RegExp(`goes on from session ${short(chats[1])}[^]*goes on from session ${first.short}`),
    )
    expect(await here.status(id)).toContain('in a chain of 4 chats')
  })

  test('its own todos come first, and the first request stays', async ({ here }) => {
    begin(here)
    const todos = [{ content: 'Drop the old tables', status: 'pending' }]
    await here.chat('Continue the billing migration', { tool: 'todo_write', args: { todos } }, 'Written.')
    expect((await here.pointer()).text).toMatch(
      /> User: Migrate billing to Postgres\n[^]*> Open todos: Drop the old tables; Switch reads\nFull/,
    )
  })

  test('a session picked from another workspace can be read, and nothing else there', async ({ here, web }) => {
    const cwd = web.dsh.workspace('elsewhere')
    const [picked, other] = ['Tune the zeppelin', 'Secret plans'].map((text) =>
      web.dsh.store(session({ cwd }).exchange(text, `${text} done.`)),
    )
    await web.command(await web.newChat(cwd), '/recall zeppelin')
    const chat = await here.pick(picked.short)
    const { pointer } = await web.prompt(chat, 'Add the ballast table', {
      replies: [recall(picked.short), recall(other.short), 'Read.'],
    })
    expect(pointer).toContain(`continuity_recall {"id":"${picked.short}"}`)
    const seen = web.dsh.model.requests.at(-1).results.join()
    expect(seen).toContain('assistant: Tune the zeppelin done.')
    expect(seen).not.toContain('Secret plans')
    expect((await here.pointer()).text).toContain('> User: Tune the zeppelin')
  })
})

test('a context overflow and an API error are named as the real host reports them', async ({ here }) => {
  const overflow = { status: 400, message: "This model's maximum context length is 65536 tokens" }
  const { id } = await here.chat('Port the lexer to Rust', overflow, overflow)
  here.dsh.model.replies.length = 0
  expect((await here.pointer()).text).toContain(
    '(quoted; cut short by a context overflow):\n> User: Port the lexer to Rust',
  )
  await here.web.prompt(id, 'Port the parser as well', { replies: [{ status: 400 }] })
  expect((await here.pointer()).text).toContain('cut short by an API error')
})
