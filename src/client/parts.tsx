import {
  Component,
  type ComponentProps,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useRef,
} from 'react'
import { PAGE } from '../messages/page.ts'
import type { Language } from '../text/language.ts'

/** If a child throws, this renders nothing, and the error does not reach DSH. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false }

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true }
  }

  override render(): ReactNode {
    return this.state.failed ? null : this.props.children
  }
}

/** This button ignores the second click of a double click, because that click would undo the first. */
export function Button({ onClick, className = '', ...rest }: ComponentProps<'button'>): ReactNode {
  const click: typeof onClick = (event) => event.detail < 2 && onClick?.(event)
  return <button type="button" {...rest} className={`dsc-button ${className}`} onClick={click} />
}

/** A speech bubble with an arrow, like the plugin's icon. It is drawn with the thin lines of DSH's icons. */
export const ContinuityIcon = ({ size = 16 }: { size?: number }): ReactNode => (
  <svg
    width={size}
    height={size}
    viewBox="0 0 16 16"
    fill="none"
    stroke="currentColor"
    strokeLinejoin="round"
    aria-hidden
  >
    <path d="M4 2h8a2.5 2.5 0 0 1 2.5 2.5V10a2.5 2.5 0 0 1-2.5 2.5H4.5l-3 2v-10A2.5 2.5 0 0 1 4 2Z" />
    <path d="M4.8 7.25h6.4M9 5l2.25 2.25L9 9.5" strokeLinecap="round" />
  </svg>
)

/** A button that loads more entries. Put it right after its list. The first new entry then gets the focus. */
export function MoreButton(props: { count: number; onClick: (() => void) | undefined; children: string }): ReactNode {
  const focusNew = useRef<() => void>(undefined)
  useEffect(() => {
    focusNew.current?.()
    focusNew.current = undefined
  }, [props.count])
  const ask = ({ currentTarget: { previousElementSibling: list } }: MouseEvent): void => {
    focusNew.current = () => (list?.children[props.count] as HTMLElement | undefined)?.focus()
    props.onClick?.()
  }
  return props.onClick && <Button onClick={ask}>{props.children}</Button>
}

/** Moves the focus through a list when the user presses the up or down arrow. */
export function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (!step || event.nativeEvent.isComposing) return
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button')]
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus()
  event.preventDefault()
}

/** An error message. It renders nothing if `text` is empty. */
export function Problem({ text }: { text: string }): ReactNode {
  const shown = useRef<HTMLDivElement>(null)
  // In a list of search results that scrolls, the message may be out of sight.
  useEffect(() => void shown.current?.closest('.dsc-hit')?.scrollIntoView({ block: 'nearest' }), [text])
  return text ? (
    <div className="dsc-text dsc-error" role="alert" ref={shown}>
      {text}
    </div>
  ) : null
}

export const QuotedPointer = ({ note, text }: { note: string; text: string }): ReactNode => (
  <>
    <div className="dsc-note">{note}</div>
    <div className="dsc-text dsc-scroll" tabIndex={0}>
      {text}
    </div>
  </>
)

/** A time as "2 hours ago". A time that is a month old, or is in the future, is shown as a date. */
export function timeAgo(time: number, language: Language): string {
  const minutes = Math.floor((Date.now() - time) / 60_000)
  const [hours, days] = [Math.floor(minutes / 60), Math.floor(minutes / 1440)]
  if (days >= 30 || minutes < -5) return new Date(time).toLocaleDateString(language, { dateStyle: 'medium' })
  const format = (count: number, unit: Intl.RelativeTimeFormatUnit): string =>
    new Intl.RelativeTimeFormat(language, { numeric: 'always' }).format(-count, unit)
  if (minutes <= 0) return PAGE.now[language]
  return days > 0 ? format(days, 'day') : hours > 0 ? format(hours, 'hour') : format(minutes, 'minute')
}
