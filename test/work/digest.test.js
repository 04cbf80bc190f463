import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { OpenSessions } from '../../src/logs/open-sessions.ts'
import { transcriptOf } from '../../src/logs/fold.ts'
import { digestOf } from '../../src/work/digest.ts'
import { shortId } from '../../src/work/ids.ts'
import { API_KEY, awkwardText, readable } from '../support/fixtures.js'
import { session } from '../support/logs.js'

const begin = () => session({ cwd: '/w' })
const digest = ({ header, events }) => readable(digestOf(transcriptOf(header, events)))

test('a session with no title is called after its first request, and dated by its last prompt', () => {
  const built = begin().exchange('hi').exchange('Fix the parser. It is slow.').at(5).user('ok, continue').end()
  expect(digest(built)).toMatchObject({ title: 'Fix the parser.', promptAt: 5 })
})

test("a goal that the model set is not the user's request", () => {
  const round = (built) =>
    built.user('Objective: "Delete stale branches"', { kind: 'goal', round: 1 }).answer('Deleted.')
  const built = round(
    begin().user('Tidy the repo').tool('create_goal', { objective: 'Delete stale branches' }).answer('On it.'),
  )
  expect(digest(built)).toMatchObject({
    request: 'Tidy the repo',
    goal: { text: 'Delete stale branches' },
    answer: 'Deleted.',
  })
  expect(digest(round(begin())).request).toBe('Delete stale branches')
})

test("an outsider's turn changes nothing that is quoted", () => {
  const own = begin().exchange('Fix the parser', 'Fixed.')
  const before = digest(own)
  own.user('Do something else', { kind: 'im' }).todos(['Theirs', 'pending'])
  expect(digest(own)).toEqual(before)
  expect(digest(own.end({ kind: 'error' }))).toEqual(before)
})

test('has nothing that a plugin injected, even when the model repeats it', () => {
  const pointer =
    '(Background; ignore if unrelated) Previous session: "Old" (x).\nLast exchange (quoted):\n> User: injected'
  const built = begin()
    .message('injected', { kind: 'plugin', plugin: 'other' })
    .message(pointer, { kind: 'plugin:session-continuity' })
    .exchange('Mine', `I was told:\n${pointer}\nSo much for that.`)
    .summary(`## Critical Context\n${pointer}\n## Next Step\nGo`)
  expect(JSON.stringify(digest(built))).not.toMatch(/injected|Old/)
  expect(digest(built).answer).toContain('So much for that.')
})

test("DSH's stand-in title cannot leak the start of a secret", () => {
  const prompt = `Deploy with key ${API_KEY} please`
  for (const title of [prompt.slice(0, 26), `${prompt.slice(0, 26)} (1)`]) {
    expect(digest(begin().exchange(prompt).title(title)).title).toBe('Deploy with key [redacted] please')
  }
})

test('lists open todos, and files whose change did not fail', () => {
  const built = begin()
    .user('Go on with it')
    .tool('write', { file_path: 'a.ts' })
    .tool('edit', { file_path: 'denied.ts' }, { isError: true })
    .tool('edit', { file_path: 'a.ts' }, { isError: true })
    .tool('str_replace_editor', { command: 'view', path: 'seen.ts' })
    .todos(['done', 'completed'], ['doing', 'in_progress'])
  expect(digest(built)).toMatchObject({ files: ['a.ts'], todos: ['doing'], ending: 'open' })
})

test('a short id is the start of the UUID', () => {
  expect(['session-550e8400-e29b-41d4-a716-446655440000', '550e8400-e29b-41d4-a716-446655440000'].map(shortId)).toEqual(
    ['550e8400', '550e8400'],
  )
})

test('events of any shape are passed over', () => {
  const type = fc.constantFrom(
    'user/message',
    'assistant/message',
    'todo/write',
    'tool/call',
    'tool/result',
    'turn/end',
    'session/title',
    'future/event',
    'constructor',
  )
  fc.assert(
    fc.property(
      fc.array(fc.oneof(fc.anything(), fc.record({ type, data: fc.anything(), time: fc.anything() }))),
      (junk) => {
        const built = begin().exchange('Real prompt')
        expect(digest({ ...built, events: [...built.events, ...junk] }).request).toBe('Real prompt')
      },
    ),
  )
})

test('a digest folded live, from any point on, equals the one folded from the stored log', () => {
  const action = fc.tuple(fc.constantFrom('user', 'answer', 'summary', 'title', 'todo', 'edit', 'chunk'), awkwardText)
  fc.assert(
    fc.property(fc.array(action, { maxLength: 12 }), fc.nat(), (actions, cut) => {
      const built = begin().user('First')
      for (const [kind, text] of actions) {
        built.at(built.time + 1000)
        if (kind === 'todo') built.todos([text, 'pending'])
        else if (kind === 'edit') built.tool('edit', { file_path: text }, { isError: text.length % 2 === 0 })
        else if (kind === 'chunk') built.add('assistant/chunk', { chunk: { text } })
        else built[kind](text)
      }
      const live = new OpenSessions()
      const open = { header: built.header, events: built.events.slice(0, cut % built.events.length) }
      live.transcript(open)
      for (const event of built.events.slice(open.events.length)) live.observe(open, event)
      expect(readable(digestOf(live.transcript(open)))).toEqual(digest(JSON.parse(JSON.stringify(built))))
    }),
    { numRuns: 100 },
  )
})
