/** Sets up one run of a command: opens the sessions, finds the workspace, and prints the result or the error. */
import { existsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import type { Command } from 'commander'
import type { Workspaces } from '../catalogue/workspaces.ts'
import { type CommandContext, excluded, explain } from '../commands/context.ts'
import { comparable, expandHome, realPath } from '../files/paths.ts'
import { archivedOnDisk } from '../logs/archive.ts'
import { LogFiles } from '../logs/layout.ts'
import { CLI } from '../messages/cli.ts'
import { Refusal } from '../messages/phrase.ts'
import { JOURNAL } from '../notes/journal/read.ts'
import { STASHES } from '../notes/stash/files.ts'
import { type IndexAccess, logRoot, openIndex } from './index-access.ts'
import { say, warn } from './terminal.ts'

/** True if DSH has logs for the folder. This also finds a workspace that is not indexed yet. */
function hasLogs(folder: string): boolean {
  const root = logRoot()
  return Boolean(root && existsSync(new LogFiles(root).directoryOf(folder)))
}

/** Looks upwards from `start` for a workspace. It stops at the top of a repository, and before the home folder. */
async function workspaceAround(start: string, workspaces: Workspaces): Promise<string> {
  const hasFiles = (folder: string): boolean => [JOURNAL, STASHES].some((path) => existsSync(join(folder, path)))
  if (hasFiles(start)) return start
  const known = new Set((await workspaces.all()).map(({ real }) => real))
  for (let folder = start; folder !== dirname(folder) && folder !== homedir(); folder = dirname(folder)) {
    if (hasFiles(folder) || hasLogs(folder) || known.has(comparable(await realPath(folder)))) return folder
    if (existsSync(join(folder, '.git'))) break
  }
  return start
}

async function rootOf(given: string | undefined, workspaces: Workspaces): Promise<string> {
  if (given === undefined) return workspaceAround(process.cwd(), workspaces)
  const root = resolve(expandHome(given))
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory()) return root
  // A workspace whose folder was deleted still has its sessions.
  if (hasLogs(root) || (await workspaces.all()).some(({ cwd }) => cwd === root)) return root
  throw new Refusal(CLI.notAFolder(root))
}

/** Runs `work` with the store open, and prints its result. An error goes to stderr and sets exit code 1. */
export async function withIndex(work: (access: IndexAccess) => Promise<string | void>): Promise<void> {
  const access = openIndex()
  try {
    const text = await work(access)
    if (text !== undefined) await say(text)
  } catch (error) {
    warn(`dsh-continuity: ${explain(error, access.language)}`)
    process.exitCode = 1
  } finally {
    access.sessions.close()
  }
}

export function inWorkspace(command: Command, work: (run: CommandContext) => Promise<string | void>): Promise<void> {
  return withIndex(async (access) => {
    const { workspaces } = access.sessions
    if (access.off) throw new Refusal(access.off)
    const { cwd, all } = command.optsWithGlobals<{ cwd?: string; all?: boolean }>()
    const root = await rootOf(cwd, workspaces)
    // The current folder is checked too. Otherwise a run inside an excluded folder would use the workspace above it.
    const here = (await workspaces.resolve(cwd ? root : process.cwd())) && (await workspaces.resolve(root))
    if (!here) throw excluded(workspaces)
    const folder = { root, readOnly: false }
    const [scope, archived] = [all ? ('global' as const) : undefined, new Set(archivedOnDisk())]
    return work({ ...access, here, scope, archived, folder, clock: { now: Date.now() } })
  })
}
