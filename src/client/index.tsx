/** The browser half. DSH's page dies of any error in a plugin, so nothing here requires anything or lets one out. */
import type { ComponentType, FunctionComponent, ReactNode } from 'react'
import { RPC_NAME } from '../protocol.ts'
import { Bridge, type Page, safely, type View } from './bridge.ts'
import { CommandRow } from './command-row.tsx'
import { Dock } from './dock.tsx'
import { Header } from './header.tsx'
import { ChatContext } from './hooks.ts'
import { Quiet } from './parts.tsx'
import css from './style.css'

export const inject: string[] = []

/** A view that has its chat at hand, starts afresh in each chat, and cannot throw. */
function contained<Props extends { sessionId?: unknown }>(
  Inner: ComponentType<Props>,
  bridge: Bridge,
): FunctionComponent<Props> {
  return (props: Props): ReactNode =>
    typeof props.sessionId === 'string' ? (
      <Quiet key={props.sessionId}>
        <ChatContext.Provider value={{ bridge, sessionId: props.sessionId }}>
          <Inner {...props} />
        </ChatContext.Provider>
      </Quiet>
    ) : null
}

function mount(page: Page): void {
  const bridge = new Bridge(page)
  const slots = page.get('slots')!
  const fill = (entry: { name: string; [key: string]: unknown }, view: View): unknown =>
    safely(() => slots.inject(entry.name, () => safely(() => slots.register(entry, view)) ?? (() => {})))

  page.effect(() => {
    const style = document.head.appendChild(Object.assign(document.createElement('style'), { textContent: css }))
    window.addEventListener('focus', bridge.changed)
    return () => {
      style.remove()
      window.removeEventListener('focus', bridge.changed)
    }
  })
  for (const event of ['command/executed', 'locale/change', 'connection/reset'])
    safely(() => page.on(event, bridge.changed))

  fill({ name: 'conversation.input.dock', id: RPC_NAME, order: 30 }, contained(Dock, bridge))
  fill({ name: 'conversation.session.header.actions', id: RPC_NAME, order: 30 }, contained(Header, bridge))
  // A name that another plugin won keeps that plugin's row. Until the host has answered, DSH's own rows show the replies.
  let rows: Promise<unknown> | undefined
  const fillRows = (): unknown =>
    (rows ??= bridge
      .commands()
      .then((names) =>
        names.map((key) => fill({ name: 'conversation.chat.commandview', key }, contained(CommandRow, bridge))),
      )
      .catch(() => (rows = undefined)))
  bridge.subscribe(fillRows)
  fillRows()
}

export function apply(page: Page): void {
  safely(() => page.inject(['slots', 'connection'], (scope) => void safely(() => mount(scope))))
}
