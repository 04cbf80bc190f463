/** Finds which programs a bash or PowerShell script runs. */

const HERE_DOCUMENT = /<<-? ?['"]?(\w+)['"]?(.*)\n[^]*?(?:^\1$|(?![^]))/gm
const QUOTED = /"[^"]*"|'[^']*'/g
const AROUND_A_PROGRAM = /^\s*(?:\w+=(?:"[^"]*"|'[^']*'|\S*) +)*|2>&1/g
/** Commands that only prepare the shell, or print and filter text. An error in their output is only quoted text. */
const ONLY_PRINTS =
  /^(?:$|\$env:|(?:xargs (?:-\S+ )*)?(?:cd|export|echo|ls|cat(?! ?>)|head|tail|sed(?! -i)|awk|[er]?grep|rg|sort|uniq|wc|cut|tr|nl|jq|tee|less|more|git (?:diff|log|show|grep|status)|type|findstr|Get-Content|(?:Select|Where|Sort|Measure|Format|Out|Write)-\w+)(?![\w-]))/i
const WRITES =
  /^(?:sed -i|perl -\w*i|(?:rm|mv|cp|del|git (?:rm|mv|apply)|(?:Set|Add)-Content|(?:New|Remove|Move|Copy|Rename)-Item|Out-File) )|^(?:cat|echo|printf) [^>]*>/i
const SCRATCH = /\/tmp\/|\/dev\/|\$env:TEMP|>&/i

/** Removes here-documents, and the characters inside quotes that would look like operators. */
const withoutLiterals = (script: string): string =>
  script.replace(HERE_DOCUMENT, '$2\n').replace(QUOTED, (quoted) => quoted.replace(/[;&|>\n]/g, ' '))

const stepsOf = (script: string): string[] =>
  withoutLiterals(script)
    .split(/&&|[;|\n]/)
    .map((each) => each.replace(AROUND_A_PROGRAM, '').trim())

/** Returns each program with its arguments, except those that only print. */
export const programsOf = (script: string): string[] => stepsOf(script).filter((each) => !ONLY_PRINTS.test(each))

/** True if the script's exit code may not be that of its main program, as in `npm test | tail`. */
export const hidesExitCode = (script: string): boolean => /[|;\n]/.test(withoutLiterals(script).trim())

export const writesFiles = (script: string): boolean =>
  stepsOf(script).some((each) => WRITES.test(each) && !SCRATCH.test(each))

export const lastCdOf = (script: string): string | undefined =>
  stepsOf(script).findLast((each) => each.startsWith('cd '))

/** Matches the word that names the file which a step writes. */
const WRITTEN_FILE =
  /(?:(?<![\d>-])>+\s*|^(?:tee|(?:Set|Add)-Content|Out-File) (?:-Encoding \S+ |-\w+ )*|^(?:cp|mv|sed -i|(?:Copy|Move)-Item) .* (?=\S+$))(?:"([^"]+)"|'([^']+)'|([^\s&]+))/i

/** The files that the script writes by redirection, or with a common command. Paths start at the script's own folder. */
export function filesWrittenBy(script: string): string[] {
  let folder = ''
  return stepsOf(script).flatMap((step) => {
    const from = (path: string): string => (/^(?:[/\\]|\w:)/.test(path) ? path : folder + path)
    if (step.startsWith('cd ')) folder = `${from(step.slice(3).replace(/["']/g, ''))}/`
    const path = WRITTEN_FILE.exec(step)?.slice(1).find(Boolean)
    return path && /\.\w+$/.test(path) ? from(path) : []
  })
}
