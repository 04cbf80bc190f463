// Packs and installs the plugin once. Each end-to-end test copies the result into a home of its own.
import { installedHome } from './dsh.js'

export default async function setup(project) {
  const installed = await installedHome()
  project.provide('template', installed.home)
  return () => installed.close()
}
