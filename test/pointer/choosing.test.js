// Which work a pointer tells of, through the product's own path from log files, with no host.
import { join } from 'node:path'
import { put } from '../support/dsh.js'
import { describe, expect, onTestFinished, test } from 'vitest'
import { indexed } from '../support/indexed.js'
import { DAY, HOUR, session } from '../support/logs.js'
import { DIED, edit, run } from '../support/pointers.js'

const OURS = { kind: 'plugin', plugin: 'session-continuity' }

const held = (age) => session({ at: Date.now() - age })
const work = (age, title, path = `src/${title.length}.ts`) =>
  edit(held(age).title(title).user(title), path).answer(`Finished: ${title}.`)

async function historyOf(...sessions) {
  const index = await indexed(sessions)
  onTestFinished(index.close)
  let age = HOUR / 2
  /** A new chat, which gets the pointer that it would. */
  const chat = async (prompt, more = (built) => built.answer('Done.'), options = {}) => {
    const { text } = await index.pointer(prompt, options)
    const built = more(
      held((age -= 60_000))
        .message(text, OURS)
        .user(prompt),
    )
    await index.add(built)
    return built
  }
  return { ...index, chat }
}

describe('the first prompt', () => {
  test.for([
    ['Retry failed webhooks', 'carry on with the webhook retry work'],
    ['微信支付回调重复入账', '继续处理支付回调的问题'],
    ['LoRA 微调 OOM', '看下 lora 微调跑得如何'],
    ['暗黑模式适配', '暗黑模式适配昨天说先放一放，现在继续'],
    ['做优惠券功能', '优惠券还剩什么没做？继续'],
    ['修复 #212 导出乱码', '#212 上线了，现在报 500'],
    ['Start on task 011', 'continue task#11'],
  ])('chooses %j for %j, and names the latest too', async ([title, prompt]) => {
    const [wanted, latest] = [work(5 * HOUR, title), work(HOUR, 'Add a CI workflow')]
    const { id, text } = await (await historyOf(wanted, latest)).pointer(prompt)
    expect([id, text.split('\n').at(-1)]).toEqual([wanted.id, expect.stringContaining(latest.short)])
  })

  test.for([
    'Add a webhook for Slack',
    'Write a retry helper for the mailer',
    'start on #213',
    'see [Image #212]',
    '购物车也接上 Redis，连接池单独配置',
    'continue',
  ])('does not switch for %j', async (prompt) => {
    const latest = work(HOUR, 'Dark mode for settings')
    const history = await historyOf(
      work(5 * HOUR, 'Retry failed webhooks #212'),
      work(3 * HOUR, 'Redis 连接超时排查'),
      latest,
    )
    expect((await history.pointer(prompt)).id).toBe(latest.id)
  })

  test('may name an open todo or a plan', async () => {
    const listed = work(5 * HOUR, '订单报表').todos(['超过 10 万行走异步导出', 'pending'])
    const planned = held(4 * HOUR)
      .user('想想办法')
      .tool('exit_plan_mode', { plan: '# 库存预占方案\n1. 加锁' })
      .answer('好。')
    const history = await historyOf(listed, planned, work(HOUR, '暗黑模式'))
    expect([await history.named('把异步导出做了'), await history.named('按库存预占的计划来')]).toEqual([
      listed.id,
      planned.id,
    ])
  })

  test('may name an id, a number or a session far behind the recent ones', async () => {
    const old = work(90 * DAY, 'Retry failed webhooks').exchange('Open it as PAY-77', 'Opened.')
    const history = await historyOf(
      old,
      ...Array.from({ length: 40 }, (_, day) => work((day + 1) * DAY, `Chapter ${day} of the manual`)),
    )
    for (const prompt of [`see session ${old.short}`, 'back to the webhook retries', 'PAY-77 is failing'])
      expect([prompt, await history.named(prompt)]).toEqual([prompt, old.id])
  })

  test.for(['go on with task 2', '继续任务2', '继续任务二'])(
    '%s is no ticket, and brings no old chat',
    async (prompt) => {
      const old = [
        work(60 * DAY, 'Task 2: drop the audit tables'),
        work(61 * DAY, '任务2：删除审计表'),
        work(62 * DAY, '任务二'),
      ]
      const latest = work(HOUR, 'Dark mode')
      const { id, related } = await (await historyOf(...old, latest)).pointer(prompt)
      expect([id, related]).toEqual([latest.id, []])
    },
  )
})

describe('what matches the first prompt', () => {
  const filler = (n) => `${Array.from({ length: 12 }, (_, k) => `Sprite ${n}-${k} is drawn on layer ${k}.`).join(' ')}`
  const others = () => ['短信', '登录', '监控'].map((title, index) => work((index + 1) * HOUR, title))
  const vite = () =>
    work(9 * DAY, '迁移到 Vite').exchange('还差什么', 'tinymce 的私有分支还不能构建，缺少 skins 目录。')
  const PROMPT = 'tinymce 的私有分支换成官方的包吧'

  test("in another chat is quoted under that chat's title, date and id, and the latest chat is still continued", async () => {
    const [old, recent] = [vite(), others()]
    const { id, text, related, sessionIds, why } = await (await historyOf(old, ...recent)).pointer(PROMPT)
    expect(text).toMatch(
      new RegExp(
        `\\n相关会话「迁移到 Vite」（引用；[\\d: -]+，[89] 天前，${old.short}）：\\n> 用户：还差什么\\n> 助手：tinymce.*skins`,
      ),
    )
    expect([id, related, text.split(old.short).length]).toEqual([recent[0].id, ['迁移到 Vite'], 2])
    expect(sessionIds).toContain(old.id)
    expect(why).toContain(`Also quoted: ${old.short}`)
  })

  test('says so if that chat went on, as a later turn may have changed things', async () => {
    const old = vite()
    const history = await historyOf(old.at(old.time + HOUR).exchange('先这样', '已记下。'), ...others())
    expect((await history.pointer(PROMPT)).text).toMatch(/\n相关会话.*；还有后续）：\n/)
  })

  test('says if its turn was stopped, and which later chat continued it', async () => {
    const old = work(9 * DAY, '迁移到 Vite').user('换掉 tinymce 的私有分支')
    old.tool('read', {}, { say: '我正在删除私有分支。' }).end({ kind: 'aborted', reason: { kind: 'user' } })
    const history = await historyOf(old)
    const next = edit(
      held(8 * DAY)
        .message((await history.pointer('继续')).text, OURS)
        .user('继续'),
    ).answer('改回去了。')
    for (const built of [next, ...others()]) await history.add(built)
    expect((await history.pointer(PROMPT)).text).toContain(`后续见 ${next.short}）：\n> 用户（被用户停止）：换掉`)
    expect(await history.read(next.short)).toContain('user (stopped by the user): 换掉')
  })

  test.for(['首页没有问题。', '还有其他需要调整的吗？'])(
    'comes with the turn that withdrew its answer, after %s',
    async (ending) => {
      const old = work(40 * DAY, '周末杂活')
        .exchange('微信支付回调验签失败，帮我查一下', '原因是 body-parser，问题解决。')
        .at(Date.now() - 39 * DAY)
        .exchange('还是不行', '之前判断错了，已回滚。真正的原因是 Nginx 丢掉了请求头。')
      const { text } = await (
        await historyOf(old, work(HOUR, '商城首页').exchange('再看看', ending))
      ).pointer('回调验签失败')
      expect(text).toMatch(/body-parser.*\n> 用户：还是不行\n.*Nginx/)
    },
  )

  test.for([
    ['Want me to write the docs?', 'sounds good, go for it', 'Drop the orders'],
    ['Option A: cache\n\nOption B: index\n\nYour call.', 'implement option A', 'Implement option B'],
    ['1. 加缓存\n2. 加索引', 'do #2', 'fix #2, the login crash'],
    ['方案一：加缓存\n\n方案二：加索引\n\n请选择。', '实现方案二', '实现方案二'],
  ])('is no old chat, if the prompt only replies to %j', async ([ending, prompt, title]) => {
    const latest = work(HOUR, 'Speed up the report').exchange('And now?', ending)
    const { id, related } = await (
      await historyOf(work(40 * DAY, title).exchange(prompt, 'Dropped.'), latest)
    ).pointer(prompt)
    expect([id, related]).toEqual([latest.id, []])
  })

  test.for([`${PROMPT}，有 2 处`, `二级页面 ${PROMPT}`])('is quoted though %s has a number', async (prompt) => {
    const latest = work(HOUR, '报表').exchange('做了什么', '1. 加缓存\n2. 加索引')
    expect((await (await historyOf(vite(), latest)).pointer(prompt)).text).toContain('skins')
  })

  test('is not quoted if `related` is off or the chat is archived', async () => {
    const old = vite()
    const history = await historyOf(old, ...others())
    for (const options of [{ related: false }, { archived: [old.id] }])
      expect((await history.pointer(PROMPT, options)).text).not.toContain('skins')
  })

  test('far back in the same chat comes with its answer', async () => {
    const game = work(HOUR, 'A platform game').exchange(
      'how do I make it crouch?',
      'Halve hitbox.height while Down is held.',
    )
    for (let turn = 0; turn < 20; turn++) game.exchange(`Draw scene ${turn}`, filler(turn))
    expect((await (await historyOf(game)).pointer('crouch is broken')).text).toContain(
      '> User: how do I make it crouch?\n> Assistant: Halve hitbox.height while Down is held.',
    )
  })

  test('may be nothing, which leaves the last exchange and the open facts, unless the chat was picked', async () => {
    const letter = work(HOUR, '帮我写一封辞职信').exchange('语气委婉一点', '已改写。').todos(['补上日期', 'pending'])
    const history = await historyOf(work(2 * HOUR, '整理发票'), letter)
    const report = '给老板写这周的周报，内容包括支付模块上线、两个线上故障的复盘和下周的排期'
    const { text } = await history.pointer(report)
    expect(text).toMatch(
      /^.*\n最后一轮.*\n> 用户：语气委婉一点\n> 助手：已改写。\n[^]*补上日期\n完整记录.*\n近期其他工作/,
    )
    for (const options of [{ use: letter.id }, { related: false }])
      expect((await history.pointer(report, options)).text).toContain('> 用户：帮我写一封辞职信')
  })

  test('may be nothing, and the plan is still quoted', async () => {
    const planned = held(HOUR).user('想想办法').tool('exit_plan_mode', { plan: '# 库存预占\n1. 加锁' }).answer('好。')
    const prompt = 'Implement the plan.\nMark each todo as you finish it.\nNever edit the attached file itself.'
    expect((await (await historyOf(planned)).pointer(prompt)).text).toMatch(/库存预占.*加锁/)
  })

  test('is quoted beside a handoff only if it matches well', async () => {
    const history = await historyOf(vite(), ...others())
    put(join(history.cwd, 'HANDOFF.md'), 'Notes')
    expect((await history.pointer('tinymce 的私有分支不能构建')).text).toMatch(/HANDOFF\.md.*\n相关会话[^]*skins/)
    expect((await history.pointer('给首页加一个私有分支切换的下拉框，样式参考设置页')).text).not.toContain('\n> ')
  })
})

describe('asides', () => {
  test.for([
    ['a greeting', (built) => built.exchange('你好', '你好！有什么可以帮你？')],
    ['a check', (built) => built.exchange('Reply with exactly: OK', 'OK')],
    ['a lone chore', (built) => run(built.user('commit and push'), 'git push').answer('Pushed.')],
    [
      'a question in any language',
      (built) => built.user('Welche Datenbank nutzen wir').tool('read', {}).answer('MySQL 8.'),
    ],
  ])('%s is passed over, and named first among the others', async ([, build]) => {
    const [older, real, aside] = [
      work(30 * HOUR, 'Dark mode'),
      work(20 * HOUR, 'Retry failed webhooks'),
      build(held(60_000)),
    ]
    const { id, text, why } = await (await historyOf(older, real, aside)).pointer()
    expect([id, why]).toEqual([real.id, expect.stringContaining('only an aside')])
    expect(text.split('\n').at(-1)).toMatch(new RegExp(`^Other recent work: .*${aside.short}.*${older.short}\\)$`))
  })

  test.for([
    ['came over a day later', 26 * HOUR, (built) => built.exchange('How do I list open ports?')],
    ['changed a file', HOUR, (built) => edit(built.user('Why is it slow?')).answer('So.')],
    ['left a todo', HOUR, (built) => built.exchange('Why is it slow?').todos(['Add an index', 'pending'])],
    [
      'left a command failing',
      HOUR,
      (built) => run(built.user('Run it'), 'make', '[exit code: 2]').answer('It fails.'),
    ],
    [
      'looked at much',
      HOUR,
      (built) => [...'abcdef'].reduce((each) => each.tool('read', {}), built.user('Why 502?')).answer('So.'),
    ],
    ['went on for three turns', HOUR, (built) => built.exchange('Why?').exchange('And?').exchange('So?')],
    ['died after it began', HOUR, (built) => built.user('Export the invoices as CSV').tool('read', {}).end(DIED)],
  ])('a chat that %s is the one to continue', async ([, gap, build]) => {
    const latest = build(held(60_000))
    expect((await (await historyOf(work(gap, 'Retry failed webhooks'), latest)).pointer()).id).toBe(latest.id)
  })

  test.for([
    ['got no answer', (built) => built.user('Export the invoices as CSV').end(DIED)],
    [
      'only set up a scheduled task',
      (built) => built.user('每天九点检查构建结果。'.repeat(30)).tool('schedule_create', {}).answer('已设置。'),
    ],
  ])('a chat that %s is passed over, however old the real work is', async ([, build]) => {
    const [real, latest] = [work(9 * DAY, 'Retry failed webhooks'), build(held(60_000))]
    const { id, text } = await (await historyOf(real, latest)).pointer()
    expect([id, text.split('\n').at(-1)]).toEqual([real.id, expect.stringContaining(latest.short)])
    expect((await (await historyOf(latest)).pointer()).id).toBe(latest.id)
  })

  test('a job is one though its prompt says 昨天', async () => {
    const nightly = (days) => edit(held(days * DAY).user('汇总昨天的提交，写成日报'), 'report.md').answer('写好了。')
    const real = work(4 * DAY, 'Retry failed webhooks')
    expect((await (await historyOf(real, ...[3, 2, 1].map(nightly))).pointer()).id).toBe(real.id)
  })

  test('a job that repeats is passed over, whatever it changes and however long ago the real work was', async () => {
    const nightly = (days) =>
      edit(held(days * DAY).user(`Write the report for 2026-03-${20 - days}`), 'report.md').answer('Written.')
    const real = work(4 * DAY, 'Retry failed webhooks')
    const history = await historyOf(real, nightly(3), nightly(2))
    expect((await history.pointer()).id).not.toBe(real.id)
    await history.add(nightly(1))
    const { id, text } = await history.pointer()
    expect([id, text.match(/Write the report/g).length]).toEqual([real.id, 1])
  })
})

describe('a chat', () => {
  const TITLE = '把账单表迁移到 Postgres'
  const begun = () => work(HOUR, TITLE, 'db/billing.sql').todos(['切换读流量', 'pending'])
  const looks = (built) => built.tool('read', {}).answer('好了。')
  const talks = (text) => (built) => built.answer(text)
  const edits = (path) => (built) => edit(built, path).answer('好了。')

  test.for([
    ['continue', talks('Batch 2 is copied.'), true],
    ['继续执行剩余步骤', looks, true],
    ['把剩下的做了', talks('好了。'), true],
    ['weiter', looks, true],
    ['还是不行', looks, true],
    ['开始下一阶段', talks('账单表已迁移，读流量已切换到 Postgres。'), true],
    ['账单表迁移到 Postgres', (built) => built.end(DIED), true],
    ['给金额字段加上非负约束和注释', edits('db/billing.sql'), true],
    ['给金额字段加上非负约束和注释', edits('README.md'), false],
    ['把账单表迁移到 Postgres 之后切换读流量，记得提前备份', talks('账单表已迁移，读流量已切换到 Postgres。'), true],
    ['把账单表迁移到 Postgres 之后切换读流量，记得提前备份', talks('你想压缩哪个目录里的图片？'), false],
    ['Add a CI workflow', edits('ci.yml'), false],
    ['Fix typo', edits('footer.tsx'), false],
    ['继续优惠券', edits('coupon.ts'), false],
    ['接着做 #213', looks, false],
    ['你好', (built) => built.answer('你好！').exchange('写一个图片压缩脚本'), false],
    ['继续', (built) => built.answer('先看账单表。').exchange('不是这个，我说的是退款接口的签名校验'), false],
  ])('that opens with %s joins the chain or not: %#', async ([prompt, more, joins]) => {
    const history = await historyOf(begun())
    const chat = await history.chat(prompt, more)
    expect((await history.pointer('', { use: chat.id })).work.sessions.length > 1).toBe(joins)
  })

  test('that was picked joins whatever its prompt says', async () => {
    const first = begun()
    const history = await historyOf(first)
    await history.chat('换个事，写一个图片压缩脚本', edits('zip.py'), { use: first.id })
    expect((await history.pointer()).work.title).toBe(TITLE)
  })

  test("that changes the work's files joins it though the chat between only talked", async () => {
    const history = await historyOf(begun())
    await history.chat('继续')
    await history.chat('给金额字段加上非负约束和注释', edits('db/billing.sql'))
    expect((await history.pointer()).work.sessions).toHaveLength(3)
  })

  test('does not make a wrong guess history', async () => {
    const history = await historyOf(work(HOUR, '做优惠券功能'))
    await history.chat('Add a CI workflow', edits('ci.yml'))
    const { id } = await history.chat('优惠券还剩什么没做？继续', looks, { related: false })
    expect((await history.pointer('', { use: id })).text).not.toContain('> User: Add a CI workflow')
  })

  test('stands for its chain when a prompt names the work, and a chain is listed once', async () => {
    const history = await historyOf(work(HOUR, 'Migrate billing to Postgres'))
    const second = await history.chat('continue')
    await history.chat('Give the settings page a dark mode', edits('dark.css'))
    expect(await history.named('back to the billing migration')).toBe(second.id)
    expect((await history.pointer()).text).toMatch(
      new RegExp(`\nOther recent work: "Migrate billing to Postgres" \\(id ${second.short}\\)$`),
    )
  })

  test.for([
    (id) =>
      `(Background; ignore if unrelated) Previous session: "Old" (2026-03-25 06:30, id ${id}).\nLast exchange (quoted):\n> User, earlier: x`,
    (id) =>
      `（背景，无关则忽略）上次会话「旧」（2026-03-25 14:30，3 天前，${id}）。请先读 HANDOFF.md（2026-03-25 14:31）。`,
  ])('is linked by a pointer that an earlier release left in its log: %#', async (text) => {
    const first = begun()
    const history = await historyOf(first, held(60_000).message(text(first.short), OURS).exchange('continue'))
    expect((await history.pointer()).work.title).toBe(TITLE)
  })
})

describe('real work', () => {
  const coupons = () => work(9 * HOUR, '做优惠券功能', 'src/coupon.ts')

  test('may be done in the shell alone', async () => {
    const migration = run(held(HOUR).user('迁移表结构'), 'sed -i s/a/b/ schema.sql').answer('还没有回填。')
    expect((await (await historyOf(coupons(), migration)).pointer('继续')).work.id).toBe(migration.id)
  })

  test('is no job for being taken up three times in the same words', async () => {
    const history = await historyOf(coupons())
    for (const _ of [1, 2, 3])
      await history.chat('继续做优惠券功能', (built) => edit(built, 'src/coupon.ts').answer('好。'))
    expect((await history.pointer('继续')).work.sessions).toHaveLength(4)
  })

  test('with one word of its own and files of its own joins no chain', async () => {
    const history = await historyOf(coupons())
    await history.chat('做退款功能', (built) => edit(built, 'src/refund.ts').answer('退款做完了。'))
    expect((await history.pointer('继续')).work.sessions).toHaveLength(1)
  })

  test('is quoted for a long prompt that only says to go on', async () => {
    const { text } = await (
      await historyOf(coupons())
    ).pointer('刚才那个窗口卡死了，你从中断的地方接着干，别重复已经弄好的东西')
    expect(text).toContain('Finished: 做优惠券功能')
  })
})
