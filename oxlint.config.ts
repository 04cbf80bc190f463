import { defineConfig, type OxlintOverride } from 'oxlint'

/** The folders of `src/`. Each may import only from those after it. */
const ROOMS = [
  'plugin',
  'cli',
  'commands',
  'pointer',
  'sessions',
  'indexing',
  'search',
  'notes',
  'logs',
  'catalogue',
  'store',
  'work',
  'git',
  'files',
  'messages',
  'text',
  'platform',
]
/** These files, and the browser half, stand just above `messages/`. */
const SHARED = ['config', 'faults', 'protocol']
/** The folders above `sessions/` reach these only through it. They may import types from them. */
const BEHIND_SESSIONS = ['indexing', 'catalogue', 'store']
const SESSIONS = ROOMS.indexOf('sessions')
const MESSAGES = ROOMS.indexOf('messages')

function forbid(files: string, folders: string[], modules: string[] = []): OxlintOverride {
  const group = [...folders.map((name) => `**/${name}/**`), ...['index', ...modules].map((name) => `**/${name}.ts`)]
  const message = 'Imports run down the list in oxlint.config.ts only.'
  const zlib = {
    name: 'node:zlib',
    message: 'Use platform/zstd.ts: unguarded, zlib can abort DSH when the worker stops.',
  }
  const isAboveSessions = ROOMS.slice(0, SESSIONS).some((room) => files === `src/${room}/**`)
  const behindSessions = {
    group: BEHIND_SESSIONS.map((name) => `**/${name}/**`),
    message: 'Ask sessions/sessions.ts.',
    allowTypeImports: true,
  }
  const patterns = [{ group, message }, ...(isAboveSessions ? [behindSessions] : [])]
  return {
    files: [files],
    rules: { 'no-restricted-imports': ['error', { paths: [zlib], patterns }] },
  }
}

export default defineConfig({
  plugins: ['typescript', 'unicorn', 'oxc', 'import', 'promise'],
  categories: { correctness: 'error' },
  rules: {
    eqeqeq: ['error', 'smart'],
    'import/no-cycle': 'error',
    'typescript/no-explicit-any': 'error',
    'no-control-regex': 'off',
  },
  ignorePatterns: ['lib'],
  overrides: [
    ...ROOMS.map((room, rank) =>
      forbid(`src/${room}/**`, ['client', ...ROOMS.slice(0, rank)], rank < MESSAGES ? [] : SHARED),
    ),
    forbid('src/plugin/**', ['cli', 'client']),
    forbid(`src/{client/**,${SHARED.map((name) => `${name}.ts`).join(',')}}`, ROOMS.slice(0, MESSAGES)),
  ],
})
