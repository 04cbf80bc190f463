/** `doctor` checks each profile's settings, the store and the index. It exits with 1 if it finds a problem. */
import { existsSync, statSync } from 'node:fs'
import { sizeText } from '../commands/stash.ts'
import { checkExclude } from '../files/missing-folders.ts'
import { recordedLogRoot, storePath } from '../files/home.ts'
import { outdatedProfiles, readProfiles } from '../files/profiles.ts'
import { CLI } from '../messages/cli.ts'
import type { Phrase } from '../messages/phrase.ts'
import { PRIVACY } from '../messages/privacy.ts'
import { type IndexAccess, indexProblems, openIndex } from './index-access.ts'
import { say } from './terminal.ts'

async function findings({ off, sessions }: IndexAccess): Promise<Phrase[]> {
  if (sessions.isStoreDamaged()) return [CLI.damaged]
  const problems = off ? [CLI.off] : indexProblems(await sessions.indexEverything())
  return (await sessions.tidy('wholly')) ? problems : [...problems, CLI.notErased]
}

export async function doctor(): Promise<void> {
  const access = openIndex()
  const { settings, sessions, language } = access
  const { workspaces, faults } = sessions
  const exclude = await checkExclude(workspaces.exclude)
  if (exclude.isStuck) {
    // A drive in `exclude` does not answer. Stop here, because the other checks would wait for that drive too.
    for (const problem of exclude.problems) await say(`! ${problem[language]}`)
    sessions.close()
    process.exit(1)
  }
  const found = (await faults.guard('doctor', () => findings(access))) ?? []
  const cwds = (await workspaces.all()).map(({ cwd }) => cwd)
  const count = sessions.countIndexed(cwds)
  sessions.close()

  const size = existsSync(storePath()) ? sizeText(statSync(storePath()).size) : CLI.noStore[language]
  const profiles = readProfiles()
  const installed = profiles.filter(({ version }) => version)
  for (const { name, version, settings: own } of installed)
    await say(CLI.profile(name, version!, !own.enabled || Boolean(workspaces.exclude.doubt))[language])
  if (installed.length === 0) await say(CLI.noProfile[language])
  await say(CLI.store(storePath(), size)[language])
  await say(CLI.settings(settings.scope, workspaces.exclude.join(', '))[language])
  await say(CLI.indexed(count, cwds.length)[language])
  if (recordedLogRoot() === null) await say(CLI.noLogFiles[language])
  const mistakes = profiles.flatMap((profile) => profile.mistakes.map((each) => `${each.file}: ${each[language]}`))
  const others = [...exclude.problems, ...outdatedProfiles().map(PRIVACY.outdated), ...found].map(
    (problem) => problem[language],
  )
  const problems = [...new Set(mistakes), ...faults.list(), ...others]
  for (const problem of problems) await say(`! ${problem}`)
  if (problems.length === 0) await say(CLI.allWell[language])
  else process.exitCode = 1
}
