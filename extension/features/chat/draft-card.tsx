import type { ReactElement } from 'react'
import type { Draft } from '../../../shared/api/chat.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../app/account.ts'
import { Payee } from '../../ui/address.tsx'
import { Amount } from '../../ui/amount.tsx'
import { Badge } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Card, Fact, Facts } from '../../ui/card.tsx'
import { Form } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Words } from '../../ui/words.tsx'
import { closeDraft } from './transcript.ts'

/** A guess at what was meant. Nothing happens until it is confirmed. */
export function DraftCard({ turn, draft }: { turn: string; draft: Draft }): ReactElement {
  const { api, hot } = useAccount()
  const { to, amount, name, lastPaidAt, memo, caution, summary } = draft
  async function confirm(): Promise<void> {
    await closeDraft(hot, turn, draft, await api.post('/v1/drafts/:id/confirm', { param: { id: draft.id } }))
  }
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
      <Form
        submit={to && amount ? `Pay ${Money.usdc(amount)}` : 'Confirm'}
        onSubmit={confirm}
        secondary={<Button onClick={() => closeDraft(hot, turn, draft)}>No</Button>}
      />
    </Card>
  )
}
