import { ArrowDownToLine, ArrowUpFromLine, QrCode, Snowflake } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import * as Money from '../../../shared/money.ts'
import { Cents } from '../../ui/amount.tsx'
import { useFilledIn } from '../../ui/filled-in.ts'
import type { VaultStatus } from '../../wallet/vault.ts'
import { DepositSheet } from './deposit-sheet.tsx'
import { ReceiveSheet } from './receive-sheet.tsx'
import { WithdrawSheet } from './withdraw-sheet.tsx'

const moves = [
  { label: 'Deposit', Icon: ArrowDownToLine },
  { label: 'Receive', Icon: QrCode },
  { label: 'Withdraw', Icon: ArrowUpFromLine },
] as const

/** What the vault holds, and the ways in and out. */
export function Balance({ vault }: { vault: VaultStatus }): ReactElement {
  const [open, setOpen] = useState(useFilledIn(...moves.map(({ label }) => label))?.sheet)
  const close = (): void => setOpen(undefined)
  const invested = Money.toCents(Money.sum(vault.markets.map(({ value }) => value)))
  return (
    <section aria-label="Balance" className="hero rounded-3xl p-4 md:p-6">
      <p className="flex h-5 items-center justify-between text-[13px]">
        Balance, read from the chain
        {vault.paused && (
          <span className="flex items-center gap-1 rounded-full bg-black/30 px-2 py-0.5 font-semibold text-xs">
            <Snowflake className="size-3" /> Paused
          </span>
        )}
      </p>
      <p className="mt-1">
        <Cents value={vault.balance} size="xl" />
      </p>
      {invested > 0n && <p className="text-[13px]">and {Money.usdc(invested)} in markets, under Earn</p>}
      <div className="mt-4 grid grid-cols-3 gap-2">
        {moves.map(({ label, Icon }) => (
          <button
            key={label}
            type="button"
            onClick={() => setOpen(label)}
            className="flex flex-col items-center gap-1 rounded-2xl bg-white/14 py-2.5 font-semibold text-[13px] outline-white transition hover:bg-white/22"
          >
            <Icon className="size-4.5" /> {label}
          </button>
        ))}
      </div>
      {open === 'Deposit' && <DepositSheet onClose={close} />}
      {open === 'Receive' && <ReceiveSheet vault={vault.address} onClose={close} />}
      {open === 'Withdraw' && <WithdrawSheet balance={vault.balance} onClose={close} />}
    </section>
  )
}
