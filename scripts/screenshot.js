// Retakes docs/screenshot.png and docs/screenshot.zh.png in the real `dsh web`. Needs Chromium and a CJK font.
import { launch, Tab } from '../test/support/browser.js'
import { installedHome } from '../test/support/dsh.js'
import { HOUR, session } from '../test/support/logs.js'

const SHOTS = [
  {
    file: 'docs/screenshot.png',
    locale: 'en-US',
    preview: 'Preview',
    title: 'Retry failed webhooks',
    exchange: [
      'Make failed webhook deliveries retry with backoff.',
      'Backoff is in src/retry.ts and its tests pass. Events that fail five times are still dropped.',
    ],
    todo: 'Add a dead-letter queue',
  },
  {
    file: 'docs/screenshot.zh.png',
    locale: 'zh-CN',
    preview: '预览',
    title: 'Webhook 失败重试',
    exchange: [
      '让投递失败的 webhook 按退避策略重试。',
      '退避逻辑在 src/retry.ts，测试已通过。连续失败五次的事件目前仍会被丢弃。',
    ],
    todo: '加一个死信队列',
  },
]

const browser = await launch()
for (const { file, locale, preview, title, exchange, todo } of SHOTS) {
  const dsh = await installedHome()
  // The wheel of DSH 0.2.1 can resume only a log of its own format.
  const previous = session({ version: 4, isSeeded: false, at: Date.now() - 2.2 * HOUR })
  dsh.store(
    previous
      .exchange(...exchange)
      .todos([todo, 'pending'])
      .title(title),
  )
  try {
    const web = await dsh.web()
    // The sidebar learns a stored session's title only once it is opened.
    await web.command(previous.id, '/stash')
    const tab = await Tab.open(browser, web, { locale, viewport: { width: 1120, height: 560 }, deviceScaleFactor: 1.5 })
    await tab.button(preview).click()
    await tab.sees('continuity_recall')
    await tab.page.screenshot({ path: file })
  } finally {
    await dsh.close()
  }
}
await browser.close()
