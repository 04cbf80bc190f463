/** One run of the command line: the settings that the plugin last recorded, the store, and the workspace. */
import { existsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import type { Command } from 'commander'
import { type CommandContext, excluded, explain } from '../commands/context.ts'
import { readSettings, type Settings } from '../config.ts'
import { Faults } from '../faults.ts'
import { recordedSettings, storePath } from '../files/home.ts'
import { expandHome } from '../files/paths.ts'
import { Recall } from '../indexing/recall.ts'
import { CLI } from '../messages/cli.ts'
import { Refusal } from '../messages/phrase.ts'
import { JOURNAL } from '../notes/journal/read.ts'
import { STASHES } from '../notes/stash/files.ts'
import { workspaceAt } from '../sessions/workspace.ts'
import { Workspaces } from '../sessions/workspaces.ts'
import { Database } from '../store/database.ts'
import { Store } from '../store/store.ts'
import type { Language } from '../text/language.ts'
import { warn } from './terminal.ts'

export interface Run extends CommandContext {
  workspaces: Workspaces
  faults: Faults
}

function languageOf({ language }: Settings): Language {
  const locale = process.env.LC_ALL || process.env.LC_MESSAGES || process.env.LANG || ''
  return language !== 'auto' ? language : /^zh/i.test(locale) ? 'zh' : 'en'
}

/** The nearest folder that is a workspace, short of the home folder and not beyond a repository's top. */
async function workspaceAround(start: string, workspaces: Workspaces): Promise<string> {
  const hasFiles = (folder: string): boolean => [JOURNAL, STASHES].some((path) => existsSync(join(folder, path)))
  if (hasFiles(start)) return start
  const known = new Set((await workspaces.all()).map(({ real }) => real))
  for (let folder = start; folder !== dirname(folder) && folder !== homedir(); folder = dirname(folder)) {
    if (hasFiles(folder) || known.has((await workspaceAt(folder)).real)) return folder
    if (existsSync(join(folder, '.git'))) break
  }
  return start
}

async function rootOf(given: string | undefined, workspaces: Workspaces): Promise<string> {
  if (given === undefined) return workspaceAround(process.cwd(), workspaces)
  const root = resolve(expandHome(given))
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory()) return root
  // A workspace since deleted still has its sessions.
  if ((await workspaces.all()).some(({ cwd }) => cwd === root)) return root
  throw new Refusal(CLI.notAFolder(root))
}

export function openStore(): Pick<Run, 'settings' | 'faults' | 'store' | 'workspaces' | 'language'> {
  const recorded = recordedSettings()
  const { settings } = readSettings(recorded)
  const faults = new Faults()
  // Where the plugin has never run, nothing is left behind.
  const store = new Store(new Database(recorded || existsSync(storePath()) ? storePath() : undefined, faults))
  return {
    settings,
    faults,
    store,
    workspaces: new Workspaces(store, settings.exclude),
    language: languageOf(settings),
  }
}

/** Runs a command's work in its workspace. A failure is a line on stderr and exit code 1. */
export async function inWorkspace(command: Command, work: (run: Run) => Promise<unknown>): Promise<void> {
  const opened = openStore()
  const { settings, store, workspaces, language } = opened
  try {
    if (!settings.enabled) throw new Refusal(CLI.off)
    const { cwd, all } = command.optsWithGlobals<{ cwd?: string; all?: boolean }>()
    const root = await rootOf(cwd, workspaces)
    // The folder we stand in counts too: the search for a workspace must not walk out of an excluded one.
    const here = (await workspaces.resolve(cwd ? root : process.cwd())) && (await workspaces.resolve(root))
    if (!here) throw excluded()
    const folder = { root, readOnly: false }
    await work({ ...opened, recall: new Recall(opened), here, all, folder, clock: { now: Date.now() } })
  } catch (error) {
    warn(`dsh-continuity: ${explain(error, language)}`)
    process.exitCode = 1
  } finally {
    store.db.close()
  }
}
