/** `doctor`: is the plugin there, is the store sound, and is the index complete? Exit code 1 if anything needs doing. */
import { existsSync, statSync } from 'node:fs'
import type { Command } from 'commander'
import { sizeText } from '../commands/stash.ts'
import { ownPath, recordedSettings, storePath } from '../files/home.ts'
import { CLI } from '../messages/cli.ts'
import { HELP } from '../messages/help.ts'
import type { Workspace } from '../store/rows.ts'
import type { Store } from '../store/store.ts'
import { openStore } from './run.ts'
import { say } from './terminal.ts'

export function countSessions({ db }: Store, workspaces: readonly Workspace[]): number {
  const text = "SELECT count(*) n FROM documents WHERE kind = 'session' AND cwd IN (SELECT value FROM json_each(?))"
  return db.read((sql) => sql.get<{ n: number }>(text, JSON.stringify(workspaces.map(({ cwd }) => cwd))))?.n ?? 0
}

async function doctor(): Promise<void> {
  const { settings, store, workspaces, faults, language } = openStore()
  const damage = store.db.read((sql) => sql.get<{ quick_check: string }>('PRAGMA quick_check(1)'))?.quick_check
  const known = await workspaces.all()
  const sessions = countSessions(store, known)
  const missing = known.reduce((sum, { cwd }) => sum + (store.unindexed(cwd) ?? 0), 0)
  store.db.close()

  const size = existsSync(storePath()) ? sizeText(statSync(storePath()).size) : CLI.noStore[language]
  await say(CLI.store(storePath(), size)[language])
  await say(CLI.settings(settings.scope, settings.exclude.join(', '))[language])
  await say(CLI.indexed(sessions, known.length)[language])

  const problems = [
    ...faults.list(),
    !recordedSettings() && CLI.neverRan(ownPath())[language],
    !settings.enabled && CLI.off[language],
    damage && damage !== 'ok' && CLI.damaged[language],
    sessions === 0 && `${CLI.indexEmpty[language]}${CLI.howToIndex[language]}`,
    missing > 0 && `${CLI.indexBehind(missing)[language]}${CLI.howToIndex[language]}`,
  ].filter((problem) => typeof problem === 'string' && problem !== '')
  for (const problem of problems) await say(`! ${problem}`)
  if (problems.length === 0) await say(CLI.allWell[language])
  else process.exitCode = 1
}

export function doctorCommand(program: Command): void {
  program.command('doctor').description(HELP.doctor).action(doctor)
}
