import type { ReactElement } from 'react'
import { Link } from 'wouter'
import * as Address from '../../../shared/address.ts'
import type { Spending } from '../../../shared/api/payees.ts'
import * as Money from '../../../shared/money.ts'
import { Avatar } from '../../ui/avatar.tsx'

/** The payees who were paid most, each with a bar for their share. */
export function PayeeChart({ spending: { payees, others } }: { spending: Spending }): ReactElement {
  const most = Money.from(payees[0]?.amount ?? '0')
  return (
    <ul aria-label="Spending by payee" className="flex min-w-0 flex-col text-[13px]">
      {payees.map(({ address, name, amount }) => (
        <li key={address}>
          <Link
            to={`/activity/to/${address}`}
            className="-mx-2 flex items-center gap-2.5 rounded-lg px-2 py-1 transition hover:bg-sunken/50"
          >
            <Avatar address={address} name={name} small />
            <span className="flex min-w-0 flex-1 flex-col gap-0.5">
              <span className="flex justify-between gap-3">
                <bdi className="truncate font-medium">{name ?? Address.shorten(address)}</bdi>
                <span className="font-semibold">{Money.display(amount)}</span>
              </span>
              <span
                style={{ width: `${most ? (Money.from(amount) * 100n) / most : 0}%` }}
                className="h-1 min-w-1 rounded-full bg-accent-solid/70"
              />
            </span>
          </Link>
        </li>
      ))}
      {others !== '0' && (
        <li className="flex justify-between gap-3 pt-1 pl-8.5 text-muted">
          Everyone else <span className="font-semibold">{Money.display(others)}</span>
        </li>
      )}
    </ul>
  )
}
