// The real page, with one thing that the browser half uses taken away or changed at a time.
import { expect } from 'vitest'
import { test } from '../support/browser-fixtures.js'
import { session } from '../support/logs.js'

/** Runs in the page: hands our module, and no other, a damaged DSH. */
function damaged(factory, require, damage) {
  const broken = () => {
    throw new Error('changed in this version')
  }
  const tools = { broken }
  const change = (name, value) => (name in damage(tools) ? damage(tools)[name] : value)
  const view = (View) => (props) => require('react').createElement(View, { ...props, ...change('props', {}) })
  const slotsOf = (slots) => ({
    inject: change('slots.inject', (name, register) => slots.inject(change('slot', name), register)),
    register: change('slots.register', (entry, View) => slots.register(entry, view(View))),
  })
  const wrap = (ctx) => ({
    get: (name) => change(name, name === 'slots' ? slotsOf(ctx.get(name)) : ctx.get(name)),
    on: change('on', (...args) => ctx.on(...args)),
    effect: change('effect', (start) => ctx.effect(start)),
    inject: change('inject', (names, use) => ctx.inject(change('services', names), (scope) => use(wrap(scope)))),
  })
  const plugin = factory(change('require', require))
  window.damageApplied = true
  return { ...plugin, apply: (ctx) => plugin.apply(wrap(ctx)) }
}

const answering = (value) => `() => ({ connection: { rpc: { call: async () => (${JSON.stringify(value)}) } } })`

/** What is damaged, and whether the line can still be shown. */
const CASES = [
  ['nothing', () => ({}), true],
  ['React', ({ broken }) => ({ require: broken }), false],
  ['ctx.inject', () => ({ inject: undefined }), false],
  ['ctx.effect', ({ broken }) => ({ effect: broken }), false],
  ['events', ({ broken }) => ({ on: broken }), true],
  ['a service that never comes', () => ({ services: ['renamed'] }), false],
  ['the slots service', () => ({ slots: undefined }), false],
  ['slots.inject', ({ broken }) => ({ 'slots.inject': broken }), false],
  ['slots.register', ({ broken }) => ({ 'slots.register': broken }), false],
  ['the slots themselves', () => ({ slot: 'renamed.slot' }), false],
  ['the connection', () => ({ connection: undefined }), false],
  ['the RPC route', () => ({ connection: { rpc: { call: () => Promise.reject(new Error('404')) } } }), false],
  ['the RPC envelope', answering(null), false],
  ["the RPC's result", answering({ ok: true, value: { result: 7 } }), false],
  ['the locale', ({ broken }) => ({ locale: { getSnapshot: broken } }), true],
  ['the sessionId prop', () => ({ props: { sessionId: undefined } }), false],
  ['the session prop', () => ({ props: { session: null } }), false],
  ['composerPhase, as in newer versions', () => ({ props: { session: { blank: true } } }), true],
  ['the input props', () => ({ props: { input: undefined, inputActions: 7 } }), true],
  ['the node prop', () => ({ props: { node: undefined } }), true],
  ['starting chats', ({ broken }) => ({ workspaces: { list: { getSnapshot: broken } } }), true],
  ['opening sessions', () => ({ sessions: undefined }), true],
]

test('the page and the pointer work without each thing in turn', { timeout: 600_000 }, async ({ dsh, open }) => {
  dsh.store(session().exchange('Earlier work'))
  const web = await dsh.web()
  for (const [name, damage, shows] of CASES) {
    const prepare = (page) =>
      page.route(/dsh-session-continuity.*client\.js/, async (route) => {
        const source = await (await route.fetch()).text()
        const loader = `{ load: ({ id, factory }) => globalThis.__ModuleLoader__.load({ id, factory: (require) => (${damaged})(factory, require, ${damage}) }) }`
        await route.fulfill({
          contentType: 'text/javascript',
          body: source.replace('window.__ModuleLoader__', `;(${loader})`),
        })
      })
    const tab = await open(web, { prepare })
    // A command's round trip gives the line, if it is coming, the time to come.
    await Promise.all([tab.page.waitForResponse(/commands\/execute/), tab.type('/recall earlier')])
    if (shows) await tab.sees('Continuing from', tab.dock)
    await expect.poll(() => tab.composer.inputValue()).toBe('')
    const docks = await tab.dock.count()
    const { pointers } = await tab.prompt(`Without ${name}`)
    const applied = await tab.page.evaluate(() => window.damageApplied)
    expect({ name, applied, docks, pointers: pointers.length, errors: tab.errors }).toEqual({
      name,
      applied: true,
      docks: Number(shows),
      pointers: 1,
      errors: [],
    })
    await tab.page.close()
  }
})
