import type { ReactElement } from 'react'
import { type Address, formatEther, parseEther } from 'viem'
import type { Gas } from '../../../shared/api/gas.ts'
import { BursarError } from '../../../shared/errors.ts'
import { useAccount } from '../../api/account.ts'
import { Payee } from '../../ui/address.tsx'
import { TextField, useField } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import { useFunds } from '../../wallet/hooks.ts'
import { Faucet } from '../vault/faucet.tsx'
import * as Ether from './ether.ts'

type TopUpProps = { gas: Gas; to: Address; onClose: () => void }

function holding(wei: bigint): string {
  return `Your wallet holds ${Ether.display(formatEther(wei))}.`
}

export function TopUpSheet({ gas, to, onClose }: TopUpProps): ReactElement {
  const account = useAccount()
  const held = useFunds().data?.ether
  const amount = useField(Ether.parse, '0.002')
  const holds = held === undefined ? '' : holding(held)
  const buys = amount.value && `${Ether.payments(Number(amount.value / parseEther(gas.perPayment)))} more.`

  async function send(): Promise<void> {
    const value = amount.read()
    const [{ readFunds }, { transact }, { once }, { withWalletNode }] = await Promise.all([
      import('../../wallet/vault.ts'),
      import('../../wallet/transact.ts'),
      import('../../wallet/once.ts'),
      import('../../wallet/wallet-node.ts'),
    ])
    const sum = `${formatEther(value)} ETH`
    await once(account, { kind: 'TopUp', what: `top-up of ${sum}` }, () =>
      withWalletNode(account, async (reader) => {
        const { ether } = await readFunds(reader)
        if (value > ether) throw new BursarError('INSUFFICIENT_FUNDS', holding(ether))
        return transact(reader, `Send ${sum} to pay for gas.`, { to, value })
      }),
    )
    toast(`Added ${sum}`)
    onClose()
  }

  return (
    <Sheet
      title="Top up"
      description="This pays network fees for everyone on this server. It does not go into your vault, and you cannot take it back."
      onClose={onClose}
    >
      <Form submit="Send ETH" onSubmit={send}>
        <TextField
          label="Amount"
          field={amount}
          inputMode="decimal"
          suffix="ETH"
          className="pr-14 font-semibold text-base"
          hint={`${buys ?? ''} ${holds}`}
        />
        <Payee address={to} name={gas.payer === 'agent' ? "Bursar's agent" : "Bursar's paymaster"} history={false} />
        {held === 0n && <Faucet />}
      </Form>
    </Sheet>
  )
}
