import type { ReactElement } from 'react'

type AvatarProps = { address: string; name?: string; small?: boolean }

/** An icon for an address. Its colours come from the address's middle digits, which a lookalike does not copy. */
export function Avatar({ address, name, small }: AvatarProps): ReactElement {
  const [from, to] = [16, 22].map((at) => Number.parseInt(address.slice(at, at + 4), 16) % 360)
  return (
    <span
      aria-hidden
      className={`grid shrink-0 place-items-center rounded-full font-semibold text-white ${small ? 'size-6 text-xs' : 'size-9'}`}
      style={{ background: `linear-gradient(135deg, oklch(.62 .15 ${from}), oklch(.46 .16 ${to}))` }}
    >
      {name && [...name][0]?.toUpperCase()}
    </span>
  )
}
