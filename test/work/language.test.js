import { expect, test } from 'vitest'
import { transcriptOf } from '../../src/logs/fold.ts'
import { digestOf } from '../../src/work/digest.ts'
import { languageOfChat } from '../../src/work/turns.ts'
import { session } from '../support/logs.js'

test.for([{}, { name: 'Screenshot [1].png' }])(
  'a prompt that is only the attachment %j shows no language',
  (attachment) => {
    const { header, events } = session({ cwd: '/work/app' }).exchange('帮我修复登录页面的问题').user('')
    events.findLast(({ type }) => type === 'user/message').data.content = [{ type: 'image', attachment }]
    const transcript = transcriptOf(header, events)
    expect(transcript.entries.at(-1).text).toBe(`[${attachment.name ?? 'image'}]`)
    expect([transcript, digestOf(transcript)].map(({ entries }) => languageOfChat(entries))).toEqual(['zh', 'zh'])
  },
)
