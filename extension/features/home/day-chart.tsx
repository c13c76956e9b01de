import { type ReactElement, useState } from 'react'
import type { Spending } from '../../../shared/api/payees.ts'
import * as Money from '../../../shared/money.ts'
import { counted } from '../../../shared/words.ts'
import { Amount } from '../../ui/amount.tsx'
import { formatDate } from '../../ui/time.ts'

function label(day: { date: string } | undefined): string {
  return day ? formatDate(day.date, 'dayOfMonth') : ''
}

/** A bar for each day. The pointer or the arrow keys pick one, whose figure then replaces the total. */
export function DayChart({ spending: { days, total, count } }: { spending: Spending }): ReactElement {
  const [picked, pick] = useState<number>()
  const day = picked === undefined ? undefined : days[picked]
  const read = day ?? days.at(-1)
  const most = days.map(({ amount }) => Money.from(amount)).reduce((a, b) => (a > b ? a : b), 0n)
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <div>
        <Amount value={day?.amount ?? total} size="lg" />
        <p className="text-[13px] text-muted">
          {day ? `on ${label(day)}` : `${counted(count, 'payment')} in ${days.length} days`}
        </p>
      </div>
      <div
        role="slider"
        tabIndex={0}
        aria-label="Spending by day"
        aria-valuemin={0}
        aria-valuemax={days.length - 1}
        aria-valuenow={picked ?? days.length - 1}
        aria-valuetext={`${label(read)}: ${Money.usdc(read?.amount ?? '0')}`}
        onKeyDown={(event) => {
          const step = { ArrowLeft: -1, ArrowRight: 1, Home: -days.length, End: days.length }[event.key]
          if (step === undefined) return
          event.preventDefault()
          pick(Math.max(0, Math.min(days.length - 1, (picked ?? days.length) + step)))
        }}
        onBlur={() => pick(undefined)}
        onPointerLeave={() => pick(undefined)}
        className="flex min-h-24 flex-1 rounded-sm"
      >
        {days.map(({ date, amount }, index) => (
          <div key={date} className="flex min-w-0 flex-1 items-end justify-center" onPointerEnter={() => pick(index)}>
            <div
              style={{ height: `${most ? (Money.from(amount) * 100n) / most : 0}%` }}
              className={`w-[72%] rounded-t-[4px] rounded-b-[1px] transition-[height,opacity] ${amount === '0' ? 'min-h-0.5 bg-line' : 'min-h-1 bg-accent-solid'} ${day && index !== picked ? 'opacity-40' : ''}`}
            />
          </div>
        ))}
      </div>
      <div aria-hidden className="-mt-1.5 flex justify-between text-muted text-xs">
        <span>{label(days[0])}</span>
        <span>{label(days[Math.floor(days.length / 2)])}</span>
        <span>Today</span>
      </div>
    </div>
  )
}
