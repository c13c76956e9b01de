import type { ReactElement } from 'react'
import * as Money from '../../../shared/money.ts'
import { Payee } from '../../ui/address.tsx'
import { useFilledIn } from '../../ui/filled-in.ts'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import { useFunds, useVault, useVaultAction } from '../../wallet/hooks.ts'
import { Faucet } from './faucet.tsx'

export function DepositSheet({ onClose }: { onClose: () => void }): ReactElement {
  const action = useVaultAction()
  const vault = useVault().data
  const funds = useFunds().data
  const amount = useAmount(useFilledIn('Deposit')?.amount)
  async function deposit(): Promise<void> {
    const value = amount.read()
    await action.mutateAsync({ name: 'Deposit', amount: Money.from(value) })
    toast(`Deposited ${Money.usdc(value)}`)
    onClose()
  }
  return (
    <Sheet
      title="Deposit"
      description="Move USDC from your wallet to your vault. Your wallet asks once, and you can withdraw at any time."
      onClose={onClose}
    >
      <Form submit="Deposit" onSubmit={deposit}>
        <AmountField
          label="Amount"
          field={amount}
          max={funds?.usdc ? Money.format(funds.usdc) : undefined}
          hint={funds && `Your wallet holds ${Money.usdc(funds.usdc)}.`}
        />
        {vault && <Payee address={vault.address} name="Your vault" history={false} />}
        {funds && (funds.usdc === 0n || funds.usdc < Money.from(amount.value ?? '0')) && <Faucet />}
      </Form>
    </Sheet>
  )
}
