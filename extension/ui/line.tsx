import type { ReactElement, ReactNode } from 'react'

/** In pixels. The height is fixed, so that a long list can work out each line's position. */
export const LINE_HEIGHT = 64

type LineProps = { leading: ReactNode; trailing?: ReactNode; onClick: () => void; children: ReactNode }

/** Like `Row`, but of a fixed height, for lists that may be long. */
export function Line({ leading, trailing, onClick, children }: LineProps): ReactElement {
  return (
    <button
      type="button"
      onClick={onClick}
      style={{ height: LINE_HEIGHT }}
      className="@container flex w-full items-center gap-3 px-4 text-left -outline-offset-2 transition hover:bg-sunken/50"
    >
      {leading}
      <span className="min-w-0 flex-1">{children}</span>
      {trailing && <span className="flex shrink-0 flex-col items-end gap-0.5 text-right">{trailing}</span>}
    </button>
  )
}
