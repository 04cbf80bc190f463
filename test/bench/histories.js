// Seeded synthetic histories. Words follow Zipf's law, so that common terms are as costly to search as real ones.
import { join } from 'node:path'
import { DAY, HOUR, session, writeLog } from '../support/logs.js'
import { streamedBytes, writeStreamedLog } from '../support/streamed.js'

const WORKSPACES = 20
const SYLLABLES = 'ba ke di fo gu la me ni po ru sa te vi wo zu tra ple cho sti nor'.split(' ')

export function writer(seed) {
  const random = () => (seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32
  const rank = (size) => Math.floor(size ** random())
  const word = () => [...(rank(30_000) + 20).toString(20)].map((digit) => SYLLABLES[parseInt(digit, 20)]).join('')
  const hanWord = () => [rank(4000)].map((n) => String.fromCharCode(0x4e00 + ((n * 7) % 1500), 0x5600 + (n % 1200)))[0]
  const text = (count, chinese) =>
    Array.from({ length: count }, (_, index) =>
      chinese ? hanWord() + (index % 6 === 5 ? '，' : '') : `${index % 3 === 2 ? 'the' : word()} `,
    )
      .join('')
      .trim()
  return { random, text }
}

/** Three that succeed and one that fails. */
function runCommands(built, text) {
  for (const start of ['npm run test --', 'git log --oneline', 'grep -rn'])
    built.tool('bash', { command: `${start} ${text(2)} src/${text(1)}` }, { output: text(40) })
  built.tool(
    'bash',
    { command: `npm run build ${text(1)}` },
    { output: `${text(40)}\nError: ${text(8)}\n[exit code: 1]` },
  )
}

/** One in twenty is in `dsh.cwd` and one in four is Chinese. Returns the latest of `dsh.cwd`. */
export function fill(dsh, count, { exchanges, root = join(dsh.home, 'sessions') }) {
  const { text, random } = writer(count)
  const folders = Array.from({ length: WORKSPACES }, (_, index) =>
    index === 0 ? dsh.cwd : dsh.workspace(`other-${index}`),
  )
  const { logHeader } = dsh.host
  let latest
  for (let index = 0; index < count; index++) {
    const chinese = random() < 0.25
    const at = Date.now() - 2 * HOUR - ((count - index) / count) * 365 * DAY
    const built = session({ ...logHeader, at, cwd: folders[index % WORKSPACES] }).title(text(5, chinese))
    for (let turn = exchanges === 1 ? 1 : 1 + Math.floor(random() * (2 * exchanges - 1)); turn > 0; turn--) {
      built.user(text(25, chinese))
      built.tool('edit', { file_path: `src/${text(1)}/${text(1)}.ts` }, { output: text(60) })
      if (exchanges > 1) runCommands(built, text)
      built.answer(text(120, chinese))
    }
    // Only format 0 logs the chunks that a model streams.
    if (logHeader.version === 0) writeStreamedLog(root, built)
    else writeLog(root, built, { perFrame: 4 })
    if (index % WORKSPACES === 0) latest = built
  }
  return latest
}

/** 2,500 tool steps, each with a line of narration and 4 KB of output. */
export function longSession() {
  const { text } = writer(1)
  const built = session({ at: Date.now() - HOUR }).title('The long session')
  for (let turn = 0; turn < 50; turn++) {
    built.user(text(25))
    for (let step = 0; step < 50; step++)
      built.tool('read', { file_path: `src/${text(1)}.ts` }, { output: text(600), say: text(15) })
    built.answer(text(120))
  }
  return built
}

/** A session whose streamed log is about `megabytes` large. Its steps think at length, which gives about as many frames as a real log has. */
export function largeSession(cwd, megabytes) {
  const build = (turns) => {
    const { text } = writer(5)
    const built = session({ cwd, at: Date.now() - HOUR }).title('The large session')
    for (let turn = 1; turn <= turns; turn++) {
      built.user(`Request ${turn}: ${text(25)}`)
      for (let step = 0; step < 12; step++)
        built.tool(
          step % 4 ? 'read' : 'edit',
          { file_path: `src/${text(1)}.ts` },
          { output: text(700), say: text(15), reasoning: text(250) },
        )
      built.answer(`Answer ${turn}. ${text(120)}`)
    }
    return Object.assign(built, { turns })
  }
  return build(Math.round((megabytes * 1e6) / (streamedBytes(build(4)).length / 4)))
}
