// npm run bench -- [LoCoMo folder] [--real <folder> [--print]] [--only sizes,quality,…] [--sessions 100,1000,10000] [--megabytes 1.5,30,100]
import { cpus } from 'node:os'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { installedHome } from '../support/dsh.js'
import { RC8 } from '../support/hosts.js'
import { chains } from './chains.js'
import { cuts } from './cuts.js'
import { afterLongSession, firstStep, waitOn021 } from './first-step.js'
import { journal } from './journal.js'
import { firstChatAfterLargeLog, indexingLoad, indexingSpeed } from './large-logs.js'
import { linear } from './linear.js'
import { openers } from './openers.js'
import { openWork } from './open-work.js'
import { quality } from './quality.js'
import { realSessions } from './real-sessions.js'
import { search } from './search.js'
import { sizes } from './sizes.js'
import { toolCalls } from './tool-calls.js'

const SECTIONS = {
  real: realSessions,
  openers,
  cuts,
  quality,
  'tool-calls': toolCalls,
  'open-work': openWork,
  chains,
  large: firstChatAfterLargeLog,
  load: indexingLoad,
  indexing: indexingSpeed,
  'first-step': firstStep,
  'wait-0.2.1': waitOn021,
  long: afterLongSession,
  search,
  journal,
  sizes,
  linear,
}

const options = {
  real: { type: 'string' },
  print: { type: 'boolean' },
  only: { type: 'string' },
  sessions: { type: 'string', default: '100,1000,10000' },
  megabytes: { type: 'string', default: '1.5,30,100' },
}
const { values, positionals } = parseArgs({ options, allowPositionals: true })
const numbers = (list) => list.split(',').map(Number)
const names = values.only?.split(',') ?? Object.keys(SECTIONS)
const unknown = names.find((name) => !SECTIONS[name])
if (unknown) throw new Error(`No section "${unknown}". There are: ${Object.keys(SECTIONS).join(', ')}`)

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. Times are medians.`)
const installed = await installedHome(RC8)
try {
  const folder = (path) => path && resolve(process.env.INIT_CWD ?? '', path)
  const context = {
    template: installed.home,
    locomo: folder(positionals[0]),
    real: folder(values.real),
    print: values.print,
    sizes: numbers(values.sessions),
    megabytes: numbers(values.megabytes),
  }
  for (const name of names) await SECTIONS[name](context)
} finally {
  await installed.close()
}
