import type { Command } from 'commander'
import { list, load, remove, restore, save, STASH_ALIASES } from '../commands/stash.ts'
import { HELP } from '../messages/help.ts'
import { assertStashFits } from '../notes/stash/stashes.ts'
import { clipChars } from '../text/budget.ts'
import { splitFrontMatter } from '../text/front-matter.ts'
import { redactAndClip } from '../text/redact.ts'
import { inWorkspace } from './run.ts'
import { readInput, say, warn } from './terminal.ts'

const print = (command: Command, ref: string, full = false): Promise<void> =>
  inWorkspace(command, async (run) => {
    const { text, cut } = await load(run, ref, full)
    await say(text)
    if (cut) warn(cut)
  })

export function stashCommands(program: Command): void {
  const stash = program
    .command('stash')
    .description(HELP.stash)
    .argument('[id]')
    .option('--full', HELP.full)
    .action((id: string | undefined, { full }: { full?: boolean }, command: Command) => {
      if (id !== undefined && !/^\d+$/.test(id)) command.error(HELP.unknownCommand(id))
      return id === undefined ? inWorkspace(command, list) : print(command, id, full)
    })
  const action = (name: keyof typeof STASH_ALIASES, description: string): Command =>
    stash.command(name).aliases(STASH_ALIASES[name]).description(description)

  action('save', HELP.save)
    .argument('[name...]', HELP.name)
    .action((words: string[], _options, command: Command) =>
      inWorkspace(command, async (run) => {
        const body = await readInput(command, HELP.stashText, run.language, assertStashFits)
        const firstLine = /[^\s#].*/.exec(redactAndClip(splitFrontMatter(body).body, 1000, 'keep'))?.[0] ?? ''
        const name = words.join(' ') || clipChars(firstLine, run.settings.maxTitleChars)
        return save(run, { name, body, mode: stash.opts().full ? 'full' : 'summary' })
      }),
    )
  action('load', HELP.load)
    .argument('<ref...>', HELP.ref)
    .action((words: string[], _options, command: Command) => print(command, words.join(' '), stash.opts().full))
  action('list', HELP.list).action((_options, command: Command) => inWorkspace(command, list))
  for (const [name, change] of [['rm', remove] as const, ['restore', restore] as const]) {
    action(name, HELP[name])
      .argument('<ref...>', HELP.ref)
      .action((words: string[], _options, command: Command) =>
        inWorkspace(command, (run) => change(run, words.join(' '))),
      )
  }
}
