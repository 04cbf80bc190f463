// An `exclude` as people type it, from the YAML to the folders that it covers.
import { mkdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { load } from 'js-yaml'
import { expect } from 'vitest'
import { excluder } from '../../src/catalogue/exclusion.ts'
import { readSettings } from '../../src/config.ts'
import { test } from '../support/fixtures.js'

const read = (yaml) => readSettings(load(`exclude: ${yaml}`))

async function excludedAmong(yaml, folders) {
  const { settings, warnings } = read(yaml)
  expect(warnings).toEqual([])
  const isExcluded = await excluder(settings.exclude)
  return folders.filter((folder) => {
    const cwd = folder.replace(/^~/, homedir())
    return isExcluded({ cwd, real: cwd })
  })
}

test.for([
  '[~/acme，~/beta]',
  '[~/acme、~/beta]',
  '~/acme；~/beta。',
  '~/acme ~/beta',
  '[~/acme。~/beta]',
  '《~/acme》、《~/beta》',
  '|\n  ~/acme\n  ~/beta\n',
  '\n  - ~/acme, ~/beta',
  '\n  -~/acme\n  -~/beta',
  '[“~/acme”, ‘~/beta’]',
  '【“~/acme”，“~/beta”】',
  '［~/acme, ~/beta］',
  '[～/acme, 〜／beta]',
  '[～＼ａｃｍｅ, \u202a~/beta\u200b]',
  '[~/ acme /, ~//other/../beta/.]',
  '~/acme|~/beta',
  'acm*|bet*',
  './acme, ./beta',
  '~/(acme|beta)',
  '~/{acme|beta}',
  '~/{acme, beta}/＊＊',
  '~/｛acme，beta｝',
])('%j excludes both folders, and no other', async (yaml) => {
  const folders = ['~/acme/app', '~/beta/app']
  expect(await excludedAmong(yaml, [...folders, '~/other', '~'])).toEqual(folders)
})

test.for([
  '[“客户甲” “客户乙”]',
  '[‘客户甲’‘客户乙’]',
  '\n  -客户甲\n  -客户乙',
  '\n  - 客户甲#不要记录，切记\n  - ~/客户乙# 也不要',
])('%j excludes both Chinese names, and no other', async (yaml) => {
  const folders = ['~/客户甲/app', '~/客户乙']
  expect(await excludedAmong(yaml, [...folders, '~/客户丙', '~'])).toEqual(folders)
})

test.for([
  ['项目 备份', '/w/项目 备份', '/w/项目/shop'],
  ['app -old', '/w/app -old', '/w/app'],
  ['/w/client#2', '/w/client#2', '/w/client'],
  ['"-*"', '/w/-a', '/w/a'],
  ['C#项目', '/mnt/c/C#项目', '/mnt/c/app'],
  ['/w/客户 资料/*', '/w/客户 资料/甲', '/x/资料/甲'],
])('%j is one name', async ([yaml, meant, other]) => {
  expect(await excludedAmong(yaml, [meant, other])).toEqual([meant])
})

test.for([
  ['/w/caf\u00e9', '/w/cafe\u0301'],
  ['cafe\u0301*', '/w/caf\u00e9-2'],
  ['"/w/Acme, Inc"', '/w/Acme, Inc'],
  ['/w/*/甲，乙（旧）', '/w/x/甲，乙（旧）'],
  ['【客户】项目：甲', '/w/【客户】项目：甲'],
  ["/w/Bob's", "/w/Bob's"],
  ['/w/routes/$id', '/w/routes/$id'],
  ['/w/.*', '/w/.cache'],
  ['com.acme.*', '/w/com.acme.app'],
  ['/w/100%', '/w/100%'],
  ['/w/PROGRA~1', '/w/PROGRA~1'],
  ["'\\\\wsl$\\Ubuntu'", '//wsl$/Ubuntu/app'],
  ['D：\\客户', 'D:/客户/app'],
  ['"D:"', 'D:/app'],
])('%j excludes %j', async ([yaml, folder]) => {
  expect(await excludedAmong(yaml, [folder, '/w/other'])).toEqual([folder])
})

test('an existing folder with a comma in its name is not read as a list', async ({ root }) => {
  const [named, other] = [join(root, 'work, old'), join(root, 'work')]
  mkdirSync(named)
  expect(await excludedAmong(`['${named}']`, [named, other, '/w/old'])).toEqual([named])
})

test.for([
  '[~/acme，$HOME/beta]',
  '“%USERPROFILE%\\acme”',
  '/home/$USER/acme',
  'C:\\Users\\%USERNAME%\\acme',
  '/home/<name>/acme',
  '"D:\\\\work\\temp"',
  'file:///srv/acme',
  '/srv/acme:/srv/beta',
  '~alice/acme',
  '"[~/acme, ~/beta]"',
  '！acme',
  '^acme',
  'acme$',
  '.*acme.*',
  '.*/acme',
  '~/acme.+',
  '"D:\\new"',
  '~/{acme,beta',
  'D:acme',
  '.',
  '，',
])('%j is a mistake that turns the plugin off', (yaml) => {
  expect(read(yaml)).toMatchObject({ settings: { enabled: false }, warnings: [{ hides: 'exclude' }] })
})
