/** Small pieces that the views share. */
import { Component, type ReactNode } from 'react'
import type { Language } from '../text/language.ts'

/** Renders nothing in place of children that throw. */
export class Quiet extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false }

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true }
  }

  override render(): ReactNode {
    return this.state.failed ? null : this.props.children
  }
}

export function Button(props: { onClick(): void; expanded?: boolean; children: string }): ReactNode {
  return (
    <button type="button" className="dsc-button" aria-expanded={props.expanded} onClick={props.onClick}>
      {props.children}
    </button>
  )
}

export function Problem({ text }: { text: string }): ReactNode {
  return text ? (
    <div className="dsc-text dsc-error" role="alert">
      {text}
    </div>
  ) : null
}

export function ago(time: number, language: Language): string {
  const minutes = Math.floor((Date.now() - time) / 60_000)
  const [hours, days] = [Math.floor(minutes / 60), Math.floor(minutes / 1440)]
  if (days >= 30 || minutes < -5) return new Date(time).toLocaleDateString(language, { dateStyle: 'medium' })
  const [en, zh] =
    days > 0
      ? [`${days} d ago`, `${days} 天前`]
      : hours > 0
        ? [`${hours} h ago`, `${hours} 小时前`]
        : minutes > 0
          ? [`${minutes} min ago`, `${minutes} 分钟前`]
          : ['just now', '刚刚']
  return { en, zh }[language]
}
