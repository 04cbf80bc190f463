// Windows paths: letter case, backslashes, and folder names with Chinese, spaces and parentheses.
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { idIn, QUIET, test, titlesFound } from './support/fixtures.js'
import { windowsPath } from './support/node.js'

test('a workspace has one history in every letter case', async ({ dsh }) => {
  const cwd = windowsPath(dsh.workspace('项目 (x86)/Demo'))
  const [lower, upper] = [cwd.toLowerCase(), cwd.toUpperCase()]
  // Were Wine to correct the spelling, the rest would prove nothing.
  expect(await dsh.node(['-p', 'process.cwd()'], { cwd: lower })).toMatchObject({ stdout: `${lower}\n` })

  await dsh.chat('Fix the tokenizer', { cwd, replies: ['It handles tabs now.'] })
  const second = await dsh.chat('Write the changelog', { cwd: lower, replies: ['It mentions tabs.'] })
  expect(second).toMatchObject({ ...QUIET, pointer: expect.stringContaining('Previous session: "Fix the tokenizer"') })

  const both = ['Fix the tokenizer', 'Write the changelog']
  expect((await titlesFound(dsh, ['tabs'], { cwd: upper })).sort()).toEqual(both)
  expect((await titlesFound(dsh, ['tabs', '--cwd', lower.replaceAll('\\', '/')])).sort()).toEqual(both)
  expect((await dsh.cli(['show', idIn(second.pointer)], { cwd: upper })).stdout).toContain('It handles tabs now.')
  expect(await titlesFound(dsh, ['tabs'], { cwd: windowsPath(dsh.workspace('项目 (x86)/Demo2')) })).toEqual([])

  rmSync(join(dsh.home, 'session-continuity'), { recursive: true })
  expect(await dsh.chat('What next?', { cwd: upper })).toMatchObject({
    ...QUIET,
    pointer: expect.stringContaining('Previous session: "Write the changelog"'),
  })
})

test('`exclude` holds when written with backslashes and in another letter case', async ({ dsh }) => {
  const folder = dsh.workspace('客户 (x86)/Acme/App')
  const cwd = windowsPath(folder)
  await dsh.chat('Plan the merger', { cwd, replies: ['The code name is zebra.'] })
  expect(await titlesFound(dsh, ['zebra', '--all'])).toEqual(['Plan the merger'])

  const globbed = windowsPath(dsh.workspace('Clients/Beta/Private'))
  dsh.configure({ exclude: [`${windowsPath(dsh.folder).toLowerCase()}\\客户 (X86)\\ACME\\`, 'CLIENTS\\*\\private'] })
  expect(await dsh.chat('More on the zebra', { cwd })).toMatchObject({ ...QUIET, pointers: [] })

  const refusal = { code: 1, stdout: '', stderr: expect.stringMatching(/exclude/) }
  expect(await dsh.cli(['search', 'zebra'], { cwd })).toMatchObject(refusal)
  expect(await dsh.cli(['search', 'zebra'], { cwd: globbed })).toMatchObject(refusal)
  expect(await dsh.cli(['stash', 'save', 'a'], { cwd: cwd.toUpperCase(), input: 'text' })).toMatchObject(refusal)
  expect(existsSync(join(folder, '.dsh'))).toBe(false)
  expect(await titlesFound(dsh, ['zebra', '--all'])).toEqual([])
})
