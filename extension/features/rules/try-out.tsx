import { skipToken, useQuery } from '@tanstack/react-query'
import { type ReactElement, useState } from 'react'
import type { PaymentRequest, Preview } from '../../../shared/api/payments.ts'
import { useAccount } from '../../api/account.ts'
import { Card } from '../../ui/card.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, PayeeField, useAmount, usePayee } from '../../ui/money-fields.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Words } from '../../ui/words.tsx'
import { Reasons } from '../payments/reasons.tsx'

const ANSWERS = { approve: 'Yes, without asking', hold: 'Only with your signature', deny: 'No, it would be denied' }

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' })
}

function Answer({ preview }: { preview: Preview }): ReactElement {
  return (
    <div ref={reveal} className="flex scroll-mb-6 flex-col gap-2">
      <p className="font-semibold text-[15px]">{ANSWERS[preview.verdict]}</p>
      <Reasons decision={preview} to={preview.to} />
      {preview.verdict === 'approve' && (
        <Notice tone="good" title="It is within your rules">
          {preview.used.map(({ kind, subject, text }) => (
            <p key={kind + subject}>
              <Words text={text} />
            </p>
          ))}
        </Notice>
      )}
      {preview.note && <Notice>{preview.note}</Notice>}
    </div>
  )
}

/** The verdict that a payment would get. The answer follows the rules as they change, and nothing is paid. */
export function TryOut(): ReactElement {
  const { api } = useAccount()
  const to = usePayee()
  const amount = useAmount()
  const [asked, ask] = useState<PaymentRequest>()
  const current = asked !== undefined && asked.to === to.value && asked.amount === amount.value
  const { data, error, refetch } = useQuery({
    queryKey: ['preview', asked?.to, asked?.amount],
    queryFn: asked === undefined ? skipToken : () => api.post('/v1/payments/preview', { json: asked }),
    enabled: current,
    gcTime: 0,
  })
  return (
    <Card className="flex flex-col gap-4">
      <Form submit="Try it" onSubmit={() => (current ? refetch() : ask({ to: to.read(), amount: amount.read() }))}>
        <PayeeField label="To" field={to} />
        <AmountField label="Amount" field={amount} hint="This is only a question. Nothing is paid." />
      </Form>
      <div role="status" className="empty:-mt-4">
        {current && (error ? <Problem error={error} /> : data && <Answer preview={data} />)}
      </div>
    </Card>
  )
}
