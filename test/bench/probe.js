// A DSH plugin that loads ours, the obvious implementation or nothing, and prints what it measures to stderr.
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { pathToFileURL } from 'node:url'

const report = (name, value) => console.error(`PROBE ${JSON.stringify({ name, value })}`)

/** The pointer by `listSessions`, `readTitle` and `readSession`. */
function obvious(ctx) {
  ctx.on('agent/pre-step', async ({ agent, turn, step }, next) => {
    const decision = await next()
    if (turn !== 1 || step !== 1) return decision
    const query = ctx.get('sessionQuery')
    const { id, cwd } = agent.session.header
    const others = (await query.listSessions())
      .map(({ header }) => header)
      .filter((each) => each.cwd === cwd && each.id !== id)
    const previous = others.reduce((a, b) => (b.createdAt > a.createdAt ? b : a))
    const title = await query.readTitle(previous.id)
    const { events } = await query.readSession(previous.id)
    const content = [{ type: 'text', text: `Previous session: ${title?.title} (${events.length} events)` }]
    const source = { kind: 'plugin', plugin: 'obvious', form: 'notice', summary: 'Previous session' }
    return { ...decision, messages: [{ id: crypto.randomUUID(), role: 'user', content, source }, ...decision.messages] }
  })
}

/** The time in a hook, less the time in the hooks that it calls. */
const timedHook = (hook) => async (step, next) => {
  let inner = 0
  const start = performance.now()
  const decision = await hook(step, async () => {
    const called = performance.now()
    return next().finally(() => (inner = performance.now() - called))
  })
  if (step.turn === 1 && step.step === 1) report('hook', performance.now() - start - inner)
  return decision
}

const timedCommand = (command) => ({
  ...command,
  async handler(invocation) {
    const start = performance.now()
    return command.handler(invocation).finally(() => report('command', performance.now() - start))
  },
})

/** `/probe` answers with the longest stall and the peak memory since it was last run. */
function probeCommand() {
  const delay = monitorEventLoopDelay({ resolution: 1 })
  let peak = 0
  let sampling
  const sample = () => (peak = Math.max(peak, process.memoryUsage.rss()))
  const handler = () => {
    const text = JSON.stringify({ stall: delay.max / 1e6, peak: sample() })
    peak = 0
    delay.reset()
    delay.enable()
    sampling ??= setInterval(sample, 10).unref()
    return { kind: 'success', text }
  }
  return { name: 'probe', description: 'Measure', handler }
}

export async function apply(ctx, { lib, subject }) {
  let onEvent = () => {}
  const measured = {
    get: (name) => ctx.get(name),
    effect: (start) => ctx.effect(start),
    inject: (names, use) =>
      ctx.inject(names, (scope) =>
        use(
          names[0] === 'commands'
            ? { commands: { register: (command) => scope.commands.register(timedCommand(command)) } }
            : scope,
        ),
      ),
    on(name, listener) {
      if (name === 'session/event') onEvent = listener
      return ctx.on(name, name === 'agent/pre-step' ? timedHook(listener) : listener)
    },
  }
  if (subject === 'obvious') obvious(measured)
  if (subject === 'ours') (await import(pathToFileURL(lib))).apply(measured, {})

  ctx.inject(['commands'], (scope) => void scope.commands.register(probeCommand()))
  process.on('SIGUSR2', () => {
    const [chunk, start] = [{ type: 'assistant/chunk' }, performance.now()]
    for (let count = 0; count < 1e6; count++) onEvent(undefined, chunk)
    report('chunkNs', performance.now() - start)
    // The second collection takes what the first one's finalizers let go.
    const collect = () => globalThis.gc({ type: 'major', execution: 'sync', flavor: 'last-resort' })
    collect()
    setTimeout(collect, 1000)
    setTimeout(() => report('memory', process.memoryUsage()), 2000)
  })
}
