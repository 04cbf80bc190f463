/** Connects our views to DSH's page and to the plugin. DSH's services vary by version, so each is looked up on use. */
import type { ReactNode } from 'react'
import { PAGE } from '../messages/page.ts'
import { type AllMethods, type Answer, type Call, PROTOCOL, RPC_NAME } from '../protocol.ts'
import type { Language } from '../text/language.ts'
import type { Composer } from './composer.ts'
import type { CommandMenu } from './slash-menu.ts'

export type View = (props: never) => ReactNode

/** A chat in the page's list. Its preset is in `agentPreset` on DSH rc.8, and in `projectionValues` on newer DSH. */
interface ListedChat {
  agentPreset?: string
  projectionValues?: { agentPreset?: string | null }
}

interface Services {
  connection: {
    rpc: { call(channel: string, endpoint: string, payload: Call): Promise<{ ok?: boolean; value?: Answer }> }
    api?: { agentPresets?: { select?(choice: { sessionId: string; agentPreset: string }): Promise<unknown> } }
  }
  commandUi: CommandMenu
  conversation: { input: { for(chat: Page): Composer } }
  remote: { $on(event: string, listener: () => void): unknown }
  locale: { getSnapshot?(): { active?: string } }
  sessions: {
    create?(request: { workspaceId: string; agentPreset: string | undefined }): Promise<string>
    open?(id: string): unknown
    scope?(id: string): Page | undefined
    refresh?(): Promise<unknown>
    list?: { getSnapshot(): { byId: Record<string, ListedChat> } }
  }
  uiConversation: { events: { register(definition: object): unknown } }
  uiWorkspace: { openSession?(id: string): unknown }
  workspaces: { list?: { getSnapshot(): { items: { workspaceId: string; sessionIds: string[] }[] } } }
  slots: {
    inject(name: string, register: () => unknown): unknown
    register(entry: object, view: View): unknown
  }
}

/** The object that DSH's plugin framework, Cordis, passes to our code in the web page. */
export interface Page {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  inject<Name extends keyof Services>(names: Name[], use: (page: Page & Pick<Services, Name>) => void): unknown
  on(name: string, listener: () => void): unknown
  effect(start: () => () => void): unknown
}

/** The plugin's address on newer DSH versions, followed by its address on DSH rc.8. */
const ROUTES = [
  ['/api', RPC_NAME],
  [`/${RPC_NAME}`, 'call'],
] as const

/** Runs `work`, and prints any error in the console. If the error reached DSH, the whole page would fail. */
export function safely<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch (error) {
    return void console.warn(`${RPC_NAME}:`, error)
  }
}

/** DSH could not be reached. */
export class NoAnswer extends Error {}

export class Bridge {
  /** A random id by which the plugin can distinguish this browser tab from others. */
  readonly tabId = Math.random().toString(36)
  /** The ids of the commands that `ChatRow` shows, so that they stay visible when DSH collapses their turn. */
  readonly unfoldedCommands = new Set<string>()
  /** The ids of the commands whose reply is shown above the prompt field. Their rows in the chat omit that reply. */
  readonly dockedReplies = new Set<string>()
  /** The result of the latest call. `upgraded` means that the plugin and this page now use different protocols. */
  hostStatus: 'up' | 'down' | 'upgraded' = 'up'
  readonly #page: Page
  readonly #listeners = new Set<() => void>()
  #routes = [...ROUTES]

  constructor(page: Page) {
    this.#page = page
  }

  get language(): Language {
    const active = safely(() => this.#page.get('locale')?.getSnapshot?.().active)
    return /^zh/i.test(active ?? navigator.language) ? 'zh' : 'en'
  }

  /** Makes every view fetch its data again. Call it when the plugin's state or the language may have changed. */
  readonly refreshViews = (): void => this.#listeners.forEach((listener) => safely(listener))

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  call<Name extends keyof AllMethods>(
    sessionId: string,
    method: Name,
    input: Parameters<AllMethods[Name]>[0],
  ): Promise<ReturnType<AllMethods[Name]>> {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? ''
    return this.#send({ language: this.language, zone, method, sessionId, input }) as Promise<
      ReturnType<AllMethods[Name]>
    >
  }

  /** The chat's composer (its prompt field). Undefined if DSH does not show that chat. */
  composer(id: string): Composer | undefined {
    const scope = safely(() => this.#page.get('sessions')?.scope?.(id))
    return scope && safely(() => scope.get('conversation')?.input.for(scope))
  }

  async open(id: string): Promise<void> {
    const [workspace, sessions] = [this.#page.get('uiWorkspace'), this.#page.get('sessions')]
    // The page's list lacks any chat that another process has made since the page loaded.
    if (!safely(() => sessions?.list?.getSnapshot().byId[id])) await sessions?.refresh?.()
    if (workspace?.openSession) await workspace.openSession(id)
    else if (sessions?.open) await sessions.open(id)
    else throw new Error(PAGE.unsupported[this.language])
  }

  /** Undefined for a chat that is in no workspace of the page, such as one that headless DSH made. */
  workspaceOf(id: string): string | undefined {
    const workspaces = safely(() => this.#page.get('workspaces')?.list?.getSnapshot().items)
    return workspaces?.find(({ sessionIds }) => sessionIds.includes(id))?.workspaceId
  }

  /** Creates a blank chat, asks DSH to give it the preset of the chat `like`, and returns its id. */
  async createChat(workspaceId: string, like: string): Promise<string> {
    const sessions = this.#page.get('sessions')
    if (!sessions?.create) throw new Error(PAGE.unsupported[this.language])
    const listed = sessions.list?.getSnapshot().byId[like]
    const agentPreset = listed?.projectionValues?.agentPreset ?? listed?.agentPreset
    const sessionId = await sessions.create({ workspaceId, agentPreset })
    // DSH rc.8 ignores the preset in `create`, so we set it here. Newer versions have no `agentPresets.select`.
    if (agentPreset) await this.#page.get('connection')?.api?.agentPresets?.select?.({ sessionId, agentPreset })
    return sessionId
  }

  #setHostStatus(status: Bridge['hostStatus']): void {
    if (status === this.hostStatus) return
    this.hostStatus = status
    this.refreshViews()
  }

  async #send(call: Call): Promise<unknown> {
    for (const route of this.#routes) {
      const [channel, endpoint] = route
      const { ok, value } = await Promise.resolve()
        .then(async () => ({ ...(await this.#page.get('connection')!.rpc.call(channel, endpoint, call)) }))
        .catch(() => ({ ok: false, value: undefined }))
      if (!ok || !value) continue
      // Next time, try the route that worked first. Keep the other route, because an upgrade of DSH may need it.
      this.#routes = [route, ...ROUTES.filter((other) => other !== route)]
      if ('error' in value && this.hostStatus === 'down') this.#setHostStatus('up')
      if ('error' in value) throw new Error(value.error)
      this.#setHostStatus(value.protocol === PROTOCOL ? 'up' : 'upgraded')
      if (this.hostStatus === 'upgraded') throw new Error(PAGE.needsReload[this.language])
      return value.result
    }
    this.#setHostStatus('down')
    throw new NoAnswer(PAGE.noAnswer[this.language])
  }
}
