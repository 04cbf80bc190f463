/** Finds which programs a bash or PowerShell script runs. */
import { asksQuestion, checksNothing } from './shell-probes.ts'

const HERE_DOCUMENT = /<<-? ?['"]?(\w+)['"]?(.*)\n([^]*?)(?:^\1$|(?![^]))/gm
const QUOTED = /"[^"]*"|'[^']*'/g
/** Matches the braces around a block. It skips those of `${name}` and `{a,b}`. */
const BLOCK_BRACE = /\{(?=\s)|(?<=\) ?)\{|(?<=\s)(?=\})/g
const VARIABLES = /^(?:\w+=(?:"[^"]*"|'[^']*'|\S*)(?: +|$))*/
/** Matches what may come before a program: a keyword such as `then`, a bracket, or PowerShell's `$result =`. */
const BEFORE_PROGRAM = /^(?:(?:if(?! ?\()|then|else|do) +|\$\w+ *= *|\( *)*/
const WRITES =
  /^(?:sed -i|perl -\w*i|(?:rm|mv|cp|del|git (?:rm|mv|apply)|(?:Set|Add)-Content|(?:New|Remove|Move|Copy|Rename)-Item|Out-File) )|^(?:cat|echo|printf) [^>]*>/i
const SCRATCH = /\/tmp\/|\/dev\/|\$env:TEMP|>&/i
const CHANGE_FOLDER = /^(?:cd|pushd|(?:Set|Push)-Location)(?: -\w*Path| \/d)? +['"]?([^'"]+)/i
/** A single `&` after a command sends it to the background. Before a command, it is PowerShell's call operator. */
const SEPARATOR = /(&&\s*|\|\|?\s*|[;\n]|(?<=[^\s;&|<>(=] {0,9})&(?!>))/
/** Matches a pipe that still shows the end of the output, such as `| tail` or `| tee log`. */
const TO_TAIL = /(?<!\|)\| *(?:tail|tee|cat|Out-String|Tee-Object|Select(?:-Object)? -Last)\b[^|;&>\n]*/gi
/** Matches a last step that prints the exit code of the step before it, or exits with that code. */
const EXIT_CODE_STEP = /[;\n] *(?:(exit)|echo|Write-\w+) [^;|&\n$]*\$(?:\?|LASTEXITCODE)[^;|&\n$]*$/i
/** Matches what `git commit` prints, such as `[main 1a2b3c4] Add paging`. */
export const COMMIT_LINE = /^\[.{1,200}? ([0-9a-f]{7,12})[0-9a-f]*\]( .*)/gm

/** Removes the characters in quotes and here-documents that would look like operators. */
const withoutLiterals = (script: string): string =>
  script
    .replace(HERE_DOCUMENT, (_, _end, rest: string, body: string) => `${rest} ${body.replace(/[^\p{L}\p{N}]/gu, '')}\n`)
    .replace(BLOCK_BRACE, ';')
    .replace(QUOTED, (quoted) => quoted.replace(/[;&|>\n]/g, ' '))
    .replace(/[\\`]\r?\n|2>&1/g, ' ')
    .trim()

interface Step {
  text: string
  /** The folders that the script has changed to before this step, in order. */
  folders: string[]
  /** True if the script's exit code can be 0 only when this step ran and passed. */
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
    const text = part
      .replace(depth > 0 ? /^\s*\(/ : depth < 0 ? /\)(?=[^)]*$)/ : /^/, '')
      .trim()
      .replace(BEFORE_PROGRAM, '')
    if (depth > 0 || /^(?:pushd|Push-Location)\b/i.test(text)) saved.push(folders)
    const step = { text, folders, decidesExitCode: index >= firstDeciding }
    folders = folders.concat(CHANGE_FOLDER.exec(text)?.[1] ?? [])
    if (depth < 0 || /^(?:popd|Pop-Location)\b/i.test(text)) folders = saved.pop() ?? folders
    return step
  })
}

const isProgram = (step: string): boolean => !checksNothing(step.replace(VARIABLES, ''))

/** Returns the steps that run a program, and not those that only look or print. */
export const programStepsOf = (script: string): Step[] => stepsOf(script).filter(({ text }) => isProgram(text))

export const programsOf = (script: string): string[] => programStepsOf(script).map(({ text }) => text)

/** True if the script only looks for something or prints text. False if it has `exit 1`, which reports a failure. */
export const isProbe = (script: string): boolean => programsOf(script).length === 0 && !/\bexit [1-9]/.test(script)

export const endsWithProbe = (script: string): boolean => asksQuestion(stepsOf(script).at(-1)!.text)

/** True if the script ends by printing its exit code, as `npm test; echo $?` does. */
export function printsExitCode(script: string): boolean {
  const step = EXIT_CODE_STEP.exec(withoutLiterals(script))
  return step !== null && !step[1]
}

/** True if a program can fail while the script still exits with code 0, as in `npm test | tail`. */
export const hidesExitCode = (script: string): boolean => programStepsOf(script).some((step) => !step.decidesExitCode)

/** Removes pipes such as `| tail`, which do not hide the end of the output. */
export const withoutTailPipes = (script: string): string => withoutLiterals(script).replace(TO_TAIL, '')

/** True if some output may be missing, because the script sends it to a file or through a pipe. */
export const hidesOutput = (script: string): boolean => /(?<!2)> ?[^\s&]|(?<!\|)\|(?!\|)/.test(withoutLiterals(script))

export const makesCommit = (script: string): boolean =>
  /\bgit (?:-[Cc] \S+ )*(?:commit|revert|cherry-pick)\b/.test(script)

/** True of a step that only prepares for another one. It waits, or it makes, moves or deletes files. */
export const onlyPrepares = (step: string): boolean =>
  WRITES.test(step) || /^(?:mkdir|touch|(?:Start-)?sleep) /i.test(step)

export const writesFiles = (script: string): boolean =>
  stepsOf(script).some(({ text }) => WRITES.test(text.replace(VARIABLES, '')) && !SCRATCH.test(text))
