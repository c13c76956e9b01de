import type { ReactElement } from 'react'
import { encode } from 'uqr'

/** Black on white in the dark too, since not every scanner reads the inverse. */
export function QrCode({ text, label }: { text: string; label: string }): ReactElement {
  const { data, size } = encode(text, { ecc: 'M', border: 4 })
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('')
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${size} ${size}`}
      className="mx-auto size-52 rounded-2xl border bg-white"
    >
      <path d={path} shapeRendering="crispEdges" />
    </svg>
  )
}
