/** Loads each library on first use. Loading one takes milliseconds, and the start of a chat needs few of them. */
import { createRequire } from 'node:module'

const require = createRequire(import.meta.url)

const LOADERS = {
  commander: (): typeof import('commander') => require('commander'),
  'fastest-levenshtein': (): typeof import('fastest-levenshtein') => require('fastest-levenshtein'),
  'js-yaml': (): typeof import('js-yaml') => require('js-yaml'),
  marked: (): typeof import('marked') => require('marked'),
  micromatch: (): typeof import('micromatch') => require('micromatch'),
  minizlib: (): typeof import('minizlib') => require('minizlib'),
  porter2: (): typeof import('porter2') => require('porter2'),
  'stubborn-fs': (): typeof import('stubborn-fs') => require('stubborn-fs'),
  valibot: (): typeof import('valibot') => require('valibot'),
}

type Libraries = { [Name in keyof typeof LOADERS]: ReturnType<(typeof LOADERS)[Name]> }

export const library = <Name extends keyof Libraries>(name: Name): Libraries[Name] => LOADERS[name]() as Libraries[Name]

/** False if a library is missing, as when the plugin is linked from a clone where nobody ran `npm install`. */
export function librariesInstalled(): boolean {
  try {
    for (const name of Object.keys(LOADERS)) require.resolve(name)
    return true
  } catch {
    return false
  }
}
