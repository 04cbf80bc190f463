// One real `dsh web` for a whole file, and a new workspace in it for each test.
import { inject, test as base } from 'vitest'
import { Dsh } from './dsh.js'
import { session } from './logs.js'

export const MINUTE = 60_000
export const ago = (ms) => Date.now() - ms

class Workspace {
  constructor(web, cwd) {
    Object.assign(this, { web, cwd, dsh: web.dsh })
  }

  /** Stores a session of one exchange that changed a file. `more` may add to it. */
  work(age, title, more = (built) => built) {
    const built = session({ cwd: this.cwd, at: ago(age) }).title(title)
    return this.dsh.store(more(built.user(title).tool('edit', { file_path: 'a.ts' }).answer(`Finished: ${title}.`)))
  }

  store(age, build) {
    return this.dsh.store(build(session({ cwd: this.cwd, at: ago(age) })))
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

export const test = base.extend({
  web: [
    // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const dsh = await Dsh.create(inject('template'))
      // Optional parts of a pointer get a share of this, and no test may depend on the machine's speed.
      dsh.configure({ timeoutMs: 60_000 })
      await use(await dsh.web())
      await dsh.close()
    },
    { scope: 'file' },
  ],
  here: ({ web }, use) => use(new Workspace(web, web.dsh.workspace(crypto.randomUUID()))),
})

/** A reply that reads a session with the recall tool. */
export const recall = (id) => ({ tool: 'continuity_recall', args: { id } })
