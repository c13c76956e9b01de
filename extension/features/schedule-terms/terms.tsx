import { CalendarClock, Laptop, Repeat } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Schedule } from '../../../shared/api/schedules.ts'
import { moment, rhythm, type Terms } from '../../../shared/kinds/schedule.ts'
import * as Money from '../../../shared/money.ts'
import { useGet, useOverview } from '../../api/queries.ts'
import { Payee } from '../../ui/address.tsx'
import { Amount } from '../../ui/amount.tsx'
import { Badge } from '../../ui/badge.tsx'
import { Fact, Facts } from '../../ui/card.tsx'
import { Notice } from '../../ui/notice.tsx'
import { payeeName } from '../../ui/payee-name.ts'
import { Dates } from './dates.tsx'

type OutlineProps = Omit<Schedule, 'id' | 'renewal'> & { facts: Record<string, string>; history?: boolean }

/** Shows the amount, the payee and the dates, in the same way before and after signing. */
export function Outline(props: OutlineProps): ReactElement {
  const { amount, when, to, name, lastPaidAt, history, memo, timeZone, upcoming, facts } = props
  const lines = { ...facts, 'Time zone': timeZone.replaceAll('_', ' '), ...(memo && { Memo: memo }) }
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Amount value={amount} size="lg" />
        <Badge tone="accent" icon={when.every ? Repeat : CalendarClock}>
          {rhythm(when)}
        </Badge>
      </div>
      <Payee address={to} name={name} lastPaidAt={lastPaidAt} history={history} />
      <div className="text-[13px]">
        <Facts>
          {Object.entries(lines).map(([label, text]) => (
            <Fact key={label} label={label}>
              <bdi className="block text-start">{text}</bdi>
            </Fact>
          ))}
        </Facts>
      </div>
      <Dates dueTimes={upcoming} timeZone={timeZone} />
    </div>
  )
}

/** A schedule to sign, shown from the same fields that the wallet is given. */
export function SeriesTerms({ terms }: { terms: Terms }): ReactElement {
  const { to, amount, dueTimes, timeZone } = terms
  const payees = useGet('/v1/payees', { hot: true }).data?.items
  const payee = payees?.find(({ address }) => address === to)
  const at = (time: number): string => moment(time, timeZone)
  const [first, last] = [at(Math.min(...dueTimes)), at(Math.max(...dueTimes))]
  const sum = Money.from(amount) * BigInt(dueTimes.length)
  const total = Money.usdc(sum)
  const { available = '0', setAside = '0' } = useOverview().data ?? {}
  const mayDip = setAside !== '0' && sum > Money.from(available) - Money.from(setAside)
  const dip = `Paid even from the ${Money.usdc(setAside)} that you set aside`
  return (
    <Outline
      {...terms}
      name={payee && payeeName(payee)}
      lastPaidAt={payee?.lastPaidAt}
      history={payees !== undefined}
      upcoming={dueTimes}
      facts={{
        ...(dueTimes[1]
          ? { First: first, Last: last, 'In all': `${total} in ${dueTimes.length} payments` }
          : { On: first }),
        ...(mayDip && { Savings: dip }),
      }}
    />
  )
}

/** Warns that the server may be off on a due date, if that is so. */
export function LaptopWarning(): ReactElement | null {
  const warning = useGet('/v1/schedules', { hot: true }).data?.warning
  return warning ? <Notice icon={Laptop}>{warning}</Notice> : null
}
