// One real `dsh web` for a whole file, and a new workspace in it for each test.
// A test that restarts DSH, changes its settings or damages its home needs a DSH of its own, from fixtures.js.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { inject, test as base } from 'vitest'
import { Dsh } from './dsh.js'
import { HOST } from './hosts.js'
import { session } from './logs.js'

export const MINUTE = 60_000
export const ago = (ms) => Date.now() - ms

class Workspace {
  constructor(web, cwd) {
    Object.assign(this, { web, cwd, dsh: web.dsh })
  }

  /** Makes a folder inside the workspace. */
  subfolder(name) {
    mkdirSync(join(this.cwd, name), { recursive: true })
    return join(this.cwd, name)
  }

  /** Stores a session of one exchange that changed a file. `more` may add to it. */
  work(age, title, more = (built) => built) {
    return this.store(age, (built) =>
      more(built.title(title).user(title).tool('edit', { file_path: 'a.ts' }).answer(`Finished: ${title}.`)),
    )
  }

  /** Stores a session in the log format that the host itself writes. */
  store(age, build) {
    return this.dsh.store(build(session({ ...HOST.logHeader, cwd: this.cwd, at: ago(age) })))
  }

  /** The pointer that a new chat would get for this prompt. */
  async pointer(draft = '') {
    this.blank ??= await this.web.newChat(this.cwd)
    return (await this.web.rpc(this.blank, 'state', { draft })).result.pointer
  }

  chat(prompt, ...replies) {
    return this.web.chat(prompt, { cwd: this.cwd, replies })
  }

  async pick(id) {
    const chat = await this.web.newChat(this.cwd)
    await this.web.command(chat, `/continuity use ${id}`)
    return chat
  }

  async status(chat) {
    return (await this.web.command(chat ?? (await this.web.newChat(this.cwd)), '/continuity')).text
  }
}

/**
 * `config` is the plugin's, for the whole file. `helpers` has the source of more plugins, by their names. `moreRows`
 * gets DSH before it starts, and returns more rows for its settings.
 */
export const withSharedDsh = ({ config, helpers = {}, moreRows = () => [] } = {}) =>
  base.extend({
    server: [
      // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
      async ({}, use) => {
        const dsh = await Dsh.create(inject('template'))
        const rows = Object.entries(helpers).map(([name, source]) => dsh.helper(name, source))
        // Optional parts of a pointer get a share of this time, and no test may depend on the machine's speed.
        dsh.configure({ timeoutMs: 60_000, ...config }, ...rows, ...moreRows(dsh))
        await use(await dsh.web())
        await dsh.close()
      },
      { scope: 'file' },
    ],
    /** The test's workspace. `dsh` and `web` use it too, unless they are given another folder. */
    here: ({ server }, use) => {
      const { dsh } = server
      dsh.cwd = dsh.workspace(crypto.randomUUID())
      Object.assign(dsh.model, { replies: [], subagents: new Map(), requests: [], title: undefined })
      return use(new Workspace(server, dsh.cwd))
    },
    dsh: ({ here }, use) => use(here.dsh),
    web: ({ here }, use) => use(here.web),
  })

export const test = withSharedDsh()

/** A reply that reads a session with the recall tool. */
export const recall = (id) => ({ tool: 'continuity_recall', args: { id } })
