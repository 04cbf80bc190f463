// A small coding history with queries and first prompts. The sessions and every label are model-written.
import { DAY, session } from './logs.js'

const SESSIONS = {
  telegram: [
    'Deploy alerts',
    'Write a Telegram bot that posts to our channel when a deploy finishes.',
    'I added src/notify/telegramBot.ts. It calls sendMessage with the commit hash and retries on HTTP 429.',
    'It should mention the on-call person if the deploy failed.',
    'Done: the on-call handle comes from the rotation file.',
  ],
  postgres: [
    'Billing migration',
    'Migrate the billing tables from MySQL to Postgres without downtime.',
    'We dual-write first, then backfill invoices in batches, then switch reads behind a flag.',
    'The March backfill is missing some rows.',
    'Rows with a null customer_id were skipped by the join. I fixed the query and reran the March batch.',
  ],
  flaky: [
    'Flaky checkout test',
    'The Playwright checkout test fails about once in ten runs on CI.',
    'The test clicks Pay before the Stripe iframe has loaded. I now wait for the frame, and 200 runs pass.',
  ],
  oauth: [
    'Login with GitHub',
    'Add OAuth login with GitHub, with refresh token rotation.',
    'The callback is in auth/oauth_callback.py. A reused refresh token now revokes the whole family.',
    'Users get logged out on Safari.',
    'The session cookie was SameSite=Strict, so the redirect dropped it. It is Lax now.',
  ],
  leak: [
    'Worker memory',
    'The image worker is OOM-killed every night. Find the memory leak.',
    'Heap snapshots show thumbnails kept in an unbounded Map. I replaced it with an LRU cache of 500 entries.',
  ],
  docker: [
    'Smaller image',
    'Our Docker image is 1.9 GB. Make it smaller.',
    'A multi-stage build on a distroless base brings it to 140 MB, and the layer cache survives source edits.',
  ],
  dark: [
    'Theme toggle',
    'Add dark mode to the settings page.',
    'Colours are CSS variables now, and useThemePreference follows prefers-color-scheme. The toggle is saved in localStorage.',
  ],
  limiter: [
    'API throttling',
    'Add rate limiting to the public API, per key.',
    'I wrote a sliding window limiter in Redis with a Lua script. Over the limit it answers 429 with Retry-After.',
  ],
  csv: [
    'Export bug',
    'The CSV export shows garbled names when opened in Excel.',
    'Excel needs a BOM to read UTF-8. exportOrders now writes one and quotes fields that hold commas.',
  ],
  webpack: [
    'Faster builds',
    'Replace webpack with Vite in the dashboard.',
    'The dev server starts in 400 ms. SVG imports needed a plugin, and env variables now start with VITE_.',
  ],
  cron: [
    'Report schedule',
    'The weekly report email went out twice after daylight saving ended.',
    'The cron job ran at 01:30 local time, which occurred twice. It runs in UTC now, with an idempotency key.',
  ],
  graphql: [
    'Slow orders page',
    'The orders page takes eight seconds to load.',
    'The GraphQL resolver ran one query for each line item. A DataLoader batches them, and the page loads in 300 ms.',
  ],
  terraform: [
    'Bucket policy',
    'Terraform wants to destroy the uploads bucket after my rename.',
    'I added a moved block, so the plan is empty, and set prevent_destroy on the S3 bucket.',
  ],
  socket: [
    'Chat disconnects',
    'WebSocket clients drop after a minute behind nginx.',
    'proxy_read_timeout was 60 seconds. I added a heartbeat ping and reconnect with jitter.',
  ],
  迁移: [
    '用户表分库',
    '把用户表迁移到新的分库方案，不能停机。',
    '先双写，再按用户编号回填，校验一致后切换读流量。迁移脚本在 scripts/shard_users.py。',
  ],
  支付: [
    '微信支付回调',
    '微信支付的回调偶尔重复入账，帮我查一下。',
    '回调没有做幂等。我给订单号加了唯一索引，并且先验签再处理。',
  ],
  死锁: [
    '库存扣减',
    '秒杀的时候库存扣减出现死锁。',
    '两个事务加锁顺序相反。现在按商品编号排序后再加锁，压测不再报错。',
  ],
  小程序: ['小程序首屏', '小程序首屏太慢，要三秒多。', '做了分包加载，图片换成webp并懒加载，首屏降到一秒以内。'],
  缓存: [
    '商品详情',
    '商品详情接口的Redis缓存经常被击穿。',
    '热点数据加了互斥锁和随机过期时间，不存在的商品用布隆过滤器拦截。',
  ],
  日志: [
    '日志采集',
    '用Filebeat把日志采集到Elasticsearch，手机号要脱敏。',
    '已配置采集管道，用正则把手机号中间四位替换成星号，索引保留三十天。',
  ],
  权限: [
    '后台角色',
    '给管理后台加上按角色的菜单权限。',
    '新增角色表和菜单表，路由守卫根据权限动态生成菜单，按钮用指令控制。',
  ],
  爬虫: ['招聘数据', '写一个爬虫抓取招聘网站的岗位和薪资。', '用Scrapy实现，遵守robots并限速，结果去重后存入SQLite。'],
  国际化: ['多语言', '把前端文案抽出来做国际化，支持日语。', '用vue-i18n抽取了四百条文案，日期和货币按地区格式化。'],
  证书: ['证书续期', '网站的HTTPS证书过期了，想自动续期。', '用certbot配置了定时续期，成功后自动重载nginx。'],
}

export function codingHistory(now) {
  return Object.entries(SESSIONS).map(([id, [title, ...talk]], index) => {
    const built = session({ id, at: now - (index + 1) * DAY }).title(title)
    for (let turn = 0; turn < talk.length; turn += 2) built.exchange(talk[turn], talk[turn + 1])
    return built
  })
}

/** Half-remembered words, and the session that they mean. */
export const QUERIES = [
  ['that Telegram bot thing', 'telegram'],
  ['notifying on call about failed deploys', 'telegram'],
  ['backfill March', 'postgres'],
  ['migrating mysql', 'postgres'],
  ['customer id null', 'postgres'],
  ['flaky tests stripe', 'flaky'],
  ['safari logging out', 'oauth'],
  ['callback oauth', 'oauth'],
  ['leaking memory', 'leak'],
  ['shrinking the docker images', 'docker'],
  ['theme preference hook', 'dark'],
  ['rate limits', 'limiter'],
  ['exportOrders', 'csv'],
  ['excel encoding', 'csv'],
  ['vite', 'webpack'],
  ['duplicate emails daylight saving', 'cron'],
  ['data loader batching', 'graphql'],
  ['prevent destroy', 'terraform'],
  ['socket heartbeats', 'socket'],
  ['那个用户表的迁移', '迁移'],
  ['shard_users', '迁移'],
  ['支付重复', '支付'],
  ['幂等', '支付'],
  ['死锁的问题', '死锁'],
  ['首屏优化', '小程序'],
  ['webp', '小程序'],
  ['redis击穿', '缓存'],
  ['脱敏', '日志'],
  ['菜单 权限', '权限'],
  ['虫', '爬虫'],
  ['日语文案', '国际化'],
  ['证书怎么续期的', '证书'],
]

/** First prompts that concern an older session. */
export const RETURNS = [
  ["Let's go back to the Telegram bot", 'telegram'],
  ['The Telegram bot should also post when a deploy starts', 'telegram'],
  ['Continue the billing migration to Postgres', 'postgres'],
  ['Is the invoices backfill finished?', 'postgres'],
  ['The Playwright checkout test is flaky again', 'flaky'],
  ['Users are still logged out on Safari', 'oauth'],
  ['The image worker has another memory leak', 'leak'],
  ['Dark mode is broken on the settings page', 'dark'],
  ['Raise the API rate limit for paying customers', 'limiter'],
  ['CSV export is still garbled in Excel', 'csv'],
  ['The weekly report email went out twice again', 'cron'],
  ['WebSocket clients still drop behind nginx', 'socket'],
  ['Why did we pick a sliding window limiter?', 'limiter'],
  ['继续用户表迁移', '迁移'],
  ['微信支付回调又重复入账了', '支付'],
  ['库存扣减还有死锁', '死锁'],
  ['再看看小程序首屏', '小程序'],
  ['商品详情的缓存击穿问题', '缓存'],
  ['日志里的手机号脱敏漏了一种格式', '日志'],
  ['证书自动续期没生效', '证书'],
]

/** First prompts about something new, many of them in words that the history also uses. */
export const FRESH_STARTS = [
  'continue',
  'ok go on',
  'Where were we?',
  'Fix the failing test',
  'Add a login page',
  'Run the tests and commit',
  'Write a Slack bot that posts the lunch menu',
  'Migrate the search service from Solr to Meilisearch',
  'Add a PDF export to the invoices page',
  'The settings page needs an avatar upload',
  'Why is the build slow?',
  'Set up Redis for the job queue',
  'Explain how this repository is organised',
  'Write a Dockerfile for the new Go service',
  'Add a test for the date parser',
  'The orders API should support pagination',
  'Send a welcome email after signup',
  'Upgrade React to 19',
  'Make the page load faster on mobile',
  'Add a GitHub Action that lints pull requests',
  'start the dev server',
  'Write a cron job',
  'How do Lua scripts work?',
  'What is a memory leak?',
  'Review this pull request',
  '加一个唯一索引',
  '什么是布隆过滤器',
  '写一个爬虫抓取电影网站',
  '继续',
  '接着做吧',
  '帮我写一个单元测试',
  '给订单列表加一个导出功能',
  '接入支付宝退款',
  '把图片迁移到对象存储',
  '写一个脚本清理过期日志',
  '用户头像上传失败',
  '管理后台加一个数据看板',
  '这个项目怎么启动？',
]
