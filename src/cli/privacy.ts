/** `forget` and `unforget`. They need no workspace, and work while the plugin is off. */
import type { Command } from 'commander'
import { forget, unforget } from '../commands/privacy.ts'
import { HELP } from '../messages/help.ts'
import { withIndex } from './run.ts'

const run = (change: typeof forget, id = ''): Promise<void> => withIndex((access) => change(access, id.trim()))

export function privacyCommands(program: Command): void {
  program
    .command('forget')
    .description(HELP.forget)
    .argument('[id]', HELP.sessionId)
    .action((id?: string) => run(forget, id))
  program
    .command('unforget')
    .description(HELP.unforget)
    .argument('<id>', HELP.sessionId)
    .action((id: string) => run(unforget, id))
}
