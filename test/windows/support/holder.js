// A second Windows program that has a file open.
import { existsSync, watch } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, vi } from 'vitest'
import { WINDOWS_HOST } from '../../../scripts/wine.js'
import { put } from '../../support/dsh.js'
import { QUIET } from './fixtures.js'
import { program, windowsPath } from './node.js'

/** DSH's own way to call Windows. */
const KOFFI = join(WINDOWS_HOST, 'node_modules/koffi')

/** Runs `work` while `path` is held: to the end, or until `letGoMs` after its folder's lock has been taken. */
export async function whileHeld(dsh, path, { letGoMs }, work) {
  const [held, release] = [join(dsh.folder, 'held'), join(dsh.folder, 'release')]
  const holder = dsh.node([program('hold-open.cjs'), ...[KOFFI, path, held, release].map(windowsPath)])
  let timer
  const watcher = watch(dirname(path), (_event, name) => {
    if (letGoMs && name === '.lock') timer ??= setTimeout(() => put(release, ''), letGoMs)
  })
  try {
    await vi.waitUntil(() => existsSync(held), { timeout: 60_000 })
    return await work()
  } finally {
    watcher.close()
    clearTimeout(timer)
    put(release, '')
    expect(await holder).toMatchObject(QUIET)
  }
}
