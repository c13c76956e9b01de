import { type ReactElement, useState } from 'react'
import { MAX_SHARERS } from '../../../shared/api/debts.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import * as Shares from '../../../shared/shares.ts'
import { useAccount } from '../../api/account.ts'
import { Fact, Facts } from '../../ui/card.tsx'
import { Select } from '../../ui/choice.tsx'
import { TextField, useField, useText } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { useOrder } from '../../ui/order.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'

function readNames(text: string): string[] {
  const names = text.split(',').flatMap((name) => name.trim() || [])
  if (names.length === 0 || names.length > MAX_SHARERS)
    throw new BursarError('INVALID_REQUEST', `Give 1 to ${MAX_SHARERS} names.`)
  if (new Set(names).size < names.length) throw new BursarError('INVALID_REQUEST', 'A name is there twice.')
  return names
}

type PreviewProps = { total: bigint; own: bigint | undefined; names: string[]; paidBy: string }

function Preview({ total, own, names, paidBy }: PreviewProps): ReactElement | null {
  if (own !== undefined && own > total) return null
  const shares = Shares.split(total, { others: names.length, own })
  return (
    <div className="rounded-xl bg-canvas p-3">
      <Facts>
        <Fact label={paidBy ? 'You owe' : 'Your share'}>{Money.usdc(shares.own)}</Fact>
        {!paidBy &&
          names.map((name, index) => (
            <Fact key={name} label="Owed to you">
              <bdi>{name}</bdi>, {Money.usdc(shares.others[index] ?? 0n)}
            </Fact>
          ))}
      </Facts>
    </div>
  )
}

export function SplitSheet({ onClose }: { onClose: () => void }): ReactElement {
  const { api } = useAccount()
  const order = useOrder()
  const total = useAmount()
  const memo = useText()
  const others = useField(readNames)
  const share = useAmount('', { zero: true })
  const [chosen, choose] = useState('')
  const names = others.value ?? []
  const paidBy = names.includes(chosen) ? chosen : ''
  const payers = [{ value: '', label: 'You' }, ...names.map((name) => ({ value: name, label: name }))]

  async function save(): Promise<void> {
    const json = {
      total: total.read(),
      with: others.read(),
      memo: memo.optional(),
      share: share.optional(),
      paidBy: paidBy || undefined,
    }
    const { summary } = await order.send(`split of ${Money.usdc(json.total)}`, (key) =>
      api.post('/v1/debts/split', { json, key }),
    )
    toast(summary)
    onClose()
  }

  return (
    <Sheet title="Split a bill" description="Only your share counts as spending. Nothing is paid." onClose={onClose}>
      <Form pinned submit="Save" onSubmit={save}>
        <AmountField label="The whole bill" field={total} />
        <TextField label="What for" placeholder="Optional" maxLength={200} field={memo} />
        <TextField label="Split with" placeholder="Names, with commas between" field={others} />
        <div className="grid grid-cols-2 items-start gap-3">
          <Select label="Who paid" value={paidBy} options={payers} onChange={choose} />
          <AmountField label="Your share" placeholder="Equal" field={share} />
        </div>
        {total.value && others.value && (
          <Preview
            total={Money.from(total.value)}
            own={share.value === undefined ? undefined : Money.from(share.value)}
            names={names}
            paidBy={paidBy}
          />
        )}
        {order.notice}
      </Form>
    </Sheet>
  )
}
