// Which real chats join an earlier chat's work. Each project's chats are stored in order, each with the pointer that it would get.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { indexed } from '../support/indexed.js'
import { logOf } from './real-sessions.js'
import { row, table } from './report.js'

async function replay({ sessions }) {
  const index = await indexed([])
  const [logs, results] = [[], []]
  for (const each of sessions) {
    const { relation, from = [], turns, startedAt } = each
    const given = await index.pointer(turns[0].user)
    const at = Math.max(Date.parse(startedAt), (logs.at(-1)?.time ?? 0) + 3000)
    logs.push(logOf(each, { at }, given.text))
    await index.add(logs.at(-1))
    const [digest] = await index.sessions.find(index, logs.at(-1).id)
    const work = await index.sessions.workOf(index, digest)
    const isRight = (chats) => chats.some(({ id }) => from.some((place) => logs[place].id === id))
    const earlier = work.sessions.slice(1)
    results.push({
      relation,
      joins: earlier.length > 0,
      joinsRightWork: isRight(earlier),
      pointedRight: isRight(given.work?.sessions ?? []),
      prompt: turns[0].user.slice(0, 100),
      pointedTo: given.work?.title,
    })
  }
  index.close()
  return results
}

export async function chains({ real, print }) {
  if (!real) return console.log('\nFor chains, pass the folder of real sessions: --real <folder>')
  const folder = join(real, 'openers')
  const results = []
  for (const name of readdirSync(folder))
    results.push(...(await replay(JSON.parse(readFileSync(join(folder, name), 'utf8')))))
  if (print) for (const result of results) console.log(JSON.stringify(result))

  table('Chains, on real first prompts', 'the chat', 'chats', 'join a work', 'a right one', 'pointer named a right one')
  for (const wanted of ['continues', 'related', 'new']) {
    const some = results.filter(({ relation }) => relation === wanted)
    const count = (key) => some.filter((result) => result[key]).length
    row(wanted, some.length, count('joins'), count('joinsRightWork'), count('pointedRight'))
  }
}
