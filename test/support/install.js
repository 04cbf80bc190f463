// Packs and installs the plugin once. Each end-to-end test copies the result into a home of its own.
import { installedHome } from './dsh.js'
import { hostNamed } from './hosts.js'

export default async function setup(project) {
  const installed = await installedHome(hostNamed(project.config.env.TEST_HOST))
  project.provide('template', installed.home)
  return () => installed.close()
}
