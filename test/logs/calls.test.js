// What the fold reads from tool calls in cases that the end-to-end tests cannot produce, such as those of Windows.
import { describe, expect, test } from 'vitest'
import { transcriptOf } from '../../src/logs/fold.ts'
import { outcomeOf } from '../../src/work/outcome.ts'
import { accountOf, begin, edit, quoted, run } from '../support/pointers.js'

const entriesOf = ({ header, events }, wanted) =>
  transcriptOf(header, events).entries.filter(({ role }) => role === wanted)

const RESET =
  '\nThe persistent pwsh shell was reset; the next pwsh call starts from the workspace with a fresh current directory and environment.'
const OMITTED = '\n\n(Omitted 14434 bytes. Full formatted result stored at: C:\\Temp\\a (1)\\pwsh.txt. Use read.)'

test.for([
  [`构建失败\r\n[exit code: -1073741819]${OMITTED}`, 'exit code: -1073741819'],
  [`构建失败\n[shell exited: code 3]${RESET}`, 'exit code: 3'],
  [`[shell killed by signal: SIGKILL]${RESET}`, 'shell killed by signal: SIGKILL'],
  [
    `Your command timed out after 300 seconds or experienced an OOM error. Below is partial output:\n构建中${RESET}`,
    'timed out after 300 seconds',
  ],
  ['[timed out after 200ms]\n[exit code: 1]', 'exit code: 1'],
  ['构建中\n[stopped: cancelled by the user]\n[exit code: 1]', 'stopped'],
  [`[shell exited]${RESET}`, 'unknown'],
  ['构建失败\n[exit code: 1]\nA note that we have never seen.', 'unknown'],
  [`[shell exited: code 0]${RESET}`, 'passed'],
  [`构建完成${OMITTED}`, 'passed'],
  ['[exit code: 1]\n[Command finished with exit code 0]', 'passed'],
])('a PowerShell result of %j is read as: %s', ([output, expected]) => {
  const built = begin().user('构建').tool('pwsh', { command: 'msbuild' }, { output })
  const [{ failure, unfinished }] = entriesOf(built, 'command')
  expect(failure ?? unfinished ?? 'passed').toBe(expected)
})

describe('a background job', () => {
  const started = (command) =>
    run(run(begin().user('Test'), 'npm test', 'FAIL a\n[exit code: 1]'), command, 'started background job j')
  const settled = (built, status, detail) => built.add('job/settled', { jobId: 'j', status, detail }).answer('Done.')

  test('has passed when DSH logs that, unless a pipe hides its exit code and nobody read its output', () => {
    expect(quoted(settled(started('npm test'), 'completed', 'exit code: 0'))).toMatch(/> Assistant: Done\.$/)
    expect(quoted(settled(started('npm test | tail'), 'completed', 'exit code: 0'))).toMatch(
      /> Failed: npm test → FAIL a\n> Outcome unknown: npm test \| tail$/,
    )
  })

  test('that was killed is no longer said to run in the background', () => {
    expect(quoted(settled(started('npm run dev'), 'killed', 'signal: SIGTERM'))).not.toContain('npm run dev')
  })
})

describe('folders', () => {
  test.for([
    ['/w', '/w/api', 'src/a.ts', '../web', '/srv/b.ts', '/srv/b.ts'],
    ['C:\\W', 'C:\\W\\api', 'src\\a.ts', 'c:/w/web/', 'D:\\srv\\b.ts', 'D:/srv/b.ts'],
    ['\\\\nas\\w', '\\\\nas\\w\\api', '.\\src\\a.ts', '..\\web', 'D:/b.ts', 'D:/b.ts'],
  ])('in %s are relative to the workspace', ([cwd, moved, file, workdir, outside, outsideAsTold]) => {
    const built = run(begin('Paths', { cwd }).user('Go'), 'make').add('working-directory/change', { cwd: moved })
    edit(edit(run(built, 'make').tool('pwsh', { command: 'make', workdir }), file), outside)
    expect(entriesOf(built, 'command').map(({ folder }) => folder)).toEqual(['.', 'api', 'web'])
    expect(entriesOf(built, 'file').map(({ text }) => text)).toEqual(['api/src/a.ts', outsideAsTold])
  })

  test('come from the result where the move was not read, unless a link leads out of the workspace', () => {
    const built = begin()
      .user('Go')
      .tool('bash', { command: 'make' }, { meta: { cwd: '/w/api' } })
      .tool('write', { file_path: 'a.ts' }, { meta: { path: '/w/api/a.ts' } })
      .tool('write', { file_path: 'b.ts' }, { meta: { path: '/real/w/b.ts' } })
    expect(entriesOf(built, 'command')[0].folder).toBe('api')
    expect(entriesOf(built, 'file').map(({ text }) => text)).toEqual(['api/a.ts', 'b.ts'])
  })
})

describe('subagents', () => {
  const delegated = () => begin().user('Audit').add('subagent/catalog', { childId: 'kid' }).answer('Delegated.')
  const from = (built, kind, senderSessionId = 'kid') => built.user('News', { kind, senderSessionId })
  const outcome = (built) => outcomeOf(accountOf(built).turns).text

  test("a message from a session that is not the chat's child changes nothing", () => {
    expect(outcome(from(delegated(), 'agent-message', 'other').answer('Not ours.'))).toBe('Delegated.')
  })

  test('the notice that one ended leads to the answer if it had sent no report', () => {
    expect(outcome(from(delegated(), 'subagent-settled').answer('Two leaks.'))).toBe('Two leaks.')
  })

  test('the answer to a report outlasts any number of such notices', () => {
    const built = from(delegated(), 'agent-message').answer('Two leaks.')
    for (const text of ['It ended.', 'It ended again.']) from(built, 'subagent-settled').answer(text)
    expect(outcome(built)).toBe('Two leaks. It ended again.')
  })

  test("a subagent's edits count whoever woke it", () => {
    const child = begin('Child', { origin: 'subagent' }).exchange('Wait')
    expect(entriesOf(edit(from(child, 'agent-message', 'lead')), 'file')).toHaveLength(1)
  })
})

test('a path that is far too long is cut before its folders are checked', () => {
  const { header, events } = begin()
    .user('Edit')
    .tool('edit', { file_path: '/x'.repeat(300_000) })
  expect(transcriptOf(header, events).visited.map((folder) => folder.length)).toEqual([4096])
})
