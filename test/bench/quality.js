// How often search finds the right session, and how often a first prompt leads to the session that it concerns.
import { shortId } from '../../src/work/ids.ts'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { codingHistory, FRESH_STARTS, QUERIES, RETURNS } from '../support/coding-history.js'
import { indexed } from '../support/indexed.js'
import { session } from '../support/logs.js'
import { row, table } from './report.js'

/** One file of LoCoMo (Maharana et al., 2024) as a workspace's sessions, and its questions with their evidence. */
function conversation(path) {
  const data = JSON.parse(readFileSync(path, 'utf8'))
  const sessions = Object.keys(data)
    .filter((key) => /^session_\d+$/.test(key))
    .map((key) => {
      const [, time, day] = /(.+) on (.+)/.exec(data[`${key}_date_time`])
      const built = session({ id: key.replace('session_', 'D'), at: Date.parse(`${day} ${time} UTC`) })
      for (const [line, { speaker, text }] of data[key].entries())
        built[line % 2 ? 'answer' : 'user'](`${speaker}: ${text}`)
      return built
    })
  const questions = data.qa.map(({ question, evidence }) => [question, String(evidence ?? '').match(/D\d+/g)])
  return { sessions, questions: questions.filter(([, evidence]) => evidence) }
}

async function score({ sessions, questions, returns, fresh }, now, totals) {
  const index = await indexed(sessions, { now, zone: 'UTC' })
  for (const [question, wanted] of questions) {
    const place = (await index.search(question)).hits.findIndex(({ id }) => wanted.includes(id))
    totals.push({ kind: 'search', first: place === 0, five: place >= 0 })
  }
  for (const [prompt, wanted] of returns) {
    const named = await index.named(prompt)
    totals.push({
      kind: 'return',
      right: (await index.quoted(prompt)).some((short) => wanted.map(shortId).includes(short)),
      wrong: named !== undefined && !wanted.includes(named),
    })
  }
  for (const prompt of fresh) totals.push({ kind: 'fresh', wrong: (await index.named(prompt)) !== undefined })
  index.close()
}

export async function quality({ locomo }) {
  const sets = { 'coding (model-labelled)': [] }
  const listed = (pairs) => pairs.map(([text, id]) => [text, [id]])
  const coding = {
    sessions: codingHistory(Date.now()),
    questions: listed(QUERIES),
    returns: listed(RETURNS),
    fresh: FRESH_STARTS,
  }
  await score(coding, Date.now(), sets['coding (model-labelled)'])

  if (locomo) {
    const all = readdirSync(locomo).flatMap((name) => (name.endsWith('.json') ? conversation(join(locomo, name)) : []))
    sets.LoCoMo = []
    for (const [index, { sessions, questions }] of all.entries()) {
      // Another conversation's questions stand for prompts about something new. "Now" is the day of the last session.
      const fresh = all[(index + 1) % all.length].questions.map(([question]) => question)
      await score(
        { sessions, questions, returns: questions, fresh },
        Math.max(...sessions.map(({ time }) => time)),
        sets.LoCoMo,
      )
    }
  } else console.log('\nFor LoCoMo, pass the folder of its JSON files: npm run bench -- <folder>')

  const of = (results, kind) => results.filter((result) => result.kind === kind)
  const count = (results, key) => results.filter((result) => result[key]).length
  table('Search quality', 'set', 'queries', 'hit@1', 'hit@5')
  for (const [name, results] of Object.entries(sets)) {
    const searches = of(results, 'search')
    row(name, searches.length, ...['first', 'five'].map((key) => (count(searches, key) / searches.length).toFixed(3)))
  }
  table(
    'Choosing by the first prompt',
    'set',
    'prompts about older work',
    'the right one is quoted',
    'a wrong one is chosen',
    'prompts about new work',
    'false switches',
  )
  for (const [name, results] of Object.entries(sets)) {
    const [returns, fresh] = [of(results, 'return'), of(results, 'fresh')]
    const [right, wrong] = [count(returns, 'right'), count(returns, 'wrong')]
    row(name, returns.length, right, wrong, fresh.length, count(fresh, 'wrong'))
  }
}
