import { useMutation } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import type { Hex } from 'viem'
import * as Address from '../../../shared/address.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { useOverview } from '../../api/queries.ts'
import { Payee } from '../../ui/address.tsx'
import { TextField, useField } from '../../ui/field.tsx'
import { useFilledIn } from '../../ui/filled-in.ts'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import { useVaultAction } from '../../wallet/hooks.ts'

export function WithdrawSheet({ balance, onClose }: { balance: bigint; onClose: () => void }): ReactElement {
  const { owner, config } = useAccount()
  const action = useVaultAction()
  const amount = useAmount(useFilledIn('Withdraw')?.amount)
  const { setAside = '0', earning = '0' } = useOverview().data ?? {}
  const taken = Money.from(amount.value ?? '0')
  const dips =
    taken > 0n && taken <= balance && balance + Money.toCents(Money.from(earning)) - taken < Money.from(setAside)
  async function withdraw(): Promise<void> {
    const value = Money.from(amount.read())
    if (value > balance) throw new BursarError('INSUFFICIENT_FUNDS', `Your vault holds only ${Money.usdc(balance)}.`)
    await action.mutateAsync({ name: 'Withdraw', token: config.token, to: owner, amount: value })
    toast(`Withdrew ${Money.usdc(value)}`)
    onClose()
  }
  return (
    <Sheet title="Withdraw" description="Move USDC back to your wallet, which asks once." onClose={onClose}>
      <Form submit="Withdraw" onSubmit={withdraw}>
        <AmountField
          label="Amount"
          field={amount}
          max={balance ? Money.format(balance) : undefined}
          hint={`Your vault holds ${Money.usdc(balance)}.`}
        />
        {dips && <Notice tone="warn">This dips into the {Money.usdc(setAside)} that you set aside.</Notice>}
        <Payee address={owner} name="Your wallet" history={false} />
      </Form>
    </Sheet>
  )
}

/** For a token that was sent by mistake, or a market's shares. */
export function RecoverSheet({ onClose }: { onClose: () => void }): ReactElement {
  const account = useAccount()
  const action = useMutation({
    mutationFn: async (token: Hex) => (await import('../../wallet/act.ts')).withdrawAll(account, token),
  })
  const token = useField(Address.parse)
  async function recover(): Promise<void> {
    await action.mutateAsync(token.read())
    toast('It is in your wallet')
    onClose()
  }
  return (
    <Sheet
      title="Withdraw another token"
      description="Move all that your vault holds of it to your wallet, which asks once."
      onClose={onClose}
    >
      <Form submit="Withdraw all of it" onSubmit={recover}>
        <TextField label="The token's address" field={token} placeholder="0x…" spellCheck={false} />
      </Form>
    </Sheet>
  )
}
