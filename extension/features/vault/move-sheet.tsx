import { Check, LoaderCircle } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Money from '../../../shared/money.ts'
import { counted, list } from '../../../shared/words.ts'
import { useAccount, useOnline } from '../../api/account.ts'
import { useGet } from '../../api/queries.ts'
import { Payee } from '../../ui/address.tsx'
import { Form } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import type { Draft, Progress } from '../../wallet/move.ts'
import type { MovePlan } from '../../wallet/move-plan.ts'
import { useHoldingWords, useUnlisted } from './use-move.ts'

const NAMED = 3

const senders = {
  server: 'All signed. Bursar is sending the move.',
  wallet: 'The server did not send it, so your wallet is asked to, and pays the fee.',
}

function nameOf({ amount, name, to }: Payment): string {
  return `${Money.usdc(amount)} to ${name ?? to}`
}

/** What is being sent now. The list empties by itself, so an owner can wait here. */
function InFlight(): ReactElement | null {
  const online = useOnline()
  const queued = useGet('/v1/payments', { query: { status: 'queued' } }).data?.items ?? []
  const submitted = useGet('/v1/payments', { query: { status: 'submitted' } }).data?.items ?? []
  if (!online) return <Notice tone="warn">The server does not answer, so a payment may be on its way unseen.</Notice>
  const all = [...submitted, ...queued]
  if (all.length === 0) return null
  const names = [...all.slice(0, NAMED).map(nameOf), ...(all.length > NAMED ? ['more'] : [])]
  return (
    <Notice tone="warn" title="Better to wait for what is on its way">
      <p className="wrap-anywhere">{list(names)}.</p>
      <p>If one is paid while you sign, you must sign again for the new balance.</p>
      {all.some(({ kind }) => kind === 'x402') && (
        <p>An x402 purchase that its seller has not settled ends with the move, unpaid.</p>
      )}
    </Notice>
  )
}

type StepsProps = { steps: string[]; progress?: Progress; busy: boolean }

function Steps({ steps, progress = 0, busy }: StepsProps): ReactElement {
  const signed = typeof progress === 'number' ? progress : steps.length
  function mark(index: number): ReactElement | number {
    if (index < signed) return <Check role="img" aria-label="Signed" className="size-3.5" />
    if (index === signed && busy)
      return <LoaderCircle role="img" aria-label="Asking" className="size-3.5 animate-spin" />
    return index + 1
  }
  return (
    <ol aria-label="What you sign" className="flex flex-col gap-2">
      {steps.map((step, index) => (
        <li key={step} className="flex gap-2.5">
          <span className="grid size-5.5 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-accent text-xs">
            {mark(index)}
          </span>
          <span className="wrap-anywhere min-w-0">{step}</span>
        </li>
      ))}
    </ol>
  )
}

/** Leads the owner through the move. Closing it forgets whatever was signed and not yet sent. */
export function MoveSheet({ plan, onClose }: { plan: MovePlan; onClose: () => void }): ReactElement {
  const account = useAccount()
  const unlisted = useUnlisted()
  const wordsFor = useHoldingWords()
  const [draft] = useState<Draft>({ signatures: new Map() })
  const [progress, setProgress] = useState<Progress>()
  const [busy, setBusy] = useState(false)
  const { agent, token } = account.config
  const steps = [
    ...plan.grants.map((grant) =>
      grant.agent === agent && grant.token === token
        ? "End the agent's mandate here, to go on unchanged in the new vault"
        : `Move the mandate of ${grant.agent}${grant.token === token ? '' : ` for ${grant.token}`}, which this server does not use`,
    ),
    ...plan.holdings.map((holding) => `Move ${wordsFor(holding)}`),
  ]

  async function start(): Promise<void> {
    setBusy(true)
    try {
      await (await import('../../wallet/move.ts')).move(account, plan, { draft, unlisted, onProgress: setProgress })
    } catch (error) {
      // After anything but a declined prompt, the steps may no longer be those that were signed.
      if ((error as { code?: string }).code !== 'WALLET_REJECTED') setProgress(undefined)
      throw error
    } finally {
      setBusy(false)
    }
    toast('Your vault has moved to version 2')
    onClose()
  }

  return (
    <Sheet
      title="Move to version 2"
      description={`Your wallet asks for ${counted(steps.length, 'signature')}. Then one transaction moves it all, or nothing.`}
      onClose={onClose}
    >
      <Form pinned submit={progress ? 'Go on' : 'Sign and move'} onSubmit={start}>
        <Steps steps={steps} progress={progress} busy={busy} />
        {busy && typeof progress === 'string' ? (
          <div role="status">
            <Notice tone="accent">{senders[progress]}</Notice>
          </div>
        ) : (
          <InFlight />
        )}
        {plan.stuck.length > 0 && (
          <Notice tone="warn" title="This cannot be transferred now, and stays in the old vault">
            <p className="wrap-anywhere first-letter:uppercase">{list(plan.stuck.map(wordsFor))}.</p>
          </Notice>
        )}
        {plan.grants.length === 0 && (
          <Notice tone="warn">
            With no mandate to move, the new vault has none, and you must sign each schedule again.
          </Notice>
        )}
        <Payee address={plan.to} name="Your new vault" history={false} />
        <ul className="flex list-disc flex-col gap-1.5 pl-5 text-[13px] text-muted">
          <li>
            Your rules, history, allowlist{plan.grants.length > 0 && ', schedules'} and markets go on. What was spent
            today still counts{plan.from.paused && ', and the vault stays paused'}.
          </li>
          <li>Give the new address to those who pay you. What reaches the old one is shown here, to sweep.</li>
          <li>Bursar pays the move's network fee. If it cannot, your wallet is asked once more, and pays.</li>
          <li>Each later payment takes about 14% more gas, out of your gas budget. There is no moving back.</li>
          {plan.holdings.length > 1 && <li>A lock or rewards that a market ties to the old address stay there.</li>}
        </ul>
      </Form>
    </Sheet>
  )
}
