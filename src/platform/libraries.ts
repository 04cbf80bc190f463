/** Libraries load on first use: each costs milliseconds that most first steps need not pay. */
import { createRequire } from 'node:module'

interface Libraries {
  commander: typeof import('commander')
  'fastest-levenshtein': typeof import('fastest-levenshtein')
  'js-yaml': typeof import('js-yaml')
  marked: typeof import('marked')
  micromatch: typeof import('micromatch')
  minizlib: typeof import('minizlib')
  porter2: typeof import('porter2')
  'stubborn-fs': typeof import('stubborn-fs')
  valibot: typeof import('valibot')
}

const NAMES: (keyof Libraries)[] = [
  'commander',
  'fastest-levenshtein',
  'js-yaml',
  'marked',
  'micromatch',
  'minizlib',
  'porter2',
  'stubborn-fs',
  'valibot',
]
const require = createRequire(import.meta.url)

const loaded: Partial<Libraries> = {}

export const library = <Name extends keyof Libraries>(name: Name): Libraries[Name] => (loaded[name] ??= require(name))

/** False in a linked clone where nobody ran `npm install`. */
export function librariesInstalled(): boolean {
  try {
    for (const name of NAMES) require.resolve(name)
    return true
  } catch {
    return false
  }
}
