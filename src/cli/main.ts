#!/usr/bin/env node
/** `dsh-continuity`. Exit codes: 0 done (with or without matches), 1 failed or refused, 2 wrong usage. */
import { createRequire } from 'node:module'
import { HELP } from '../messages/help.ts'
import { codeOf } from '../platform/errors.ts'
import { librariesInstalled, library } from '../platform/libraries.ts'
import { decisionCommands } from './decisions.ts'
import { doctor } from './doctor.ts'
import { journalCommands } from './journal.ts'
import { pointerCommands } from './pointer.ts'
import { privacyCommands } from './privacy.ts'
import { searchCommands } from './search.ts'
import { stashCommands } from './stash.ts'
import { warn } from './terminal.ts'

function obstacle(): string | undefined {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major < 22 || (major === 22 && minor < 19)) return HELP.oldNode(process.version)
  return librariesInstalled() ? undefined : HELP.noLibraries
}

async function main(): Promise<void> {
  const program = new (library('commander').Command)('dsh-continuity')
    .description(HELP.program)
    .version(createRequire(import.meta.url)('../package.json').version)
    .option('--cwd <folder>', HELP.cwd)
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError(HELP.hint)
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  pointerCommands(program)
  searchCommands(program)
  stashCommands(program)
  decisionCommands(program)
  journalCommands(program)
  privacyCommands(program)
  program.command('doctor').description(HELP.doctor).action(doctor)
  await program.parseAsync()
}

// A reader such as `head` closes the pipe when it has enough. That is not an error.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1))

const problem = obstacle()
if (problem) warn(`dsh-continuity: ${problem}`)
if (problem) process.exitCode = 1
else await main()
