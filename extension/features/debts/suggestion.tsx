import { useMutation } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import type { Debt } from '../../../shared/api/debts.ts'
import type { Entry } from '../../../shared/api/ledger.ts'
import { useAccount } from '../../api/account.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Amount } from '../../ui/amount.tsx'
import { Button } from '../../ui/button.tsx'
import { List } from '../../ui/list.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Section } from '../../ui/screen.tsx'
import { formatDate } from '../../ui/time.ts'
import { toast } from '../../ui/toast.tsx'
import { DebtRow } from './debt-row.tsx'

/** A ledger entry that may repay a debt, for the owner to decide. */
export function Suggestion({ debt, entry }: { debt: Debt; entry: Entry }): ReactElement {
  const { api } = useAccount()
  const answer = useMutation({
    mutationFn: (how: 'match' | 'decline') =>
      api.post(`/v1/debts/:id/${how}`, { param: { id: debt.id }, json: { entry: entry.id } }),
    onSuccess: ({ summary }) => toast(summary),
  })
  const { type, amount, date, party, name, note } = entry
  return (
    <Section title="Was this for the debt?">
      <List>
        <li className="flex flex-col gap-1 px-4 py-3">
          <p>
            <Amount value={amount} /> {type === 'income' ? 'came in' : 'went out'} on {formatDate(date)}
          </p>
          <bdi className="text-[13px] text-muted">
            {[party ? (name ?? 'An address that is not a contact') : 'Typed in', note].filter(Boolean).join(' · ')}
          </bdi>
          {party && <WholeAddress address={party} />}
        </li>
        <DebtRow debt={debt} />
        <li className="flex gap-2 p-3 *:flex-1">
          <Button disabled={answer.isPending} onClick={() => answer.mutate('decline')}>
            No
          </Button>
          <Button variant="primary" disabled={answer.isPending} onClick={() => answer.mutate('match')}>
            Yes, count it
          </Button>
        </li>
      </List>
      <Problem error={answer.error} />
    </Section>
  )
}
