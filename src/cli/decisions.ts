/** `decide` and `decisions`. */
import type { Command } from 'commander'
import { type Decision, decisions, recordDecision } from '../commands/journal.ts'
import { HELP } from '../messages/help.ts'
import { inWorkspace } from './run.ts'
import { say } from './terminal.ts'

/** PowerShell swallows a bare `--`, so two arguments are the two halves as well. */
function halvesOf(words: string[], command: Command): string[] {
  const mark = process.argv.indexOf('--')
  if (mark < 0) return words.length === 2 && words.some((word) => /[\s\u4e00-\u9fff]/.test(word)) ? words : []
  const after = process.argv.slice(mark + 1)
  // Options may follow the reason, as they do in a chat.
  const outer = command.parent!.parseOptions(after)
  const { operands, unknown } = command.parseOptions([...outer.operands, ...outer.unknown])
  if (unknown.length > 0) command.error(HELP.unknownOption(unknown[0]!))
  return [words.slice(0, words.length - after.length).join(' '), operands.join(' ')]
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
      if (!decision || !rationale) return command.error(HELP.needsWhy)
      return inWorkspace(command, async (run) =>
        say(await recordDecision(run, { ...command.opts<Partial<Decision>>(), decision, rationale })),
      )
    })
  program
    .command('decisions')
    .description(HELP.decisions)
    .action((_options, command: Command) => inWorkspace(command, async (run) => say(await decisions(run))))
}
