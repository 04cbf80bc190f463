/** A floating panel. It uses the browser's top layer, because newer DSH cuts off whatever overflows its header. */
import { type ReactNode, useEffect, useRef } from 'react'
import { moveFocus } from './parts.tsx'

/** The panel appears below its parent element. The buttons that open it must be inside that parent. */
export function Popover(props: { role: string; label: string; close(): void; children: ReactNode }): ReactNode {
  const ref = useRef<HTMLDivElement>(null)
  useEffect(() => {
    const panel = Object.assign(ref.current!, { popover: 'manual' })
    const header = panel.parentElement!
    panel.style.setProperty('--dsc-left', `${header.getBoundingClientRect().left}px`)
    panel.showPopover?.()
    panel.querySelector<HTMLElement>('input')?.focus()
    if (!panel.contains(document.activeElement)) panel.querySelector('button')?.focus()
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
