// Brings a fresh clone to where it can run Windows' Node and DSH under Wine.
import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fetchFromCondaForge, isInstalled, setUpDsh, stop } from './setup.js'
import { runInWine, stopWine, WINDOWS_HOST, WINDOWS_NODE, WINE_PREFIX } from './wine.js'

/** Runs `make` unless it has finished before. What an interrupted run left is removed first. */
function makeOnce(folder, make) {
  const stamp = join(folder, '.complete')
  if (existsSync(stamp)) return
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  make()
  writeFileSync(stamp, '')
}

function fetchNode() {
  if (!isInstalled('micromamba')) stop("The Windows tests need micromamba on PATH, to fetch Windows' Node.")
  console.error('Fetching Node 22 for Windows from conda-forge into .tools/')
  fetchFromCondaForge(WINDOWS_NODE, '--platform', 'win-64', 'nodejs=22')
}

function makePrefix() {
  console.error('Making a Wine prefix in .tools/')
  const made = runInWine('winecfg', '-v', 'win10')
  // The server writes the setting to disk as it ends.
  stopWine()
  if (!made) stop('Wine could not make a 64-bit prefix. To see why, run: wine winecfg -v win10')
}

export function requireWine() {
  if (isInstalled('wine')) return
  stop('The Windows tests need Wine on PATH. On Debian or Ubuntu: apt-get install wine wine64')
}

export function setUpWindows() {
  // An interrupted run may have left Wine at work in the prefix.
  stopWine()
  makeOnce(WINDOWS_NODE, fetchNode)
  makeOnce(WINE_PREFIX, makePrefix)
  // Hoisted, because Wine does not show links as links. Install scripts would build for Linux.
  setUpDsh(WINDOWS_HOST, ['--os=win32', '--cpu=x64', '--node-linker=hoisted', '--ignore-scripts'])
}
