/** Finds which programs a bash or PowerShell script runs. */

const HERE_DOCUMENT = /<<-? ?['"]?(\w+)['"]?(.*)\n([^]*?)(?:^\1$|(?![^]))/gm
const QUOTED = /"[^"]*"|'[^']*'/g
const VARIABLES = /^(?:\w+=(?:"[^"]*"|'[^']*'|\S*)(?: +|$))*/
/** Commands that only prepare the shell, look for something, or print text. For them, exit code 1 just means "no". */
const ONLY_LOOKS =
  /^(?:$|[#[]|\$env:|(?:xargs (?:-\S+ )*)?(?:cd|pushd|popd|(?:Set|Push|Pop)-Location|export|exit|true|echo|pwd|ls|dir|cat(?! ?>)|head|tail|sed(?! -i)|awk|[erp]?grep|rg|sort|uniq|wc|cut|tr|nl|jq|tee|less|more|(?:\w+ )?git (?:-C \S+ )?(?:add|diff|log|show|grep|status|rev-parse)|type|findstr|find|which|where|command -v|test|diff|cmp|stat|lsof|ps|(?:Get|Test|Select|Where|Sort|Measure|Format|Out|Write|Tee)-\w+)(?:\.exe)?(?!\S))/i
const WRITES =
  /^(?:sed -i|perl -\w*i|(?:rm|mv|cp|del|git (?:rm|mv|apply)|(?:Set|Add)-Content|(?:New|Remove|Move|Copy|Rename)-Item|Out-File) )|^(?:cat|echo|printf) [^>]*>/i
const SCRATCH = /\/tmp\/|\/dev\/|\$env:TEMP|>&/i
const CHANGE_FOLDER = /^(?:cd|pushd|(?:Set|Push)-Location)(?: -\w*Path| \/d)? +['"]?([^'"]+)/i
/** Commands that answer "no" with exit code 1. */
const ASKS = /^(?:(?:git )?[erp]?grep|diff|rg|findstr|which|where|command -v|test|\[+|cmp|lsof|Get-\w+)(?:\.exe)? /i
/** A single `&` after a command sends it to the background. Before a command, it is PowerShell's call operator. */
const SEPARATOR = /(&&\s*|\|\|?\s*|[;\n]|(?<=[^\s;&|<>(=] {0,9})&(?!>))/
/** Matches a last step that prints the exit code of the step before it, or exits with that code. */
const EXIT_CODE_STEP = /[;\n] *(?:(exit)|echo|Write-\w+) [^;|&\n$]*\$(?:\?|LASTEXITCODE)[^;|&\n$]*$/i

/** Removes the characters in quotes and here-documents that would look like operators. */
const withoutLiterals = (script: string): string =>
  script
    .replace(HERE_DOCUMENT, (_, _end, rest: string, body: string) => `${rest} ${body.replace(/\W/g, '')}\n`)
    .replace(QUOTED, (quoted) => quoted.replace(/[;&|>\n]/g, ' '))
    .replace(/[\\`]\r?\n|2>&1/g, ' ')
    .trim()

interface Step {
  text: string
  /** The folders that the script has changed to before this step, in order. */
  folders: string[]
  /** True if the script can end with 0 only when this step ran and passed. */
  decidesExitCode: boolean
}

export function stepsOf(script: string): Step[] {
  const parts = withoutLiterals(script).replace(EXIT_CODE_STEP, '').replace(/;$/, '').split(SEPARATOR)
  const lastBreak = parts.findLastIndex((part, index) => index % 2 === 1 && !part.startsWith('&&'))
  const firstDeciding = lastBreak + (parts[lastBreak]?.startsWith('||') ? 3 : 1)
  const saved: string[][] = []
  let folders: string[] = []
  return parts.flatMap((part, index) => {
    if (index % 2 === 1) return []
    // A subshell, like `pushd` with `popd`, returns to the folder in which it began.
    const depth = part.split('(').length - part.split(')').length
    const text = part.replace(depth > 0 ? /^\s*\(/ : depth < 0 ? /\)(?=[^)]*$)/ : /^/, '').trim()
    if (depth > 0 || /^(?:pushd|Push-Location)\b/i.test(text)) saved.push(folders)
    const step = { text, folders, decidesExitCode: index >= firstDeciding }
    folders = folders.concat(CHANGE_FOLDER.exec(text)?.[1] ?? [])
    if (depth < 0 || /^(?:popd|Pop-Location)\b/i.test(text)) folders = saved.pop() ?? folders
    return step
  })
}

const isProgram = (step: string): boolean => !ONLY_LOOKS.test(step.replace(VARIABLES, ''))

/** Returns the steps that run a program, and not those that only look or print. */
export const programStepsOf = (script: string): Step[] => stepsOf(script).filter(({ text }) => isProgram(text))

export const programsOf = (script: string): string[] => programStepsOf(script).map(({ text }) => text)

/** True if the script only looks for something or prints text. A script that ends itself with `exit 1` is a check. */
export const isProbe = (script: string): boolean => programsOf(script).length === 0 && !/\bexit [1-9]/.test(script)

export const endsWithProbe = (script: string): boolean => ASKS.test(stepsOf(script).at(-1)!.text)

/** True if the script ends by printing its exit code, as `npm test; echo $?` does. */
export function printsExitCode(script: string): boolean {
  const step = EXIT_CODE_STEP.exec(withoutLiterals(script))
  return step !== null && !step[1]
}

/** True if a program can fail while the script still ends with 0, as in `npm test | tail`. */
export const hidesExitCode = (script: string): boolean => programStepsOf(script).some((step) => !step.decidesExitCode)

/** True if the end of the output may be missing, because the script sends it to a file or filters it. */
export const hidesOutput = (script: string): boolean =>
  /(?<!2)> ?[^\s&]|\| *(?!tail|tee|cat|Out-String|Select-Object -Last|[| ])(?<!\|\| *)/i.test(withoutLiterals(script))

export const makesCommit = (script: string): boolean => /\bgit (?:-[Cc] \S+ )*commit\b/.test(script)

export const writesFiles = (script: string): boolean =>
  stepsOf(script).some(({ text }) => WRITES.test(text.replace(VARIABLES, '')) && !SCRATCH.test(text))
