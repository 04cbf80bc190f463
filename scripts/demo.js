// Installs the plugin into a scratch DSH home, holds chats with the real `dsh` and a scripted model,
// and prints the pointer that the model received: for each tier, past a side question, and along a chain.
import { installedHome } from '../test/support/dsh.js'
import { RC8 } from '../test/support/hosts.js'

const SUMMARY = `## Primary Request and Intent
- Move the billing tables from MySQL to Postgres without downtime.

## Key Technical Concepts
- Dual writes, logical replication.

## Pending Jobs
- (none)

## Current Work
- Backfilling invoices in batches of 5,000 with scripts/backfill.ts; 62% done.

## Next Step
- Compare row counts, then switch reads behind the billing_pg flag.

## Critical Context
- Amounts are integer cents. Staging is postgres://app:hunter2@db.example/billing.`

const PLAN = `# Retry failed webhooks

## Context
A delivery that fails is lost today. Most failures are a 503 or a timeout, and the same request works a minute later.

## Steps
1. Add \`nextDelay()\` with full jitter, from 1 second up to 5 minutes
2. Requeue on a 5xx or a timeout
3. Move an event to a dead-letter queue after 8 attempts`

const ANSWER = `Failed deliveries now retry with exponential backoff.

| File | Change |
|---|---|
| \`retry.js\` | New \`nextDelay()\` with full jitter |

The migration for the \`attempts\` column **has not been applied**.`

const TEST = `import { nextDelay } from './retry.js'
if (nextDelay(20) > 300_000) throw new Error('the delay is over 5 minutes')`

const write = (file_path, content) => ({ tool: 'write', args: { file_path, content } })
const todos = (...items) => ({
  tool: 'todo_write',
  args: { todos: items.map(([content, status]) => ({ content, status })) },
})

function show(tier, { pointer }) {
  if (!pointer) throw new Error(`The model received no pointer for: ${tier}`)
  console.log(`\n── ${tier} · ${Buffer.byteLength(pointer)} bytes\n${pointer}`)
}

console.log('Installing the plugin into a scratch DSH home…')
// This host comes from npm, so the demo needs only Node.
const dsh = await installedHome(RC8)
try {
  const web = await dsh.web()
  const chat = (workspace, prompt, ...replies) => web.chat(prompt, { cwd: dsh.workspace(workspace), replies })

  dsh.model.title = 'Retry failed webhooks'
  const { id } = await chat(
    'webhooks',
    'Webhooks get lost when a customer is down. Never retry a 4xx.',
    'Nothing retries them.',
  )
  await web.command(id, '/plan')
  const planning = [
    { tool: 'exit_plan_mode', args: { plan: PLAN } },
    write('retry.js', 'export const nextDelay = (n) => 1000 * 2 ** n'),
    ANSWER,
  ]
  await Promise.all([
    web.prompt(id, 'Plan the fix.', { replies: planning }),
    web.answerCard(id, { selected: ['Approve'] }),
  ])
  await web.prompt(id, 'Add a test for the cap.', {
    replies: [
      write('retry.test.mjs', TEST),
      todos(['Add exponential backoff', 'completed'], ['Add a dead-letter queue', 'pending']),
      { tool: 'bash', args: { command: 'node retry.test.mjs', description: 'Run the test' } },
      'I added the test. It shows that the cap is missing.',
    ],
  })
  dsh.model.title = 'Listing open ports'
  show(
    'Three turns, with a plan and a failing test',
    await chat('webhooks', 'How do I list open ports?', 'Run `ss -ltnp`.'),
  )

  dsh.model.title = 'Continue previous work'
  await chat('webhooks', 'continue', 'The dead-letter table exists. Should its events be kept for 7 or 30 days?')
  show('After that side question, and a chat that only said "continue"', await chat('webhooks', 'Where were we?'))

  dsh.model.title = 'Billing migration to Postgres'
  dsh.model.summary = SUMMARY
  const billing = await chat(
    'billing',
    'Move the billing tables to Postgres.',
    'I read the schema and began the backfill. '.repeat(200),
  )
  await web.prompt(billing.id, 'Keep the backfill going.')
  await web.command(billing.id, '/compact')
  show("From DSH's compaction summary", await chat('billing', 'Carry on with it.'))

  dsh.model.title = '给 DSH 写一个会话接续插件'
  const handoff = { tool: 'write', args: { file_path: 'HANDOFF.md', content: '# 交接\n\n下一步：补测试。\n' } }
  await chat('plugin', '把进度写进交接文件。', handoff, '已写入 HANDOFF.md。')
  show('From a handoff file, for a Chinese prompt', await chat('plugin', '接着上次的做。'))
} finally {
  await dsh.close()
}
