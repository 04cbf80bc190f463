// Real sessions are cut in the middle, and the real `dsh web` is asked for the pointer that the user's next prompt would get.
// The prompt is then sent, and the model reads that session by its id.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Dsh } from '../support/dsh.js'
import { RC8 } from '../support/hosts.js'
import { logOf, squeezed } from './real-sessions.js'
import { median, percent, row, table } from './report.js'

const holdsAll = (text, needs) =>
  needs.every(({ phrases }) => phrases.some((phrase) => squeezed(text).includes(squeezed(phrase))))

async function tryCut(web, { title, turns }, { turn, needs }) {
  const cwd = web.dsh.workspace(crypto.randomUUID())
  const previous = web.dsh.store(logOf({ title, turns: turns.slice(0, turn) }, { cwd }))
  const chat = await web.newChat(cwd)
  const ask = async (draft) => (await web.rpc(chat, 'state', { draft: draft.slice(0, 8000) })).result.pointer.text
  const prompt = turns[turn].user
  const text = await ask(prompt)
  await web.rpc(chat, 'choose', { use: previous.id })
  const picked = await ask(prompt)

  // The model's chat is in a workspace of its own, so that it does not become the previous chat of the steps below.
  const elsewhere = web.dsh.workspace(crypto.randomUUID())
  const { short } = web.dsh.store(logOf({ title, turns: turns.slice(0, turn) }, { cwd: elsewhere }))
  const sent = await web.chat(prompt, { cwd: elsewhere, replies: [{ tool: 'continuity_recall', args: { id: short } }] })
  const page = sent.results.at(-1)
  const holdsAfterRead = holdsAll(`${sent.pointer}\n${page}`, needs)

  // The rest of the session is then held as a new chat, with the pointer that it got.
  const next = web.dsh.store(logOf({ title, turns: turns.slice(turn) }, { cwd, at: previous.time + 5000 }, text))
  await web.rpc(chat, 'choose', { use: next.id })
  const joins = /in a chain of|前后共/.test((await web.command(chat, '/continuity')).text)
  return {
    prompt,
    text,
    page,
    holds: holdsAll(text, needs),
    holdsIfPicked: holdsAll(picked, needs),
    holdsAfterRead,
    joins,
  }
}

export async function cuts({ template, real, print }) {
  if (!real) return
  const { sessions } = JSON.parse(readFileSync(join(real, 'cuts.json'), 'utf8'))
  const dsh = await Dsh.create(template, RC8)
  const results = []
  try {
    const web = await dsh.web()
    for (const each of sessions)
      for (const cut of each.cuts.filter(({ needs }) => needs.length > 0)) results.push(await tryCut(web, each, cut))
  } finally {
    await dsh.close()
  }
  if (print)
    for (const { prompt, text, page, holds, holdsAfterRead } of results)
      console.log(`${holds} ${holdsAfterRead} ${JSON.stringify(prompt.slice(0, 200))}\n${text}\n--\n${page}\n`)

  const share = (flags) =>
    `${flags.filter(Boolean).length} of ${flags.length}, ${percent(flags.filter(Boolean).length / flags.length)}`
  const sizesOf = (key) => {
    const sizes = results.map((result) => Buffer.byteLength(result[key]))
    return `${median(sizes)} B, ${Math.max(...sizes)} B`
  }
  table('The pointer, on real sessions cut in the middle', 'measure', 'result')
  row('holds every needed fact', share(results.map(({ holds }) => holds)))
  row('the same, when the session was picked', share(results.map(({ holdsIfPicked }) => holdsIfPicked)))
  row('every needed fact, after one read by id', share(results.map(({ holdsAfterRead }) => holdsAfterRead)))
  row('the new chat joins its chain', share(results.map(({ joins }) => joins)))
  row('median size, and the largest', sizesOf('text'))
  row('the same of the page that was read', sizesOf('page'))
}
