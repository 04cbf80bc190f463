/** One run of the command line: the settings that the plugin last recorded, the store, and the workspace. */
import { existsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import type { Command } from 'commander'
import { type Context, excluded, explain } from '../commands/context.ts'
import { readSettings, type Settings } from '../config.ts'
import { Faults } from '../faults.ts'
import { Database } from '../history/database.ts'
import { recordedSettings, storePath } from '../history/home.ts'
import { Places } from '../history/places.ts'
import { Store } from '../history/store.ts'
import { expandHome, placeOf } from '../history/workspace.ts'
import { JOURNAL } from '../journal/read.ts'
import { Recall } from '../recall/recall.ts'
import { STASHES } from '../stash/files.ts'
import { type Language, Refusal } from '../text/language.ts'
import { warn } from './terminal.ts'

export interface Run extends Context {
  places: Places
  faults: Faults
}

function languageOf({ language }: Settings): Language {
  const locale = process.env.LC_ALL || process.env.LC_MESSAGES || process.env.LANG || ''
  return language !== 'auto' ? language : /^zh/i.test(locale) ? 'zh' : 'en'
}

/** The nearest folder that is a workspace, short of the home folder and not beyond a repository's top. */
async function workspaceAround(start: string, places: Places): Promise<string> {
  const hasFiles = (folder: string): boolean => [JOURNAL, STASHES].some((path) => existsSync(join(folder, path)))
  if (hasFiles(start)) return start
  const known = new Set((await places.all()).map(({ workspace }) => workspace))
  for (let folder = start; folder !== dirname(folder) && folder !== homedir(); folder = dirname(folder)) {
    if (hasFiles(folder) || known.has((await placeOf(folder)).workspace)) return folder
    if (existsSync(join(folder, '.git'))) break
  }
  return start
}

async function rootOf(given: string | undefined, places: Places): Promise<string> {
  if (given === undefined) return workspaceAround(process.cwd(), places)
  const root = resolve(expandHome(given))
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory()) return root
  // A workspace since deleted still has its sessions.
  if ((await places.all()).some(({ cwd }) => cwd === root)) return root
  throw new Refusal(`--cwd: ${root} is not a folder.`, `--cwd：${root} 不是文件夹。`)
}

export function openStore(): Pick<Run, 'settings' | 'faults' | 'store' | 'places' | 'language'> {
  const recorded = recordedSettings()
  const { settings } = readSettings(recorded)
  const faults = new Faults()
  // Where the plugin has never run, nothing is left behind.
  const store = new Store(new Database(recorded || existsSync(storePath()) ? storePath() : undefined, faults))
  return { settings, faults, store, places: new Places(store, settings.exclude), language: languageOf(settings) }
}

/** Runs a command's work in its workspace. A failure is a line on stderr and exit code 1. */
export async function inWorkspace(command: Command, work: (run: Run) => Promise<unknown>): Promise<void> {
  const opened = openStore()
  const { settings, store, places, language } = opened
  try {
    if (!settings.enabled) throw new Refusal("The plugin is off in DSH's settings.", '插件已在 DSH 配置中关闭。')
    const { cwd, all } = command.optsWithGlobals<{ cwd?: string; all?: boolean }>()
    const root = await rootOf(cwd, places)
    // The folder we stand in counts too: the search for a workspace must not walk out of an excluded one.
    const here = (await places.resolve(cwd ? root : process.cwd())) && (await places.resolve(root))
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
