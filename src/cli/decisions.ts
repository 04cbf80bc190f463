/** `decide`, `withdraw` and `decisions`. */
import type { Command } from 'commander'
import {
  type Decision,
  decisions,
  recordDecision,
  recordWithdrawal,
  splitAtWhy,
  withTrailingOptions,
} from '../commands/journal.ts'
import { HELP } from '../messages/help.ts'
import { inWorkspace } from './run.ts'

/** PowerShell can swallow a bare `--`, so it may stand inside one argument, or two phrases may be the two halves. */
function halvesOf(words: string[], command: Command): string[] {
  const mark = process.argv.indexOf('--')
  if (mark < 0) {
    // Chinese has a space beside a Latin word, so `不要动 legacy` is one phrase.
    const arePhrases =
      words.length === 2 &&
      (words.some((word) => /\s/.test(word)) || words.every((word) => /[\u4e00-\u9fff]/.test(word)))
    return arePhrases ? words : splitAtWhy(words.join(' '))
  }
  // Options may follow the reason, as they do in a chat.
  const after = process.argv.slice(mark + 1)
  const end = after.findIndex((word) => /^--[a-z]\S*$/.test(word))
  const outer = command.parent!.parseOptions(end < 0 ? [] : after.slice(end))
  const [stray] = Object.values(command.parseOptions([...outer.operands, ...outer.unknown])).flat()
  if (stray) command.error(HELP.strayAfterReason(stray))
  return [words.slice(0, words.length - after.length).join(' '), after.slice(0, end < 0 ? undefined : end).join(' ')]
}

export function decisionCommands(program: Command): void {
  program
    .command('decide')
    .description(HELP.decide)
    .argument('<words...>', HELP.decision)
    .option('--domain <name>', HELP.domain)
    .option('--owner <name>', HELP.owner)
    .option('--supersedes <ids>', HELP.supersedes, (ids: string, earlier: string[] = []) => [...earlier, ids])
    .action((words: string[], _options, command: Command) => {
      const [decision, rationale] = halvesOf(words, command).map((half) => half.trim())
      if (!decision) return command.error(HELP.needsDecision)
      const typed = { ...command.opts<Partial<Decision>>(), decision, rationale }
      return inWorkspace(command, (run) => recordDecision(run, withTrailingOptions(typed)))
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
