import { expect, test } from 'vitest'
import { isEmptyTitle, isShortQuestion, kindOf } from '../../src/work/prompt-kinds.ts'
import { isSameTicket, ticketsIn } from '../../src/work/tickets.ts'

const list = (text) => text.split(/\s*\|\s*/)

test.for(
  Object.entries({
    none: '👍 | .',
    greeting: 'hi | hello? | test | 你好 | 在吗 | 测试一下',
    thanks: 'thanks! | Looks good | 谢谢，辛苦了 | 好的谢谢 | 好的，今天先到这里 | 先这样，明天再说',
    assent: `ok | Yes, go ahead! | Carry on with it. | Where were we? | pick up where we left off | try again | 好的，继续吧 |
      接着上次的做 | 继续之前的任务 | 上次做到哪了？ | 可以，就这样 | 重试 |
      从中断的地方继续 | 上个会话上下文满了，你接着把没做完的做完`,
    routine:
      '/commit | commit and push | commit and update changelog | only commit the sample file | 提交一下 | 提交并推送 | 推送到远程仓库 | git 提交一下 | 提交并推送到 dev 分支 | 好的，提交吧，不要 push | 帮我提交代码，commit message 用中文 | 重启一下服务 | 看下 git 状态',
    chore:
      'fix them all | run the tests | go ahead, fix all. what do you think? | 全部修复 | 都改了吧 | 按你说的改 | 跑一下测试 | 跑下 lint | 总结一下 | 把上面的问题都修一下',
    request: `deploy | 2 | no, use Redis | push notifications are broken | commit hooks fail | commit the fix and add a test |
      continue the billing work | test失败了 | 继续迁移 | 提交表单时报错 | 还是不行 | 重启服务后报错 | 按方案 A 来`,
  }),
)('prompts of the kind %s', ([kind, prompts]) => {
  expect(list(prompts).filter((prompt) => kindOf(prompt) !== kind)).toEqual([])
})

test('a title that says nothing', () => {
  expect(
    list(
      'Continue | Continue previous task | Resuming work | 继续 | 继续上次未完成的工作 | 用户请求继续 | 继续项目开发',
    ).filter((title) => !isEmptyTitle(title)),
  ).toEqual([])
  expect(list('Webhook retry | Continuing Task 011 | 继续迁移').filter(isEmptyTitle)).toEqual([])
})

test('a short question, as against a polite order', () => {
  expect(
    list(
      "what's a CRDT? | how do I list ports | rebase 和 merge 有什么区别 | 这个命令是干嘛的呢 | 讲讲 Rust 的生命周期 | 今天几号 | 啥是幂等 | tar 解压命令 | 用一句话说下 CAP",
    ).filter((text) => !isShortQuestion(text)),
  ).toEqual([])
  expect(
    list(
      'Can you add paging? | 能不能帮我加个分页？ | Add paging | 把服务部署上去，有什么报错你自己解决 | 列表页咋白屏了，修一下 | CLI 加一个导出命令 | 修复部署命令',
    ).filter(isShortQuestion),
  ).toEqual([])
})

test.for([
  ['接着做#212', ':212'],
  ['!45 的评审意见', ':45'],
  ['好了!45 个', ''],
  ['继续PR4821', 'pr:4821'],
  ['continue task#002', 'task:2'],
  ['继续 212 号 issue', 'issue:212'],
  ['把标题颜色改成 #333', ''],
  ['标题改成 #333', ''],
  ['任务3：支持视频', 'task:3'],
  ['bug1 不播放，bug2 变形', ''],
  ['工单 1024 还没好', 'issue:1024'],
  ['see PAY-77 and pay-4821', 'PAY:77,PAY:4821'],
  ['https://example.com/a/b/pull/55', 'pr:55'],
  ['UTF-8, SHA-256, node-22, task 3.2, #fff, #333333, 任务3个', ''],
])('the tickets in %j', ([text, tickets]) => {
  expect(ticketsIn(text).join()).toBe(tickets)
})

test('a bare number may be of any kind, but two kinds are not each other', () => {
  expect([isSameTicket(':7', 'pr:7'), isSameTicket('task:7', 'pr:7'), isSameTicket(':7', 'PAY:7')]).toEqual([
    true,
    false,
    false,
  ])
})

test('asking whether a chore was done is no chore', () => {
  expect(['后端启动了吗', '提交了没', '把项目跑起来'].map(kindOf)).toEqual(['request', 'request', 'routine'])
})
