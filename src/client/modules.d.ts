declare module '*.css' {
  const text: string
  export default text
}

/** The components of DSH's page, which it gives to every plugin. This lists only what we use. */
declare module '@deepseek-ai/dsh-client-ui-primitives' {
  import type { FunctionComponent, ReactNode } from 'react'

  export type MenuEntry =
    { id: string; label: string; disabled?: boolean } | { id: string; type: 'label'; text: string }
  export const Menu: FunctionComponent<{
    open: boolean
    anchor: ReactNode
    items: MenuEntry[]
    portal: boolean
    listClassName: string
    onSelect(id: string): void
    onClose(): void
  }>
  export const Modal: FunctionComponent<{
    open: boolean
    title: string
    closeLabel: string
    className: string
    children: ReactNode
    onClose(): void
  }>
}
