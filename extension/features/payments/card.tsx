import { ExternalLink } from 'lucide-react'
import { lazy, type ReactElement, Suspense } from 'react'
import * as Address from '../../../shared/address.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Chains from '../../../shared/chains.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { Payee } from '../../ui/address.tsx'
import { Amount } from '../../ui/amount.tsx'
import { Card, Fact, Facts } from '../../ui/card.tsx'
import { CopyButton } from '../../ui/copy.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Words } from '../../ui/words.tsx'
import { cardOf } from '../actions/cards.ts'
import { Decide } from './decide.tsx'
import { useLatestPayment } from './follow.ts'
import { Reasons } from './reasons.tsx'
import { StatusBadge } from './status.tsx'

const Shortfall = lazy(async () => ({ default: (await import('./shortfall.tsx')).Shortfall }))

/** The reasons for a denial that more funds would not remove. */
const NOT_ABOUT_FUNDS = ['INVALID_PAYEE', 'PAYEE_BLOCKED', 'FROZEN', 'AGENT_ENDED']

const NO_REASON_LEFT = 'Your rules would allow this now. It was held before, so it is paid only if you say so.'

/** A transaction: a link where the chain has an explorer, and otherwise its hash to copy. */
export function Transaction({ hash }: { hash: string }): ReactElement {
  const url = Chains.explorerUrl(useAccount().config.chainId, 'tx', hash)
  return url ? (
    <a href={url} target="_blank" rel="noreferrer" className="link inline-flex items-center gap-1 font-mono">
      {Address.shorten(hash)} <ExternalLink className="size-3.5" />
    </a>
  ) : (
    <span className="-my-2 -mr-2 inline-flex items-center font-mono font-normal">
      {Address.shorten(hash)} <CopyButton text={hash} label="Copy transaction hash" />
    </span>
  )
}

function AllowedBy({ payment }: { payment: Payment }): ReactElement | null {
  if (payment.approved) return <Fact label="Allowed by">Your signature</Fact>
  if (payment.verdict !== 'approve' || !payment.used.length) return null
  return (
    <Fact label="Your rules">
      {payment.used.map(({ kind, subject, text }) => (
        <p key={kind + subject} className="not-first:mt-1 font-normal">
          <Words text={text.replace(payment.to, 'this payee')} />
        </p>
      ))}
    </Fact>
  )
}

/** The card of the action that covering a shortfall led to. */
function FollowUp({ payment }: { payment: Payment }): ReactElement {
  return <PaymentCard payment={useLatestPayment(payment)} />
}

/** A payment in any state. While it is held, the card has the buttons to approve or reject it. */
export function PaymentCard({ payment }: { payment: Payment }): ReactElement {
  const { amount, status, to, name, lastPaidAt, memo, note, txHash, actor, actorName } = payment
  const open = status === 'held' || status === 'denied'
  const by = actorName ?? (actor === 'schedule' ? 'A schedule' : undefined)
  const { mark, heading, showsLastPaid } = cardOf(payment)
  const { standing } = payment
  const reasons = standing ? [...standing.obstacles, ...standing.reasons] : payment.reasons
  const deniedAnyway = reasons.some(({ code }) => NOT_ABOUT_FUNDS.includes(code))
  const shortfall = !deniedAnyway && reasons.find((reason) => reason.shortfall)?.shortfall
  return (
    <Card role="article" aria-label={`${heading} ${Money.usdc(amount)}`} className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Amount value={amount} size="lg" />
        <span aria-live="polite">
          <StatusBadge status={status} kind={payment.kind} stopping={payment.stopping} />
        </span>
      </div>
      <Payee address={to} name={name} lastPaidAt={lastPaidAt} history={open && showsLastPaid} />
      {open && <Reasons decision={{ ...payment, reasons }} to={to} />}
      {standing && !reasons.length && <Notice>{NO_REASON_LEFT}</Notice>}
      {note && <Notice tone={status === 'failed' ? 'bad' : 'neutral'}>{note}</Notice>}
      <div className="text-[13px] has-[dl:empty]:hidden">
        <Facts>
          {mark && <Fact label="Kind">{mark.card}</Fact>}
          {by && <Fact label="Asked by">{by}</Fact>}
          {payment.goal && (
            <Fact label="From the goal">
              <bdi>{payment.goal}</bdi>
              {status === 'held' && <p className="font-normal text-muted">Approving also lowers it by this much.</p>}
            </Fact>
          )}
          {memo && (
            <Fact label="Memo">
              <bdi className="block text-start">{memo}</bdi>
            </Fact>
          )}
          <AllowedBy payment={payment} />
          {txHash && (
            <Fact label="Transaction">
              <Transaction hash={txHash} />
            </Fact>
          )}
        </Facts>
      </div>
      <Suspense>{shortfall && <Shortfall amount={shortfall} denied={payment} Outcome={FollowUp} />}</Suspense>
      {status === 'held' && <Decide payment={payment} />}
    </Card>
  )
}
