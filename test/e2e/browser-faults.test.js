// The real page, with one thing that the browser half uses taken away or changed at a time.
import { expect } from 'vitest'
import { browserTest, eventually, gone, reconfigure, restart, stored } from '../support/browser-fixtures.js'

/** Runs in the page: hands our module, and no other, a damaged DSH. */
function damaged(factory, require, damage) {
  const broken = () => {
    throw new Error('changed in this version')
  }
  const tools = { broken, require }
  const change = (name, value) => (name in damage(tools) ? damage(tools)[name] : value)
  const plain = (View, props) => require('react').createElement(View, { ...props, ...change('props', {}) })
  const view =
    (View, { name }) =>
    (props) =>
      change(name, plain)(View, props)
  const slotsOf = (slots) => ({
    inject: change('slots.inject', (name, register) => slots.inject(change('slot', name), register)),
    register: change('slots.register', (entry, View) => slots.register(entry, view(View, entry))),
  })
  const wrap = (ctx) => ({
    get: (name) => change(name, name === 'slots' ? slotsOf(ctx.get(name)) : ctx.get(name)),
    on: change('on', (...args) => ctx.on(...args)),
    effect: change('effect', (start) => ctx.effect(start)),
    inject: change('inject', (names, use) => ctx.inject(change('services', names), (scope) => use(wrap(scope)))),
  })
  const plugin = factory(change('require', require))
  return { ...plugin, apply: (ctx) => plugin.apply(wrap(ctx)) }
}

/** Runs in the page: loads our module so that `remount` can start it anew, with any damage, without a page load. */
function remountable(damage) {
  const load = ({ id, factory }) =>
    globalThis.__ModuleLoader__.load({
      id,
      factory: (require) => ({
        apply(ctx) {
          let fiber
          // What would make DSH's page fail makes this reject.
          window.remount = async (how) => {
            await fiber?.dispose()
            fiber = ctx.plugin(damage(factory, require, how))
            await fiber
          }
          return window.remount(() => ({}))
        },
      }),
    })
  return { load }
}

/** DSH serves many plugins' modules in one file. */
const OUR_LOADER = /window\.__ModuleLoader__(?=.*id: "dsh-session-continuity")/

const test = browserTest({
  prepare: (page) =>
    page.context().route(/dsh-session-continuity.*client\.js/, async (route) => {
      const source = await (await route.fetch()).text()
      const body = source.replace(OUR_LOADER, () => `;(${remountable})(${damaged})`)
      await route.fulfill({ contentType: 'text/javascript', body })
    }),
})

const remount = (tab, damage = () => ({})) => tab.page.evaluate(`remount(${damage})`)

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
  ['the input props', () => ({ props: { input: undefined } }), true],
  ['the node prop', () => ({ props: { node: undefined } }), true],
  ['starting chats', ({ broken }) => ({ workspaces: { list: { getSnapshot: broken } } }), true],
  ['the context meter', ({ broken }) => ({ props: { useProjection: broken } }), true],
  [
    "DSH's components",
    ({ require }) => ({ require: (name) => (name.includes('primitives') ? {} : require(name)) }),
    true,
  ],
  ['opening sessions', () => ({ sessions: undefined }), true],
]

test('the page and the pointer work without each thing in turn', { timeout: 600_000 }, async ({ dsh, open }) => {
  stored(dsh, 'Earlier work', 1)
  const tab = await open()
  for (const [name, damage, shows] of CASES) {
    await remount(tab, damage)
    // A command's round trip gives the line, if it is coming, the time to come.
    await Promise.all([tab.page.waitForResponse(/commands\/execute/), tab.type('/recall earlier')])
    if (shows) await tab.sees('Continuing from', tab.dock)
    await eventually(() => tab.draft()).toBe('')
    const lines = await tab.dock.getByText('Continuing from').count()
    const { pointers } = await tab.prompt(`Without ${name}`)
    expect([name, lines, pointers.length, tab.errors]).toEqual([name, Number(shows), 1, []])
    await tab.newChat()
  }
  await remount(tab)
})

test('while DSH is down, Dismiss and Attach give an error, which goes once it is back', async ({ dsh, web, open }) => {
  stored(dsh, 'Parser', 2)
  const tab = await open()
  await tab.type('/recall parser')
  await tab.button('Attach').waitFor()
  await web.stop()
  for (const name of ['Attach', 'Dismiss']) await tab.button(name).click()
  await tab.page.waitForEvent('requestfailed', (request) => request.postData()?.includes('"state"'))
  await eventually(() => tab.dock.getByRole('alert').allTextContents()).toEqual(Array(2).fill('DSH did not answer.'))
  await tab.sees('Continuing from Parser')
  // DSH's own page opens the chat again once it has reconnected.
  await Promise.all([tab.page.waitForResponse(/commands\/list/, { timeout: 90_000 }), restart(web)])
  await gone(tab.dock.getByRole('alert').first())
  await tab.button('Dismiss').click()
  await tab.sees('Starting fresh')
})

test('the header and the cards come once DSH answers again', async ({ web, open }) => {
  const { id } = await web.chat('Port the lexer')
  await web.command(id, '/stash')
  const tab = await open()
  await tab.page.route(/session-continuity/, (route) => route.abort())
  await remount(tab)
  await Promise.all([
    tab.page.waitForEvent('requestfailed', (request) => request.postData()?.includes('"origin"')),
    tab.openChat('Port the lexer'),
  ])
  await tab.page.unrouteAll()
  await tab.button('Continue in a new chat').waitFor()
  await tab.sees('No stashes.', tab.page.locator('.dsc-card'))
})

test('after an upgrade under the open tab, it asks for a reload', async ({ dsh, open }) => {
  stored(dsh, 'Parser', 2)
  const tab = await open()
  await tab.sees('Continuing from Parser')
  await tab.page.route(/session-continuity/, (route) => {
    const result = { ok: true, value: { result: { renamed: true }, protocol: 1000 } }
    return route.fulfill({ json: { type: 'server-response', rpcId: route.request().postDataJSON().rpcId, result } })
  })
  await eventually(() => tab.dock.textContent()).toBe('DSH or this plugin has changed. Reload the page.')
})

test("a mistyped setting is shown by the line and in the reply, in the page's language", async ({ dsh, web, open }) => {
  stored(dsh, 'Parser', 2)
  await reconfigure({ dsh, web }, { config: { tailByte: 1 } }, 'tailByte')
  const tab = await open()
  await tab.sees("unknown setting 'tailByte'", tab.dock.getByRole('alert'))
  await tab.type('/continuity ')
  await tab.sees("unknown setting 'tailByte'", tab.dock.locator('.dsc-reply'))
  const chinese = await open({ locale: 'zh-CN' })
  await chinese.sees("没有 'tailByte' 这项配置", chinese.dock.getByRole('alert'))
})

test.for([
  ["unknown setting 'exlude'", { config: { exlude: 'x' } }],
  ["'exclude' stands level with `config:`", { config: {}, exclude: 'x' }],
])('while it is off, a command says why: %s', async ([why, row], { dsh, web, open }) => {
  stored(dsh, 'Parser', 2)
  await reconfigure({ dsh, web }, row, why)
  const tab = await open()
  await eventually(() => tab.dock.getByText(why).count()).toBe(1)
  await tab.type('/continuity ')
  await tab.sees(why, tab.dock.locator('.dsc-reply'))
  await tab.sees(/off, because .*cordis\.patch\.yml/)
  expect([(await tab.prompt('Hi')).pointers, dsh.model.requests.length]).toEqual([[], 1])
})
