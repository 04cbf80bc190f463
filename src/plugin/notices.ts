/** Builds the messages and `@` mentions that we put into a chat, in the only formats that DSH accepts. */
import { randomUUID } from 'node:crypto'
import type { Session } from '../logs/host-types.ts'
import { PLUGIN } from '../platform/name.ts'
import { clip } from '../text/budget.ts'
import type { Message } from './dsh.ts'

/** In DSH logs of this format version or later, a plugin's message has the plugin's name in `source.kind`. */
const OWN_KIND_FORMAT = 4

const NOTICE_SUMMARY_BYTES = 120

/** Makes a message from this plugin. If `source` has any other shape, DSH cannot open the session after its next upgrade. */
export function notice({ header }: Session, text: string, summary: string, id: string = randomUUID()): Message {
  const kind =
    (header.version ?? 0) >= OWN_KIND_FORMAT ? { kind: `plugin:${PLUGIN}` } : { kind: 'plugin', plugin: PLUGIN }
  const source = { ...kind, form: 'notice', summary: clip(summary, NOTICE_SUMMARY_BYTES) }
  return { id, role: 'user', content: [{ type: 'text', text }], source }
}

/** Makes the text that DSH's composer writes when the user mentions a session with `@`. */
export const mentionOf = (id: string, label: string): string =>
  `@[${label.replace(/[\\\]]/g, '\\$&')}](dsh-session:${Buffer.from(JSON.stringify(id)).toString('base64url')})`
