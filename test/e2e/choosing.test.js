import { describe, expect } from 'vitest'
import { DAY, HOUR, noise, session } from '../support/logs.js'
import { bytes, test as withOwnDsh } from '../support/fixtures.js'
import { MINUTE, recall, test } from '../support/workspace-fixtures.js'

describe('the first prompt', () => {
  test.for([
    ['Retry failed webhooks', 'carry on with the webhook retry work', 'names its title'],
    ['微信支付回调重复入账', '继续处理支付回调的问题', 'names its title'],
    ['LoRA 微调 OOM', '看下 lora 微调跑得如何', 'names its title'],
    ['暗黑模式适配', '暗黑模式适配昨天说先放一放，现在继续', 'names its title'],
    ['修复 #212 导出乱码', '接着做 #212', 'names its ticket'],
    ['修复 #212 导出乱码', '#212 上线了，现在报 500', 'names its ticket'],
    ['Start on task 011', 'continue task#11', 'names its ticket'],
  ])('chooses %j for %j, with only two sessions', async ([title, prompt, why], { here }) => {
    const [wanted, latest] = [here.work(5 * HOUR, title), here.work(HOUR, 'Dark mode for settings')]
    const { id, pointer } = await here.chat(prompt)
    expect(pointer.split('\n')[0]).toContain(wanted.short)
    expect(pointer).toContain(`Finished: ${title}`)
    expect(pointer.split('\n').at(-1)).toMatch(new RegExp(`Dark mode for settings.*${latest.short}`))
    expect(await here.status(id)).toMatch(new RegExp(`${why}|提到了它的`))
  })

  test('with a name from older work has that named first among the others', async ({ here }) => {
    const old = here.work(9 * HOUR, '迁移到 Vite', (built) => built.answer('tinymce 还不能构建。'))
    for (const [index, title] of ['短信', '登录', '监控'].entries()) here.work((index + 1) * HOUR, title)
    expect((await here.pointer('tinymce 换成官方的包吧')).text).toContain(
      `近期其他工作：「迁移到 Vite」（${old.short}）`,
    )
  })

  test('may name an id, or a session far behind the recent ones', async ({ here }) => {
    const old = here.work(90 * DAY, 'Retry failed webhooks', (built) => built.exchange('Open it as PAY-77', 'Opened.'))
    for (let day = 1; day <= 40; day++) here.work(day * DAY, `Chapter ${day} of the manual`)
    await here.web.command(await here.web.newChat(here.cwd), '/recall manual')
    for (const prompt of [`see session ${old.short}`, 'back to the webhook retries', 'PAY-77 is failing'])
      expect([prompt, (await here.pointer(prompt)).id]).toEqual([prompt, old.id])
  })

  test.for([
    'Add a webhook for Slack',
    'Write a retry helper for the mailer',
    'start on #213',
    '写一个支付宝回调',
    'MySQL 连接超时排查',
    '购物车也接上 Redis，连接池单独配置',
    '微信支付回调先不管了，继续刚才的',
    '不是微信支付回调那个，继续',
    '微信支付回调重复入账做完了，现在做优惠券',
    '和之前的微信支付回调没关系，我想做个抽奖页面',
    'the failed webhook retries can wait, continue',
    'continue',
  ])('does not switch for %j', async (prompt, { here }) => {
    here.work(5 * HOUR, 'Retry failed webhooks #212')
    here.work(4 * HOUR, '微信支付回调重复入账')
    here.work(3 * HOUR, 'Redis 连接超时排查')
    const latest = here.work(HOUR, 'Dark mode for settings')
    expect((await here.pointer(prompt)).id).toBe(latest.id)
  })

  withOwnDsh(
    'works among the latest 20 in the first chat after installing, unless `related` is off',
    async ({ dsh }) => {
      const logs = Array.from({ length: 20 }, (_, index) => {
        const built = session({ at: Date.now() - (index + 1) * HOUR }).title(
          index === 19 ? 'Retry failed webhooks' : `Chapter ${index}`,
        )
        built
          .user('Get on with the job')
          .tool('edit', { file_path: 'a.ts' }, { output: noise(100_000) })
          .answer('Edited.')
        return dsh.store(built.exchange(`Now ticket ${100 + index}`, `Answer ${index}.`), { perFrame: 3 })
      })
      const firstChat = async (prompt, config) => {
        dsh.configure({ timeoutMs: 60_000, ...config })
        const { pointer } = await dsh.chat(prompt)
        dsh.keepOnly(logs)
        return pointer
      }
      expect(await firstChat('carry on with the webhook retry work')).toContain('> Assistant: Answer 19.')
      expect(await firstChat('continue ticket 105')).toContain('> Assistant: Answer 5.')
      expect(await firstChat('back to the webhook retry work', { related: false })).toContain('> Assistant: Answer 0.')
    },
  )
})

describe('asides', () => {
  const died = { kind: 'error', error: { code: 'SERVER' } }
  test.for([
    ['a greeting', (built) => built.exchange('你好', '你好！有什么可以帮你？')],
    ['a lone chore', (built) => built.exchange('commit and push', 'Pushed.')],
    ['a short question', (built) => built.exchange('How do I list open ports?', 'Use ss -ltnp.')],
    [
      'a short question whose answer asks if all is clear',
      (built) => built.user('用的什么数据库？').tool('read', { file_path: 'a' }).answer('MySQL 8。还有哪里不清楚吗？'),
    ],
    ['a retry that got no answer', (built) => built.user('Make the failed webhooks retry').end(died)],
  ])('%s is passed over, and named first among the others', async ([, build], { here }) => {
    const [older, real] = [here.work(30 * HOUR, 'Dark mode'), here.work(20 * HOUR, 'Retry failed webhooks')]
    const aside = here.store(MINUTE, build)
    const { id, text } = await here.pointer()
    expect(id).toBe(real.id)
    expect(text.split('\n').at(-1)).toMatch(new RegExp(`^Other recent work: .*${aside.short}.*${older.short}\\)$`))
    expect(bytes(text.split('\n').at(-1))).toBeLessThanOrEqual(160)
    expect(await here.status()).toContain('only an aside')
  })

  test.for([
    ['a question over a day later', 26 * HOUR, (built) => built.exchange('How do I list open ports?')],
    [
      'a question that changed a file',
      HOUR,
      (built) => built.user('Why is it slow?').tool('edit', { file_path: 'a' }).answer('So.'),
    ],
    [
      'a question that left a todo',
      HOUR,
      (built) => built.exchange('Why is it slow?').todos(['Add an index', 'pending']),
    ],
    [
      'a question that was looked into, and waits for a decision',
      HOUR,
      (built) => built.user('为什么一直 502？').tool('read', { file_path: 'a' }).answer('可以扩容或限流。你选哪个？'),
    ],
    [
      'a question that was looked into, and has its cause',
      HOUR,
      (built) => built.user('为什么任务跑了两遍？').tool('read', { file_path: 'a' }).answer('根本原因是没有加锁。'),
    ],
    ['a new request that got no answer', HOUR, (built) => built.user('Export the invoices as CSV').end(died)],
  ])('%s is the one to continue', async ([, gap, build], { here }) => {
    here.work(gap + MINUTE, 'Retry failed webhooks')
    const latest = here.store(MINUTE, build)
    expect((await here.pointer()).id).toBe(latest.id)
  })
})

describe('chains', () => {
  const summary = '## Current Work\nLexing\n## Critical Context\nAmounts are integer cents'
  const begin = (here) =>
    here.work(HOUR, 'Migrate billing to Postgres', (built) => built.summary(summary).todos(['Switch reads', 'pending']))

  test.for(['continue', '继续'])('after three chats opened with %j the task is still there', async (word, { here }) => {
    const first = begin(here)
    const chats = []
    for (const step of [1, 2, 3]) chats.push(await here.chat(word, `Batch ${step} is copied.`))
    const short = (chat) => chat.id.slice(8, 16)
    const { pointer, id } = await here.chat('Go on', recall(short(chats[2])), 'Read.')
    expect(pointer.replace(/ \(.*?, id/, ' (id')).toBe(
      `(Background; ignore if unrelated) Previous session: "Migrate billing to Postgres" (id ${short(chats[2])}).
Earlier in this work (quoted):
> Context: Amounts are integer cents
Last exchange (quoted):
> User: Migrate billing to Postgres
> Assistant: Batch 3 is copied.
> Open todos: Switch reads
Full history: continuity_recall {"id":"${short(chats[2])}"}`,
    )
    expect(here.dsh.model.requests.at(-1).results.join()).toMatch(
      new RegExp(`goes on from session ${short(chats[1])}.*began in session ${first.short}[^]*Switch reads`),
    )
    expect(await here.status(id)).toContain('in a chain of 4 chats')
  })

  test('its own request and todos take over, and the first request stays', async ({ here }) => {
    begin(here)
    const todos = [{ content: 'Drop the old tables', status: 'pending' }]
    await here.chat('Continue, and keep a rollback script', { tool: 'todo_write', args: { todos } }, 'Written.')
    expect((await here.pointer()).text).toMatch(
      /> Request: Migrate billing to Postgres\n> Context: Amounts.*\n.*\n> User: Continue, and keep a rollback script\n.*\n> Open todos: Drop the old tables\nFull history: \S+ \S+$/,
    )
  })

  test('a prompt that names the work gets its latest chat, and a chain is listed once', async ({ here }) => {
    const first = begin(here)
    const second = await here.chat('continue', 'Copied.')
    await here.chat('Give the settings page a dark mode', 'Dark now.')
    expect((await here.pointer('back to the billing migration')).id).toBe(second.id)
    const { text } = await here.pointer()
    expect(text).toMatch(/\nOther recent work: "Migrate billing to Postgres" \(id \w+\)$/)
    expect(text).not.toMatch(new RegExp(`${first.short}|cents|Switch reads`))
  })

  test('"continue" with other work named does not inherit', async ({ here }) => {
    begin(here)
    await here.chat('continue the Android release checklist', 'Checked.')
    expect((await here.pointer()).text).not.toMatch(/cents|Switch reads/)
  })

  test('a session picked from another workspace can be read, and nothing else there', async ({ here, web }) => {
    const cwd = web.dsh.workspace('elsewhere')
    const [picked, other] = ['Tune the zeppelin', 'Secret plans'].map((text) =>
      web.dsh.store(session({ cwd }).exchange(text, `${text} done.`)),
    )
    await web.command(await web.newChat(cwd), '/recall zeppelin')
    const chat = await here.pick(picked.short)
    const { pointer } = await web.prompt(chat, 'Add the ballast table', {
      replies: [recall(picked.short), recall(other.short), 'Read.'],
    })
    expect(pointer).toContain(`continuity_recall {"id":"${picked.short}"}`)
    const seen = web.dsh.model.requests.at(-1).results.join()
    expect(seen).toContain('assistant: Tune the zeppelin done.')
    expect(seen).not.toContain('Secret plans')
    expect((await here.pointer()).text).toContain('> Request: Tune the zeppelin')
  })
})

test('a context overflow and an API error are named as the real host reports them', async ({ here }) => {
  const overflow = { status: 400, message: "This model's maximum context length is 65536 tokens" }
  const { id } = await here.chat('Port the lexer to Rust', overflow, overflow)
  here.dsh.model.replies.length = 0
  expect((await here.pointer()).text).toContain(
    '(quoted; cut short by a context overflow):\n> User: Port the lexer to Rust',
  )
  await here.web.prompt(id, 'Port the parser as well', { replies: [{ status: 400 }] })
  expect((await here.pointer()).text).toContain('cut short by an API error')
})

test('a turn that the user stopped is said to be stopped, and not to be running', async ({ here, web }) => {
  const { id } = await here.chat('Port the lexer to Rust', 'The tokens are ported.')
  const asked = Promise.withResolvers()
  here.dsh.model.replies.push(() => (asked.resolve(), new Promise(() => {})))
  await web.send(id, 'Now port the parser as well')
  await asked.promise
  await web.api('session.cancel', { sessionId: id })
  await expect.poll(async () => (await here.pointer()).text).toContain('stopped by the user')
})

test.for([
  ['继续执行剩余步骤', true],
  ['请继续完成上面的任务', true],
  ['接着上次的进度继续往后做', true],
  ['继续第二步', true],
  ['继续修 bug', true],
  ['把剩下的做了', true],
  ['开始下一阶段', true],
  ['按方案 A 来', true],
  ['继续昨天没写完的代码', true],
  ['还是不行', true],
  ['写一个图片压缩脚本，遇到损坏的文件就跳过，然后继续', false],
])('a chat that opens with %s goes on with the work: %s', async ([prompt, chains], { here }) => {
  here.work(HOUR, '把账单表迁移到 Postgres', (built) => built.todos(['切换读流量', 'pending']))
  await here.chat(prompt, '第 2 批已复制。')
  const { text, title } = await here.pointer()
  expect([title === '把账单表迁移到 Postgres', text.includes('切换读流量')]).toEqual([chains, chains])
})

test('a chat whose user turns its pointer down inherits nothing', async ({ here }) => {
  here.work(HOUR, '首页轮播图', (built) => built.todos(['自动播放', 'pending']))
  const { id } = await here.chat('继续', '先看轮播图。')
  await here.web.prompt(id, '不是轮播图，我说的是退款接口')
  const { text } = await here.pointer()
  expect([text.includes('我说的是退款接口'), text.includes('自动播放')]).toEqual([true, false])
})

test.for([
  ['先别管订单导出 Excel 了，继续暗黑模式', '暗黑模式'],
  ['商品列表导出 Excel 功能', '暗黑模式'],
  ['继续微信支付回调，参考 PR 88 的写法', '微信支付回调'],
  ['上次那个重复入账的问题，再加个单测', '微信支付回调'],
])('%s is about %s', async ([prompt, title], { here }) => {
  here.work(3 * HOUR, '订单列表导出 Excel 功能')
  here.work(2 * HOUR, '微信支付回调', (built) => built.exchange('加上幂等', '现在不会重复入账了。'))
  here.work(HOUR, '暗黑模式')
  expect((await here.pointer(prompt)).title).toBe(title)
})
