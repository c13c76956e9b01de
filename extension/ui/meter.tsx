import { Meter as Base } from '@base-ui/react/meter'
import type { ReactElement } from 'react'
import * as Money from '../../shared/money.ts'

const fills = { accent: 'bg-accent-solid', good: 'bg-good', warn: 'bg-warn', bad: 'bg-bad' }

type MeterProps = { label: string; value: string; max: string; tone?: keyof typeof fills }

/** A bar that shows `value` as a share of `max`. `label` is for screen readers, so show the figures beside it. */
export function Meter({ label, value, max, tone = 'accent' }: MeterProps): ReactElement {
  const percent = Money.from(max) > 0n ? Number((Money.from(value) * 100n) / Money.from(max)) : 0
  return (
    <Base.Root
      aria-label={label}
      aria-valuetext={`${Money.display(value)} of ${Money.usdc(max)}`}
      value={Math.max(0, Math.min(100, percent))}
    >
      <Base.Track className="h-2 overflow-hidden rounded-full bg-sunken">
        <Base.Indicator className={`rounded-full transition-[width] ${fills[tone]}`} />
      </Base.Track>
    </Base.Root>
  )
}
