/** Finds the files that a bash or PowerShell script writes, by redirection or with a common command. */
import { stepsOf } from './shell.ts'

/** PowerShell's form of a here-document. */
const HERE_STRING = /@(["'])\r?\n[^]*?(?:\n\1@|(?![^]))/g
const WORD = /(?:"[^"]*"|'[^']*'|[^\s&])+/g
const REDIRECTION = /(?<![\d>-])>+\s*("[^"]+"|'[^']+'|[^\s&]+)/
const WRITES_FIRST_PATH = /^(?:tee|(?:Set|Add)-Content|Out-File) /i
const WRITES_LAST_PATH = /^(?:cp|mv|sed -i|(?:Copy|Move)-Item) /i
const CURRENT_FOLDER = /^\$(?:PWD|\{PWD\}|\(pwd\))[/\\]/i

/** The word that names the file which a step writes. PowerShell takes its named parameters in any order. */
function targetOf(step: string): string | undefined {
  const words = step.match(WORD)?.slice(1) ?? []
  const valuesOf = (name: RegExp): string[] => words.filter((_, index) => name.test(words[index - 1] ?? ''))
  const notPaths = valuesOf(/^-(?:Encoding|Value|InputObject|Width|ErrorAction)$/i)
  const paths = words.filter((word) => !/^(?:-|\d?[<>])/.test(word) && !notPaths.includes(word))
  if (WRITES_FIRST_PATH.test(step)) return valuesOf(/^-(?:File|Literal)?Path$/i)[0] ?? paths[0]
  if (WRITES_LAST_PATH.test(step)) return valuesOf(/^-Destination$/i)[0] ?? paths.at(-1)
  return REDIRECTION.exec(step)?.[1]
}

/** Returns the written paths. A relative path is relative to the folder in which the script starts. */
export function filesWrittenBy(script: string): string[] {
  return stepsOf(script.replace(HERE_STRING, "''")).flatMap(({ text, folders }) => {
    const target = (targetOf(text) ?? '').replace(/["']/g, '').replace(CURRENT_FOLDER, '')
    const path = [...folders, target].reduce((start, next) => (/^(?:[/\\]|\w:)/.test(next) ? next : `${start}/${next}`))
    return /\.\w+$/.test(target) ? path : []
  })
}
