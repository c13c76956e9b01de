import type { ReactElement } from 'react'
import * as Money from '../../shared/money.ts'

const sizes = { sm: '', md: 'text-lg', lg: 'text-2xl tracking-tight', xl: 'text-4xl tracking-tight' }

type AmountProps = { value: string | bigint; size?: keyof typeof sizes; sign?: '+' | '−'; className?: string }

/** An amount with every digit, and its currency. */
export function Amount({ value, size = 'sm', sign, className = '' }: AmountProps): ReactElement {
  const figure = Money.display(value)
  const fitted = size === 'xl' && figure.length > 11 ? 'lg' : size
  return (
    <span className={`whitespace-nowrap font-semibold tabular-nums ${sizes[fitted]} ${className}`}>
      {sign}
      {figure} <span className="font-medium text-[max(.5em,12px)] tracking-normal">USDC</span>
    </span>
  )
}

/** A balance, or a figure that follows from one, in whole cents. Markets leave millionths behind. */
export function Cents({ value, ...look }: AmountProps): ReactElement {
  return <Amount {...look} value={Money.downToCents(typeof value === 'string' ? Money.from(value) : value)} />
}
