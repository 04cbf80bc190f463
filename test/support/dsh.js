// A scratch DSH home with a workspace and a scripted model, and the real `dsh` run in it.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, globSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { HOST } from './hosts.js'
import { writeLog } from './logs.js'
import { startModel } from './model.js'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))

export const scratchFolder = () => realpathSync(mkdtempSync(join(tmpdir(), 'continuity-')))

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}

export function pack(folder) {
  const name = execFileSync('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: ROOT, encoding: 'utf8' })
  return join(folder, name.trim())
}

async function runToEnd([program, ...args], { input = '', ...options }) {
  const child = spawn(program, args, options)
  child.stdin.on('error', () => {}).end(input)
  const read = async (stream) => Buffer.concat(await Array.fromAsync(stream)).toString()
  const [stdout, stderr, [code]] = await Promise.all([read(child.stdout), read(child.stderr), once(child, 'close')])
  return { stdout, stderr, code }
}

export const runNode = (args, options) => runToEnd([process.execPath, ...args], options)

export class Dsh {
  #webs = []

  /** `template` is a home whose profiles already have the plugin. */
  static async create(template, host = HOST) {
    const dsh = new Dsh()
    dsh.host = host
    dsh.folder = scratchFolder()
    dsh.home = join(dsh.folder, 'home')
    dsh.cwd = dsh.workspace('project')
    dsh.model = await startModel()
    const own = Object.entries(process.env).filter(
      ([name]) => !/^(DSH_|DEEPSEEK_|LC_|LANG|NODE_OPTIONS|VITEST)/.test(name),
    )
    dsh.env = {
      ...Object.fromEntries(own),
      TZ: 'UTC',
      DSH_HOME: dsh.home,
      DSH_TELEMETRY_DISABLED: '1',
      DEEPSEEK_API_KEY: 'scripted',
      DEEPSEEK_BASE_URL: dsh.model.url,
      DEEPSEEK_SEARCH_BASE_URL: dsh.model.url,
    }
    if (template)
      cpSync(join(template, 'profiles'), join(dsh.home, 'profiles'), { recursive: true, verbatimSymlinks: true })
    return dsh
  }

  workspace(name) {
    mkdirSync(join(this.folder, name), { recursive: true })
    return join(this.folder, name)
  }

  /** Stores a session as if DSH had held it while the plugin was off. */
  store(session, options) {
    session.header.cwd ??= this.cwd
    session.path = writeLog(join(this.home, 'sessions'), session, options)
    return session
  }

  /** Leaves only these sessions, as if the plugin had just been installed. */
  keepOnly(sessions) {
    for (const folder of globSync(join(this.home, 'sessions/*/*')))
      if (!sessions.some(({ id }) => folder.endsWith(id))) rmSync(folder, { recursive: true })
    rmSync(join(this.home, 'session-continuity'), { recursive: true, force: true })
  }

  /** Sets the user's patch in both profiles: the plugin's config, and any more rows. */
  configure(config, ...rows) {
    const patch = JSON.stringify([...(config ? [{ id: 'session-continuity', config }] : []), ...rows])
    for (const profile of ['headless', 'web']) put(join(this.home, 'profiles', profile, 'cordis.patch.yml'), patch)
  }

  /** A patch row that loads `source` as another plugin. */
  helper(name, source) {
    return { insert: [{ id: name, name: pathToFileURL(put(join(this.folder, `${name}.mjs`), source)).href }] }
  }

  run(args, { cwd = this.cwd, env } = {}) {
    return runToEnd([...this.host.command, ...args], { cwd, env: { ...this.env, ...env } })
  }

  async install(profile, spec) {
    const result = await this.run(['plugin', '--profile', profile, 'add', spec, '--prefer-offline'])
    if (result.code !== 0) throw new Error(`dsh plugin add failed:\n${result.stdout}\n${result.stderr}`)
  }

  /** One headless chat. Returns the process's output, and the last request that the model received. */
  async chat(prompt, { replies = [], ...options } = {}) {
    this.model.replies.push(...replies)
    const result = await this.run(['--profile', 'headless', prompt], options)
    if (result.code !== 0) throw new Error(`the chat failed:\n${result.stdout}\n${result.stderr}`)
    return { ...result, ...this.model.requests.findLast(({ texts }) => texts.includes(prompt)) }
  }

  cli(args, { cwd = this.cwd, env, input } = {}) {
    return runNode([join(ROOT, 'lib/cli.js'), ...args], { cwd, input, env: { ...this.env, ...env } })
  }

  async web({ env, nodeArgs = [], port = '0' } = {}) {
    const { command, webNodeArgs, Web } = this.host
    const [program, ...args] = command
    const NODE_OPTIONS = [...webNodeArgs, ...nodeArgs].map((each) => JSON.stringify(each)).join(' ')
    // With SSH_CONNECTION set, DSH picks folders in the page and not in a native dialog.
    const options = {
      cwd: this.cwd,
      env: { ...this.env, NODE_OPTIONS, SSH_CONNECTION: '127.0.0.1 1 127.0.0.1 22', ...env },
    }
    const web = new Web(this, spawn(program, [...args, 'web', '--port', port, '--no-open'], options))
    this.#webs.push(web)
    await web.started
    return web
  }

  async close() {
    await Promise.all(this.#webs.map((web) => web.stop('SIGKILL')))
    this.model.close()
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 })
  }
}

/** A home with the packed plugin added to both profiles, as a user would add it. */
export async function installedHome(host) {
  const dsh = await Dsh.create(undefined, host)
  const tarball = pack(dsh.folder)
  for (const profile of ['headless', 'web']) await dsh.install(profile, tarball)
  return dsh
}
