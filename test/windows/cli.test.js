// The installed command line on Windows' Node.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { decision, QUIET, test } from './support/fixtures.js'

async function output(dsh, args, options) {
  const result = await dsh.cli(args, options)
  expect(result).toMatchObject(QUIET)
  return result.stdout
}

const json = async (dsh, ...args) => JSON.parse(await output(dsh, [...args, '--json']))

test('doctor, search and show, before and after a chat', async ({ dsh }) => {
  expect(await dsh.cli(['doctor'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`has not run in this DSH home (${dsh.env.DSH_HOME}\\session-continuity`),
  })
  await dsh.chat('Fix the tokenizer', { replies: ['It handles tabs and 全角空格 now.'] })
  expect(await output(dsh, ['doctor'])).toMatch(/Index: 1 sessions? in 1 workspaces?\n[^]*All is well\.\n$/)
  const { results } = await json(dsh, 'search', '空格')
  expect(results).toMatchObject([{ kind: 'session', title: 'Fix the tokenizer' }])
  expect(await output(dsh, ['show', results[0].id])).toContain('It handles tabs and 全角空格 now.')
})

test('stashes are saved, loaded, listed and removed', async ({ dsh }) => {
  const stash = (args, options) => output(dsh, ['stash', ...args], options)
  const files = () => readdirSync(join(dsh.cwd, '.dsh/stashes')).filter((name) => name.endsWith('.md'))
  await stash(['save', '登录', 'flow'], { input: '\ufeff第一行\r\nTwo\r\n' })
  // Windows allows none of these signs in a file name.
  await stash(['save', 'a:b\\c|d?*'], { input: 'text' })
  expect(files()).toEqual(['1-登录-flow.md', '2-a-b-c-d.md'])
  expect(await stash(['load', '登录'])).toBe('第一行\nTwo\n')
  expect(await stash(['rm', '2'])).toContain('Removed stash 2')
  expect(await stash(['list'])).toMatch(/^1 {2}登录 flow · summary · [^\n]*\n$/)
  expect(files()).toEqual(['1-登录-flow.md'])
})

test('the journal is added to and tailed', async ({ dsh }) => {
  await output(dsh, ['journal', 'add', 'decisions', decision('Use "MySQL"')])
  await output(dsh, ['journal', 'add', 'decisions'], { input: `${decision('改用 Postgres')}\r\n` })
  expect(await json(dsh, 'journal', 'tail', 'decisions')).toMatchObject([
    { id: 'd-1', decision: 'Use "MySQL"' },
    { id: 'd-2', decision: '改用 Postgres' },
  ])
})

test('concurrent writers all succeed, each with an id of its own', async ({ dsh }) => {
  const numbers = [1, 2, 3, 4, 5, 6]
  const texts = numbers.map((n) => `No ${n}`)
  await Promise.all(texts.map((text) => output(dsh, ['journal', 'add', 'decisions', decision(text)])))
  await Promise.all(texts.map((input) => output(dsh, ['stash', 'save', 'same'], { input })))
  const entries = await json(dsh, 'journal', 'tail', 'decisions', '-n', '99')
  expect(entries.map(({ id }) => id)).toEqual(numbers.map((n) => `d-${n}`))
  expect(entries.map((entry) => entry.decision).sort()).toEqual(texts)
  const bodies = await Promise.all(numbers.map((n) => output(dsh, ['stash', 'load', String(n)])))
  expect(bodies.map((body) => body.trim()).sort()).toEqual(texts)
})

test("with no LANG, the language is the system's", async ({ dsh }) => {
  // Wine takes Windows' language from these variables, so they go only once Node has started.
  const env = {
    LC_ALL: 'zh_CN.UTF-8',
    NODE_OPTIONS: '--import=data:text/javascript,delete(process.env.LC_ALL);delete(process.env.LANG)',
  }
  expect(await output(dsh, ['stash'], { env })).toBe('没有暂存。\n')
})

test('pointer, handoff and decide', async ({ dsh }) => {
  await dsh.chat('Fix the tokenizer')
  expect((await json(dsh, 'pointer')).text).toContain('> User: Fix the tokenizer')
  await output(dsh, ['handoff', '先看 SSO'])
  expect((await dsh.chat('continue')).pointer).toContain('Read .dsh/handoff.md')
  expect(await output(dsh, ['decide', '用 Vue', '团队熟悉'])).toContain('用 Vue — 团队熟悉')
})
