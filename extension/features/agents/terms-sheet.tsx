import { Plus, X } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { Address } from 'viem'
import type { Agent } from '../../../shared/api/agents.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Name from '../../../shared/reading/name.ts'
import { DAY } from '../../../shared/time.ts'
import { counted } from '../../../shared/words.ts'
import { useAccount } from '../../api/account.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Button, IconButton } from '../../ui/button.tsx'
import { assertNested } from '../../ui/caps.ts'
import { Segmented, Select } from '../../ui/choice.tsx'
import { TextField, useText } from '../../ui/field.tsx'
import { useFilledIn } from '../../ui/filled-in.ts'
import { Form } from '../../ui/form.tsx'
import { AmountField, PayeeField, useAddress, useAmount } from '../../ui/money-fields.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { formatDate } from '../../ui/time.ts'
import { useChange } from '../proposals/change.ts'
import { requestSignature } from '../proposals/requests.tsx'

const USUAL_DAYS = 90
const SPANS = [1, 7, 30, 90, 365].map((days) => ({ value: `${days}`, label: counted(days, 'day') }))
const REACH = [
  { value: 'known', label: 'Known payees' },
  { value: 'listed', label: 'Only a list' },
] as const

type TermsSheetProps = {
  agent?: Agent
  /** When connecting: the agents that the owner already has. */
  known?: Agent[]
  onClose: () => void
}

/** Connects an agent by name or, given one, edits it, renews it or connects it again. */
export function TermsSheet({ agent, known = [], onClose }: TermsSheetProps): ReactElement {
  const { api } = useAccount()
  const change = useChange()
  const start = useFilledIn('connect') ?? agent
  const name = useText(start?.name)
  const perPayment = useAmount(start?.perPayment ?? '5')
  const perDay = useAmount(start?.perDay ?? '20')
  const perMonth = useAmount(start?.perMonth)
  const anySeller = useAmount(start?.anySeller)
  const payee = useAddress()
  const [payees, setPayees] = useState<Address[] | undefined>(agent?.payees)
  const sameName = known.find((one) => Name.key(one.name) === Name.key(name.text))
  const current = agent ?? sameName
  const until = current?.status === 'active' || current?.status === 'disconnected' ? current.expiresAt : undefined
  const [chosenDays, setDays] = useState('same')
  // Connecting a name again may lengthen its agent's term, but does not shorten it unasked.
  const keepsTerm = until && (agent || until > Date.now() + USUAL_DAYS * DAY) ? until : undefined
  const days = chosenDays === 'same' && !keepsTerm ? `${USUAL_DAYS}` : chosenDays
  const editing = agent && agent.status !== 'revoked'
  const withPayee = (one: Address | undefined): Address[] => [...new Set([...(payees ?? []), ...(one ? [one] : [])])]

  async function submit(): Promise<void> {
    const [month, price] = [perMonth.optional(), anySeller.optional()]
    const terms = {
      name: name.read(),
      perPayment: perPayment.read(),
      perDay: perDay.read(),
      ...(month && { perMonth: month }),
      ...(payees && { payees: withPayee(payee.optional()) }),
      ...(price && { anySeller: price }),
      expiresAt: keepsTerm && days === 'same' ? keepsTerm : Date.now() + Number(days) * DAY,
    }
    assertNested({
      'per purchase from any seller': price,
      'per payment': terms.perPayment,
      'per 24 hours': terms.perDay,
      'per 30 days': month,
    })
    if (terms.payees?.length === 0 && !price)
      throw new BursarError(
        'INVALID_REQUEST',
        'Its list is empty, so it could pay nobody. Add a payee, or choose “Known payees”.',
      )
    if (agent) await change.mutateAsync([Kinds.change('agent', agent.id, terms)])
    else await requestSignature(await api.post('/v1/agents', { json: terms }))
    onClose()
  }

  function add(): void {
    payee.reveal()
    if (!payee.value) return
    setPayees(withPayee(payee.value))
    payee.set('')
  }

  return (
    <Sheet
      title={editing ? 'Edit this agent' : 'Connect an agent'}
      description="Within these limits and your own rules, it pays without asking. Anything more waits for you."
      onClose={onClose}
    >
      <Form submit={editing ? 'Save' : 'Connect'} onSubmit={submit}>
        <TextField label="Name" field={name} maxLength={60} placeholder="Research agent" />
        {sameName && (
          <Notice title="You already have an agent with this name">
            It gets these terms and a token, and keeps its history and spending. Give a different program a different
            name.
          </Notice>
        )}
        <div className="grid grid-cols-2 gap-3">
          <AmountField label="Per payment" field={perPayment} />
          <AmountField label="Per 24 hours" field={perDay} />
        </div>
        <AmountField label="Per 30 days (optional)" field={perMonth} placeholder="No limit" />
        <Select
          label="Connected for"
          value={days}
          options={keepsTerm ? [{ value: 'same', label: `Until ${formatDate(keepsTerm)}` }, ...SPANS] : SPANS}
          onChange={setDays}
        />
        <div className="flex flex-col gap-1.5">
          <p className="font-medium text-[13px]">May pay</p>
          <Segmented
            label="May pay"
            value={payees ? 'listed' : 'known'}
            options={REACH}
            onChange={(reach) => setPayees(reach === 'listed' ? (agent?.payees ?? []) : undefined)}
          />
          <p className="text-[13px] text-muted">
            {!payees && 'Anyone whom you trust or have paid. '}
            Anyone else waits for you{anySeller.value && ', except for the purchases below'}.
          </p>
        </div>
        {payees?.map((address) => (
          <div key={address} className="flex items-center justify-between gap-2">
            <WholeAddress address={address} />
            <IconButton
              icon={X}
              label={`Remove ${address}`}
              onClick={() => setPayees(payees.filter((other) => other !== address))}
            />
          </div>
        ))}
        {payees && <PayeeField label="Payee" field={payee} />}
        {payees && (
          <Button size="sm" icon={Plus} className="self-start" onClick={add}>
            Add another
          </Button>
        )}
        <AmountField
          label="Any seller, per purchase (optional)"
          field={anySeller}
          placeholder="Off"
          hint="Lets it buy on the web (x402) from sellers that you do not know, up to this price. The agent picks the seller, so its whole budget could go to strangers."
        />
      </Form>
    </Sheet>
  )
}
