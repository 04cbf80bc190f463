// The real DSH's own log store, in this process: its writer, and the reader that ours must agree with.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { transcriptOf } from '../../src/logs/fold.ts'
import { ROOT } from './dsh.js'

const hostPackage = (name) =>
  import(pathToFileURL(join(ROOT, '.tools/host/node_modules/.pnpm/node_modules/@deepseek-ai', name, 'lib/index.js')))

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
