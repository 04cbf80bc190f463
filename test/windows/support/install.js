// Packs the plugin and installs it once, from Linux, and keeps Wine running for the tests.
import { rmSync } from 'node:fs'
import { startWine, stopWine } from '../../../scripts/wine.js'
import { Dsh, pack } from '../../support/dsh.js'
import { RC8 } from '../../support/hosts.js'
import { HOMES } from './dsh.js'

export default async function setup(project) {
  const installed = await Dsh.create(undefined, RC8)
  await installed.install('headless', pack(installed.folder))
  project.provide('template', installed.home)
  startWine()
  return async () => {
    stopWine()
    rmSync(HOMES, { recursive: true, force: true })
    await installed.close()
  }
}
