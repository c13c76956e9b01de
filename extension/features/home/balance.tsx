import { ArrowDownToLine, ArrowUpRight } from 'lucide-react'
import { lazy, type ReactElement, Suspense, useState } from 'react'
import { Link, useLocation } from 'wouter'
import type { Overview } from '../../../shared/api/vault.ts'
import * as Money from '../../../shared/money.ts'
import { useOverview } from '../../api/queries.ts'
import { Cents } from '../../ui/amount.tsx'
import { useVault } from '../../wallet/hooks.ts'

const DepositSheet = lazy(async () => ({ default: (await import('../vault/deposit-sheet.tsx')).DepositSheet }))

const SHORTCUT =
  'flex min-h-10 flex-1 items-center justify-center gap-2 rounded-xl font-semibold outline-white transition'

function Shortcuts(): ReactElement {
  const hasVault = Boolean(useOverview().data?.vault)
  const [, navigate] = useLocation()
  const [depositing, setDepositing] = useState(false)
  return (
    <div className="flex gap-2">
      <Link to="/pay" className={`${SHORTCUT} bg-white text-black hover:bg-white/90`}>
        <ArrowUpRight /> Pay
      </Link>
      <button
        type="button"
        className={`${SHORTCUT} bg-white/15 hover:bg-white/25`}
        onClick={() => (hasVault ? setDepositing(true) : navigate('/vault'))}
      >
        <ArrowDownToLine /> Deposit
      </button>
      <Suspense>{depositing && <DepositSheet onClose={() => setDepositing(false)} />}</Suspense>
    </div>
  )
}

type HeroProps = { balance: bigint; spendable?: bigint; earning?: bigint; note?: string }

function Hero({ balance, spendable = balance, earning = 0n, note }: HeroProps): ReactElement {
  return (
    <section aria-label="Balance" className="hero flex min-w-0 flex-col justify-between gap-4 rounded-3xl p-5">
      <div>
        <p className="font-medium text-[13px] text-white/85">In your vault</p>
        <Cents value={balance + earning} size="xl" />
        {note && <p className="text-[13px] text-white/85">{note}</p>}
      </div>
      {earning > 0n && (
        <dl className="flex flex-wrap gap-x-8 gap-y-2">
          {Object.entries({ Spendable: spendable, Earning: earning }).map(([label, value]) => (
            <div key={label}>
              <dt className="text-white/85 text-xs">{label}</dt>
              <dd>
                <Cents value={value} />
              </dd>
            </div>
          ))}
        </dl>
      )}
      <Shortcuts />
    </section>
  )
}

export function Balance({ overview }: { overview: Overview }): ReactElement {
  const [balance, spendable] = [Money.from(overview.vault?.balance ?? '0'), Money.from(overview.available)]
  const leaving = Money.left(balance, spendable)
  const note = leaving > 0n ? `${Money.usdc(leaving)} is on its way out` : undefined
  return (
    <Hero balance={balance} spendable={spendable} earning={Money.toCents(Money.from(overview.earning))} note={note} />
  )
}

/** Reads the balance from the chain while the server is unreachable. Until then it shows the last one seen. */
export function ChainBalance({ overview }: { overview?: Overview }): ReactElement | null {
  const { data: vault, isFetchedAfterMount, error } = useVault()
  if (!vault || !isFetchedAfterMount || error) return overview ? <Balance overview={overview} /> : null
  const earning = Money.sum(vault.markets.map(({ value }) => value))
  return <Hero balance={vault.balance} earning={Money.toCents(earning)} note="Read from the chain" />
}
