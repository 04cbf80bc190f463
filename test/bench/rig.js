// The real `dsh` with the probe plugin in it.
import { join } from 'node:path'
import { Dsh } from '../support/dsh.js'
import { RC8 } from '../support/hosts.js'
import { until } from '../support/web.js'

export const probed = (stderr, name) =>
  [...stderr.matchAll(/^PROBE (.*)\n/gm)]
    .map(([, json]) => JSON.parse(json))
    .flatMap((line) => (line.name === name ? line.value : []))

/** The next value that a running DSH reports after `start`. */
export async function nextProbed(web, name, start) {
  const before = probed(web.stderr, name).length
  await start()
  return until(() => probed(web.stderr, name)[before], `the probe's ${name}`)
}

async function rig(template, host) {
  const dsh = await Dsh.create(template, host)
  const off = { id: 'session-continuity', disabled: true }
  const lib = join(dsh.home, 'profiles/web/node_modules/dsh-session-continuity/lib/index.js')
  /** 'ours', 'obvious' and 'none' run under the probe. 'installed' and 'bare' run without it. */
  dsh.use = (subject) => {
    const probe = {
      insert: [{ id: 'probe', name: new URL('probe.js', import.meta.url).href, config: { lib, subject } }],
    }
    dsh.configure(undefined, ...({ installed: [], bare: [off] }[subject] ?? [off, probe]))
    return dsh
  }
  return dsh
}

/** `template` must be a home that `host` has installed the plugin in. */
export async function withRig(template, use, host = RC8) {
  const dsh = await rig(template, host)
  try {
    return await use(dsh)
  } finally {
    await dsh.close()
  }
}

/** Searches every workspace until nothing is left to index. */
export async function indexAll(web, chat) {
  while (/not indexed yet|not finish/.test((await web.command(chat, '/recall --all unheard')).text));
}
