// Windows' node.exe, run under Wine.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { WINDOWS_NODE, WINE_ENV } from '../../../scripts/wine.js'
import { put, scratchFolder } from '../../support/dsh.js'

/** Wine shows the whole file system as drive Z. */
export const windowsPath = (path) => `Z:${path.replaceAll('/', '\\')}`

/** The Windows path of a file in programs/. */
export const program = (name) => windowsPath(fileURLToPath(new URL(`../programs/${name}`, import.meta.url)))

/** Runs node.exe to its end, in the Windows path `cwd`. Its streams are files, since it cannot open a Linux pipe. */
export async function runWindowsNode(args, { cwd, env, input = '' }) {
  const folder = scratchFolder()
  const files = [put(join(folder, 'stdin'), input), join(folder, 'stdout'), join(folder, 'stderr')]
  const stdio = files.map((path, index) => openSync(path, index === 0 ? 'r' : 'w'))
  try {
    const child = spawn('wine', [join(WINDOWS_NODE, 'node.exe'), '--require', program('start-in.cjs'), ...args], {
      cwd: folder,
      env: { ...WINE_ENV, ...env, START_IN: cwd },
      stdio,
    })
    const [code] = await once(child, 'close')
    return { stdout: readFileSync(files[1], 'utf8'), stderr: readFileSync(files[2], 'utf8'), code }
  } finally {
    stdio.forEach((descriptor) => closeSync(descriptor))
    rmSync(folder, { recursive: true })
  }
}
