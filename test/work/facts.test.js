// The facts that a log records, and how long each holds. Rows that DSH 0.1.0-rc.8 cannot write are in upstream's shapes.
import { describe, expect, onTestFinished, test } from 'vitest'
import { POINTER_TEXT } from '../../src/messages/pointer.ts'
import { factLines } from '../../src/work/fact-lines.ts'
import { isUnsure, reasonsUnfinished } from '../../src/work/unfinished.ts'
import { indexed } from '../support/indexed.js'
import { session } from '../support/logs.js'
import { accountOf, begin, DIED, edit, pointer, quoted, run } from '../support/pointers.js'

const STEPS = ['Add the attempts column', 'Write nextDelay with jitter', 'Requeue on a 5xx', 'Add a zeppelin queue']
const PLAN = `# Retry webhooks\n\n## Context\n${'Deliveries fail often. '.repeat(60)}\n\n## Steps\n${STEPS.map(
  (step, index) => `${index + 1}. ${step}. ${'It takes some care. '.repeat(20)}`,
).join('\n')}\n\n## Risks\nThe very last words.`
const FAILED = 'FAIL retry.test.ts\nAssertionError: expected 3 to be 5\n[exit code: 1]'
const QUESTIONS = [
  { id: 'db', question: 'Which database?', options: [{ label: 'A', description: 'Postgres' }, { label: 'B' }] },
]

const planned = (result) => begin().user('Plan the retries').tool('exit_plan_mode', { plan: PLAN }, result)
const request = (built, text) => edit(built.user(text)).answer('Edited.')
const called = (built, name, args) => built.add('tool/call', { callId: 'card', name, arguments: JSON.stringify(args) })

async function indexOf(...sessions) {
  const index = await indexed(sessions)
  onTestFinished(index.close)
  return { ...index, finds: async (words) => (await index.search(words)).hits.length > 0 }
}

describe('a plan', () => {
  test('with lists under its steps and around them gives every step', () => {
    const list = [1, 2, 3, 4, 5, 6].map((n) => `${n}. 第${n}条细节，导出接口同步执行导致网关超时`).join('\n')
    const steps = ['新增任务表', '实现队列', '改造接口', '前端轮询', '删除旧导出']
    const plan = `# 导出改造\n## 背景\n${list}\n## 步骤\n${steps.map((step) => `### ${step}\n${list}\n`).join('')}## 验证\n${list}`
    expect(quoted(begin().user('出方案').tool('exit_plan_mode', { plan }))).toMatch(new RegExp(steps.join('.*')))
  })

  test('ends when another is put in its place, though that is sent back', () => {
    const result = { isError: true, output: 'The user chose to keep planning; their feedback: no queue' }
    const built = planned().answer('Ready.').user('Plan it anew').tool('exit_plan_mode', { plan: '# Other' }, result)
    expect(accountOf(built.answer('I see.')).plan).toMatchObject({ text: '# Other', state: 'proposed' })
  })

  test('that was approved gives its title and every step, is read whole by id, and is found', async () => {
    const built = planned().answer('Ready.')
    expect(quoted(built)).toMatch(new RegExp(`> Approved plan: Retry webhooks.*${STEPS.join('.*')}`))
    const index = await indexOf(built)
    expect(await index.read(built.short)).toContain('approved plan: # Retry webhooks')
    expect((await index.read(built.short)) + (await index.read(built.short, undefined, 2))).toContain(
      'The very last words.',
    )
    expect(await index.finds('zeppelin')).toBe(true)
  })

  test('holds through the chats that build it, and not for ever', () => {
    const chats = [planned().answer('Ready.'), request(begin(), 'Do step 1')]
    expect(quoted(chats)).toMatch(
      /Approved plan \(1 request ago; files were edited since\): Retry webhooks.*zeppelin.*\n> After that plan, the user asked: Do step 1$/,
    )
    for (const step of [2, 3, 4]) request(chats[1], `Do step ${step}`)
    expect(quoted(chats)).not.toContain('Approved plan')
  })

  test("that was sent back gives the user's feedback, and is quoted until a later request edits files", async () => {
    const built = planned({
      isError: true,
      output: 'Error: The user chose to keep planning; their feedback: No Redis.',
    })
    expect(quoted(built.answer('I will revise it.'))).toMatch(
      /> User, sending a plan back: No Redis\.\n> Assistant: I will revise it\.\n> Plan, sent back by the user: Retry webhooks.*zeppelin/,
    )
    const index = await indexOf(built)
    expect([await index.finds('Redis'), await index.finds('zeppelin')]).toEqual([true, true])
    expect(quoted(request(built, 'Just add a sleep'))).not.toContain('zeppelin')
  })

  test('is never quoted without the request that followed it, however little room there is', () => {
    const built = planned().answer('Ready.').exchange('Forget that plan')
    const texts = Array.from({ length: 60 }, (_, n) => pointer(built, {}, { summaryBytes: 0, tailBytes: 10 * n }))
    const withPlan = texts.filter((text) => text.includes('Approved plan'))
    expect(withPlan.length).toBeGreaterThan(0)
    for (const text of withPlan) expect(text).toContain('After that plan, the user asked: Forget that plan')
  })

  test('that still waits is said not to be approved', () => {
    expect(quoted(called(begin().user('Plan it'), 'exit_plan_mode', { plan: PLAN }))).toContain(
      '> Plan, not approved yet: Retry',
    )
  })
})

describe('a question card', () => {
  const answers = [{ id: 'db', selected: ['A'], custom: 'with pgbouncer' }]

  test("gives its answer as the user's words", async () => {
    const built = begin()
      .user('Add storage')
      .tool('ask_user_question', { questions: QUESTIONS }, { output: JSON.stringify({ answers }) })
    expect(quoted(built.answer('Done.'))).toContain(
      '> User, on being asked: Which database? → A (Postgres), with pgbouncer\n> Assistant',
    )
    expect(await (await indexOf(built)).finds('pgbouncer')).toBe(true)
  })

  test.for(['数据库密码是什么？', 'What is the database password?'])(
    'keeps a secret that answers %s, as a prompt does',
    (question) => {
      const output = JSON.stringify({ answers: [{ id: 'a', custom: 'Kd8xq2mzP9w' }] })
      const card = begin()
        .user('Connect')
        .tool('ask_user_question', { questions: [{ id: 'a', question }] }, { output })
      expect(quoted(card.answer('Done.'))).toMatch(/→ \[redacted\]\n/)
      expect(quoted(begin().exchange('Connect', question).exchange('Kd8xq2mzP9w'))).toContain('> User: [redacted]')
      expect(quoted(begin().exchange('Connect', question).exchange('skip that'))).toContain('> User: skip that')
    },
  )

  test('that timed out is open until its late answer comes', () => {
    const built = begin()
      .user('Add storage')
      .tool('ask_user_question', { questions: QUESTIONS }, { output: '{"pending":true}' })
    expect(quoted(built.answer('I will wait.'))).toContain('> Unanswered question: Which database? (A / B)')
    built
      .user(JSON.stringify({ questions: QUESTIONS, answers }), { kind: 'user-question-reply' })
      .answer('Postgres it is.')
    expect(quoted(built)).toMatch(
      /> User: Which database\? → A \(Postgres\), with pgbouncer\n> Assistant: Postgres it is\.$/,
    )
  })
})

describe('a command that failed', () => {
  const failing = () => run(edit(begin().user('Add retries')), 'npm test', FAILED)
  const failureOf = (built) => accountOf(built).failure?.text

  test('is quoted with its telling line, in a later chat of the chain too', () => {
    expect(quoted([failing().answer('Mostly done.'), begin().exchange('continue')])).toContain(
      '> Failed: npm test → FAIL retry.test.ts',
    )
  })

  test.for([
    ['it passes', (built) => run(built, 'cd . && npm test 2>&1 | tail', '3 passed'), undefined],
    ['a file is edited', edit, 'npm test'],
    ['it passes in a subfolder', (built) => run(built, 'cd app && npm test'), 'npm test'],
    ['it passes with other variables', (built) => run(built, 'SKIP_DB=1 npm test'), 'npm test'],
    ['its output is filtered', (built) => run(built, 'npm test | grep passed', '3 passed'), 'npm test'],
    ['its exit code is ignored', (built) => run(built, 'npm test > out.log || true', ''), 'npm test'],
    ['it prints exit code 0', (built) => run(built, 'npm test > out.log; echo "exit: $?"', 'exit: 0'), undefined],
    [
      'it prints exit code 1',
      (built) => run(built, 'npm test > o; echo $?', '1\n[stderr]\n0'),
      'npm test > o; echo $?',
    ],
    ['it passes with others', (built) => run(built, 'npm run lint && npm test'), undefined],
    ['a tool cannot start it', (built) => built.tool('bash', { command: 'make' }, { isError: true }), 'npm test'],
    [
      'a hundred other commands pass',
      (built) => Array.from({ length: 100 }, (_, n) => run(built, `make part${n}`)).at(-1),
      'npm test',
    ],
    ['only some of it passes', (built) => run(built, 'npm test -- a.test.ts'), 'npm test'],
    ['another command passes', (built) => run(built, 'git status'), 'npm test'],
    ['a search finds nothing', (built) => run(built, 'grep -r x .', '[exit code: 1]'), 'npm test'],
    [
      'it is started again in the background',
      (built) => run(built, 'npm test', 'started background job bash-1'),
      'npm test',
    ],
    ['it passes under another spelling', (built) => run(built, 'time npm run test > out.log'), undefined],
    [
      'it passes and logs errors',
      (built) => run(run(built, 'npm test | tail', 'Error: mock\n9 passed'), 'pwd'),
      undefined,
    ],
    [
      'it fails again behind a pipe',
      (built) => run(run(built, 'npm test | tail', 'Error: a\nError: b\nError: c\nTests: 1 failed'), 'pwd'),
      'npm test | tail',
    ],
    ['a probe says no', (built) => run(built, 'which pnpm', '[exit code: 1]'), 'npm test'],
    [
      'a missing program is done without',
      (built) => run(run(built, 'pnpm i', 'pnpm: command not found\n[exit code: 127]'), 'npm i'),
      'npm test',
    ],
    ['a pipe is only in a message', (built) => run(built, 'git commit -m "a | b"', 'Error: in a hook'), 'npm test'],
    [
      "a schedule's turn edits a file",
      (built) => edit(built.answer('No.').user('Report', { kind: 'schedule' })),
      'npm test',
    ],
    ['a pipe hides the next failure', (built) => run(built, 'make | tail', 'error: no rule'), 'make | tail'],
  ])('when %s', ([, more, expected]) => {
    expect(failureOf(more(failing()))).toBe(expected)
  })

  test.for([
    [{ output: 'so far\n[stopped: by the user]\n[killed by signal: SIGTERM]' }],
    [{ output: 'Error: tool call aborted before dispatch', isError: true, error: { code: 'ABORTED_BEFORE_DISPATCH' } }],
    [{ output: 'Error: tool call aborted', isError: true, error: { code: 'ABORTED' } }],
    [{ output: 'Error: the user rejected escalating this command to "danger-full-access"', isError: true }],
  ])('is not one that the user stopped or refused: %j', ([result]) => {
    expect(failureOf(begin().user('Deploy').tool('bash', { command: 'make deploy' }, result))).toBeUndefined()
  })

  test.for([
    ['Set-Location api; npm test; exit $LASTEXITCODE', 'Set-Location api; npm run lint; exit $LASTEXITCODE', false],
    ['Set-Location api; npm test; exit $LASTEXITCODE', 'Set-Location web; npm test; exit $LASTEXITCODE', false],
    ['Set-Location api; npm test; exit $LASTEXITCODE', 'cd "c:\\w\\API"; npm test', true],
    ['npm test', 'npm test 2>&1 | Select-Object -Last 20', false],
    ["$ErrorActionPreference='Stop'; $env:CI=1; chcp 65001; npm test", '$out = npm test', true],
    ['npm test', 'npm test | Select-String passed', false],
    ['npm run lint && npm test', 'npm test', false],
    ['git add a && git commit -m "One"', 'git add b && git commit -m "Two"', true],
    ['python - <<EOF\nimport a\nEOF', 'python - <<EOF\nimport b\nEOF', false],
    ['python - <<EOF\n查(甲)\nEOF', 'python - <<EOF\n查(乙)\nEOF', false],
  ])('on Windows as %j, before %j passes, has ended: %s', ([failed, passed, hasEnded]) => {
    const built = begin('Windows', { cwd: 'C:\\W' }).user('Test').tool('pwsh', { command: failed }, { output: FAILED })
    expect(failureOf(built.tool('pwsh', { command: passed }))).toBe(hasEnded ? undefined : failed)
  })

  test.for([
    ['Get-ChildItem .env', 'Get-ChildItem : Cannot find path'],
    ['where.exe pnpm', 'INFO: Could not find files'],
    ['[ -f .env ] && cat .env', 'x'],
    ['$c = Get-Content a; "--- 配置 ---"; $c[1..30]', 'Get-Content : Cannot find path'],
    ['if (Test-Path a) { gci a | ForEach-Object { $_.Name } }', 'gci : Cannot find path'],
    ['for f in a.py b.py; do cat $f; done', 'cat: b.py: No such file or directory'],
    ['git --no-pager log', 'fatal: not a git repository'],
    ["gci -Recurse | Where-Object { $_.Name -like '*.ts' }", 'gci : Access denied'],
    ["awk '/ERROR/ { print $0 }' app.log", 'ERROR FAILED'],
    ['java -version', 'java: command not found'],
    ['git add -A && git commit -m x', 'On branch main\nnothing to commit, working tree clean'],
    ['node has-key.js', '(no output)'],
  ])('is not the probe %s', ([command, output]) => {
    expect(failureOf(run(begin().user('Look'), command, `${output}\n[exit code: 1]`))).toBeUndefined()
  })

  test('may be a script that only looks, if it says why and ends itself with an exit code', () => {
    const check = 'grep -q TODO a.ts && echo "Error: a TODO is left" && exit 1; true'
    const built = run(begin().user('Check'), check, 'Error: a TODO is left\n[exit code: 1]')
    expect([failureOf(built), failureOf(run(built, check))]).toEqual([check, undefined])
  })

  test('comes with the edits since, the passing command that is most like it, and the last one', () => {
    const built = edit(edit(failing(), 'b.ts'), 'c.ts').answer('Half.').user('Commit it')
    for (const command of ['npm test -- retry', 'make docs', 'git commit', 'echo x > HANDOFF.md', 'ls'])
      run(built, command)
    expect(quoted(built.answer('Done.'))).toContain(
      '> Failed (1 request ago): npm test → FAIL retry.test.ts\n' +
        '> Since that failure: 3 files edited; npm test -- retry passed; git commit passed',
    )
  })

  test.for([
    ['an edit', edit],
    ['a commit', (built) => run(run(built, 'git checkout -b wip'), 'git commit -am "wip: tests still red"')],
    ['an edit and a commit', (built) => run(edit(built), 'git commit -am fix')],
  ])('may be finished after %s, and stays listed', ([, more]) => {
    const work = accountOf(more(failing()).answer('Done.'))
    expect([reasonsUnfinished(work), isUnsure(work, ['failure'])]).toEqual([['failure'], true])
  })

  test('for a missing program stays listed when something else passes', () => {
    const built = run(begin().user('Deploy'), './deploy.sh', 'kubectl: command not found\n[exit code: 127]')
    const work = accountOf(run(built, 'git fetch').answer('Hm.'))
    expect([reasonsUnfinished(work), isUnsure(work, ['failure'])]).toEqual([['failure'], true])
  })

  test.for([
    ['go build ./...', 'go build ./... 2>&1 | tail -5', 'cannot find the module'],
    ['go build ./...', 'go build ./...; echo "exit=$?"; git status --short', 'exit=1'],
    ['pytest', 'pytest || echo skipped', 'skipped'],
    ['pytest', 'test -f done || pytest', 'ok'],
    ['npm test', 'npm test > out.log 2>&1 &', '(no output)'],
    ['npm test', 'npm test; if ($LASTEXITCODE -ne 0) { Write-Host "bad" }', 'bad'],
    ['npm test', 'npm test | grep passed', '3 passed'],
    ['npm run lint', 'npm run lint; npm test | tail', '3 passed'],
  ])('as %j stays after %j, which is told without a result', ([failed, again, output]) => {
    const built = run(run(begin().user('Test'), failed, FAILED), again, output).answer('Hm.')
    expect(failureOf(built)).toBe(failed)
    expect(quoted(built)).toMatch(/> Since that failure: .* ran, exit code hidden$/)
  })

  test.for([
    ['git commit -m a', 'git commit --dry-run', false],
    ['npm test', 'Push-Location web; npm test', false],
    ['npm test', 'pushd web; popd; npm test', true],
    ['npm test', '(cd web && npm ci) && npm test', true],
    ['(cd web && npm test)', 'cd web && npm test', true],
    ['npm test', 'npm run build; npm test', true],
    ['npm run build', 'npm run build; npm test', false],
    ['npm run build; npm test', 'npm run build; npm test', true],
    ['rm -rf target && mkdir target && cargo build', 'cargo build', true],
    ['npm test', 'git stash -u && npm test && git stash pop', false],
    ['npm test', 'if (Test-Path a) { npm test }', false],
    ['npm run build && cp -r dist /srv', 'npm run build', false],
    ['git commit -m x; git push', 'git commit -m x', false],
    ['./build.sh --version 1.2', 'OUT=$(npm test)', false],
    ['if($a){npm test}', 'make', false],
    ['git stash && git pull && git stash pop', 'make', false],
    ['& ./check.ps1', 'cd .; & ./check.ps1', true],
  ])('as %j, before %j ends with 0, has ended: %s', ([failed, passed, hasEnded]) => {
    expect(failureOf(run(run(begin().user('Test'), failed, FAILED), passed))).toBe(hasEnded ? undefined : failed)
  })

  test.for([
    ['python --version; which node', 'Python 3.12', false],
    ['npm run build && grep -n foo dist/a.js', 'built', false],
    ['npm run build && grep -n foo dist/a.js', 'error: no entry', true],
  ])('is %j, which ends with a probe and prints %j: %s', ([command, output, hasFailed]) => {
    const built = run(begin().user('Look'), command, `${output}\n[exit code: 1]`)
    expect(failureOf(built)).toBe(hasFailed ? command : undefined)
  })

  test.for([
    ['bun test', '| tail', 'error: logged by a test\n 12 pass\n 0 fail\n 30 expect() calls', true],
    ['go test', '| tail', 'ok  \tshop/api\t0.2s', true],
    ['pytest', '| tail', 'FAIL Required test coverage of 80% not reached\n10 passed in 1s', false],
    ['prettier --check a.js', '| tail', '[warn] Code style issues found', false],
    ['npm test', '| tail > out.log', '(no output)', false],
    ['cargo build', '2>/dev/null | tail', '(no output)', false],
    ['mvn test', '2>&1 | tail -30', 'Tests run: 4, Failures: 0, Errors: 0\nBUILD SUCCESS', true],
    ['curl -sf localhost/health', '| head', '(no output)', false],
    ['python -m unittest', '| tail', 'Ran 4 tests in 0.1s\n\nOK', true],
    ['python check.py', '| tail', '用户表\nOK\n订单表\n不通过', false],
    ['tsc', '| head -2', '3 passed\nChecking types', false],
    ['cargo test', '| tail -3', 'test result: ok. 3 passed; 0 failed\nerror: 1 target failed:\n  `--lib`', false],
    ['make', '| tail', 'Killed', false],
    ['go vet', '| tail', './a.go:3:2: undefined: foo', false],
  ])('as %j, before it runs with %j and prints %j, has ended: %s', ([command, pipe, output, hasEnded]) => {
    const built = run(run(begin().user('Test'), command, FAILED), `${command} ${pipe}`, output)
    expect(failureOf(built) === undefined).toBe(hasEnded)
  })

  test('that only its output showed ends when the same script prints no error', () => {
    const script = 'Push-Location api; go test ./...; Pop-Location'
    const built = run(begin().user('Test'), script, '--- FAIL: TestX')
    expect([failureOf(built), failureOf(run(built, script, 'ok api'))]).toEqual([script, undefined])
  })

  test('has not passed by passing while its changes were stashed', () => {
    const built = failing()
    for (const command of ['git stash', 'npm test', 'git stash pop']) run(built, command)
    expect([failureOf(built), failureOf(run(built, 'npm test'))]).toEqual(['npm test', undefined])
  })

  test('after a commit ends when the push passes', () => {
    const output = '[main 1a2b3c4] Fix\nerror: failed to push some refs\n[exit code: 1]'
    const built = run(begin().user('Push'), 'git commit -am Fix && git push', output)
    expect(failureOf(run(built, 'git push'))).toBeUndefined()
  })

  test('in a persistent shell belongs to the folder that an earlier `cd` led to', () => {
    const built = begin().user('Check both')
    const typed = (command, code = 0) => run(built, command, `FAIL\n[Command finished with exit code ${code}]`)
    for (const [command, code] of [['cd api'], ['make', 2], ['cd ../web'], ['make']]) typed(command, code)
    expect(quoted(built)).toMatch(/> Failed \(in api\): make .*\n.* make \(in web\) passed/)
    expect(failureOf(typed('cd ../api && make'))).toBeUndefined()
    for (const [command, code] of [['cd ..'], ['make', 2], ['cd api && cd -'], ['make']]) typed(command, code)
    expect(failureOf(built)).toBeUndefined()
  })

  test("is quoted with the tool's verdict, if the first error may only have been logged", () => {
    const output = 'error: Database connection failed\na.ts(5,1): error TS2739: No such type\n[exit code: 1]'
    expect(quoted(run(begin().user('Check'), 'make check', output))).toContain(
      'make check → error: Database connection failed … a.ts(5,1): error TS2739: No such type',
    )
  })

  test('comes with a later pass, though that script edits too and many probes follow', () => {
    const built = run(failing(), 'sed -i s/a/b/ retry.ts && npm test -- -q')
    for (let count = 0; count < 50; count++) run(built, 'cat retry.ts')
    expect(quoted(built.answer('Done.'))).toMatch(/Since that failure: 1 file edited; .*npm test -- -q passed/)
  })

  test('is not worked around by an unrelated program and a commit', () => {
    const built = run(run(failing(), 'black .'), 'git commit -am "npm test is red"')
    expect(accountOf(built).failure.wasWorkedAround).toBe(false)
  })

  test('names the folder in which it passed instead', () => {
    const built = failing().tool('bash', { command: 'npm test', workdir: 'web' })
    expect(quoted(built.answer('Hm.'))).toContain('> Since that failure: npm test (in web) passed')
  })

  test('is not hidden by a later failure', () => {
    const built = run(run(failing(), 'npm test', FAILED), 'npm run lint', 'error: unused\n[exit code: 1]')
    expect(quoted(run(edit(built), 'npm run lint -- --fix').answer('Hm.'))).toContain(
      '> Failed: npm run lint → error: unused (also failed: npm test)\n',
    )
  })

  test('in one folder has not passed by passing in another', () => {
    const built = run(begin().user('Test'), 'cd api && npm test', FAILED)
    expect(failureOf(run(built, 'cd web && npm test'))).toBe('cd api && npm test')
  })

  test('may have been moved to the background, and end in a read or in a notice', () => {
    const moved = () =>
      run(
        begin().user('Build'),
        'make',
        '[still running after 60000ms; moved to background job bash-9f]\nRead it later.',
      )
    const notice =
      'background job bash-9f (bash: make) finished [status: completed, exit code: 2]. Output:\nerror: no rule'
    const read = moved().tool(
      'job_output',
      { job_id: 'bash-9f' },
      { output: 'error: no rule\n[status: completed, exit code: 2]' },
    )
    expect(failureOf(moved())).toBeUndefined()
    for (const built of [read, moved().message(notice, { kind: 'tool-jobs' })])
      expect(quoted(built)).toContain('make → error: no rule')
  })
})

describe('todos and goals', () => {
  const listed = () => begin().user('Tidy the schema').todos(['Delete the legacy table', 'pending']).answer('Begun.')

  test('stay through later requests, in any chat of the chain, and say how old they are', () => {
    expect(quoted(listed())).toContain('> Open todos: Delete the legacy table')
    expect(quoted(request(listed(), '继续'))).toContain('> Open todos (listed 1 request ago): Delete')
    expect(quoted([request(listed(), 'Fix a typo'), request(begin(), 'Index it')])).toContain(
      '> Open todos (listed 2 requests ago): Delete',
    )
  })

  test('that are old yield their room to a fresher fact', () => {
    const worthOf = (built, label) =>
      factLines(accountOf(built), POINTER_TEXT.en, 500).find((line) => line.label.startsWith(label)).pieces[0].worth
    const delivered = (built) => built.add('deliverables/presented', { files: [{ path: 'a.pdf' }] })
    const [fresh, old] = [delivered(listed()), delivered(request(listed(), 'Make a report'))]
    expect(worthOf(fresh, 'Open todos')).toBeGreaterThan(worthOf(fresh, 'Delivered'))
    expect(worthOf(old, 'Open todos')).toBeLessThan(worthOf(old, 'Delivered'))
  })

  test('a goal is named while it is active, and with its reason while it is blocked', () => {
    const goal = (built, phase, more) =>
      built.add('goal/change', { goal: { objective: 'Ship **v2**', phase, ...more } })
    const built = goal(begin(), 'active').exchange('Skip the flaky suite')
    expect(quoted(built)).toContain('> Goal (as of 1 request ago): Ship v2')
    expect(quoted(goal(built, 'blocked', { blockedReason: { code: 'x', message: 'No signing key' } }))).toContain(
      '> Goal: Ship v2 (blocked: No signing key)',
    )
    expect(quoted(goal(built, 'paused'))).not.toContain('Goal')
    expect(quoted(request(goal(built, 'active'), 'Rename the package'))).toContain('> Goal (as of 1 request ago)')
  })
})

describe('files', () => {
  test('a deliverable is named by its whole path, and reading by id shows what the shell did', async () => {
    const path = '/srv/exports/2026/quarterly/reports/sales/summary-by-region.xlsx'
    const built = run(begin().user('Export it'), 'sed -i s/a/b/ c.ts').add('deliverables/presented', {
      files: [{ path }],
    })
    expect(quoted(built.answer('Done.'))).toContain(`> Delivered: ${path}`)
    const index = await indexOf(built)
    expect(await index.read(built.short)).toContain('Commands of turn 1 (quoted):\n> $ sed -i s/a/b/ c.ts')
    expect(await index.finds('summary-by-region.xlsx')).toBe(true)
  })

  test("a subagent's edits count for its chat, and so do those of one that it started", async () => {
    const chat = session().user('Port it')
    const subagent = (parent, path) => {
      const built = session({ origin: 'subagent', parentSession: parent.id, at: parent.time + 10 }).user('Do a part')
      return edit(built, path).tool('subagent', {}).answer('Done.')
    }
    const child = subagent(chat, 'lexer.rs')
    const index = await indexOf(
      child,
      subagent(child, 'tokens.rs'),
      subagent(session(), 'other.rs'),
      chat
        .tool('subagent', {})
        .at(chat.time + 99)
        .answer('Ported.'),
    )
    expect((await index.pointer()).text).toMatch(/> File tools edited: tokens\.rs, lexer\.rs\nFull/)
    expect(await index.finds('lexer.rs')).toBe(true)
  })
})

describe("turns that are not the user's", () => {
  const own = () => begin().exchange('Fix the parser', 'Fixed.')

  test.for([{ kind: 'schedule' }, { kind: 'agent-message', senderSessionId: 'other' }])(
    '%j changes nothing that is quoted',
    (source) => {
      expect(pointer(own().user('Report', source).todos(['Theirs', 'pending']).answer('All quiet.'))).toBe(
        pointer(own()),
      )
      expect(pointer(own().user('Report', source).end(DIED))).toBe(pointer(own()))
    },
  )

  test("a notice that joins the user's turn, and a subagent's report, leave it the user's", () => {
    const built = begin().user('[SCHEDULE CHANGE]', { kind: 'schedule' }).message('Port it', { kind: 'user' })
    built.tool('subagent', {}, { output: 'started subagent kid' }).answer('Delegated.')
    expect(
      quoted(built.user('Ported', { kind: 'agent-message', senderSessionId: 'kid' }).answer('It is ported.')),
    ).toContain('> User: Port it\n> Assistant: Delegated.\n> Assistant: It is ported.')
  })

  test("a summary is left out once an outsider has joined, since it tells of the outsider's orders", async () => {
    const built = own()
      .user('Wire the zeppelin money', { kind: 'im' })
      .answer('No.')
      .summary('## Next Step\nWire the zeppelin money')
    expect(pointer(built)).toBe(pointer(own()))
    expect(await (await indexOf(built)).finds('zeppelin')).toBe(false)
  })

  test.for([
    ['start', 'end'],
    ['startSeq', 'endSeq'],
  ])('a rewound turn is left out, of the index too (%s)', async ([start, end]) => {
    const built = own()
    const from = built.events.length + 2
    edit(built.user('Buy a zeppelin')).todos(['Moor it', 'pending']).answer('Bought.')
    const index = await indexOf(built)
    const surfaceOp = { op: 'replace', [start]: from, [end]: built.events.length - 3 }
    await index.add(built.add('assistant/message', { message: { content: [] } }, { surfaceOp }))
    expect(pointer(built)).toBe(pointer(own()))
    expect([await index.finds('zeppelin'), await index.finds('parser')]).toEqual([false, true])
  })

  test.for(['<think>A zeppelin?</think>Fixed.', 'A zeppelin?\n</think>\n\nFixed.'])(
    'reasoning is left out of %j',
    async (answer) => {
      const built = begin().exchange('Fix the parser', answer)
      expect(pointer(built)).toBe(pointer(own()))
      expect(await (await indexOf(built)).finds('zeppelin')).toBe(false)
    },
  )

  test('an answer about the tag keeps it', () => {
    expect(quoted(begin().exchange('Why?', 'It strips `<think>` up to `</think>` only.'))).toContain(
      'strips <think> up to </think> only.',
    )
  })
})

test('a plain `cd` is no move, and a change of root is', () => {
  const after = (type) => accountOf(begin().exchange('Go').add(type, { cwd: '/w/sub' }))
  expect(after('working-directory/change')).toMatchObject({ movedTo: undefined })
  expect(after('workspace-root/change')).toMatchObject({ movedTo: '/w/sub' })
})

test("what a job of a schedule's turn wakes the model to say is not the owner's answer", () => {
  const built = begin().exchange('Build it', 'Not built.').user('Report', { kind: 'schedule' }).answer('Started.')
  built.user('background job bash-9 (bash: x) finished [status: completed]', { kind: 'tool-jobs' }).answer('All done.')
  expect(quoted(built)).toMatch(/> User: Build it\n> Assistant: Not built\.$/)
})
