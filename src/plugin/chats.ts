/** Prepares a chat for a command, a tool or the page. It refuses a chat with a prompt from anyone but the DSH user. */
import { type CommandContext, excluded } from '../commands/context.ts'
import type { Folder } from '../files/inside.ts'
import type { Session } from '../logs/host-types.ts'
import { CHAT } from '../messages/chat.ts'
import { Refusal } from '../messages/phrase.ts'
import { withTimeout } from '../platform/deadlines.ts'
import type { Language } from '../text/language.ts'
import type { Transcript } from '../work/transcript.ts'
import { languageOfChat } from '../work/turns.ts'
import type { Agent } from './dsh.ts'
import type { Runtime } from './runtime.ts'

const READ_MS = 10_000

export interface Chat extends CommandContext {
  runtime: Runtime
  session: Session
  agent: Agent | undefined
  transcript: Transcript
  self: string
}

interface ChatRequest {
  session: Session
  agent?: Agent | undefined
  language: Language
  /** The user's time zone. If it is not given, that of the chat's last prompt is used. */
  zone?: string | undefined
  signal?: AbortSignal | undefined
}

/** Uses the `language` setting. If that is `auto`, it uses the language of the last prompt, or else of the page. */
export function languageFor({ settings, logs, browsers }: Runtime, session: Session | undefined): Language {
  if (settings.language !== 'auto') return settings.language
  if (!session) return 'en'
  return languageOfChat(logs.openSessions.transcript(session).entries) ?? browsers.get(session)?.language ?? 'en'
}

export async function openChat(
  runtime: Runtime,
  { session, agent, language, zone, signal }: ChatRequest,
): Promise<Chat> {
  const { settings, sessions, logs } = runtime
  const { workspaces } = sessions
  const { id, cwd } = session.header
  if (!cwd) throw new Refusal(CHAT.noWorkspace)
  const transcript = logs.openSessions.transcript(session)
  if (!(await withTimeout(READ_MS, signal, () => isOwners(runtime, transcript)))) throw new Refusal(CHAT.notOwner)
  const [here, folder] = await Promise.all([workspaces.add(cwd), folderOf(runtime, session, cwd)])
  const also = folder.root === cwd ? here : await workspaces.add(folder.root)
  if (!here || !also) throw excluded(workspaces)
  const clock = { now: Date.now(), zone: zone || transcript.zone }
  const asker = { here, also, self: id, transcript, archived: logs.archived(), clock, signal }
  return { ...asker, runtime, settings, sessions, folder, language, session, agent }
}

/** True if no outsider (another person or a webhook) has sent a prompt to this chat, or to a subagent's parent chat. */
async function isOwners(
  runtime: Runtime,
  { header: { origin, parentSession }, outsiders }: Transcript,
): Promise<boolean> {
  const { dsh, logs } = runtime
  if (outsiders || !origin || !parentSession) return !outsiders
  const open = dsh.get('sessions')?.get?.(parentSession)
  const parent = open ? logs.openSessions.transcript(open) : await logs.readThroughHost(parentSession)
  return parent !== undefined && isOwners(runtime, parent)
}

/**
 * The folder in which the session may write, which is its worktree if it has entered one. If DSH's policy cannot be
 * read, writing is forbidden.
 */
async function folderOf({ dsh, faults }: Runtime, session: Session, cwd: string): Promise<Folder> {
  const folder = await faults.guard('sandboxPolicy', () => {
    const policy = dsh.get('sandboxPolicy')
    if (!policy) return { root: cwd, readOnly: false }
    const { mode, workspaceRoot } = policy.resolve({ session })
    return { root: typeof workspaceRoot === 'string' ? workspaceRoot : cwd, readOnly: mode === 'read-only' }
  })
  return folder ?? { root: cwd, readOnly: true }
}
