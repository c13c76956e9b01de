import { BadgeCheck, Ban, ChevronRight } from 'lucide-react'
import type { ReactElement } from 'react'
import * as Address from '../../../shared/address.ts'
import * as Money from '../../../shared/money.ts'
import { Avatar } from '../../ui/avatar.tsx'
import { Badge } from '../../ui/badge.tsx'
import { Line } from '../../ui/line.tsx'
import { payeeName } from '../../ui/payee-name.ts'
import { ago } from '../../ui/time.ts'
import type { ListedPayee } from './directory.ts'

export function PayeeLine({ payee, onClick }: { payee: ListedPayee; onClick: () => void }): ReactElement {
  const { address, names, trusted, blocked, allowed, limit, limitLapsed, lastPaidAt } = payee
  const name = payeeName(payee)
  const own = limit && (limitLapsed ? `Limit of ${Money.display(limit)} lapsed` : `Up to ${Money.display(limit)}`)
  const terms = [own, allowed && 'Allowlisted'].filter(Boolean).join(' · ')
  const badge = blocked ? (
    <Badge tone="bad" icon={Ban}>
      Blocked
    </Badge>
  ) : (
    trusted && (
      <Badge tone="good" icon={BadgeCheck}>
        Trusted
      </Badge>
    )
  )
  const paid = lastPaidAt ? `Paid ${ago(lastPaidAt)}` : 'Never paid'
  return (
    <Line
      leading={<Avatar address={address} name={name} />}
      trailing={<span className="flex justify-end lg:w-20">{badge || <ChevronRight className="text-muted" />}</span>}
      onClick={onClick}
    >
      <span className="grid grid-cols-[minmax(0,1fr)] items-center gap-x-6 lg:grid-cols-[minmax(0,1fr)_11rem_9rem]">
        <span>
          <span className="block truncate font-medium">
            <bdi>{names.join(', ') || name || Address.shorten(address)}</bdi>
          </span>
          <span className="block truncate text-[13px] text-muted">
            <span className="lg:hidden">{terms || (name ? Address.shorten(address) : paid)}</span>
            <span className="hidden font-mono text-xs lg:inline">{address}</span>
          </span>
        </span>
        <span className="hidden truncate text-[13px] lg:block">{terms}</span>
        <span className="hidden truncate text-[13px] text-muted lg:block">{paid}</span>
      </span>
    </Line>
  )
}
