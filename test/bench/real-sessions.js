// What the pointer says of real sessions at their end, and which it chooses. Each is stored in turn, and the real `dsh web` is asked
// for the pointer: with the next session's first prompt, and with a bare "continue".
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Dsh, put } from '../support/dsh.js'
import { RC8 } from '../support/hosts.js'
import { session } from '../support/logs.js'
import { median, row, table } from './report.js'

const POINTER_SOURCE = { kind: 'plugin', plugin: 'session-continuity', form: 'notice', summary: 'Continuing' }

export function logOf({ title, turns }, header, pointer) {
  const built = session(header).title(title)
  if (pointer) built.message(pointer, POINTER_SOURCE)
  for (const { user, assistant, files = [], todos, summary, cut } of turns) {
    if (summary) built.summary(summary)
    built.at(built.time + 1000).user(user)
    for (const file of files) built.tool('edit', { file_path: file })
    if (todos) built.todos(...todos.map(({ content, status }) => [content, status]))
    if (!cut) built.answer(assistant)
    else built.tool('read', {}, { say: assistant }).end({ kind: 'aborted', reason: { kind: 'user' } })
  }
  return built
}

export const squeezed = (text) => text.toLowerCase().replace(/[\s*`]/g, '')

const missedFacts = (pointer, needs) =>
  Object.keys(needs).filter(
    (fact) => needs[fact].length > 0 && !needs[fact].some((phrase) => squeezed(pointer).includes(squeezed(phrase))),
  )

/** Marks of Markdown, or a word before an ellipsis that the sessions have only as the start of a longer one. */
function hasDebris(pointer, words) {
  const isMarkdown = /\*\*|`|\|.*\||-{3}|(?:^| )#{1,6} |\]\(/m.test(pointer)
  return isMarkdown || [...pointer.matchAll(/([a-z]+)…/gi)].some(([, word]) => !words.has(word))
}

async function replay(dsh, web, name, sessions) {
  const cwd = dsh.workspace(name)
  const chat = await web.newChat(cwd)
  const ask = async (draft) => (await web.rpc(chat, 'state', { draft: draft.slice(0, 8000) })).result.pointer
  const words = new Set(
    JSON.stringify(sessions)
      .replaceAll('\\n', ' ')
      .match(/[a-z]+/gi),
  )
  const [logs, results] = [[], []]
  for (const each of sessions) {
    const given = await ask(each.turns[0].user)
    const unprompted = given && (await ask(''))
    const at = Math.max(Date.parse(each.startedAt), (logs.at(-1)?.time ?? 0) + 3000)
    const wanted = logs[each.continues]
    const opening = given && !each.firstOfRun
    const choice = opening && {
      continues: wanted !== undefined,
      named: given.text.includes(wanted?.short),
      quoted: given.id === wanted?.id,
      latest: wanted === logs.at(-1),
      switched: given.id !== unprompted.id,
    }
    logs.push(dsh.store(logOf(each, { cwd, at }, given?.text)))
    const { text } = await ask('continue')

    const file = put(join(cwd, 'HANDOFF.md'), 'Notes')
    utimesSync(file, logs.at(-1).time / 1000, logs.at(-1).time / 1000)
    const withHandoff = (await ask('continue')).text
    writeFileSync(file, '')
    const missed = missedFacts(text, each.needs)
    results.push({ name, text, withHandoff, missed, debris: hasDebris(text, words), given: given?.text, ...choice })
  }
  return results
}

export async function realSessions({ template, real, print }) {
  if (!real) return console.log('\nFor real sessions, pass the folder of their JSON files: --real <folder>')
  const sets = readdirSync(real)
    .filter((name) => name.endsWith('.json'))
    .map((name) => [name.slice(0, -5), JSON.parse(readFileSync(join(real, name), 'utf8')).sessions])
    .filter(([, sessions]) => sessions[0].needs)
  const dsh = await Dsh.create(template, RC8)
  const results = []
  try {
    const web = await dsh.web()
    for (const [name, sessions] of sets) results.push(...(await replay(dsh, web, name, sessions)))
  } finally {
    await dsh.close()
  }
  if (print)
    for (const { text, given, withHandoff: _, ...facts } of results)
      console.log(JSON.stringify(facts), `\n${given?.replace(/\n>.*|\nFull.*|\nLast.*/g, '')}\n--\n${text}\n`)

  const of = (some, test) => `${some.filter(test).length} of ${some.length}`
  const size = (key) => `${median(results.map((result) => Buffer.byteLength(result[key])))} B`
  const [returns, fresh] = [true, false].map((wanted) => results.filter(({ continues }) => continues === wanted))
  table('The pointer, on real sessions', 'measure', 'result')
  row(
    'conveys goal, state and next step',
    of(results, ({ missed }) => missed.length === 0),
  )
  row(
    'has Markdown debris or a cut word',
    of(results, ({ debris }) => debris),
  )
  row(
    'continuations: the right session is named',
    of(returns, ({ named }) => named),
  )
  row(
    'continuations: the right session is quoted',
    of(returns, ({ quoted }) => quoted),
  )
  row(
    'continuations: the right session is the latest',
    of(returns, ({ latest }) => latest),
  )
  row(
    'prompts about new work that switch session',
    of(fresh, ({ switched }) => switched),
  )
  row('median size', size('text'))
  row('median size with a fresh handoff', size('withHandoff'))
}
