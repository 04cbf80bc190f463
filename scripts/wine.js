// Where the Windows tests keep their tools, and how Wine is started and stopped.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { tools } from './setup.js'

export const WINDOWS_NODE = join(tools, 'windows-node')
export const WINDOWS_HOST = join(tools, 'windows-host')
export const WINE_PREFIX = join(tools, 'wine')

export const WINE_ENV = {
  WINEPREFIX: WINE_PREFIX,
  WINEARCH: 'win64',
  WINEDEBUG: '-all',
  // Or Wine offers to download Mono and Gecko, and adds itself to the user's menus.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
  // Wine reads file names and arguments in the locale's encoding.
  LC_ALL: 'C.UTF-8',
}

// No pipes: Wine's background programs would inherit them and hold them open.
const runQuietly = (command, args) =>
  spawnSync(command, args, { env: { ...process.env, ...WINE_ENV }, stdio: 'ignore' })

/** Runs one of Wine's own programs, and says whether it succeeded. */
export const runInWine = (...args) => runQuietly('wine', args).status === 0

/** Saves each program a second of booting. After an interrupted run, the server ends itself in 15 s. */
export function startWine() {
  runQuietly('wineserver', ['-p15'])
  runInWine('wineboot')
}

/** Ends the server of our prefix, and no other, with its programs. */
export function stopWine() {
  runQuietly('wineserver', ['-k'])
  runQuietly('wineserver', ['-w'])
}
