// The first chat after installing, and the cost to `dsh web` of indexing, when history is large.
import { mkdirSync, readdirSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { writeStreamedLog } from '../support/streamed.js'
import { fill, largeSession } from './histories.js'
import { mb, median, ms, percent, repeat, row, table, timed } from './report.js'
import { indexAll, probed, withRig } from './rig.js'

/** One headless chat that meets no store of ours and leaves no log. Undefined if the chat fails. */
async function firstChat(dsh, subject, previous) {
  const result = await dsh
    .use(subject)
    .chat('Carry on')
    .catch(() => undefined)
  dsh.keepOnly([previous])
  return result && { time: probed(result.stderr, 'hook')[0], pointer: result.pointer ?? '' }
}

export async function firstChatAfterLargeLog({ template, megabytes }) {
  table('First chat after installing', 'previous log', 'obvious way', 'ours', 'of the obvious way', 'right pointers')
  for (const size of megabytes) {
    await withRig(template, async (dsh) => {
      const previous = largeSession(dsh.cwd, size)
      const path = writeStreamedLog(join(dsh.home, 'sessions'), previous)
      const wanted = [
        '"The large session"',
        previous.short,
        `User: Request ${previous.turns}:`,
        `Answer ${previous.turns}.`,
      ]
      const ours = await repeat(5, () => firstChat(dsh, 'ours', previous))
      const right = ours.filter(({ pointer }) => wanted.every((text) => pointer.includes(text))).length
      const time = median(ours.map((each) => each.time))
      const obvious = median(
        (await repeat(size < 10 ? 3 : 1, () => firstChat(dsh, 'obvious', previous))).map((each) => each?.time),
      )
      row(
        mb(statSync(path).size),
        obvious ? ms(obvious) : 'the chat fails',
        ms(time),
        obvious ? percent(time / obvious) : '',
        `${right} of ${ours.length}`,
      )
    })
  }
}

/** The longest stall and the peak memory of a settled `dsh web` while `work` runs. */
async function watch(dsh, subject, work) {
  const web = await dsh.use(subject).web()
  const chat = await web.newChat(dsh.workspace('watcher'))
  await setTimeout(1000)
  await web.command(chat, '/probe')
  const time = await timed(() => work(web, chat))
  const seen = JSON.parse((await web.command(chat, '/probe')).text)
  await web.stop()
  return { time, ...seen }
}

const stagedIn = (dsh) => join(dsh.folder, 'staged')

/** The logs arrive only now, so that none of the work is over before the watch begins. */
function indexStaged(web, chat) {
  const { dsh } = web
  mkdirSync(join(dsh.home, 'sessions'), { recursive: true })
  for (const name of readdirSync(stagedIn(dsh))) renameSync(join(stagedIn(dsh), name), join(dsh.home, 'sessions', name))
  return indexAll(web, chat)
}

export async function indexingLoad({ template, sizes, megabytes }) {
  const cases = {
    [`one log of ${megabytes.at(-1)} MB`]: (dsh, root) =>
      writeStreamedLog(root, largeSession(dsh.cwd, megabytes.at(-1))),
    [`${sizes.at(-1)} sessions of 3 exchanges`]: (dsh, root) => fill(dsh, sizes.at(-1), { exchanges: 3, root }),
  }
  table(
    '`dsh web` while history is indexed',
    'history',
    'time',
    'longest stall',
    'bare, at rest',
    'peak memory over bare',
  )
  for (const [name, write] of Object.entries(cases)) {
    await withRig(template, async (dsh) => {
      write(dsh, stagedIn(dsh))
      const bare = await watch(dsh, 'none', () => setTimeout(10_000))
      const ours = await watch(dsh, 'ours', indexStaged)
      row(name, `${(ours.time / 1000).toFixed(1)} s`, ms(ours.stall), ms(bare.stall), mb(ours.peak - bare.peak))
    })
  }
}

export async function indexingSpeed({ template }) {
  table('Indexing sessions of 3 exchanges', 'sessions', 'time', 'each')
  for (const count of [1000, 2000, 4000]) {
    await withRig(template, async (dsh) => {
      fill(dsh, count, { exchanges: 3, root: stagedIn(dsh) })
      const { time } = await watch(dsh, 'ours', indexStaged)
      row(count, ms(time), ms(time / count))
    })
  }
}
