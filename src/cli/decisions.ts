import type { Command } from 'commander'
import { DECIDE_OPTIONS, decisions, parseDecision, recordDecision, recordWithdrawal } from '../commands/journal.ts'
import { parseOptions } from '../commands/options.ts'
import { HELP } from '../messages/help.ts'
import { messageOf } from '../platform/errors.ts'
import { inWorkspace } from './run.ts'

/**
 * In `decide <decision> -- <why>`, the library Commander drops the `--` and reads no option after it. This function
 * puts the `--` back, and applies a `--cwd` that comes after it.
 */
function withReasonMark(words: string[], program: Command): string[] {
  const mark = process.argv.indexOf('--')
  if (mark < 0) {
    // PowerShell may drop the `--`. So two arguments are read as a decision and its reason if either contains a space,
    // or if both contain Chinese. The two arguments `不要动 legacy` remain one decision.
    const arePhrases = words.some((word) => /\s/.test(word)) || words.every((word) => /[\u4e00-\u9fff]/.test(word))
    return words.length === 2 && arePhrases ? words.toSpliced(1, 0, '--') : words
  }
  const after = process.argv.slice(mark + 1)
  const before = words.slice(0, words.length - after.length)
  const cwd = after.findIndex((word) => /^--cwd(?:=|$)/.test(word))
  if (cwd >= 0) program.parseOptions(after.splice(cwd, after[cwd] === '--cwd' ? 2 : 1))
  return [...before, '--', ...after]
}

const asArguments = (options: [name: string, values: string | string[]][]): string[] =>
  options.flatMap(([name, values]) => [values].flat().map((value) => `--${name}=${value}`))

/**
 * PowerShell users quote the whole line, as in `"Use X -- why --domain db"`. This splits the options that follow the
 * reason, or a `--supersedes d-1`, into separate arguments. Any other input is returned unchanged.
 */
function withOptionsUnquoted(words: string[]): string[] {
  const [, decision = '', end] =
    (words.length === 1 && /^([^]*?)((?: -- | --supersedes[ =]d-\d)[^]*)/.exec(words[0]!)) || []
  if (!end) return words
  const { text, options, inner } = parseOptions(end, DECIDE_OPTIONS)
  if (inner || options.size === 0) return words
  return [decision, ...text.split(/^(--) /).filter(Boolean), ...asArguments([...options])]
}

export function decisionCommands(program: Command): void {
  program
    .command('decide')
    .description(HELP.decide)
    .argument('<words...>', HELP.decision)
    .option('--domain <name>', HELP.domain)
    .option('--owner <name>', HELP.owner)
    .option('--supersedes <ids>', HELP.supersedes, (ids: string, earlier: string[] = []) => [...earlier, ids])
    .action((words: string[], options: Record<string, string | string[]>, command: Command) => {
      try {
        const typed = withOptionsUnquoted(withReasonMark(words, program))
        const decision = parseDecision([...typed, ...asArguments(Object.entries(options))])
        return inWorkspace(command, (run) => recordDecision(run, decision))
      } catch (error) {
        return command.error(`error: ${messageOf(error)}`)
      }
    })
  program
    .command('withdraw')
    .description(HELP.withdraw)
    .argument('<ids...>', HELP.decisionIds)
    .option('--owner <name>', HELP.withdrawer)
    .action((ids: string[], { owner }: { owner?: string }, command: Command) =>
      inWorkspace(command, (run) => recordWithdrawal(run, ids, owner)),
    )
  program
    .command('decisions')
    .description(HELP.decisions)
    .action((_options, command: Command) => inWorkspace(command, decisions))
}
