import { ChevronRight } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { Link } from 'wouter'

export function List({ label, children }: { label?: string; children: ReactNode }): ReactElement {
  return (
    <ul aria-label={label} className="divide-y overflow-hidden rounded-2xl border bg-surface shadow-card">
      {children}
    </ul>
  )
}

type RowProps = {
  /** A `Glyph` or an `Avatar`. */
  leading?: ReactNode
  title: ReactNode
  detail?: ReactNode
  /** An amount or a badge. */
  trailing?: ReactNode
  /** Buttons or a switch. Clicking them does not click the row. */
  actions?: ReactNode
  to?: string
  onClick?: () => void
}

export function Row({ leading, title, detail, trailing, actions, to, onClick }: RowProps): ReactElement {
  const layout = 'flex min-h-14 min-w-0 flex-1 items-center gap-3 px-4 py-2.5 text-left'
  const pressable = `${layout} -outline-offset-2 transition focus-visible:rounded-[15px] hover:bg-sunken/50`
  const content = (
    <>
      {leading}
      <span className="min-w-0 flex-1">
        <span className="line-clamp-2 font-medium">{title}</span>
        {detail && <span className="block text-[13px] text-muted">{detail}</span>}
      </span>
      {trailing && <span className="flex shrink-0 flex-col items-end gap-0.5 text-right">{trailing}</span>}
      {(to || onClick) && !trailing && !actions && <ChevronRight className="text-muted" />}
    </>
  )
  return (
    <li className="flex items-center">
      {to ? (
        <Link to={to} className={pressable}>
          {content}
        </Link>
      ) : onClick ? (
        <button type="button" onClick={onClick} className={pressable}>
          {content}
        </button>
      ) : (
        <div className={layout}>{content}</div>
      )}
      {actions && <div className="flex shrink-0 items-center gap-1 pr-3">{actions}</div>}
    </li>
  )
}
