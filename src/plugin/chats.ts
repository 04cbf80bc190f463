/** A chat as commands, tools and the browser see it. Only the owner's can be opened. */
import { Catalogue } from '../catalogue/catalogue.ts'
import { type CommandContext, excluded } from '../commands/context.ts'
import type { Settings } from '../config.ts'
import type { Folder } from '../files/inside.ts'
import { compactedParts } from '../indexing/compacted.ts'
import type { Session } from '../logs/host-types.ts'
import { CHAT } from '../messages/chat.ts'
import { Refusal } from '../messages/phrase.ts'
import { SEARCH } from '../messages/search.ts'
import { within } from '../platform/deadlines.ts'
import type { Recall } from '../search/recall.ts'
import type { Workspace } from '../store/rows.ts'
import type { Language } from '../text/language.ts'
import type { Digest } from '../work/digest.ts'
import { idMatches, shortId } from '../work/ids.ts'
import type { Transcript } from '../work/transcript.ts'
import { languageOfChat } from '../work/turns.ts'
import type { Agent, Dsh } from './dsh.ts'
import type { HostLogs } from './host-logs.ts'
import type { Pointers } from './pointers.ts'

const READ_MS = 10_000

export interface Chat extends CommandContext {
  session: Session
  agent: Agent | undefined
  transcript: Transcript
  self: string
  archived: ReadonlySet<string>
  /** The sessions that this chat's pointer leads to, latest first. */
  pointedChain(): Promise<Digest[]>
  /** The session with that id if this chat's pointer leads to it. It may be read, whatever `scope` says. */
  pointedSession(typed: string): Promise<{ id: string; workspace: Workspace } | undefined>
}

interface ChatRequest {
  session: Session
  agent?: Agent | undefined
  language: Language
  /** Else it is the last prompt's. */
  zone?: string | undefined
  signal?: AbortSignal | undefined
}

interface ChatNeeds {
  dsh: Dsh
  settings: Settings
  catalogue: Catalogue
  recall: Recall
  logs: HostLogs
  chainOf: Pointers['chainOf']
}

export class Chats {
  /** The browser that last spoke of each chat. A command does not say which one it came from. */
  readonly browsers = new WeakMap<Session, { language: Language; zone: string }>()
  readonly #needs: ChatNeeds

  constructor(needs: ChatNeeds) {
    this.#needs = needs
  }

  /** The setting decides. With `auto`, the language of the chat's last prompt does, or else that of the page. */
  languageFor(session: Session | undefined): Language {
    const { settings, logs } = this.#needs
    if (settings.language !== 'auto') return settings.language
    if (!session) return 'en'
    return languageOfChat(logs.openSessions.transcript(session).entries) ?? this.browsers.get(session)?.language ?? 'en'
  }

  async open({ session, agent, language, zone, signal }: ChatRequest): Promise<Chat> {
    const { settings, recall, catalogue, logs } = this.#needs
    const { workspaces } = catalogue
    const { id, cwd } = session.header
    if (!cwd) throw new Refusal(CHAT.noWorkspace)
    const transcript = logs.openSessions.transcript(session)
    if (!(await within(READ_MS, signal, () => this.#isOwners(transcript)))) throw new Refusal(CHAT.notOwner)
    const [here, folder] = await Promise.all([workspaces.add(cwd), this.#folderOf(session, cwd)])
    const also = folder.root === cwd ? here : await workspaces.add(folder.root)
    if (!here || !also) throw excluded(workspaces)
    const clock = { now: Date.now(), zone: zone || transcript.zone }
    const pointedChain: Chat['pointedChain'] = async () =>
      transcript.pointedTo ? this.#needs.chainOf(session, transcript.pointedTo.shortId, signal) : []
    const pointedSession: Chat['pointedSession'] = async (typed) => {
      const named = (await pointedChain()).find(
        (digest) => idMatches(digest.id, typed) && typed.length >= shortId(digest.id).length,
      )
      const workspace = named && (await workspaces.get(named.cwd))
      return workspace && { id: named.id, workspace }
    }
    const compacted: Chat['compacted'] = async () => {
      const parts = await compactedParts(transcript)
      const [title, time] = [SEARCH.compacted[language], parts.at(-1)?.passages().at(-1)!.at]
      const unstored = { key: 0, path: null, revision: null, supersededBy: null }
      return time === undefined
        ? undefined
        : { document: { ...unstored, id, cwd, kind: 'session', title, time }, parts }
    }
    return {
      compacted,
      archived: logs.archived(),
      isInTurn: (other) => logs.openSessions.isInTurn(other),
      settings,
      recall,
      here,
      also,
      catalogue,
      pointedChain,
      pointedSession,
      folder,
      clock,
      language,
      session,
      agent,
      transcript,
      self: id,
      signal,
    }
  }

  /** A subagent answers to whoever drives the chat that it came from. */
  async #isOwners({ header: { origin, parentSession }, outsiders }: Transcript): Promise<boolean> {
    const { dsh, logs } = this.#needs
    if (outsiders || !origin || !parentSession) return !outsiders
    const open = dsh.get('sessions')?.get?.(parentSession)
    const parent = open ? logs.openSessions.transcript(open) : await logs.readThroughHost(parentSession)
    return parent !== undefined && this.#isOwners(parent)
  }

  /** Where the session may write, which follows it into a worktree. A policy that cannot be read forbids writing. */
  async #folderOf(session: Session, cwd: string): Promise<Folder> {
    const { dsh, catalogue } = this.#needs
    const folder = await catalogue.faults.guard('sandboxPolicy', () => {
      const policy = dsh.get('sandboxPolicy')
      if (!policy) return { root: cwd, readOnly: false }
      const { mode, workspaceRoot } = policy.resolve({ session })
      return { root: typeof workspaceRoot === 'string' ? workspaceRoot : cwd, readOnly: mode === 'read-only' }
    })
    return folder ?? { root: cwd, readOnly: true }
  }
}
