// Installs the plugin into a scratch DSH home, holds chats with the real `dsh` and a scripted model,
// and prints the pointer that the model received: for each tier, past a side question, and along a chain.
import { installedHome } from '../test/support/dsh.js'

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

const LONG_ANSWER = `Great question! Failed deliveries now retry with exponential backoff, from 1 second up to 5 minutes.

## Summary of changes

| File | Change |
|---|---|
| \`src/webhooks/retry.ts\` | New \`nextDelay()\` with full jitter |
| \`src/webhooks/deliver.ts\` | Requeues on a 5xx or a timeout |

\`\`\`ts
export const nextDelay = (attempt: number) => {
  return Math.random() * Math.min(MAX_DELAY, BASE_DELAY * 2 ** attempt)
}
\`\`\`

- **Jitter** keeps a recovering endpoint from being hit by every queued event in the same second.
- **A 4xx** is never retried, since sending the same request again would only get the same reply.

The migration for the \`attempts\` column **has not been applied**.

All 31 tests pass. Would you like me to add a metrics dashboard as well? Let me know if you have any questions!`

function show(tier, { pointer }) {
  if (!pointer) throw new Error(`The model received no pointer for: ${tier}`)
  console.log(`\n── ${tier} · ${Buffer.byteLength(pointer)} bytes\n${pointer}`)
}

console.log('Installing the plugin into a scratch DSH home…')
const dsh = await installedHome()
try {
  const web = await dsh.web()
  const chat = (workspace, prompt, ...replies) => web.chat(prompt, { cwd: dsh.workspace(workspace), replies })

  dsh.model.title = 'Retry failed webhooks'
  const todos = [
    { content: 'Add exponential backoff', status: 'completed' },
    { content: 'Add a dead-letter queue', status: 'pending' },
  ]
  await chat(
    'webhooks',
    'Make failed webhook deliveries retry with backoff.',
    { tool: 'todo_write', args: { todos } },
    LONG_ANSWER,
  )
  dsh.model.title = 'Listing open ports'
  const aside = await chat('webhooks', 'How do I list open ports?', 'Run `ss -ltnp`.')
  show(`From a last answer of ${LONG_ANSWER.length} bytes`, aside)

  dsh.model.title = 'Continue previous work'
  show('A side question is passed over', await chat('webhooks', 'continue', 'I applied the migration on staging.'))
  await chat('webhooks', 'continue', 'The dead-letter table exists. Should its events be kept for 7 or 30 days?')
  show('After two chats that only said "continue"', await chat('webhooks', 'Where were we?'))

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
