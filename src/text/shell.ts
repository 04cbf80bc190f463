/** Finds which programs a bash or PowerShell script runs. */

const HERE_DOCUMENT = /<<-? ?['"]?(\w+)['"]?(.*)\n([^]*?)(?:^\1$|(?![^]))/gm
const QUOTED = /"[^"]*"|'[^']*'/g
const VARIABLES = /^(?:\w+=(?:"[^"]*"|'[^']*'|\S*)(?: +|$))*/
/** Commands that only prepare the shell, look for something, or print text. For them, exit code 1 just means "no". */
const ONLY_LOOKS =
  /^(?:$|[#[]|\$env:|(?:xargs (?:-\S+ )*)?(?:cd|pushd|Set-Location|export|exit|true|echo|pwd|ls|dir|cat(?! ?>)|head|tail|sed(?! -i)|awk|[erp]?grep|rg|sort|uniq|wc|cut|tr|nl|jq|tee|less|more|(?:\w+ )?git (?:-C \S+ )?(?:add|diff|log|show|grep|status|rev-parse)|type|findstr|find|which|where|command -v|test|diff|cmp|stat|lsof|ps|(?:Get|Test|Select|Where|Sort|Measure|Format|Out|Write|Tee)-\w+)(?:\.exe)?(?!\S))/i
const WRITES =
  /^(?:sed -i|perl -\w*i|(?:rm|mv|cp|del|git (?:rm|mv|apply)|(?:Set|Add)-Content|(?:New|Remove|Move|Copy|Rename)-Item|Out-File) )|^(?:cat|echo|printf) [^>]*>/i
const SCRATCH = /\/tmp\/|\/dev\/|\$env:TEMP|>&/i
const CHANGE_FOLDER = /^(?:cd|pushd|Set-Location)(?: -\w*Path| \/d)? +['"]?([^'"]+)/i
/** Matches a last step that prints the exit code of the step before it, or exits with that code. */
const EXIT_CODE_STEP = /[;\n] *(?:(exit)|echo|Write-\w+) [^;|&\n$]*\$(?:\?|LASTEXITCODE)[^;|&\n$]*$/i

/** Removes the characters in quotes and here-documents that would look like operators. */
const withoutLiterals = (script: string): string =>
  script
    .replace(HERE_DOCUMENT, (_, _end, rest: string, body: string) => `${rest} ${body.replace(/\W/g, '')}\n`)
    .replace(QUOTED, (quoted) => quoted.replace(/[;&|>\n]/g, ' '))
    .replace(/[\\`]\r?\n|2>&1/g, ' ')
    .trim()

const stepsOf = (script: string, separator = /&&|[;|\n]/): string[] =>
  withoutLiterals(script)
    .split(separator)
    .map((step) => step.trim())

const isProgram = (step: string): boolean => !ONLY_LOOKS.test(step.replace(VARIABLES, ''))

/** Returns each program with its arguments, except those that only look or print. */
export const programsOf = (script: string): string[] => stepsOf(script).filter(isProgram)

/** True if the script only looks for something or prints text. A script that ends itself with `exit 1` is a check. */
export const isProbe = (script: string): boolean => programsOf(script).length === 0 && !/\bexit [1-9]/.test(script)

/** Like `programsOf`. With each program come the folders that the script has changed to before it, in order. */
export function* programsWithFolders(script: string): Generator<{ program: string; folders: string[] }> {
  let folders: string[] = []
  for (const step of stepsOf(script)) {
    folders = folders.concat(CHANGE_FOLDER.exec(step)?.[1] ?? [])
    if (isProgram(step)) yield { program: step, folders }
  }
}

/** True if the script ends by printing its exit code, as `npm test; echo $?` does. */
export function printsExitCode(script: string): boolean {
  const step = EXIT_CODE_STEP.exec(withoutLiterals(script))
  return step !== null && !step[1]
}

/** True if a program can fail while the script still ends with 0, as in `npm test | tail`. */
export const hidesExitCode = (script: string): boolean =>
  stepsOf(withoutLiterals(script).replace(EXIT_CODE_STEP, ''), /[;|\n]/)
    .slice(0, -1)
    .some((part) => programsOf(part).length > 0)

/** True if the end of the output may be missing, because the script sends it to a file or filters it. */
export const hidesOutput = (script: string): boolean =>
  /(?<!2)> ?[^\s&]|\| *(?!tail|tee|cat|Out-String|Select-Object -Last|[| ])(?<!\|\| *)/i.test(withoutLiterals(script))

export const makesCommit = (script: string): boolean => /\bgit (?:-[Cc] \S+ )*commit\b/.test(script)

export const writesFiles = (script: string): boolean =>
  stepsOf(script).some((step) => WRITES.test(step.replace(VARIABLES, '')) && !SCRATCH.test(step))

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
