// npm run bench -- [LoCoMo folder] [--only sizes,quality,…] [--sessions 100,1000,10000]
import { cpus } from 'node:os'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { installedHome } from '../support/dsh.js'
import { afterLongSession, firstStep } from './first-step.js'
import { journal } from './journal.js'
import { quality } from './quality.js'
import { indexing, search } from './search.js'
import { sizes } from './sizes.js'

// `sizes` goes last: its tokenizer's tables would lengthen the garbage collections that `indexing` measures.
const SECTIONS = { quality, indexing, 'first-step': firstStep, long: afterLongSession, search, journal, sizes }

const options = { only: { type: 'string' }, sessions: { type: 'string', default: '100,1000,10000' } }
const { values, positionals } = parseArgs({ options, allowPositionals: true })
const names = values.only?.split(',') ?? Object.keys(SECTIONS)
const unknown = names.find((name) => !SECTIONS[name])
if (unknown) throw new Error(`No section "${unknown}". There are: ${Object.keys(SECTIONS).join(', ')}`)

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. Times are medians.`)
const installed = await installedHome()
try {
  const locomo = positionals[0] && resolve(process.env.INIT_CWD ?? '', positionals[0])
  const context = { template: installed.home, locomo, sizes: values.sessions.split(',').map(Number) }
  for (const name of names) await SECTIONS[name](context)
} finally {
  await installed.close()
}
