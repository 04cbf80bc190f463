// How plans, commands and jobs end on the real DSH, and what the plugin then says of them.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { put } from '../../support/dsh.js'
import { test as withOwnDsh } from '../../support/fixtures.js'
import { HOST, RC8 } from '../../support/hosts.js'
import { until } from '../../support/web.js'
import { withSharedDsh } from '../../support/workspace-fixtures.js'

const isRc8 = HOST === RC8
const FAILED = '> Failed: '
const bash = (command, more) => ({ tool: 'bash', args: { command, description: 'Run it', ...more } })
const jobIn = ({ results }) => /background job ([\w-]+)/.exec(results.join('\n'))[1]

/** The shell of the Minimal preset, with a timeout of seconds in place of five minutes. */
const HASTY_SHELL = {
  id: 'shell',
  name: 'cordis:group',
  group: true,
  isolate: { terminals: true },
  config: [
    { id: 'pty', name: '@deepseek-ai/dsh-terminal' },
    { id: 'terminal', name: '@deepseek-ai/dsh-terminal-bash' },
    { id: 'bash', name: '@deepseek-ai/dsh-tool-bash-persistent', config: { timeoutMs: 3000 } },
  ],
}
const HASTY_PRESET = {
  id: 'hasty',
  name: '@deepseek-ai/dsh-agent-preset',
  config: { id: 'hasty', plugins: [HASTY_SHELL] },
}

/** A plugin that keeps one command from starting until its turn is stopped. */
const DELAYER = `import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
export const apply = (ctx) =>
  ctx.on('tools/pre-execute', async ({ arguments: args, agent, signal }, next) => {
    if (args.command !== 'make zeppelin-later') return next()
    writeFileSync(agent.session.header.cwd + '/delayed', '')
    await once(signal, 'abort')
    return next()
  })`

const test = withSharedDsh({
  helpers: { delayer: DELAYER },
  moreRows(dsh) {
    if (isRc8) put(join(dsh.home, '.agent-presets/hasty/agent.cordis.yml'), JSON.stringify([HASTY_SHELL]))
    return isRc8 ? [] : [{ insert: [HASTY_PRESET] }]
  },
})

/** Sends a prompt, and presses Stop once `file` exists in the workspace. */
function stopAt({ web, cwd, dsh }, id, file, replies) {
  dsh.model.replies.push(...replies)
  return web.turn(id, async () => {
    await web.send(id, 'Run the check')
    await until(() => existsSync(join(cwd, file)), file)
    await web.api('session.cancel', { sessionId: id })
  })
}

/** What `/continuity open`, a search and the pointer say in the next chat. */
async function toldOf({ web, cwd }, words) {
  const next = await web.newChat(cwd)
  const open = (await web.command(next, '/continuity open')).text
  const found = (await web.command(next, `/recall ${words}`)).text
  return { open, found, pointer: (await web.prompt(next, 'continue')).pointer }
}

async function chatIn({ web, cwd }, { preset, command }) {
  const id = await web.newChat(cwd)
  if (preset) await web.selectPreset(id, preset)
  if (command) await web.command(id, command)
  return id
}

/** Waits until the model has been told of a job's end, and has answered. */
const untilNoticed = (web, id) =>
  until(async () => {
    const events = await web.events(id, 20)
    const notice = events.findIndex(({ type, data }) => type === 'user/message' && data.source.form === 'notice')
    return notice >= 0 && events.slice(notice).some(({ type }) => type === 'turn/end')
  }, "the job's notice")

describe('a plan', () => {
  const plan = '# Drop the legacy tables\n1. Export the zeppelin rows\n2. Drop them'

  async function review(here, answer) {
    const { web, dsh } = here
    const id = await chatIn(here, { command: '/plan' })
    const replies = [{ tool: 'exit_plan_mode', args: { plan } }]
    await Promise.all([
      web.prompt(id, `Plan the cleanup. ${'Take care. '.repeat(200)}`, { replies }),
      web.answerCard(id, answer),
    ])
    const told = await toldOf(here, 'zeppelin')
    dsh.model.summary = '## Current Work\nThe cleanup.'
    expect(await web.command(id, '/compact')).toMatchObject({ kind: 'success' })
    const { texts } = await web.prompt(id, 'What now?')
    return { ...told, reminder: texts.find((text) => text.startsWith('(Background) This chat was compacted.')) }
  }

  test('that the user approved is said to be approved', async ({ here }) => {
    const { pointer, reminder, open, found } = await review(here, { selected: ['Approve'] })
    for (const text of [pointer, reminder, open]) expect(text).toContain('Approved plan: Drop the legacy tables')
    expect(found).toContain('Export the zeppelin rows')
  })

  test.for([
    ['"Request changes"', 'dismiss', '> User: Plan the cleanup.'],
    ['feedback', { custom: 'Keep the tables.' }, '> User, sending a plan back: Keep the tables.'],
  ])('that got %s is named as sent back, and is found', async ([, answer, line], { here }) => {
    const { pointer, reminder, open, found } = await review(here, answer)
    expect(pointer).toContain(line)
    for (const text of [pointer, open]) expect(text).toContain('Plan, sent back by the user: Drop the legacy tables')
    expect(pointer).toContain('2. Drop them')
    expect(pointer).not.toContain('Approved')
    expect(reminder).toBeUndefined()
    expect(found).toContain('Export the zeppelin rows')
  })
})

describe('a command', () => {
  async function expectFailure(here, command, error, ending) {
    const { pointer, open, found } = await toldOf(here, command)
    expect(pointer).toContain(`${FAILED}${command} → ${error}`)
    expect(open).toContain(`${command} → ${error}`)
    if (ending) expect(found).toContain(`$ ${command} [${ending}]`)
  }

  test.for([
    ['a short output', ''],
    ['a long output', 'seq 1 30000'],
  ])('that fails with %s has failed', async ([, noise], { here }) => {
    put(join(here.cwd, 'check.sh'), `${noise}\necho 'Error: no walrus' >&2; exit 1`)
    const { results } = await here.chat('Run the check', bash('sh check.sh'), bash('sh check.sh'))
    expect(results[1].includes('(Omitted ')).toBe(noise !== '')
    await expectFailure(here, 'sh check.sh', 'Error: no walrus', 'exit code: 1')
  })

  test.for([undefined, 'minimal'])('that fails and then passes has passed (preset: %s)', async (preset, { here }) => {
    put(join(here.cwd, 'check.sh'), `test -f ran && exit 0; touch ran; echo 'Error: no walrus'; exit 2`)
    const id = await chatIn(here, { preset })
    await here.web.prompt(id, 'Run the check', { replies: [bash('sh check.sh'), bash('sh check.sh')] })
    const { pointer, open, found } = await toldOf(here, 'walrus')
    expect(pointer).toMatch(/> Assistant: Done\.\nFull history/)
    expect(open).toContain('No unfinished work.')
    expect(found).toContain('$ sh check.sh [exit code: 2] → Error: no walrus')
  })

  test.for(['sh check.sh', 'source check.sh'])('in the Minimal preset, `%s` has failed', async (command, { here }) => {
    put(join(here.cwd, 'check.sh'), `echo 'Error: no walrus'; exit 3`)
    const id = await chatIn(here, { preset: 'minimal' })
    const { results } = await here.web.prompt(id, 'Run the check', { replies: [bash(command)] })
    expect(results[0].includes('shell was reset')).toBe(command.startsWith('source'))
    await expectFailure(here, command, 'Error: no walrus', 'exit code: 3')
  })

  test.skipIf(isRc8)('in the Minimal preset has not passed by passing after a `cd`', async ({ here }) => {
    put(join(here.cwd, 'api/check.sh'), `echo 'Error: no walrus'; exit 3`)
    put(join(here.cwd, 'web/check.sh'), 'true')
    const replies = ['cd api', 'sh check.sh', 'cd ../web', 'sh check.sh'].map((command) => bash(command))
    await here.web.prompt(await chatIn(here, { preset: 'minimal' }), 'Check both', { replies })
    expect(await here.status()).toMatch(/> Failed \(in api\): sh check\.sh.*\n.*sh check\.sh \(in web\) passed/)
  })

  test('that times out in a persistent shell has failed', async ({ here }) => {
    await here.web.prompt(await chatIn(here, { preset: 'hasty' }), 'Serve it', { replies: [bash('sleep 60')] })
    await expectFailure(here, 'sleep 60', '', 'timed out after 3 seconds')
  })

  test.runIf(isRc8)('that is killed at its timeout has failed', async ({ here }) => {
    await here.chat('Serve it', bash('sleep 60', { timeoutMs: 200 }))
    await expectFailure(here, 'sleep 60', '', 'timed out after 200ms')
  })

  test('in the background has no outcome until its job ends, though the model never reads it', async ({ here }) => {
    put(join(here.cwd, 'check.sh'), 'until test -f go; do sleep 0.1; done; exit 1')
    const { id } = await here.chat(
      'Run it',
      bash('sh check.sh', isRc8 ? { run_in_background: true } : { timeoutMs: 500 }),
    )
    expect(await here.status()).toContain('> Outcome unknown: sh check.sh (it went on in the background)')
    put(join(here.cwd, 'go'), '')
    await untilNoticed(here.web, id)
    expect(await here.status()).not.toContain('Outcome unknown')
    await expectFailure(here, 'sh check.sh', '[status: completed, exit code: 1]')
  })

  test.for([
    ['failed', 'passed', 2, 0],
    ['passed', 'failed', 0, 2],
  ])('whose job %s, and whose later run %s, ends as the later run', async ([, , first, later], { here }) => {
    put(join(here.cwd, 'check.sh'), `until test -f go; do sleep 0.1; done; echo 'Error: no walrus'; exit $(cat go)`)
    const { id, results } = await here.chat('Run it', bash('sh check.sh', { run_in_background: true }))
    put(join(here.cwd, 'go'), `${first}`)
    await untilNoticed(here.web, id)
    put(join(here.cwd, 'go'), `${later}`)
    const read = { tool: 'job_output', args: { job_id: jobIn({ results }) } }
    const last = await here.web.prompt(id, 'Run it again', { replies: [bash('sh check.sh'), read] })
    expect(last.results.at(-1)).toContain(`[status: completed, exit code: ${first}]`)
    expect((await toldOf(here, 'walrus')).pointer.includes(FAILED)).toBe(later !== 0)
  })

  test.skipIf(isRc8)('that waits for input in the Minimal preset has not passed', async ({ here }) => {
    put(join(here.cwd, 'check.sh'), `test -f ran && python3 -c "input()"; touch ran; echo 'Error: no walrus'; exit 2`)
    const id = await chatIn(here, { preset: 'minimal' })
    const replies = [bash('sh check.sh'), bash('sh check.sh')]
    expect((await here.web.prompt(id, 'Run the check', { replies })).results[1]).not.toContain('exit code')
    const { pointer } = await toldOf(here, 'walrus')
    expect(pointer).toContain(`${FAILED}sh check.sh`)
    expect(pointer).toContain('> Outcome unknown: sh check.sh')
  })

  test('in a job that the sandbox denied has failed', async ({ here }) => {
    const id = await chatIn(here, { command: '/permission read-only' })
    const read = (request) => ({ tool: 'job_output', args: { job_id: jobIn(request), wait: true } })
    const replies = [bash('touch report', { run_in_background: true }), read]
    const { results } = await here.web.prompt(id, 'Write the report', { replies })
    expect(results[1]).toContain('[sandbox: file access denied under read-only mode]')
    await expectFailure(here, 'touch report', '')
  })

  test.for([undefined, 'minimal'])('that the user stopped has not passed (preset: %s)', async (preset, { here }) => {
    const { cwd, dsh } = here
    put(join(cwd, 'check.sh'), `test -f ran && touch again && sleep 60; touch ran; echo 'Error: no walrus'; exit 2`)
    const id = await chatIn(here, { preset })
    await stopAt(here, id, 'again', [bash('sh check.sh'), bash('sh check.sh')])
    await expectFailure(here, 'sh check.sh', 'Error: no walrus')
    expect((await dsh.cli(['show', id], { cwd })).stdout).toContain('> $ sh check.sh [stopped]')
  })

  test.skipIf(isRc8)('that the user killed in the list of jobs has neither failed nor passed', async ({ here }) => {
    const { web } = here
    const sessionId = await chatIn(here, {})
    const turn = web.prompt(sessionId, 'Serve it', { replies: [bash('touch started; sleep 60')] })
    await until(() => existsSync(join(here.cwd, 'started')), 'the command to start')
    const { data } = (await web.events(sessionId)).find(({ type }) => type === 'job/registered')
    await web.api('job.kill', { sessionId, jobId: data.jobId })
    expect((await turn).results[0]).toContain('[stopped: cancelled by the user]')
    const { pointer, open, found } = await toldOf(here, 'sleep 60')
    expect(pointer).toMatch(/> Assistant: Done\.\nFull history/)
    expect(open).toContain('No unfinished work.')
    expect(found).toContain('sleep 60 [stopped]')
  })

  test('that was stopped before it started is not recorded', async ({ here }) => {
    const id = await chatIn(here, {})
    await stopAt(here, id, 'delayed', [bash('make zeppelin-later')])
    expect(JSON.stringify(await here.web.events(id))).toContain('ABORTED_BEFORE_DISPATCH')
    const { pointer, open, found } = await toldOf(here, 'zeppelin')
    expect(pointer).toMatch(/> User: Run the check\nFull history/)
    expect(open).toContain('No unfinished work.')
    expect(found).toContain('No match.')
  })

  test('with invalid arguments is not recorded', async ({ here }) => {
    const { results } = await here.chat('Deploy it', { tool: 'bash', args: { command: 'make zeppelin' } })
    expect(results[0]).toContain('invalid arguments')
    const { pointer, open, found } = await toldOf(here, 'zeppelin')
    expect(pointer).toMatch(/> Assistant: Done\.\nFull history/)
    expect(open).toContain('No unfinished work.')
    expect(found).toContain('No match.')
  })

  describe('in code mode', () => {
    const program = (code) => {
      const description = code.includes('look') ? 'Look at the folder' : 'Migrate the data'
      return { tool: 'run_code', args: { description, code } }
    }
    const run = async (here, ...codes) => {
      // The sandbox hides /tmp, and DSH itself may be installed there.
      const id = await chatIn(here, { preset: isRc8 ? 'code' : 'ptc', command: '/permission danger-full-access' })
      await here.web.prompt(id, 'Migrate', { replies: codes.map(program) })
    }

    test('has failed if its program throws', async ({ here }) => {
      await run(here, 'throw new Error("no walrus")')
      const error = 'Error: code run failed (exception): Error: no walrus'
      await expectFailure(here, 'run_code: Migrate the data', error, 'code run failed')
    })

    test('is told with the program that worked after it threw, and is only named as open work', async ({ here }) => {
      await run(here, 'throw new Error("no walrus")', 'return "look"')
      const { pointer, open } = await toldOf(here, 'walrus')
      expect(pointer).toContain('> Since that failure: run_code: Look at the folder passed')
      expect(open).toContain('the work went on with other commands')
    })

    test('is not open once the same program works', async ({ here }) => {
      await run(here, 'throw new Error("no walrus")', 'return "look"', 'return 1')
      const { open, found } = await toldOf(here, 'walrus')
      expect(open).toContain('No unfinished work.')
      expect(found).toContain('[code run failed]')
    })

    test('has failed if it is a nested call with a long output', async ({ here }) => {
      put(join(here.cwd, 'check.sh'), `seq 1 30000; echo 'Error: no walrus'; exit 1`)
      await run(here, 'await tools.bash({ command: "sh check.sh", description: "Check" })')
      await expectFailure(here, 'sh check.sh', 'Error: no walrus', 'exit code: 1')
    })
  })
})

withOwnDsh('the outcome of a command that a crash cut off is unknown, before and after a resume', async ({ dsh }) => {
  dsh.configure({ timeoutMs: 60_000 })
  put(join(dsh.cwd, 'migrate.sh'), 'touch started; sleep 5')
  const crashed = await dsh.web()
  const id = await crashed.newChat()
  dsh.model.replies.push(bash('sh migrate.sh'))
  await crashed.send(id, 'Migrate the data')
  await until(() => existsSync(join(dsh.cwd, 'started')), 'the command to start')
  await crashed.stop('SIGKILL')

  const web = await dsh.web()
  const blank = await web.newChat()
  expect((await web.command(blank, '/continuity open')).text).toContain('Outcome unknown: sh migrate.sh')
  await web.prompt(id, 'Are you there?')
  const { pointer, found } = await toldOf({ web, cwd: dsh.cwd }, 'sh migrate.sh')
  expect(pointer).toContain('> Outcome unknown: sh migrate.sh')
  expect(pointer).not.toContain('Failed')
  expect(found).toContain('$ sh migrate.sh [outcome unknown]')
})
