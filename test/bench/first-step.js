// The time in the first-step hook, ours against the obvious way's, and what the plugin adds to a whole run.
import { globSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { installedHome } from '../support/dsh.js'
import { repositoryIn } from '../support/git.js'
import { V021 } from '../support/hosts.js'
import { fill, longSession, writer } from './histories.js'
import { median, ms, percent, repeat, row, table, timed } from './report.js'
import { indexAll, nextProbed, probed, withRig } from './rig.js'

const { text } = writer(7)

/** One headless chat, whose log is then removed so that the next run meets the same history. */
async function headless(dsh, subject, expected) {
  const sessions = () => new Set(globSync(join(dsh.home, 'sessions/*-project--/*')))
  const before = sessions()
  const { stderr, pointer } = await dsh.use(subject).chat(text(12))
  for (const folder of sessions().difference(before)) rmSync(folder, { recursive: true })
  if (subject === 'ours' && !pointer?.includes(expected.short)) throw new Error(`wrong pointer: ${pointer}`)
  return probed(stderr, 'hook')[0]
}

async function inWeb(web) {
  const hook = await nextProbed(web, 'hook', () => web.chat(text(12)))
  if (!web.dsh.model.requests.at(-1).pointer) throw new Error('no pointer')
  return hook
}

/** On a branch that all the sessions were on, with seven commits since the last. */
async function inRepository({ cwd }, measure) {
  const git = repositoryIn(cwd, 1e12)
  git(1e12, 'checkout', '-b', 'feature')
  for (let count = 0; count < 7; count++) git.commit(Date.now())
  const times = await measure()
  rmSync(join(cwd, '.git'), { recursive: true })
  return median(times)
}

async function wholeRun(dsh) {
  const run = (subject) => timed(() => dsh.use(subject).chat(text(12)))
  const pairs = await repeat(21, async () => [await run('bare'), await run('installed')])
  return [0, 1].map((side) => median(pairs.map((pair) => pair[side])))
}

async function bySize(template, count) {
  await withRig(template, async (dsh) => {
    const latest = fill(dsh, count, { exchanges: 1 })
    const obvious = median(await repeat(3, () => headless(dsh, 'obvious')))
    const cold = await headless(dsh, 'ours', latest)
    let web = await dsh.use('ours').web()
    await indexAll(web, await web.newChat())
    await web.stop()
    const fresh = median(await repeat(7, () => headless(dsh, 'ours', latest)))
    const inGit = await inRepository(dsh, () => repeat(7, () => headless(dsh, 'ours', latest)))
    web = await dsh.web()
    const running = median(await repeat(11, () => inWeb(web)))
    await web.stop()
    const [bare, installed] = await wholeRun(dsh)
    const whole = `${ms(installed)} / ${ms(bare)} = ${(installed / bare).toFixed(3)}`
    row(
      count,
      ms(obvious),
      `${ms(fresh)} (${percent(fresh / obvious)})`,
      `${ms(inGit)} (${percent(inGit / obvious)})`,
      `${ms(running)} (${percent(running / obvious)})`,
      ms(cold),
      whole,
    )
  })
}

export async function firstStep({ template, sizes }) {
  table(
    'First step, by size of history',
    'sessions',
    'obvious way',
    'ours, fresh process',
    'the same, in a git repository',
    'ours, running process',
    'first chat after installing',
    'whole run, ours / bare',
  )
  for (const count of sizes) await bySize(template, count)
}

async function waitsOn021(dsh, count) {
  const latest = fill(dsh, count, { exchanges: 1 })
  const show = (what, times) => row(count, what, ms(median(times)))
  const afterInstalling = () => {
    rmSync(join(dsh.home, 'session-continuity'), { recursive: true, force: true })
    return headless(dsh, 'ours', latest)
  }
  show('first chat after installing', await repeat(5, afterInstalling))
  let web = await dsh.web()
  await indexAll(web, await web.newChat())
  await web.stop()
  show('store warm, fresh process', await repeat(7, () => headless(dsh, 'ours', latest)))
  web = await dsh.web()
  show('store warm, running process', await repeat(11, () => inWeb(web)))
}

/** The other sections run on DSH rc.8. */
export async function waitOn021({ sizes }) {
  table('The wait that we add to the first step on DSH 0.2.1', 'sessions', 'case', 'time')
  const installed = await installedHome(V021)
  try {
    for (const count of sizes) await withRig(installed.home, (dsh) => waitsOn021(dsh, count), V021)
  } finally {
    await installed.close()
  }
}

export async function afterLongSession({ template }) {
  await withRig(template, async (dsh) => {
    const long = dsh.store(longSession())
    const obvious = median(await repeat(3, () => headless(dsh, 'obvious')))
    const show = (what, time) => row(what, ms(time), percent(time / obvious))
    const fresh = async () => median(await repeat(7, () => headless(dsh, 'ours', long)))
    table('First step after a session of 2,500 tool steps', 'case', 'time', 'of the obvious way')
    show('obvious way', obvious)
    show('ours, store empty', await headless(dsh, 'ours', long))
    show('ours, store warm, fresh process', await fresh())

    // Only the very next chat shows whether the log has to be read again, so each sample has a DSH of its own.
    const after = async (use) => {
      const web = await dsh.use('ours').web()
      await use(web)
      await setTimeout(300)
      await web.stop()
      return headless(dsh, 'ours', long)
    }
    show(
      'ours, since merely opened, fresh process',
      median(await repeat(5, () => after((web) => web.command(long.id, '/stash')))),
    )
    show(
      'ours, just run live, fresh process',
      median(await repeat(5, () => after((web) => web.prompt(long.id, text(12))))),
    )
    const web = await dsh.use('ours').web()
    show(
      'ours, just run live, same process',
      median(await repeat(5, () => web.prompt(long.id, text(12)).then(() => inWeb(web)))),
    )
  })
}
