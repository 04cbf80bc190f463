// Which prompts and answers the tail puts side by side.
import { expect, test } from 'vitest'
import { transcriptOf } from '../../src/logs/fold.ts'
import { WORDING } from '../../src/messages/pointer.ts'
import { workOf } from '../../src/work/chain.ts'
import { digestOf } from '../../src/work/digest.ts'
import { quoteTail } from '../../src/work/excerpts.ts'
import { session } from '../support/logs.js'

const DIED = { kind: 'error', error: { code: 'SERVER' } }
const EDIT = ['edit', { file_path: 'a.sql' }]
const begin = () => session({ cwd: '/w' })

/** The sessions of a chain, latest first. */
function lines(...sessions) {
  const work = workOf(sessions.map(({ header, events }) => digestOf(transcriptOf(header, events))))
  const tail = quoteTail({ ...work, files: [] }, WORDING.zh, 600, { running: 'no', afterSummary: false })
  return tail.split('\n> ').slice(1)
}

const planned = () => begin().exchange('清理旧订单数据', '先备份再删除。目前还没执行。')

test.for(['没问题，开始吧', '不错，就这样做', 'Looks good, go ahead'])(
  '%j is leave to start, if the model did',
  (reply) => {
    expect(
      lines(
        planned()
          .user(reply)
          .tool(...EDIT)
          .answer('已删除 120 万行。'),
      ),
    ).toEqual(['用户：清理旧订单数据', '助手：已删除 120 万行。'])
    expect(lines(planned().user(reply).tool('bash', { command: 'x' }).answer('已删除 120 万行。'))[1]).toBe(
      '助手：先备份再删除。目前还没执行。已删除 120 万行。',
    )
  },
)

test('a side question that changed a file is a request', () => {
  const built = planned()
    .user('对了，历史发票也能一起清理吗？')
    .tool(...EDIT)
    .answer('发票已清理。')
  expect(lines(built).slice(-2)).toEqual(['用户：对了，历史发票也能一起清理吗？', '助手：发票已清理。'])
})

test.for(['执行完成了，没问题', '可以了'])('%j is quoted after an answer that left something open', (reply) => {
  expect(lines(planned().exchange(reply, '好的。')).at(-1)).toBe(`用户（随后）：${reply}`)
  expect(lines(begin().exchange('清理旧订单数据', '已清理。').exchange(reply, '好的。')).at(-1)).toBe('助手：已清理。')
})

test.for(['跑下测试', '提交一下'])('the answer to %j does not pass for that of a request that died', (chore) => {
  const died = () => planned().user('给商品表加唯一索引').end(DIED)
  expect(lines(died().exchange(chore, '全部成功。'))).toEqual([
    '用户（因 API 错误中断）：给商品表加唯一索引',
    `用户（随后）：${chore}`,
    '助手：全部成功。',
  ])
  expect(lines(died().exchange('继续', '索引已加。').exchange(chore, '全部成功。'))[0]).toBe('用户：给商品表加唯一索引')
})

test.for(['no', '不用了'])('%j is the last word, though a yes came before it', (refusal) => {
  const built = planned()
    .user('好的')
    .end({ kind: 'aborted', reason: { kind: 'user' } })
  expect(lines(built.exchange(refusal, '好的。')).at(-1)).toBe(`用户：${refusal}`)
})

test('thanks that led to a change keep the answer about the work', () => {
  expect(
    lines(
      planned()
        .user('辛苦了')
        .tool(...EDIT)
        .answer('笔记已更新。'),
    )[1],
  ).toBe('助手：先备份再删除。目前还没执行。笔记已更新。')
})

test('a request that died and was then carried out has its answer', () => {
  const built = begin()
    .user('Make the callback async')
    .end(DIED)
    .user('fix it')
    .tool(...EDIT)
    .answer('It is async now.')
  expect(lines(built)).toEqual(['用户：Make the callback async', '助手：It is async now.'])
})

test('an earlier answer stands before a request that got none, and never under another prompt', () => {
  const died = planned().user('用户表改成分库分表').end(DIED)
  expect(lines(died)).toEqual(['助手（此前）：先备份再删除。目前还没执行。', '用户：用户表改成分库分表'])
  expect(lines(died.user('再试下，用 ShardingSphere').end(DIED))).toEqual([
    '用户（此前）：用户表改成分库分表',
    '用户：再试下，用 ShardingSphere',
  ])
})

test('a chat that died on taking the work up says what it was told', () => {
  expect(lines(begin().user('继续').end(DIED), planned()).at(-1)).toBe('用户（随后）：继续')
})

test('complaints in a row keep the request that they are about', () => {
  const built = begin().exchange('登录后刷新就 401').exchange('还是不行啊，一样的报错').exchange('还是不行，你认真看看')
  expect(lines(built)[0]).toBe('用户（此前）：登录后刷新就 401')
})
