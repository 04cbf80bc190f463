// How often search finds the session in which an error appeared, a command was run or a file was changed.
// Whatever occurs in at most two sessions is a query, and those sessions are its answers.
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { indexed } from '../support/indexed.js'
import { session } from '../support/logs.js'
import { writeStreamedLog } from '../support/streamed.js'
import { writer } from './histories.js'
import { mb, row, table } from './report.js'

const ERROR_LINE = /\b(?:error|fatal|failed|exception|cannot|not found|denied|illegal)\b|^(?:\(fail\)|×)/i
const SOURCE_LINE = /^>? ?[\d ]*[│|]|^[+-]/
const { random } = writer(12)

export function logWithCalls({ id, turns }, wanted) {
  const built = session({ id, at: turns[0].at })
  for (const { at, user, calls, assistant } of turns) {
    built.at(at).user(user)
    for (const { name, args, output, isError } of calls.filter(wanted)) built.tool(name, args, { output, isError })
    built.answer(assistant ?? '')
  }
  return built
}

const callsOf = ({ turns }) => turns.flatMap(({ calls }) => calls)
const commandsOf = (each) => callsOf(each).filter(({ name }) => name === 'bash')
const hasFailed = ({ output, isError }) => isError || /\[exit code: \d+\]$/.test(output)
const linesOf = ({ output }) => output.split('\n').map((line) => line.trim())
const isError = (line) => line.length > 20 && ERROR_LINE.test(line) && !SOURCE_LINE.test(line)
const wordsOf = (text) => [...new Set(text.toLowerCase().match(/[a-z]{3,}/g))]
const saidIn = ({ turns }) => turns.map(({ user, assistant }) => `${user}\n${assistant}`).join('\n')

/** Each item with the ids of the sessions that have it. */
function holders(sessions, itemsOf) {
  const all = sessions.flatMap((each) => [...new Set(itemsOf(each))].map((item) => [item, each.id]))
  return new Map([...Map.groupBy(all, ([item]) => item)].map(([item, pairs]) => [item, pairs.map(([, id]) => id)]))
}

const rare = (held) => [...held].filter(([text, ids]) => ids.length <= 2 && text.length <= 1000)

function rarestWords(text, held) {
  const rarest = wordsOf(text).sort((a, b) => held.get(a).length - held.get(b).length)
  return rarest.slice(0, 3).join(' ')
}

/** As the same error reads on another day, in another checkout. */
const elsewhere = (line) =>
  line
    .replace(/(?<![\w.@])\/\S*\//g, '/home/me/tmp/build-x7k2/')
    .replace(/\b\d+\b/g, () => Math.floor(random() * 900) + 1)
const shapeOf = (line) => line.replace(/(?<![\w.@])\/\S*\//g, '/').replace(/\b\d+\b/g, '0')

function queriesOf(sessions) {
  const errorsIn = (wanted) => (each) => commandsOf(each).filter(wanted).flatMap(linesOf).filter(isError)
  const anywhere = holders(sessions, errorsIn(Boolean))
  const ofFailures = holders(sessions, errorsIn(hasFailed))
  const errors = rare(anywhere).filter(([line]) => ofFailures.has(line))
  const shapes = holders(sessions, (each) => errorsIn(Boolean)(each).map(shapeOf))
  const commandTexts = (each) => commandsOf(each).map(({ args }) => args.command)
  const commands = rare(holders(sessions, commandTexts))
  const commandWords = holders(sessions, (each) => commandTexts(each).flatMap(wordsOf))
  const changed = (each) => callsOf(each).flatMap(({ args, isError: failed }) => (failed ? [] : (args.file_path ?? [])))
  const ranAll = (words) =>
    sessions.filter((each) =>
      commandTexts(each).some((text) => words.split(' ').every((word) => wordsOf(text).includes(word))),
    )
  return {
    'an error line of a command that failed': errors,
    'the same, with other numbers and folders': errors
      .map(([line]) => [elsewhere(line), shapes.get(shapeOf(line))])
      .filter(([, ids]) => ids.length <= 2),
    'a command': commands,
    'its three rarest words': commands
      .map(([text]) => rarestWords(text, commandWords))
      .map((words) => [words, ranAll(words).map(({ id }) => id)])
      .filter(([, ids]) => ids.length <= 2),
    "a changed file's name": rare(holders(sessions, (each) => changed(each).map((path) => basename(path)))),
  }
}

/** Four words in a row from a session's prompts and answers, five times for each session. */
function topicsOf(sessions) {
  const said = new Map(
    sessions.map((each) => [
      each.id,
      saidIn(each)
        .toLowerCase()
        .match(/[a-z]{4,}/g) ?? [],
    ]),
  )
  const holding = (words) => [...said].filter(([, all]) => all.join(' ').includes(words)).map(([id]) => id)
  const picks = [...said.values()].flatMap((all) =>
    Array.from({ length: 5 }, () => all.slice(Math.floor(random() * all.length)).slice(0, 4)),
  )
  return picks
    .map((words) => [words.toReversed().join(' '), holding(words.join(' '))])
    .filter(([words, ids]) => words && ids.length <= 2)
}

async function report(index, name, queries, print) {
  const places = []
  for (const [text, ids] of queries) {
    const { hits } = await index.search(text)
    places.push(hits.findIndex(({ id }) => ids.includes(id)))
    if (print && places.at(-1) !== 0) console.log(JSON.stringify([places.at(-1), text.slice(0, 150), hits[0]?.snippet]))
  }
  const share = (test) => (places.filter(test).length / places.length).toFixed(3)
  row(
    name,
    places.length,
    share((place) => place === 0),
    share((place) => place >= 0),
  )
}

export async function toolCalls({ real, print }) {
  const sets = real ? readdirSync(real).filter((name) => name.endsWith('.json')) : []
  const sessions = sets
    .flatMap((name) => JSON.parse(readFileSync(join(real, name), 'utf8')).sessions)
    .filter(({ turns }) => turns[0].calls)
  if (sessions.length === 0)
    return console.log('\nFor real tool calls, pass the folder of their JSON files: --real <folder>')
  const clock = { now: Math.max(...sessions.map(({ turns }) => turns.at(-1).at)), zone: 'UTC' }
  const indexOf = (wanted) =>
    indexed(
      sessions.map((each) => logWithCalls(each, wanted)),
      clock,
      { writer: writeStreamedLog },
    )
  const [index, without] = [await indexOf(Boolean), await indexOf(({ name }) => name !== 'bash')]

  table(`Search on ${sessions.length} real sessions with tool calls`, 'query', 'queries', 'hit@1', 'hit@5')
  for (const [name, queries] of Object.entries(queriesOf(sessions))) await report(index, name, queries, print)
  const topics = topicsOf(sessions)
  await report(index, 'four words that were said', topics)
  await report(without, 'the same, with no commands in the logs', topics)
  const { size } = index.store.read((sql) =>
    sql.get('SELECT page_count * page_size size FROM pragma_page_count, pragma_page_size'),
  )
  const logs = index.logs.reduce((sum, path) => sum + statSync(path).size, 0)
  console.log(`\nThe store is ${mb(size)}, and the compressed logs ${mb(logs)}.`)
  if (print)
    console.log(
      index.store.read((sql) =>
        sql.all('SELECT name, sum(pgsize) bytes FROM dbstat GROUP BY name ORDER BY 2 DESC LIMIT 5'),
      ),
    )
  for (const each of [index, without]) each.close()
}
