/** `forget` and `unforget`. They need no workspace, and work while the plugin is off. */
import type { Command } from 'commander'
import { explain } from '../commands/context.ts'
import { forget, unforget } from '../commands/privacy.ts'
import { HELP } from '../messages/help.ts'
import { openIndex } from './index-access.ts'
import { say, warn } from './terminal.ts'

async function run(change: typeof forget, id = ''): Promise<void> {
  const { catalogue, store, language } = openIndex()
  try {
    await say(await change(catalogue(), id.trim(), language))
  } catch (error) {
    warn(`dsh-continuity: ${explain(error, language)}`)
    process.exitCode = 1
  } finally {
    store.close()
  }
}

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
