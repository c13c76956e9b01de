import { useMutation } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import type { Draft } from '../../../shared/api/chat.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { Payee } from '../../ui/address.tsx'
import { Amount } from '../../ui/amount.tsx'
import { Badge } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Card, Fact, Facts } from '../../ui/card.tsx'
import { Form } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Words } from '../../ui/words.tsx'
import { confirmDraft, declineDraft } from './transcript.ts'

/** A guess at what was meant. Nothing happens until it is confirmed. */
export function DraftCard({ turn, draft }: { turn: string; draft: Draft }): ReactElement {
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
