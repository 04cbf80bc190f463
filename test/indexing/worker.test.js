import { join } from 'node:path'
import { expect } from 'vitest'
import { put, ROOT, runNode } from '../support/dsh.js'
import { test } from '../support/fixtures.js'
import { session, writeLog } from '../support/logs.js'

/** Keeps the worker making decoders, and ends it `rounds` times in the given way. */
const script = (path, id, rounds, end) => `
  import { Faults } from ${JSON.stringify(join(ROOT, 'src/faults.ts'))}
  import { WorkerClient } from ${JSON.stringify(join(ROOT, 'src/indexing/worker-client.ts'))}
  const job = { name: 'record', root: '', log: ${JSON.stringify({ id, revision: '1', file: { path } })} }
  const alive = setInterval(() => {}, 1000)
  for (let round = 0; round < ${rounds}; round++) {
    const lifetime = new AbortController()
    const worker = new WorkerClient({ exclude: [] }, new Faults(), lifetime.signal)
    console.log((await worker.run(job)).record.digest.title)
    for (let count = 0; count < 200; count++) worker.run(job).catch(() => 'it was stopped')
    await new Promise((resolve) => setTimeout(resolve, 20))
    ${end}
  }
  clearInterval(alive)`

test.for([
  ['a reload', 'lifetime.abort()', 3],
  ['process.exit', 'process.exit()', 1],
  ['the end of all other work', '', 1],
])('the process survives, and is not kept alive, when %s stops a busy worker', async ([, end, rounds], { root }) => {
  const built = session({ cwd: '/w' }).exchange('Fix it')
  for (let event = 0; event < 1000; event++) built.add('step/start', {})
  const code = script(writeLog(root, built, { perFrame: 1 }), built.id, rounds, end)
  const file = put(join(root, 'stop.mjs'), code)
  expect(await runNode([file], { env: { ...process.env, DSH_HOME: root } })).toEqual({
    code: 0,
    stdout: 'Fix it\n'.repeat(rounds),
    stderr: '',
  })
})
