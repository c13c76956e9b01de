import { useMutation, useQuery } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import type { Draft } from '../../../shared/api/chat.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import type { DraftState } from '../../hot/hot.ts'
import { Payee } from '../../ui/address.tsx'
import { Amount } from '../../ui/amount.tsx'
import { Badge } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Card, Fact, Facts } from '../../ui/card.tsx'
import { Form } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { usePassed } from '../../ui/passed.ts'
import { Problem } from '../../ui/problem.tsx'
import { Words } from '../../ui/words.tsx'
import { confirmDraft, declineDraft, followDraft } from './drafts.ts'

const ENDINGS = { confirmed: 'Confirmed', withdrawn: 'Dropped', closed: 'Closed', expired: 'Expired' }

type DraftCardProps = { turn: string; draft: Draft; state?: DraftState }

/** A draft that follows the server, which another message, chat or window may have told to confirm or drop it. */
export function DraftCard({ turn, draft, state }: DraftCardProps): ReactElement {
  const account = useAccount()
  const isExpired = usePassed(draft.expiresAt)
  const isKnown = state === 'confirmed' || state === 'withdrawn'
  useQuery({
    queryKey: [`/v1/drafts/${draft.id}`, state, isExpired],
    queryFn: () => followDraft(account, turn, draft),
    enabled: ({ state: { data: isOpen } }) => !isKnown && (isOpen === undefined || (isOpen && !isExpired)),
  })
  const ending = state && state !== 'tapped' ? state : isExpired && 'expired'
  if (!ending) return <OpenDraft turn={turn} draft={draft} />
  return (
    <Card className="flex items-start justify-between gap-2 py-3">
      <p className="min-w-0 whitespace-pre-line text-muted">
        <Words text={draft.summary} />
      </p>
      <Badge tone={ending === 'confirmed' ? 'accent' : 'neutral'}>{ENDINGS[ending]}</Badge>
    </Card>
  )
}

/** A guess at what was meant. Nothing happens until it is confirmed. */
function OpenDraft({ turn, draft }: DraftCardProps): ReactElement {
  const account = useAccount()
  const { to, amount, name, lastPaidAt, memo, caution, summary } = draft
  const declining = useMutation({ mutationFn: () => declineDraft(account, turn, draft) })
  return (
    <Card role="article" aria-label="Draft" className="flex flex-col gap-3 border-accent/40">
      <div className="flex items-start justify-between gap-2">
        {to && amount ? (
          <Amount value={amount} size="lg" />
        ) : (
          <p className="min-w-0 whitespace-pre-line font-semibold">
            <Words text={summary} />
          </p>
        )}
        <Badge tone="accent">Draft</Badge>
      </div>
      {to && <Payee address={to} name={name} lastPaidAt={lastPaidAt} />}
      {draft.payments?.map((each, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two may be alike, and their order is fixed
        <div key={index} className="flex flex-col gap-1.5">
          <Amount value={each.amount} />
          <Payee address={each.to} name={each.name} lastPaidAt={each.lastPaidAt} />
        </div>
      ))}
      {memo && (
        <Facts>
          <Fact label="Memo">{memo}</Fact>
        </Facts>
      )}
      {caution && <Notice tone="warn">{caution}</Notice>}
      <Problem error={declining.error} />
      <Form
        submit={to && amount ? `Pay ${Money.usdc(amount)}` : 'Confirm'}
        disabled={declining.isPending}
        onSubmit={() => confirmDraft(account, turn, draft)}
        secondary={
          <Button busy={declining.isPending} onClick={() => declining.mutate()}>
            No
          </Button>
        }
      />
    </Card>
  )
}
