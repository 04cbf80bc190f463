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

  // The exports below are undefined on DSH rc.8.
  export const IconArchiveOutlineRegular: FunctionComponent | undefined
  export const IconSearchOutlineRegular: FunctionComponent | undefined
  export const Switch: FunctionComponent<{ label: string; checked: boolean; onChange(checked: boolean): void }>
  export const SegmentedControl: FunctionComponent<{
    id: string
    label: string
    options: { value: string; label: string }[]
    value: string
    onChange(value: string): void
  }>
  export const SettingsForm: FunctionComponent<{
    labels: { save: string; saving: string }
    state: { available: boolean; writable: boolean; dirty: boolean; saving: boolean }
    children: ReactNode
    onSave(): void
    onDiscard(): void
  }>
}
