/** A card in the browser's top layer: newer hosts clip and mask whatever else is in their header. */
import { type ReactNode, useEffect, useRef } from 'react'
import { moveFocus } from './parts.tsx'

/** It hangs under its parent, which holds the buttons that open it. */
export function Popover(props: { role: string; label: string; close(): void; children: ReactNode }): ReactNode {
  const ref = useRef<HTMLDivElement>(null)
  useEffect(() => {
    const card = Object.assign(ref.current!, { popover: 'manual' })
    const header = card.parentElement!
    card.style.setProperty('--dsc-left', `${header.getBoundingClientRect().left}px`)
    card.showPopover?.()
    card.querySelector<HTMLElement>('input')?.focus()
    if (!card.contains(document.activeElement)) card.querySelector('button')?.focus()
    const stop = new AbortController()
    const closeIfOutside = ({ target }: Event): unknown => header.contains(target as Node) || props.close()
    for (const name of ['pointerdown', 'focusin'])
      window.addEventListener(name, closeIfOutside, { signal: stop.signal })
    return () => stop.abort()
  }, [])
  return (
    <div
      className="dsc-card dsc-popover"
      role={props.role}
      aria-label={props.label}
      tabIndex={-1}
      ref={ref}
      onKeyDown={moveFocus}
    >
      {props.children}
    </div>
  )
}
