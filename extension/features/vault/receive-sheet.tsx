import type { ReactElement } from 'react'
import type { Address } from '../../../shared/address.ts'
import * as Chains from '../../../shared/chains.ts'
import * as Money from '../../../shared/money.ts'
import * as PaymentLink from '../../../shared/reading/payment-link.ts'
import { useAccount } from '../../api/account.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { CopyButton } from '../../ui/copy.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { QrCode } from '../../ui/qr-code.tsx'
import { Sheet } from '../../ui/sheet.tsx'

export function ReceiveSheet({ vault, onClose }: { vault: Address; onClose: () => void }): ReactElement {
  const { config } = useAccount()
  const amount = useAmount()
  const link = PaymentLink.format({ to: vault, amount: amount.value ? Money.from(amount.value) : undefined }, config)
  return (
    <Sheet
      title="Receive"
      description={`Only USDC on ${Chains.find(config.chainId)?.name}. What is sent on another network may be lost.`}
      onClose={onClose}
    >
      <QrCode
        text={amount.value ? link : vault}
        label={`QR code of the ${amount.value ? 'payment link' : 'address'}`}
      />
      <div className="flex items-center justify-between rounded-xl bg-canvas py-2 pr-1 pl-3">
        <WholeAddress address={vault} />
        <CopyButton text={vault} label="Copy address" />
      </div>
      <AmountField label="Ask for an amount (optional)" field={amount} />
      <div className="flex items-center gap-1 rounded-xl bg-canvas py-1 pr-1 pl-3">
        <input
          readOnly
          aria-label="Payment link"
          value={link}
          className="min-w-0 flex-1 truncate font-mono text-muted text-xs"
        />
        <CopyButton text={link} label="Copy payment link" />
      </div>
    </Sheet>
  )
}
