// Each project's chats are stored in order, and the real `dsh web` is asked for the pointer that each first prompt would get.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Dsh } from '../support/dsh.js'
import { RC8 } from '../support/hosts.js'
import { DAY } from '../support/logs.js'
import { logOf, squeezed } from './real-sessions.js'
import { percent, row, table } from './report.js'

async function replay(dsh, web, name, sessions) {
  const cwd = dsh.workspace(name)
  const chat = await web.newChat(cwd)
  const [logs, results] = [[], []]
  // The project is moved in time so that it ends about now, as a pointer says how many days ago a chat was.
  const shift = Date.now() - DAY - Date.parse(sessions.at(-1).startedAt)
  for (const each of sessions) {
    const { relation, from = [], needs = [], turns, startedAt } = each
    const prompt = turns[0].user
    const text = (await web.rpc(chat, 'state', { draft: prompt })).result.pointer?.text
    if (relation && !text)
      throw new Error(`No pointer for chat ${logs.length} of ${name}: ${(await web.command(chat, '/continuity')).text}`)
    const holds = needs.map(({ phrases }) => phrases.some((phrase) => squeezed(text).includes(squeezed(phrase))))
    if (relation) results.push({ relation, prompt, text, holds, named: from.some((n) => text.includes(logs[n].short)) })
    const at = Math.max(Date.parse(startedAt) + shift, (logs.at(-1)?.time ?? 0) + 3000)
    logs.push(dsh.store(logOf(each, { cwd, at }, text)))
  }
  return results
}

export async function openers({ template, real, print }) {
  if (!real) return
  const folder = join(real, 'openers')
  const dsh = await Dsh.create(template, RC8)
  const results = []
  try {
    // This measures what is quoted, so a slow machine must not cost a pointer.
    dsh.configure({ timeoutMs: 60_000 })
    const web = await dsh.web()
    for (const name of readdirSync(folder))
      results.push(...(await replay(dsh, web, name, JSON.parse(readFileSync(join(folder, name), 'utf8')).sessions)))
  } finally {
    await dsh.close()
  }
  if (print)
    for (const { relation, holds, prompt, text } of results)
      console.log(`${relation} [${holds}] ${JSON.stringify(prompt.slice(0, 300))}\n${text}\n`)

  const share = (flags) =>
    `${flags.filter(Boolean).length} of ${flags.length}, ${percent(flags.filter(Boolean).length / flags.length)}`
  const { fresh, linked } = Object.groupBy(results, ({ relation }) => (relation === 'new' ? 'fresh' : 'linked'))
  const sizesOf = (some) => some.map(({ text }) => Buffer.byteLength(text))
  table('The pointer, for real first prompts', 'measure', 'result')
  row('needed facts held', share(results.flatMap(({ holds }) => holds)))
  row('the right chat is named', share(linked.map(({ named }) => named)))
  row('mean size for a new subject', `${Math.round(sizesOf(fresh).reduce((a, b) => a + b) / fresh.length)} B`)
  row('largest size', `${Math.max(...sizesOf(results))} B`)
}
