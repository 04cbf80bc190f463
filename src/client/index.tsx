/**
 * Our entry point in the web page. An error in any plugin makes DSH's whole page fail. So this file declares no
 * required service, and catches every error.
 */
import { type ComponentType, createElement, type FunctionComponent, type ReactNode } from 'react'
import { PAGE } from '../messages/page.ts'
import { PACKAGE } from '../platform/name.ts'
import { RPC_NAME } from '../protocol.ts'
import { Bridge, type Page, safely, type View } from './bridge.ts'
import { ChatRow, rowDefinition } from './chat-rows.tsx'
import { HostCommandRow } from './command-row.tsx'
import { rememberSelection } from './composer.ts'
import { Dock } from './dock.tsx'
import { ChatHeader } from './header.tsx'
import { ChatContext } from './hooks.ts'
import { ErrorBoundary } from './parts.tsx'
import { hasSettingsForm, PluginPage } from './plugin-page.tsx'
import { decorateSlashMenu } from './slash-menu.ts'
import css from './style.css'

export const inject: string[] = []

/** Wraps a view so that it can call `useChat`, loses its state when the chat changes, and cannot throw. */
function chatView<Props extends { sessionId?: unknown }>(
  Inner: ComponentType<Props>,
  bridge: Bridge,
): FunctionComponent<Props> {
  return (props: Props): ReactNode =>
    typeof props.sessionId === 'string' ? (
      <ErrorBoundary key={props.sessionId}>
        <ChatContext.Provider value={{ bridge, sessionId: props.sessionId }}>
          <Inner {...props} />
        </ChatContext.Provider>
      </ErrorBoundary>
    ) : null
}

function mount(page: Page): void {
  const bridge = new Bridge(page)
  const slots = page.get('slots')!
  const fillSlot = (entry: { name: string; [key: string]: unknown }, view: View): unknown =>
    safely(() => slots.inject(entry.name, () => safely(() => slots.register(entry, view)) ?? (() => {})))

  page.effect(() => {
    const style = document.head.appendChild(Object.assign(document.createElement('style'), { textContent: css }))
    const stop = new AbortController()
    window.addEventListener('focus', bridge.refreshViews, { signal: stop.signal })
    window.addEventListener('focusout', rememberSelection, { signal: stop.signal })
    return () => {
      style.remove()
      stop.abort()
    }
  })
  for (const event of ['command/executed', 'locale/change', 'connection/reset'])
    safely(() => page.on(event, bridge.refreshViews))
  // The commands change when the plugin is loaded again, for example after a change to its settings.
  page.inject(['remote'], ({ remote }) => void safely(() => remote.$on('commands/change', bridge.refreshViews)))

  fillSlot({ name: 'conversation.input.dock', id: RPC_NAME, order: 30 }, chatView(Dock, bridge))
  fillSlot({ name: 'conversation.session.header.actions', id: RPC_NAME, order: 1000 }, chatView(ChatHeader, bridge))
  const pluginPage = chatView(PluginPage, bridge)
  const withoutChat = (): ReactNode => createElement(pluginPage, { sessionId: '' })
  // DSH rc.8 has no Plugins page, but its settings have a section of that name.
  const label = (): string => PAGE.label[bridge.language]
  if (hasSettingsForm) fillSlot({ name: 'plugins.bundle.config', key: PACKAGE }, withoutChat)
  else fillSlot({ name: 'settings.plugins.tab', id: RPC_NAME, order: 100, label }, withoutChat)
  // Another plugin may own one of our command names, so we ask which names are ours before we draw their rows. Until
  // the answer arrives, DSH draws its own rows, with the placeholder reply from its log.
  let rows: Promise<unknown> | undefined
  const drawCommands = (names: string[]): void => {
    for (const key of names) fillSlot({ name: 'conversation.chat.commandview', key }, chatView(HostCommandRow, bridge))
    page.inject(['commandUi'], (scope) => {
      safely(() => scope.effect(() => decorateSlashMenu(scope.commandUi, names, bridge)))
    })
    page.inject(['uiConversation'], ({ uiConversation }) => {
      fillSlot({ name: 'conversation.chat.node', key: RPC_NAME }, chatView(ChatRow, bridge))
      safely(() => uiConversation.events.register(rowDefinition(names)))
    })
  }
  const fillRows = (): unknown =>
    (rows ??= bridge
      .call('', 'commands', {})
      .then(drawCommands)
      .catch(() => (rows = undefined)))
  bridge.subscribe(fillRows)
  fillRows()
}

export function apply(page: Page): void {
  safely(() => page.inject(['slots', 'connection'], (scope) => void safely(() => mount(scope))))
}
