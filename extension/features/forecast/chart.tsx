import { type ReactElement, useState } from 'react'
import type { Forecast } from '../../../shared/api/forecast.ts'
import * as Money from '../../../shared/money.ts'
import { formatDate } from '../../ui/time.ts'
import { signed } from './words.ts'

type Day = Forecast['days'][number]

const LINES = [
  { of: 'kept', label: 'Set aside', stroke: 'stroke-warn', dash: '2 4' },
  { of: 'hoped', label: 'If expected money comes', stroke: 'stroke-good', dash: '6 4' },
  { of: 'balance', label: 'Balance', stroke: 'stroke-accent', dash: undefined },
] as const

function label(day: Day | undefined): string {
  return day ? formatDate(day.date, 'dayOfMonth') : ''
}

/** The balance day by day. The pointer or the arrow keys pick a day, whose figures then replace the last day's. */
export function ForecastChart({ days }: Pick<Forecast, 'days'>): ReactElement | null {
  const [picked, pick] = useState<number>()
  const index = picked ?? days.length - 1
  const day = days[index]
  if (!day) return null
  const lines = LINES.filter(
    ({ of }) => of === 'balance' || days.some((one) => one[of] !== (of === 'kept' ? '0' : one.balance)),
  )
  // Only the drawing uses floating point.
  const values = lines.flatMap(({ of }) => days.map((one) => Number(one[of])))
  const [low, high] = [Math.min(0, ...values), Math.max(1, ...values)]
  const y = (figure: string): number => 97 - ((Number(figure) - low) / (high - low)) * 94
  const steps = (of: keyof Day): string => days.map((one, x) => `${x ? 'V' : 'M0 '}${y(one[of])}H${x + 1}`).join('')
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <div
        role="slider"
        tabIndex={0}
        aria-label="Balance by day"
        aria-valuemin={0}
        aria-valuemax={days.length - 1}
        aria-valuenow={index}
        aria-valuetext={`${label(day)}: ${signed(day.balance)} USDC`}
        onKeyDown={(event) => {
          const step = { ArrowLeft: -1, ArrowRight: 1, Home: -days.length, End: days.length }[event.key]
          if (step === undefined) return
          event.preventDefault()
          pick(Math.max(0, Math.min(days.length - 1, index + step)))
        }}
        onBlur={() => pick(undefined)}
        onPointerLeave={() => pick(undefined)}
        className="rounded-sm"
      >
        <svg
          aria-hidden="true"
          viewBox={`0 0 ${days.length} 100`}
          preserveAspectRatio="none"
          className="h-32 w-full fill-none"
        >
          <path d={`${steps('balance')}V${y('0')}H0Z`} className="fill-accent-soft" />
          <path d={`M0 ${y('0')}H${days.length}`} vectorEffect="non-scaling-stroke" className="stroke-edge" />
          {lines.map(({ of, stroke, dash }) => (
            <path
              key={of}
              d={steps(of)}
              vectorEffect="non-scaling-stroke"
              strokeWidth={2}
              strokeDasharray={dash}
              className={stroke}
            />
          ))}
          {days.map(({ date, balance }, x) => (
            <rect
              key={date}
              x={x}
              width={1}
              height={100}
              shapeRendering="crispEdges"
              onPointerEnter={() => pick(x)}
              className={x === picked ? 'fill-ink/10' : Money.from(balance) < 0n ? 'fill-bad/15' : 'fill-transparent'}
            />
          ))}
        </svg>
      </div>
      <div aria-hidden className="flex justify-between text-muted text-xs">
        <span>Today</span>
        <span>{label(days[Math.floor(days.length / 2)])}</span>
        <span>{label(days.at(-1))}</span>
      </div>
      <p className="font-semibold text-[13px]">On {label(day)}</p>
      <dl className="-mt-1 flex flex-col gap-1 text-[13px]">
        {lines.toReversed().map(({ of, label, stroke, dash }) => (
          <div key={of} className="flex items-center justify-between gap-3">
            <dt className="flex items-center gap-2 text-muted">
              <svg aria-hidden="true" viewBox="0 0 16 2" className="h-0.5 w-4">
                <path d="M0 1H16" strokeWidth={2} strokeDasharray={dash} className={stroke} />
              </svg>
              {label}
            </dt>
            <dd className="font-medium tabular-nums">{signed(day[of])}</dd>
          </div>
        ))}
      </dl>
    </div>
  )
}
