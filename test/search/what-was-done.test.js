// Commands, errors, files, exact things, periods and pages.
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { put } from '../support/dsh.js'
import { API_KEY } from '../support/fixtures.js'
import { indexed } from '../support/indexed.js'
import { DAY, HOUR, noise, session } from '../support/logs.js'

const NOW = Date.parse('2026-03-25T12:00Z')
const named = (id, daysAgo = 1) => session({ id, at: NOW - daysAgo * DAY })
const failing = (output) => ({ output: `${output}\n[exit code: 1]` })
const ran = (id, command, result, tool = 'bash') =>
  named(id).user('Go on').tool(tool, { command }, result).answer('Done.')

async function indexOf(sessions, options) {
  const index = await indexed(sessions, { now: NOW, zone: 'UTC' }, options)
  onTestFinished(index.close)
  return { ...index, ids: async (...asked) => (await index.search(...asked)).hits.map(({ id }) => id) }
}

const OPENSSL = 'Error: error:0308010C:digital envelope routines::unsupported at /tmp/b-9f2/node_modules/hash.js:71:19'
const chatter = (word) => Array.from({ length: 3000 }, (_, n) => `${word} module ${n}`).join('\n')

test('an error is found deep in long output, as it reads another day, and is read with its remedy', async () => {
  const built = named('build').user('Fix the build')
  built.tool('bash', { command: 'npm run build' }, failing(`${chatter('compiled')}\n${OPENSSL}\n${chatter('skipped')}`))
  for (const n of [1, 2, 3, 4, 5]) built.tool('bash', { command: `ls dir${n}` })
  built
    .tool('bash', { command: 'node -v' })
    .tool('bash', { command: 'NODE_OPTIONS=--openssl-legacy-provider npm run build' })
  const index = await indexOf([
    built.answer('Fixed.'),
    named('talk', 0).exchange('Digital routines are unsupported at 88'),
  ])
  const pasted = 'Error: error:0308010C:digital envelope routines::unsupported at C:\\work\\x\\hash.js:88:3'

  expect(await index.text(pasted)).toMatch(
    /^1\. session build .*\n> \$ npm run build \[exit code: 1\] → Error: error:0308010C/,
  )
  expect([await index.ids('NODE_OPTIONS'), await index.ids('compiled'), await index.ids('skipped')]).toEqual([
    ['build'],
    [],
    [],
  ])
  expect(
    (await index.read('build', pasted))
      .replace(/\[\d{4}.*?\] /g, '')
      .split('\n')
      .slice(2),
  ).toEqual([
    '> $ npm run build',
    `> ${OPENSSL}`,
    '> [exit code: 1]',
    ...[1, 2, 3].map((n) => `> $ ls dir${n}`),
    '(Commands left out here: 2)',
    '> $ node -v',
    '> $ NODE_OPTIONS=--openssl-legacy-provider npm run build',
  ])
})

const inBackground = (built, command, job) =>
  built.tool('pwsh', { command }, { output: `started background job ${job}` })
const readJob = (built, job, output, status) =>
  built.tool('job_output', { job_id: job }, { output: `${output}\n[status: ${status}]` })

test('a background job has failed or succeeded only when a read of it says so', async () => {
  const built = named('a').user('打包')
  inBackground(built, 'mvn package', 'pwsh-1')
  readJob(built, 'pwsh-1', 'compiling', 'running')
  readJob(built, 'pwsh-1', '[ERROR] 找不到符号 walrus', 'completed, exit code: 1')
  inBackground(built, 'mvn package -U', 'pwsh-2')
  readJob(built, 'pwsh-2', '(no new output)', 'completed, exit code: 1')
  inBackground(built, 'mvn package -o', 'pwsh-3')
  readJob(built, 'pwsh-3', 'error: compiled', 'completed, exit code: 0')
  const index = await indexOf([built.answer('好了。')])
  expect(
    (await index.read('a', 'walrus'))
      .replace(/\[\d{4}.*?\] /g, '')
      .split('\n')
      .slice(2),
  ).toEqual([
    '> $ mvn package',
    '> [ERROR] 找不到符号 walrus',
    '> [exit code: 1]',
    '> $ mvn package -U',
    '> [background job]',
    '> $ mvn package -U',
    '> [status: completed, exit code: 1]',
    '> [exit code: 1]',
    '> $ mvn package -o',
    '> [background job]',
    '> $ mvn package -o',
  ])
  expect(await index.ids('compiled compiling')).toEqual([])
})

test.for([
  ['a server that reports an error', 'npm run dev', 'pwsh-1', 'running', ['a']],
  ['a server that was stopped', 'npm run dev', 'pwsh-1', 'killed, signal: SIGTERM', ['a']],
  ['a log that is followed', 'tail -f app.log', 'pwsh-1', 'running', []],
  ["a subagent's job", 'npm run dev', 'subagent-1', 'completed', []],
])('of a job that has not failed, only plain errors count: %s', async ([, command, job, status, ids]) => {
  const built = readJob(
    inBackground(named('a').user('Go on'), command, 'pwsh-1'),
    job,
    'Error: no walrus\nquokka',
    status,
  )
  const index = await indexOf([built.answer('Done.')])
  expect([await index.ids('walrus'), await index.ids('quokka')]).toEqual([ids, []])
})

test.for([
  [
    'PowerShell',
    'pwsh',
    'zeppelin build',
    failing('[stderr]\r\nzap : 无法将“zap”项识别为 cmdlet\r\n'),
    '无法识别为 cmdlet',
  ],
  [
    'a pipe that hides the exit code',
    'bash',
    'tsc 2>&1 | tail',
    { output: 'a.ts(3,1): error TS2322: no walrus' },
    'walrus',
  ],
  ['no word for an error', 'bash', 'deploy', failing('starting\nquota walrus reached'), 'walrus'],
  ['colours', 'bash', 'make', failing('\x1b[31mfat\x1b[1mal\x1b[0m: walrus'), 'fatal walrus'],
  [
    'a compiler with no such word',
    'bash',
    'go test',
    failing('./a.go:12:2: undefined: Walrus\nFAIL shop [build failed]'),
    'walrus',
  ],
  [
    'the line after',
    'bash',
    'cargo test',
    failing('panicked at src/m.rs:4:5:\nwalrus is out\nerror: test failed'),
    'walrus',
  ],
  [
    'an indented sequel',
    'bash',
    'mvn',
    failing('[ERROR] A.java:[3,1] 找不到符号\n  符号: 方法 getWalrus()'),
    'getWalrus',
  ],
  ['a Chinese shell', 'bash', './x.sh', failing(`bash: walrus：未找到命令\n${chatter('skipped')}`), 'walrus'],
  ['a Chinese server', 'bash', './x.sh', failing(`walrus 的端口已被占用\n${chatter('skipped')}`), 'walrus'],
  ['a line like a diff', 'bash', './x.sh', failing('-bash: ./x.sh: bad walrus'), 'walrus'],
  ['the end of a long line', 'bash', 'mvn', failing(`Error: ${'nested cause; '.repeat(60)}no walrus`), 'walrus'],
  [
    'the last of many',
    'bash',
    'tsc',
    failing(
      `${[...'abcdefghijklmnopqrstuvwxyz'].map((x) => `error: ${`${x} `.repeat(150)}`).join('\n')}\nerror: no walrus`,
    ),
    'walrus',
  ],
  ['PowerShell going on', 'pwsh', 'Copy-Item x y; Get-Date', { output: 'Copy-Item : 找不到路径 walrus' }, 'walrus'],
  [
    'an edit and a piped run',
    'bash',
    'sed -i s/a/b/ x && npm i | tail',
    { output: 'npm error code EWALRUS' },
    'ewalrus',
  ],
  ['a file piped to a program', 'bash', 'cat a.sql | mysql | tail', { output: 'ERROR 1064 near walrus' }, 'walrus'],
  ['a name that starts like `type`', 'bash', 'type-check | tail', { output: 'error: no walrus' }, 'walrus'],
  ['a bundler', 'bash', 'npm run build | tail', { output: "Module not found: Can't resolve 'walrus'" }, 'walrus'],
  ['a timeout', 'bash', 'serve', { output: 'waiting for walrus\n[timed out after 5000ms]' }, 'walrus'],
  ['a refusal', 'bash', 'rm x', { output: 'walrus policy forbids it', isError: true }, 'walrus'],
])('a failure is found: %s', async ([, tool, command, result, query]) => {
  expect(await (await indexOf([ran('a', command, result, tool)])).ids(query)).toEqual(['a'])
})

test("code mode's commands are found; a success's output, a file's text and secrets are not", async () => {
  const dispatch = { name: 'bash', arguments: { command: 'zeppelin up' }, content: [{ type: 'text', text: 'ok' }] }
  const { ids, read } = await indexOf([
    named('code').user('Go').add('tool/ptc-dispatch', dispatch).answer('Done.'),
    ran('fine', 'make', { output: 'error: walrus' }),
    ran('shown', 'cat log | head', { output: 'error: walrus' }),
    ran('sifted', 'grep "a|b; c" log | sort | Select-Object -Last 5', { output: 'error: walrus' }),
    ran('secret', `curl -H "X-Key: ${API_KEY}" narwhal`, failing(`error: bad key ${API_KEY}`)),
  ])
  expect([await ids('zeppelin'), await ids('walrus'), await ids(API_KEY.slice(3))]).toEqual([['code'], [], []])
  expect(await read('secret', 'narwhal')).toMatch(/X-Key: \[redacted\]" narwhal\n> error: bad key \[redacted\]/)
})

test('commands do not drown what was said, and the very command is found among its like', async () => {
  const runs = Array.from({ length: 60 }, (_, n) => ran(`run${n}`, `docker compose up -d service${n}`))
  const talk = named('talk', 30).exchange('Why can the docker compose services not see each other?')
  const { ids } = await indexOf([talk, ran('bare', 'docker compose up -d'), ...runs])
  expect([(await ids('docker compose'))[0], (await ids('docker compose up -d'))[0]]).toEqual(['talk', 'bare'])
})

test('a log that is indexed a stretch at a time has each command once', async () => {
  const built = named('a').user('Go')
  for (let n = 0; n < 40; n++)
    built.tool('bash', { command: `step${n} ${'x '.repeat(300)}` }, failing(`error: ${n}\n${noise(600)}`))
  const stretched = await indexOf([], { stretchBytes: 2000 })
  await stretched.add(built.answer('Done.'), { perFrame: 3 })
  const linesOf = (index) => index.parts().flatMap(({ terms }) => terms.split('\n'))
  expect(linesOf(stretched).sort()).toEqual(linesOf(await indexOf([built])).sort())
})

test('a path lists who changed the file before who mentions it, and nobody else', async () => {
  const edit = (id, daysAgo, file_path) =>
    named(id, daysAgo).user('Work in src').tool('edit', { file_path }).answer('Done.')
  const index = await indexOf([
    edit('old', 9, 'src\\auth\\login.ts'),
    edit('nested', 2, 'web/src/auth/login.ts'),
    edit('near', 1, 'src/auth/login.tsx'),
    edit('sample', 1, '.env.example'),
    edit('chinese', 1, 'docs/交接文档.md'),
    named('talk', 0).exchange('What does src/auth/login.ts do?'),
  ])
  const files = async (path) => (await index.search(path)).hits.map(({ id, file }) => `${id} ${file}`)
  for (const path of ['src/auth/login.ts', './src/auth/Login.ts:12:3', join(index.cwd, 'src/auth/login.ts')])
    expect(await files(path)).toEqual(['old changed', 'nested changed', 'talk mentioned'])
  for (const words of ['谁改了src/auth/login.ts', '@src/auth/login.ts#L10', '../src/auth/login.ts(12,3)'])
    expect((await files(words))[0]).toBe('old changed')
  expect(await files('谁改过交接文档.md')).toEqual(['chinese changed'])
  expect([await files('src/nope/my login.ts'), await files('login.properties')]).toEqual([[], []])
  expect(await files('.env')).not.toContain('sample changed')
  expect(await files('login.ts')).toEqual(['nested changed', 'old changed', 'talk mentioned'])
  expect([await files('交接文档.md'), await files('src/auth/')].map(({ length }) => length)).toEqual([1, 4])
  expect(await index.text('login.ts')).toMatch(/changed it\n> web\/src[^]*mentions it\n> What does/)
  expect([await index.text('src/auth/logout.ts'), await index.ids('auth/work')]).toEqual([
    'No match.',
    expect.arrayContaining(['old']),
  ])
})

test.for([
  [
    'docs/登录页.vue',
    '查一下登录页.vue',
    '哪个会话改的登录页.vue',
    '登录页.vue是谁改的',
    '谁改过 登录页.vue？',
    '谁改过“登录页.vue”',
  ],
  ['docs/接口文档v2.md', '谁改过接口文档v2.md'],
  [
    'src/api/user.ts',
    'who changed src/api/user.ts?',
    'src/api/user.ts 是谁改的',
    '“src/api/user.ts”',
    '「src/api/user.ts」',
    'src/api/user.ts.',
    'src/api/user.ts:12:',
    'src/api/user.ts:12-20',
    'src/api/user.ts::test_x',
    'src\\\\api\\\\user.ts',
  ],
  ['lib/user.service.ts', 'user.service', 'lib/*.ts'],
  [undefined, 'who changed src/api/nobody.ts', '谁改过 src/api/nobody.ts', '订单v2.md', '退款登录页.vue'],
])('a path is found in a question, and no file that is only like it: %s', async ([changed, ...queries]) => {
  const paths = [
    'docs/登录页.vue',
    'docs/接口文档v2.md',
    'old/v2.md',
    'src/api/user.ts',
    'src/api/user.ts.bak',
    'lib/user.service.ts',
  ]
  const index = await indexOf(
    paths.map((file_path, n) => named(`s${n}`).user('Go').tool('edit', { file_path }).answer('Done.')),
  )
  for (const query of queries) {
    const { hits } = await index.search(query)
    expect([query, hits.map(({ id, file }) => `${paths[id[1]]} ${file}`)]).toEqual([
      query,
      changed ? [`${changed} changed`] : [],
    ])
  }
})

test.for([
  ['7.31.9', 'Upgraded to v7.31.9', 'On 7 31 9 we had 7.31.90, 9.31.7 and 7.31'],
  ['v7.31.9', '升级到7.31.9', 'v7 has 31 or 9 parts'],
  ['PR 4821', 'Merged PR4821', 'The PR and PR 48210 are a PR'],
  ['PR 4821', 'Merged PR4821', 'The PR on port 4821'],
  ['PR4821', 'Merged PR #4821', 'A PR on port 4821'],
  ['MAX_RETRY_COUNT', 'Raised MAX_RETRY_COUNT', 'The max retry count: count each retry to the max'],
  ['--no-verify', 'Pushed with --no-verify', 'Verify it, and verify it again'],
  ['why useAuthToken hook', 'Wrote useAuthToken', 'Use the auth token hook, the hook for the auth token'],
])('%s ranks first where it stands exactly', async ([query, exact, loose]) => {
  const others = Array.from({ length: 40 }, (_, n) => named(`loose${n}`, 0).exchange(loose))
  const { ids } = await indexOf([named('exact', 200).exchange(`${'Other words. '.repeat(60)}${exact}`), ...others])
  expect((await ids(query))[0]).toBe('exact')
})

test('a short id finds its session before one that mentions it', async () => {
  const built = session({ at: NOW - 9 * DAY }).exchange('Billing')
  const { ids } = await indexOf([built, named('talk').exchange(`See ${built.short}`)])
  expect(await ids(built.short)).toEqual([built.id, 'talk'])
})

test('a period has one entry for each piece of work, and reading one opens the same way', async () => {
  const first = session({ at: NOW - 2 * DAY })
    .title('Billing migration')
    .user('Move billing to Postgres')
  first.todos(['Switch reads', 'pending']).answer('The schema is ready.')
  const pointer = `(Background; ignore if unrelated) Previous session: "Billing migration" (2026-03-23 12:00, id ${first.short}).`
  const second = session({ at: NOW - HOUR }).message(pointer, { kind: 'plugin', plugin: 'session-continuity' })
  second.exchange('continue', '**Invoices are copied.**')
  const index = await indexOf([
    first,
    second,
    named('cut').title('Dark mode').user('Add dark mode'),
    named('old', 9).exchange('Old'),
  ])
  expect((await index.text('this week')).split('\n').slice(1)).toEqual([
    `1. session ${second.short} · Billing migration · 2026-03-25 11:00 · 2 chats`,
    '> Invoices are copied.',
    '> Open todos: Switch reads',
    '2. session cut · Dark mode · 2026-03-24 12:00 · its last turn was cut short',
    '> Add dark mode',
  ])
  expect(await index.read(second.short)).toMatch(/^.*"Billing migration"[^]*> Open todos: Switch reads/)
})

test.for([
  ['谢谢', '不客气！', '缓存已加上。'],
  ['提交一下', '已提交。', '缓存已加上。 … 已提交。'],
  ['再加上限流', undefined, '再加上限流'],
])("work that went on gives the period's outcome, after %s", async ([prompt, answer, outcome]) => {
  const built = named('a')
    .exchange('给商品接口加缓存', '缓存已加上。')
    .at(NOW - DAY + HOUR)
    .user(prompt)
  if (answer) built.answer(answer)
  const index = await indexOf([built.at(NOW).exchange('写部署文档', '文档写好了。')])
  expect((await index.search('昨天')).hits.map(({ snippet }) => snippet)).toEqual([outcome])
})

test('a period says how it was read, and how to list it if the words match nothing there', async () => {
  const index = await indexOf([named('a', 9).exchange('Kafka')])
  expect(await index.text('kafka before monday')).toMatch(/^"monday" was read as up to 2026-03-22\.\n1\. session a/)
  expect(await index.text('highlights yesterday')).toMatch(
    /\nThe date alone lists the work of that period\.\nNo match\.$/,
  )
})

test.for(['kafka', 'this week', 'src/kafka.ts'])(
  'pages of %j hold each match once, and count the rest',
  async (words) => {
    const all = Array.from({ length: 73 }, (_, n) =>
      named(`s${n}`, n / 100).exchange(`src/kafka.ts ${n} ${'more '.repeat(n % 7)}`),
    )
    const index = await indexOf(all)
    const pages = await Promise.all(Array.from({ length: 8 }, (_, page) => index.search(words, 10, page + 1)))
    expect(pages.map(({ more }) => more)).toEqual([63, 53, 43, 33, 23, 13, 3, 0])
    expect(new Set(pages.flatMap(({ hits }) => hits.map(({ id }) => id))).size).toBe(73)
    expect(await index.text(words, 10, 2)).toMatch(/^11\. session[^]*\n53 more: the next page$/m)
    expect(await index.text(words, 10, 9)).toContain('There is no such page. Matches in all: 73.')
  },
)

test('what is left out is left out before the limit', async () => {
  const archived = Array.from({ length: 80 }, (_, n) => named(`a${n}`).exchange('kafka kafka'))
  const index = await indexOf([...archived, named('open', 90).exchange(`${'Other words. '.repeat(60)} kafka`)])
  const query = { words: 'kafka', terms: ['kafka'] }
  const found = await index.sessions.search(index, { query, limit: 8, omitted: archived.map(({ id }) => id) })
  expect([found.hits.map(({ id }) => id), found.more]).toEqual([['open'], 0])
})

test.for(['decisions', '决定', 'what decisions did we make?', '我们做了哪些决定？'])(
  '%s lists the standing decisions',
  async (words) => {
    const index = await indexOf([named('talk').exchange('Some decisions, 一些决定')])
    expect(await index.ids(words)).toEqual(['talk'])
    const line = (id, decision, more) =>
      JSON.stringify({ ts: `2026-03-0${id}T00:00:00Z`, id: `d-${id}`, decision, ...more })
    put(
      join(index.cwd, '.dsh/journal/decisions.jsonl'),
      [line(1, 'MySQL'), line(2, 'Vue'), line(3, 'Postgres', { supersedes: 'd-1' })].join('\n'),
    )
    expect(await index.ids(words)).toEqual(['d-3', 'd-2'])
    expect(await index.ids(`${words} Vue`)).not.toContain('d-3')
  },
)

test('a pasted traceback is searched by its error', async () => {
  const frames = Array.from(
    { length: 20 },
    (_, n) => `  File "C:\\Users\\me\\site-packages\\django\\part${n}.py", line ${n}, in inner\n    go()`,
  )
  const error = "AttributeError: 'NoneType' object has no attribute 'today'"
  const { ids } = await indexOf([
    ran('a', 'python manage.py', failing(error)),
    named('b', 0).exchange('Django site packages'),
  ])
  expect(await ids(['Traceback (most recent call last):', ...frames, error].join('\n'))).toEqual(['a'])
})

test('a date phrase is words where the whole query stands as typed', async () => {
  const index = await indexOf([
    named('job', 9).exchange('写个脚本，删除30天前的日志；继续昨天的迁移'),
    named('other').exchange('迁移日志'),
  ])
  expect([(await index.ids('删除30天前的日志'))[0], await index.ids('昨天的迁移')]).toEqual(['job', ['other']])
  expect(await index.read('job', '删除30天前的日志')).toContain('user: 写个脚本')
  for (const words of ['这周完成了什么', '本周总结', 'what did we fix yesterday'])
    expect(await index.ids(words)).toEqual(['other'])
})

test('the remedy is the same program run again, and not a search for its name', async () => {
  const built = named('a')
    .user('Go')
    .tool('pwsh', { command: 'cd D:\\p; $env:CI="1"; mvn package' }, failing('ERROR walrus'))
  for (const command of [
    'ls 1',
    'ls 2',
    'Select-String "mvn package" README.md',
    'ls 3',
    'ls 4',
    'ls 5',
    '$env:JDK="17"; mvn package',
  ])
    built.tool('pwsh', { command })
  expect(await (await indexOf([built.answer('Done.')])).read('a', 'walrus')).toMatch(/\$env:JDK="17"; mvn package$/)
})

test.for([
  ['make', 'make clean', 'make'],
  ['python "D:\\my proj\\train.py"', 'python "D:\\my proj\\env.py"', 'python "D:\\my proj\\train.py"'],
  ['npm install', 'npm install --dry-run', 'npm install --legacy-peer-deps'],
  ['npm test', 'npm test -- --help', 'TZ="Asia/Shanghai" npm test 2>&1 | tail'],
  ['npm run build; echo "exit $?"', 'ls; echo "exit $?"', 'LEGACY=1 npm run build'],
  ['cat a.sql | mysql shop', 'cat a.sql', 'cat b.sql | mysql shop'],
])('the retry of `%s` is not `%s`', async ([failed, other, retry]) => {
  const built = named('a').user('Go').tool('bash', { command: failed }, failing('ERROR walrus'))
  for (const command of [other, 'ls 1', 'ls 2', 'ls 3', 'ls 4', 'fix', retry, 'ls 5']) built.tool('bash', { command })
  const page = await (await indexOf([built.answer('Done.')])).read('a', 'walrus')
  expect(page.match(/(?<=\] \$ ).*/g)).toEqual([failed, other, 'ls 1', 'ls 2', 'fix', retry])
})
