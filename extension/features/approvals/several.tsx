import { type ReactElement, useState } from 'react'
import { useLocation } from 'wouter'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Money from '../../../shared/money.ts'
import { MAX_ROWS } from '../../../shared/typed-data/sheet.ts'
import { counted } from '../../../shared/words.ts'
import { useAccount } from '../../api/account.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Amount } from '../../ui/amount.tsx'
import { Button } from '../../ui/button.tsx'
import { Form } from '../../ui/form.tsx'
import { List } from '../../ui/list.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { useVaultVersion } from '../../wallet/hooks.ts'
import { totalOf } from '../sheets/entries.ts'
import { WhySignEach } from '../sheets/sign-each.tsx'
import { startHeld } from '../sheets/start.ts'

type ChoiceProps = { payment: Payment; checked: boolean; onChange: (checked: boolean) => void }

function Choice({ payment, checked, onChange }: ChoiceProps): ReactElement {
  const { name, amount, to, memo, actorName } = payment
  return (
    <li>
      <label className="flex cursor-pointer items-start gap-3 px-3 py-2.5">
        <input
          type="checkbox"
          className="mt-0.5 size-4 shrink-0 accent-accent-solid"
          checked={checked}
          onChange={({ target }) => onChange(target.checked)}
        />
        <span className="flex min-w-0 flex-1 flex-col text-[13px]">
          <span className="flex justify-between gap-2 text-sm">
            <bdi className="min-w-0 font-semibold">{name ?? 'No name'}</bdi>
            <Amount value={amount} />
          </span>
          <WholeAddress address={to} />
          {memo && <bdi className="truncate text-muted">{memo}</bdi>}
          {actorName && <span className="text-muted">Asked by {actorName}</span>}
        </span>
      </label>
    </li>
  )
}

type ChooseSeveralProps = { payments: Payment[]; others: number; onClose: () => void }

/** Picks held payments to review together. None is chosen at first, and one that arrives later is not chosen either. */
export function ChooseSeveral({ payments, others, onClose }: ChooseSeveralProps): ReactElement {
  const account = useAccount()
  const [, navigate] = useLocation()
  const version = useVaultVersion()
  const [ids, setIds] = useState<string[]>([])
  const chosen = payments.filter(({ id }) => ids.includes(id))
  const all = payments.slice(0, MAX_ROWS).map(({ id }) => id)
  const hasAll = chosen.length >= all.length
  return (
    <Sheet
      title="Approve several"
      description="Choose the payments. You review them before you sign."
      onClose={onClose}
    >
      <Form
        pinned
        submit={
          chosen.length ? `Review ${counted(chosen.length, 'payment')}, ${Money.usdc(totalOf(chosen))}` : 'Review'
        }
        disabled={chosen.length === 0}
        onSubmit={async () => navigate(`/approvals/${(await startHeld(account, chosen)).id}`)}
      >
        {version === 1 && <WhySignEach />}
        <Button size="sm" className="self-start" onClick={() => setIds(hasAll ? [] : all)}>
          {hasAll ? 'Choose none' : `Choose ${all.length < payments.length ? 'the first' : 'all'} ${all.length}`}
        </Button>
        <List label="Held payments">
          {payments.map((payment) => (
            <Choice
              key={payment.id}
              payment={payment}
              checked={ids.includes(payment.id)}
              onChange={(checked) => setIds(checked ? [...ids, payment.id] : ids.filter((id) => id !== payment.id))}
            />
          ))}
        </List>
        {others > 0 && (
          <p className="text-[13px] text-muted">
            Not listed: {others} that only {others > 1 ? 'their own cards' : 'its own card'} can decide, such as a
            scheduled payment or one that a signature would not get paid.
          </p>
        )}
      </Form>
    </Sheet>
  )
}
