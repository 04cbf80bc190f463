// Accounts and pointers of sessions made by hand, with no store and no host.
import { readSettings } from '../../src/config.ts'
import { transcriptOf } from '../../src/logs/fold.ts'
import { render } from '../../src/pointer/render.ts'
import { workOf } from '../../src/work/account.ts'
import { digestOf } from '../../src/work/digest.ts'
import { session } from './logs.js'

export const AT = Date.parse('2026-03-25T06:30Z')
export const ID = 'session-550e8400-e29b-41d4-a716-446655440000'
export const DIED = { kind: 'error', error: { code: 'SERVER' } }

export const begin = (title = 'Parser', header = {}) => session({ id: ID, cwd: '/w', at: AT, ...header }).title(title)

/** Of one session, or of a chain's in the order that they were held. */
export const accountOf = (built) =>
  workOf(
    [built]
      .flat()
      .map(({ header, events }) => digestOf(transcriptOf(header, events)))
      .reverse(),
  )

export function pointer(built, facts = {}, config = {}) {
  const all = { work: accountOf(built), prompt: '', running: 'no', hasTool: true, language: 'en', now: AT, ...facts }
  return render(all, readSettings(config).settings)?.text
}

/** The pointer without its first line and its call. */
export const quoted = (...args) =>
  pointer(...args)
    .split('\n')
    .slice(1, -1)
    .join('\n')

export const edit = (built, path = 'a.ts') => built.tool('edit', { file_path: path })
export const run = (built, command, output = 'ok') => built.tool('bash', { command }, { output })
