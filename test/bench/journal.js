// Journal queries on a small and a large file: `tail` should not notice, and no query should hold the file.
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { Dsh, put } from '../support/dsh.js'
import { writer } from './histories.js'
import { median, ms, repeat, row, table, timed } from './report.js'

// `maxRSS` would include the parent's, which a child inherits.
const PEAK = `let peak = 0
const look = () => (peak = Math.max(peak, process.memoryUsage.rss()))
setInterval(look, 5).unref()
process.on('exit', () => console.error('PEAK', look()))`

export async function journal() {
  const { text } = writer(3)
  const entry = () => JSON.stringify({ ts: '2025-01-01T00:00:00.000Z', kind: 'note', from: 'bench', content: text(30) })
  const megabyte = Array.from({ length: 6000 }, entry).join('\n').slice(0, 1e6).replace(/.*$/, '')
  const commands = [
    ['tail', 'context'],
    ['add', 'context', entry()],
    ['grep', 'no.such.text'],
    ['since', '1h'],
  ]

  table('Journal commands, whole process: time and peak memory', 'file', ...commands.map(([name]) => name))
  for (const size of [1, 100]) {
    const dsh = await Dsh.create()
    const file = put(join(dsh.cwd, '.dsh/journal/context.jsonl'), '')
    for (let written = 0; written < size; written++) appendFileSync(file, megabyte)
    // A heap far smaller than the file: a query that loaded it would crash.
    const env = {
      NODE_OPTIONS: `--max-old-space-size=32 --max-semi-space-size=4 --require ${put(join(dsh.folder, 'peak.cjs'), PEAK)}`,
    }
    const cells = []
    for (const command of commands) {
      let result
      const times = await repeat(7, () => timed(async () => (result = await dsh.cli(['journal', ...command], { env }))))
      if (result.code !== 0) throw new Error(result.stderr)
      cells.push(`${ms(median(times))}, ${(/PEAK (\d+)/.exec(result.stderr)[1] / 1e6).toFixed(0)} MB`)
    }
    row(`${size} MB`, ...cells)
    await dsh.close()
  }
}
