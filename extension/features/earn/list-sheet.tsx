import type { ReactElement } from 'react'
import type { Opportunity } from '../../../shared/api/earn.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { useOverview } from '../../api/queries.ts'
import { Payee } from '../../ui/address.tsx'
import { Button } from '../../ui/button.tsx'
import { TextField } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import { useWholeNumber } from '../../ui/whole-number.ts'
import { useVaultAction } from '../../wallet/hooks.ts'

const change = new Intl.NumberFormat('en', { style: 'percent', maximumFractionDigits: 1, signDisplay: 'exceptZero' })

/** The form that lists a market on the vault, with the price bounds and the daily cap that bind the agent. */
export function ListSheet({ opportunity, onClose }: { opportunity: Opportunity; onClose: () => void }): ReactElement {
  const { market, name, warnings } = opportunity
  const account = useAccount()
  const listing = useOverview().data?.vault?.markets.find(({ address }) => address === market)?.listing
  const perDay = useAmount(listing?.perDay ?? '500')
  const fall = useWholeNumber(2, { min: 1 })
  const rise = useWholeNumber(20, { min: 1, max: 1000 })
  const unlist = useVaultAction()
  const fromNow = (bound: string): string => change.format(Number(bound) / Number(listing?.price) - 1)
  function done(message: string): void {
    toast(message)
    onClose()
  }
  async function submit(): Promise<void> {
    const terms = { perDay: perDay.read(), fall: fall.read(), rise: rise.read() }
    await (await import('./market.ts')).list(account, market, terms)
    done(`Listed ${name}`)
  }
  return (
    <Sheet
      title={listing ? 'Terms of this market' : 'List this market'}
      description="Your vault itself enforces these terms. List only a market that you trust with this much."
      onClose={onClose}
    >
      <Form
        submit={listing ? 'Set new terms' : 'List with wallet'}
        onSubmit={submit}
        secondary={
          listing && (
            <Button
              variant="danger"
              busy={unlist.isPending}
              onClick={() =>
                unlist.mutateAsync({ name: 'UnlistMarket', market }).then(
                  () => done(`Unlisted ${name}`),
                  () => {},
                )
              }
            >
              Unlist
            </Button>
          )
        }
      >
        <Payee address={market} name={name} history={false} />
        {warnings[0] && <Notice tone="warn">{warnings.join(' ')}</Notice>}
        {Number(listing?.price) > 0 && listing && (
          <Notice>
            Now: {Money.usdc(listing.perDay)} in 24 hours, between {fromNow(listing.minPrice)} and{' '}
            {fromNow(listing.maxPrice)} of today’s share price.
          </Notice>
        )}
        <AmountField label="Most put in per 24 hours" field={perDay} />
        <div className="grid grid-cols-2 gap-3">
          <TextField label="Price may fall" field={fall} inputMode="numeric" suffix="%" />
          <TextField label="Price may rise" field={rise} inputMode="numeric" suffix="%" />
        </div>
        <p className="text-[13px] text-muted">
          From today’s share price. Beyond either bound the agent puts nothing in. Below the lower one, only your wallet
          can take money out.
        </p>
        <Problem error={unlist.error} />
      </Form>
    </Sheet>
  )
}
