// Builds lib/. With --check, writes nothing and fails if lib/ differs from what it would write.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { build } from 'esbuild'

const shared = { bundle: true, packages: 'external', outdir: 'lib', charset: 'utf8', write: false }
const server = { ...shared, platform: 'node', format: 'esm', target: 'node22', splitting: true }

// DSH's page fails as a whole if a plugin's factory throws, so a failed `require` leaves a plugin that does nothing.
const browser = {
  ...shared,
  format: 'cjs',
  target: 'es2022',
  banner: {
    js: `window.__ModuleLoader__?.load?.({ id: "dsh-session-continuity", factory(require) {
var module = { exports: {} };
try {`,
  },
  footer: {
    js: `} catch (error) {
  console.warn("session-continuity:", error);
  return { inject: [], apply() {} };
}
return module.exports;
} });`,
  },
  loader: { '.css': 'text' },
}

const builds = await Promise.all([
  build({
    ...server,
    entryPoints: { index: 'src/index.ts', cli: 'src/cli/main.ts', worker: 'src/indexing/worker.ts' },
  }),
  build({ ...browser, entryPoints: { client: 'src/client/index.tsx' } }),
])
const files = new Map(builds.flatMap((result) => result.outputFiles).map((file) => [basename(file.path), file.text]))

const present = existsSync('lib') ? readdirSync('lib') : []
const stale = [...new Set([...present, ...files.keys()])].filter(
  (name) => !present.includes(name) || readFileSync(`lib/${name}`, 'utf8') !== files.get(name),
)

if (process.argv.includes('--check') && stale.length > 0) {
  console.error(`lib/ is stale (${stale.join(', ')}). Run \`npm run build\` and commit the result.`)
  process.exit(1)
}
mkdirSync('lib', { recursive: true })
for (const name of stale) {
  const text = files.get(name)
  if (text === undefined) rmSync(`lib/${name}`)
  else writeFileSync(`lib/${name}`, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 })
}
