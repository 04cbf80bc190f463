// Search time and memory at 10,000 sessions of realistic length, and the cost of indexing.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout } from 'node:timers/promises'
import { session } from '../support/logs.js'
import { NewerHost } from '../support/newer-host.js'
import { fill, longSession, writer } from './histories.js'
import { median, ms, repeat, row, table, timed } from './report.js'
import { indexAll, nextProbed, probed, rig } from './rig.js'

const { text } = writer(11)
const mb = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`
const REST_MS = 10_000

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
  const dsh = await rig(template)
  const count = sizes.at(-1)
  try {
    fill(dsh, count, { exchanges: 10 })
    const nodeArgs = ['--expose-gc']
    let web = await dsh.use('ours').web({ nodeArgs })
    const chat = await web.newChat()
    const indexing = await timed(() => indexAll(web, chat))
    const size = statSync(join(dsh.home, 'session-continuity/store.db')).size

    table(
      `Search at ${count} sessions of 10 exchanges (indexed in ${(indexing / 1000).toFixed(0)} s; store ${mb(size)})`,
      'reach',
      'median',
      '95th percentile',
    )
    for (const [reach, flag] of [
      ['this workspace', ''],
      ['every workspace', '--all'],
    ]) {
      const query = (index) => `/recall ${flag} ${text(2 + (index % 4), index % 5 === 0)}`
      const times = await repeat(100, (index) => nextProbed(web, 'command', () => web.command(chat, query(index))))
      row(reach, ms(median(times)), ms(times.toSorted((a, b) => a - b)[94]))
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
  } finally {
    await dsh.close()
  }
}

/** With a host whose reads cost nothing, every stall of the event loop is ours. */
async function longestStall(prepare) {
  const host = new NewerHost()
  try {
    const doomed = prepare(host)
    const chat = (await host.start()).open()
    await setTimeout(1000)
    const delay = monitorEventLoopDelay({ resolution: 1 })
    delay.enable()
    await indexAll({ command: (_, line) => chat.command(line) })
    host.delete(doomed)
    await indexAll({ command: (_, line) => chat.command(line) })
    await setTimeout(5)
    return delay.max / 1e6
  } finally {
    await host.close()
  }
}

export async function indexing({ template, sizes }) {
  table('Indexing short sessions in the real dsh', 'sessions', 'time', 'each')
  for (const count of [1000, 2000, 4000]) {
    const dsh = await rig(template)
    try {
      fill(dsh, count, { exchanges: 1 })
      const web = await dsh.use('installed').web()
      const chat = await web.newChat()
      const time = await timed(() => indexAll(web, chat))
      row(count, ms(time), ms(time / count))
    } finally {
      await dsh.close()
    }
  }
  table('Longest hold on the event loop while indexing, and then forgetting a session', 'history', 'longest hold')
  row('2,500 tool steps', ms(await longestStall((host) => host.store(longSession()))))
  const huge = () => text(10_000).repeat(150)
  row(
    '10 MB messages',
    ms(await longestStall((host) => host.store(session().exchange(huge(), huge()).summary(huge())))),
  )
  const count = sizes.at(-1)
  // Kept off the heap, or the fake's own garbage collections would be the longest holds.
  const packed = (host) => ({
    cwd: host.cwd,
    workspace: (name) => host.workspace(name),
    store(built) {
      const json = Buffer.from(JSON.stringify(host.store(built).events))
      Object.defineProperty(built, 'events', { get: () => JSON.parse(json) })
    },
  })
  row(
    `${count} sessions of 10 exchanges`,
    ms(await longestStall((host) => fill(packed(host), count, { exchanges: 10 }))),
  )
}
