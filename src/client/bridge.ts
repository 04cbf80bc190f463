/** All that the browser half knows of DSH's page. Any service may be missing or changed, so each is looked for at use. */
import type { ReactNode } from 'react'
import { PAGE } from '../messages/page.ts'
import { type Answer, type Call, type Methods, RPC_NAME } from '../protocol.ts'
import type { Language } from '../text/language.ts'

export type View = (props: never) => ReactNode

interface ChatStarter {
  /** Gives the id of the workspace's blank chat, making one if need be. */
  connectWorkspace?(id: string): Promise<string>
}

interface Services {
  connection: {
    rpc: { call(channel: string, endpoint: string, payload: Call): Promise<{ ok?: boolean; value?: Answer }> }
  }
  locale: { getSnapshot?(): { active?: string } }
  sessions: { open?(id: string): unknown }
  uiWorkspace: ChatStarter & { openSession?(id: string): unknown }
  workspaces: ChatStarter & { list?: { getSnapshot(): { items: { workspaceId: string; sessionIds: string[] }[] } } }
  slots: {
    inject(name: string, register: () => unknown): unknown
    register(entry: object, view: View): unknown
  }
}

/** The Cordis context of the page. */
export interface Page {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  inject<Name extends keyof Services>(names: Name[], use: (page: Page & Pick<Services, Name>) => void): unknown
  on(name: string, listener: () => void): unknown
  effect(start: () => () => void): unknown
}

export interface InputActions {
  setDraft?(text: string): void
  /** False if the draft has changed since `at`, or is locked. */
  insertText?(text: string, at: unknown): boolean | void
  captureInsertion?(): unknown
}

const COMPOSER = '[data-composer-card] :is(textarea, [contenteditable=true])'

const ROUTES = [
  ['/api', RPC_NAME],
  [`/${RPC_NAME}`, 'call'],
] as const

/** Runs `work`. A failure is a line in the console, where DSH would make it an error page. */
export function safely<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch (error) {
    return void console.warn(`${RPC_NAME}:`, error)
  }
}

export class Bridge {
  /** The composer on the page, as the dock last saw it. */
  composer: { actions?: InputActions | undefined; draft?: string | undefined } = {}
  /** What went wrong in a chat before it was shown, by its id. */
  readonly problems = new Map<string, string>()
  readonly #page: Page
  readonly #listeners = new Set<() => void>()
  #route: (typeof ROUTES)[number] | undefined

  constructor(page: Page) {
    this.#page = page
  }

  get language(): Language {
    const active = safely(() => this.#page.get('locale')?.getSnapshot?.().active)
    return /^zh/i.test(active ?? navigator.language) ? 'zh' : 'en'
  }

  /** Tells every view that the host's state, or the language, may have changed. */
  readonly changed = (): void => this.#listeners.forEach((listener) => safely(listener))

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  call<Name extends keyof Methods>(
    sessionId: string,
    method: Name,
    input: Parameters<Methods[Name]>[0],
  ): Promise<ReturnType<Methods[Name]>> {
    return this.#send({ ...this.#user(), method, sessionId, input }) as Promise<ReturnType<Methods[Name]>>
  }

  commands(): Promise<string[]> {
    return this.#send({ ...this.#user(), method: 'commands' }) as Promise<string[]>
  }

  async open(id: string): Promise<void> {
    const [workspace, sessions] = [this.#page.get('uiWorkspace'), this.#page.get('sessions')]
    if (workspace?.openSession) await workspace.openSession(id)
    else if (sessions?.open) await sessions.open(id)
    else throw new Error(PAGE.unsupported[this.language])
  }

  /** A function that gives the id of a blank chat beside this one. Undefined if this DSH has no way that we know. */
  blankChatBeside(id: string): (() => Promise<string>) | undefined {
    const workspaces = this.#page.get('workspaces')
    const starter = [this.#page.get('uiWorkspace'), workspaces].find((each) => each?.connectWorkspace)
    const own = workspaces?.list?.getSnapshot().items.find(({ sessionIds }) => sessionIds.includes(id))
    return starter && own && (() => starter.connectWorkspace!(own.workspaceId))
  }

  /** Fails if there is no way to add to the draft without losing it. */
  insert(text: string): void {
    const { actions, draft } = this.composer
    if (actions?.insertText && actions.captureInsertion) {
      if (actions.insertText(`${text} `, actions.captureInsertion()) !== false) return
    } else if (actions?.setDraft && draft !== undefined) {
      this.composer.draft = `${draft}${/\S$/.test(draft) ? ' ' : ''}${text} `
      return actions.setDraft(this.composer.draft)
    }
    throw new Error(PAGE.unsupported[this.language])
  }

  focusComposer(): void {
    const composer = document.querySelector<HTMLElement>(COMPOSER)
    composer?.focus()
    if (composer instanceof HTMLTextAreaElement) composer.selectionStart = composer.value.length
  }

  #user(): Pick<Call, 'language' | 'zone'> {
    return { language: this.language, zone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? '' }
  }

  async #send(call: Call): Promise<unknown> {
    for (const route of this.#route ? [this.#route] : ROUTES) {
      const [channel, endpoint] = route
      const { ok, value } = await Promise.resolve()
        .then(() => this.#page.get('connection')!.rpc.call(channel, endpoint, call))
        .catch(() => ({ ok: false, value: undefined }))
      if (!ok || !value) continue
      this.#route = route
      if ('error' in value) throw new Error(value.error)
      return value.result
    }
    throw new Error(PAGE.noAnswer[this.language])
  }
}
