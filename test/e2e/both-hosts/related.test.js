// An exchange of another chat that matches the first prompt reaches the model, unless that chat is hidden.
import { expect } from 'vitest'
import { DAY, HOUR } from '../../support/logs.js'
import { test } from '../../support/workspace-fixtures.js'

const PROMPT = '上传头像时报 mime type 不支持'
const CAUSE = '存储桶只允许 pdf 和 docx，其他 mime type 不支持。'

function history(here) {
  const old = here.work(9 * DAY, '配置存储', (built) => built.exchange('为什么上传失败', CAUSE))
  return [old, here.work(HOUR, '暗黑模式')]
}

test('it is quoted under its own heading, and `/continuity` names it', async ({ here }) => {
  const [old, latest] = history(here)
  const { id, pointer } = await here.chat(PROMPT)
  expect(pointer.split('\n')[0]).toContain(latest.short)
  expect(pointer).toContain(`${old.short}）：\n> 用户：为什么上传失败\n> 助手：${CAUSE}`)
  expect(await here.status(id)).toContain(`另外引用了 ${old.short}`)
})

test('a chat that is forgotten after it was quoted is quoted no more, even through the chat that got it', async ({
  here,
  dsh,
  web,
}) => {
  const [old] = history(here)
  const { id, pointer } = await here.chat(PROMPT)
  expect(pointer).toContain(CAUSE)
  await web.command(id, `/continuity forget ${old.short}`)
  expect(await here.status(id)).not.toMatch(/存储桶|配置存储/)
  await here.chat(PROMPT)
  expect(dsh.model.requests.at(-1).pointer).not.toMatch(/存储桶|配置存储/)
})

test('an answer in a live chat is found by the next chat but one', async ({ here }) => {
  await here.chat('为什么上传失败', CAUSE)
  await here.chat('把按钮改成蓝色', { tool: 'write', args: { file_path: 'a.css', content: 'b{}' } }, '改好了。')
  expect((await here.chat(PROMPT)).pointer).toMatch(new RegExp(`相关会话.*\n> 用户：为什么上传失败\n> 助手：${CAUSE}`))
})
