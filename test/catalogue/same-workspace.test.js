import { mkdirSync, symlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect } from 'vitest'
import { comparable } from '../../src/files/paths.ts'
import { excluder } from '../../src/catalogue/exclusion.ts'
import { workspaceAt } from '../../src/catalogue/workspaces.ts'
import { test } from '../support/fixtures.js'

test('spellings of one folder are one workspace, even once it is deleted', async ({ root }) => {
  mkdirSync(join(root, 'real'))
  symlinkSync('real', join(root, 'link'))
  expect((await workspaceAt(`${root}/link/`)).real).toBe(join(root, 'real'))
  expect((await workspaceAt(`${root}/link/gone`)).real).toBe(join(root, 'real/gone'))
})

test('letter case counts everywhere but on Windows', () => {
  expect(comparable('C:/Work/App', 'win32')).toBe(comparable('c:\\work\\app', 'win32'))
  expect(comparable('/Work', 'linux')).not.toBe(comparable('/work', 'linux'))
})

test.for([
  ['/w/secret', '/w/secret/deep', true],
  ['/w/secret/', '/w/Secret', true],
  ['/w/secret', '/w/secret-not', false],
  ['/w/secret/**', '/w/secret', true],
  ['/w/*/private', '/w/.a/private/b', true],
  ['client-*', '/w/client-a/app', true],
  ['client', '/w/my-client', false],
  ['/w/old (2024)/*', '/w/old (2024)/a', true],
  ['~/clients/**', join(homedir(), 'clients/a'), true],
])('exclude %s against %s: %s', async ([pattern, cwd, expected]) => {
  expect((await excluder([pattern]))(await workspaceAt(cwd))).toBe(expected)
})

test('a link gets around no exclusion, on either side', async ({ root }) => {
  mkdirSync(join(root, 'real/app'), { recursive: true })
  symlinkSync('real', join(root, 'link'))
  expect((await excluder([`${root}/link/**`]))(await workspaceAt(`${root}/real/app`))).toBe(true)
  expect((await excluder([`${root}/real/**`]))(await workspaceAt(`${root}/link/app`))).toBe(true)
})
