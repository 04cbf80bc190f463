// The real DSH's own log store: its writer, and the reader that ours must agree with.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { transcriptOf } from '../../src/logs/fold.ts'
import { ROOT } from './dsh.js'

const hostPackage = (name) =>
  import(pathToFileURL(join(ROOT, '.tools/host/node_modules/.pnpm/node_modules/@deepseek-ai', name, 'lib/index.js')))

/** The store of DSH rc.8, in this process. The packages of 0.2.1 are sealed in its program, so they cannot be imported. */
export async function openHostStore(config) {
  const [{ Context }, sessions, jsonl] = await Promise.all(
    ['cordis', 'dsh-session', 'dsh-session-persistence-jsonl'].map(hostPackage),
  )
  const ctx = new Context()
  await ctx.plugin(sessions.default)
  const fiber = await ctx.plugin(jsonl.default, config)
  const persistence = ctx.get('sessionPersistence')
  return {
    persistence,
    async transcript(id) {
      const { meta, events } = await persistence.readFrom(id, 0)
      return transcriptOf(meta, events)
    },
    close: () => fiber.dispose(),
  }
}

/** A patch row that makes either host read these sessions when its next chat starts, and a way to get what it read. */
export function readByHost(dsh, ids) {
  const path = join(dsh.folder, 'read-by-host.json')
  const source = `import { writeFileSync } from 'node:fs'
    export const inject = ['sessionPersistence']
    export function apply(ctx) {
      async function read(id) {
        if (ctx.sessionPersistence.readFrom) return ctx.sessionPersistence.readFrom(id, 0)
        const handle = await ctx.sessionPersistence.open(id, 'read')
        const { events } = await handle.read().finally(() => handle.close())
        return { meta: handle.header, events }
      }
      ctx.on('agent/pre-step', async (_step, next) => {
        writeFileSync(${JSON.stringify(path)}, JSON.stringify(await Promise.all(${JSON.stringify(ids)}.map(read))))
        return next()
      })
    }`
  const transcripts = () => JSON.parse(readFileSync(path, 'utf8')).map(({ meta, events }) => transcriptOf(meta, events))
  return { row: dsh.helper('reader', source), transcripts }
}
