// Which real sessions the list of unfinished work flags. With --print, each is shown with its end, for a reader to judge.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { indexed } from '../support/indexed.js'
import { row, table } from './report.js'
import { logWithCalls } from './tool-calls.js'

export async function openWork({ real, print }) {
  if (!real) return console.log('\nFor unfinished work, pass the folder of real sessions: --real <folder>')
  const { sessions } = JSON.parse(readFileSync(join(real, 'packmind-tools.json'), 'utf8'))
  const clock = { now: Math.max(...sessions.map(({ turns }) => turns.at(-1).at)), zone: 'UTC' }
  // The replay has another workspace. So a `cd` to the original one must lead to the new one.
  const [workspace] = JSON.stringify(sessions)
    .match(/(?<="command":"cd )\/\S+/g)
    .sort()
  const moved = JSON.parse(JSON.stringify(sessions).replaceAll(`cd ${workspace}`, 'cd .'))
  const logs = moved.map((each) => logWithCalls(each, Boolean))
  /** The hits of `/continuity open` in a workspace that has these chats. */
  async function listed(some) {
    const index = await indexed(some, clock)
    const [{ hits }, text] = [await index.search('unfinished', 200), await index.text('unfinished', 200)]
    index.close()
    const lastAnswer = (id) => sessions.find((each) => each.id === id).turns.at(-1).assistant ?? ''
    if (print && hits[0]) console.log(`\n${text}\n${some[1] ? '' : `It ends: ${lastAnswer(hits[0].id).slice(-500)}`}`)
    return hits
  }
  const alone = []
  for (const log of logs) alone.push(...(await listed([log])))
  const together = await listed(logs)

  table(`Unfinished work among ${sessions.length} real sessions`, 'workspace', 'sure', 'may be finished')
  const counts = (hits) => [false, true].map((mayBe) => hits.filter(({ work }) => work.isUnsure === mayBe).length)
  row('each session alone', ...counts(alone))
  row('all sessions together', ...counts(together))
}
