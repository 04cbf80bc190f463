// Real sessions are cut in the middle, and the real `dsh web` is asked for the pointer that the user's next prompt would get.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Dsh } from '../support/dsh.js'
import { RC8 } from '../support/hosts.js'
import { logOf, squeezed } from './real-sessions.js'
import { median, percent, row, table } from './report.js'

/** How many first prompts of other projects are tried on each cut. */
const FOREIGN_PROMPTS = 4

const holdsAll = (text, needs) =>
  needs.every(({ phrases }) => phrases.some((phrase) => squeezed(text).includes(squeezed(phrase))))

const isSilent = (text) => !text.includes('\n> ')

async function tryCut(web, { title, turns }, { turn, needs }, foreignPrompts) {
  const cwd = web.dsh.workspace(crypto.randomUUID())
  const previous = web.dsh.store(logOf({ title, turns: turns.slice(0, turn) }, { cwd }))
  const chat = await web.newChat(cwd)
  const ask = async (draft) => (await web.rpc(chat, 'state', { draft: draft.slice(0, 8000) })).result.pointer.text
  const prompt = turns[turn].user
  const text = await ask(prompt)
  const foreign = []
  for (const each of foreignPrompts) foreign.push(isSilent(await ask(each)))
  await web.rpc(chat, 'choose', { use: previous.id })
  const picked = await ask(prompt)

  // The rest of the session is then held as a new chat, with the pointer that it got.
  const next = web.dsh.store(logOf({ title, turns: turns.slice(turn) }, { cwd, at: previous.time + 5000 }, text))
  await web.rpc(chat, 'choose', { use: next.id })
  const joins = /in a chain of|前后共/.test((await web.command(chat, '/continuity')).text)
  return { prompt, text, holds: holdsAll(text, needs), holdsIfPicked: holdsAll(picked, needs), foreign, joins }
}

export async function cuts({ template, real, print }) {
  if (!real) return
  const { sessions } = JSON.parse(readFileSync(join(real, 'cuts.json'), 'utf8'))
  const dsh = await Dsh.create(template, RC8)
  const results = []
  try {
    const web = await dsh.web()
    for (const each of sessions) {
      const others = sessions.filter(({ source }) => source !== each.source).map(({ turns }) => turns[0].user)
      for (const cut of each.cuts.filter(({ needs }) => needs.length > 0)) {
        const foreign = Array.from(
          { length: FOREIGN_PROMPTS },
          (_, n) => others[(results.length * FOREIGN_PROMPTS + n) % others.length],
        )
        results.push(await tryCut(web, each, cut, foreign))
      }
    }
  } finally {
    await dsh.close()
  }
  if (print)
    for (const { prompt, text, holds } of results)
      console.log(`${holds} ${JSON.stringify(prompt.slice(0, 200))}\n${text}\n`)

  const share = (flags) =>
    `${flags.filter(Boolean).length} of ${flags.length}, ${percent(flags.filter(Boolean).length / flags.length)}`
  const sizes = results.map(({ text }) => Buffer.byteLength(text))
  table('The pointer, on real sessions cut in the middle', 'measure', 'result')
  row('holds every needed fact', share(results.map(({ holds }) => holds)))
  row('the same, when the session was picked', share(results.map(({ holdsIfPicked }) => holdsIfPicked)))
  row('the real next prompt gets no quotation', share(results.map(({ text }) => isSilent(text))))
  row("another project's first prompt gets none", share(results.flatMap(({ foreign }) => foreign)))
  row('the new chat joins its chain', share(results.map(({ joins }) => joins)))
  row('median size, and the largest', `${median(sizes)} B, ${Math.max(...sizes)} B`)
}
