import { type ReactElement, useState } from 'react'
import type { Finances, Flow } from '../../../shared/api/ledger.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { Amount } from '../../ui/amount.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { useOpenSheet } from '../../ui/open-sheet.ts'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'

function Period({ label, flow }: { label: string; flow: Flow }): ReactElement {
  return (
    <div className="min-w-0 rounded-xl bg-black/20 px-3 py-2 text-[13px]">
      <dt>{label}</dt>
      <dd className="font-semibold">{Money.display(flow.income)} in</dd>
      <dd className="font-semibold">{Money.display(flow.spent)} out</dd>
    </div>
  )
}

function AdjustSheet({ onClose }: { onClose: () => void }): ReactElement {
  const { api } = useAccount()
  const [key] = useState(() => crypto.randomUUID())
  const amount = useAmount(undefined, { zero: true })
  async function save(): Promise<void> {
    const json = { amount: amount.read() }
    toast((await api.post('/v1/ledger/adjust', { json, key: `${key}:${json.amount}` })).summary)
    onClose()
  }
  return (
    <Sheet
      title="What do you have now?"
      description="The ledger records the difference. Nothing is paid."
      onClose={onClose}
    >
      <Form submit="Save" onSubmit={save}>
        <AmountField label="Amount" field={amount} hint="All your money, in the vault and outside it." />
      </Form>
    </Sheet>
  )
}

/** What came and went, under the ledger's balance if that means anything. */
export function Balance(finances: Pick<Finances, 'balance' | 'balanceKnown' | 'week' | 'month'>): ReactElement {
  const { balance, balanceKnown, week, month } = finances
  const [isAdjusting, open, close] = useOpenSheet<true>()
  return (
    <section aria-label="Balance" className="hero flex flex-col gap-3 rounded-3xl p-5">
      {balanceKnown ? (
        <div>
          <p className="text-[13px]">Your ledger’s balance</p>
          <Amount value={balance} size="xl" />
        </div>
      ) : (
        <p className="font-semibold text-lg tracking-tight">What came and went</p>
      )}
      <dl className="grid grid-cols-2 gap-2">
        <Period label="This week" flow={week} />
        <Period label="This month" flow={month} />
      </dl>
      <button
        type="button"
        onClick={() => open(true)}
        className="min-h-6 self-start font-medium text-[13px] underline underline-offset-2 outline-white"
      >
        {balanceKnown ? 'Correct the balance' : 'Say what you have, to see a balance'}
      </button>
      {isAdjusting && <AdjustSheet onClose={close} />}
    </section>
  )
}
