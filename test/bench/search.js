// Search time and memory at 10,000 sessions of realistic length.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { fill, writer } from './histories.js'
import { mb, median, ms, repeat, row, table, timed } from './report.js'
import { indexAll, nextProbed, probed, withRig } from './rig.js'

const { text } = writer(11)
const REST_MS = 12_000

async function memoryOf(web) {
  await setTimeout(REST_MS)
  return nextProbed(web, 'memory', () => web.child.kill('SIGUSR2'))
}

/** Memory at rest after 20 chats, and after 200 more. */
async function serveChats(web) {
  const after = (count) => repeat(count, () => web.chat(text(12))).then(() => memoryOf(web))
  return [await after(20), await after(200)]
}

export async function search({ template, sizes }) {
  const count = sizes.at(-1)
  await withRig(template, async (dsh) => {
    fill(dsh, count, { exchanges: 10 })
    const nodeArgs = ['--expose-gc']
    let web = await dsh.use('ours').web({ nodeArgs })
    const chat = await web.newChat()
    const indexing = await timed(() => indexAll(web, chat))
    const size = statSync(join(dsh.home, 'session-continuity/store.db')).size

    table(
      `Search at ${count} sessions of 10 exchanges (indexed in ${(indexing / 1000).toFixed(0)} s; store ${mb(size)})`,
      'scope',
      'median',
      '95th percentile',
    )
    for (const [scope, flag] of [
      ['this workspace', ''],
      ['every workspace', '--all'],
    ]) {
      const query = (index) => `/recall ${flag} ${text(2 + (index % 4), index % 5 === 0)}`
      const times = await repeat(100, (index) => nextProbed(web, 'command', () => web.command(chat, query(index))))
      row(scope, ms(median(times)), ms(times.toSorted((a, b) => a - b)[94]))
    }
    const cli = await repeat(9, () => timed(() => dsh.cli(['search', text(4)])))
    row('command line, whole process', ms(median(cli)), '')

    const ours = await serveChats(web)
    const chunk = probed(web.stderr, 'chunkNs')[0]
    await web.stop()
    web = await dsh.use('none').web({ nodeArgs })
    const bare = await serveChats(web)
    table(
      'Memory at rest, in the process that did all that indexing and searching',
      'after',
      'heap, ours',
      'heap, bare',
      'resident, ours',
      'resident, bare',
    )
    for (const [index, label] of ['20 chats', '220 chats'].entries()) {
      const heap = ({ heapUsed, external }) => mb(heapUsed + external)
      row(label, heap(ours[index]), heap(bare[index]), mb(ours[index].rss), mb(bare[index].rss))
    }
    console.log(`\nEach streamed chunk costs ${chunk.toFixed(1)} ns in our listener.`)
  })
}
