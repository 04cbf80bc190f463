/** A chat as commands, tools and the browser see it. Its workspace is always the host's session's. */
import { type CommandContext, excluded } from '../commands/context.ts'
import type { Session } from '../logs/host-types.ts'
import { CHAT } from '../messages/chat.ts'
import { Refusal } from '../messages/phrase.ts'
import { within } from '../platform/deadlines.ts'
import { saysSomething } from '../sessions/digest.ts'
import type { Transcript } from '../sessions/transcript.ts'
import { type Language, languageOf } from '../text/language.ts'
import type { Agent } from './dsh.ts'
import type { Runtime } from './runtime.ts'

const READ_MS = 10_000

export interface Chat extends CommandContext {
  runtime: Runtime
  session: Session
  agent: Agent | undefined
  transcript: Transcript
  self: string
  signal: AbortSignal
}

/** The setting; else Chinese for Chinese input; else the language of the last prompt; else the browser's. */
export function languageFor(
  { settings, browser, openSessions }: Runtime,
  session: Session | undefined,
  input = '',
): Language {
  if (settings.language !== 'auto') return settings.language
  if (languageOf(input) === 'zh') return 'zh'
  const prompt =
    session &&
    openSessions.transcript(session)?.said.findLast(({ role, text }) => role === 'user' && saysSomething(text))
  return prompt ? languageOf(prompt.text) : (browser.language ?? 'en')
}

/** A policy that cannot be read is taken to forbid writing. */
async function isReadOnly({ dsh, faults }: Runtime, session: Session): Promise<boolean> {
  return (
    (await faults.guard('sandboxPolicy', () => dsh.get('sandboxPolicy')?.resolve({ session }).mode === 'read-only')) ??
    true
  )
}

export async function openChat(
  runtime: Runtime,
  {
    session,
    agent,
    language,
    signal,
  }: { session: Session; agent?: Agent | undefined; language: Language; signal?: AbortSignal | undefined },
): Promise<Chat> {
  const { settings, store, recall, workspaces, browser } = runtime
  const { id, cwd } = session.header
  if (!cwd) throw new Refusal(CHAT.noWorkspace)
  const here = await workspaces.add(cwd)
  if (!here) throw excluded()
  const transcript = await within(READ_MS, signal, (limit) => runtime.transcript(session, limit))
  const folder = { root: cwd, readOnly: await isReadOnly(runtime, session) }
  const clock = { now: Date.now(), zone: transcript.zone ?? browser.zone }
  const context = { settings, store, recall, here, folder, clock, language }
  return { ...context, runtime, session, agent, transcript, self: id, signal: signal ?? runtime.lifetime }
}
