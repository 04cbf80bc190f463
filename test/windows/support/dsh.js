// The scratch DSH of the end-to-end tests, with `dsh` and the command line run by Windows' Node.
import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { WINDOWS_HOST } from '../../../scripts/wine.js'
import { Dsh } from '../../support/dsh.js'
import { RC8 } from '../../support/hosts.js'
import { program, runWindowsNode, windowsPath } from './node.js'

/** DSH links its packages into a home with junctions, which Wine lacks. A home below the host finds them without. */
export const HOMES = join(WINDOWS_HOST, 'homes')
const DSH = join(WINDOWS_HOST, 'node_modules/@deepseek-ai/dsh/lib/bin.js')
const CLI = 'profiles/headless/node_modules/dsh-session-continuity/lib/cli.js'

/** The option `cwd` is a Windows path, used as it is spelled. The fields `cwd` and `home` stay Linux paths. */
export class WindowsDsh extends Dsh {
  #template

  static async create(template) {
    const dsh = Object.assign(new WindowsDsh(), await Dsh.create(undefined, RC8))
    dsh.#template = template
    mkdirSync(HOMES, { recursive: true })
    dsh.home = mkdtempSync(join(HOMES, 'home-'))
    dsh.env.DSH_HOME = windowsPath(dsh.home)
    cpSync(join(template, 'profiles'), join(dsh.home, 'profiles'), { recursive: true, verbatimSymlinks: true })
    dsh.configure()
    return dsh
  }

  configure(config, ...rows) {
    // Wine is slow, and no test here is about time. The row attachment-local needs sharp, which Wine cannot load.
    super.configure({ timeoutMs: 60_000, ...config }, { id: 'attachment-local', disabled: true }, ...rows)
  }

  node(args, { cwd = windowsPath(this.cwd), env, input } = {}) {
    return runWindowsNode(args, { cwd, input, env: { ...this.env, ...env } })
  }

  run(args, options) {
    return this.node(['--require', program('wine-gaps.cjs'), windowsPath(DSH), ...args], options)
  }

  /** The copy in the template, where the host's packages cannot stand in for a missing dependency. */
  cli(args, options) {
    return this.node([windowsPath(join(this.#template, CLI)), ...args], options)
  }

  async close() {
    await super.close()
    rmSync(this.home, { recursive: true, force: true, maxRetries: 3 })
  }
}
