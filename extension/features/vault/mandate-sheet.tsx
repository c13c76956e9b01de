import { type ReactElement, useState } from 'react'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { DAY, SECOND, toSeconds } from '../../../shared/time.ts'
import { useAccount } from '../../api/account.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { assertNested } from '../../ui/caps.ts'
import { Switch } from '../../ui/choice.tsx'
import { TextField, useField } from '../../ui/field.tsx'
import { useFilledIn } from '../../ui/filled-in.ts'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { formatDate } from '../../ui/time.ts'
import { toast } from '../../ui/toast.tsx'
import { useFunds, useVaultAction } from '../../wallet/hooks.ts'
import { Faucet } from './faucet.tsx'
import type { Terms } from './mandate.ts'

const OFFERED = { perPayment: Money.from('500'), perDay: Money.from('1000'), allowlistOnly: false }
const OFFERED_DAYS = 90

const words = {
  create: { title: 'Create your vault', submit: 'Create vault', done: 'Your vault is ready' },
  give: { title: 'Give a mandate', submit: 'Give mandate', done: 'The agent has a mandate' },
  edit: { title: 'Edit the mandate', submit: 'Save mandate', done: 'The mandate is saved' },
  renew: { title: 'Renew the mandate', submit: 'Renew mandate', done: 'The mandate is renewed' },
}

function parseDays(text: string): number {
  if (!/^\d{1,4}$/.test(text) || Number(text) < 1)
    throw new BursarError('INVALID_REQUEST', 'Give a whole number of days, from 1 to 9999.')
  return Number(text)
}

export type MandateTask = { task: keyof typeof words; from?: Terms }

/** The agent's caps, for a new vault or an existing one. */
export function MandateSheet({ task, from, onClose }: MandateTask & { onClose: () => void }): ReactElement {
  const { agent, token } = useAccount().config
  const action = useVaultAction()
  const funds = useFunds().data
  const filledIn = useFilledIn('create', 'mandate')
  const start = from ?? OFFERED
  const kept = task === 'edit' ? from?.expiry : undefined
  const [offeredDays] = useState(() => {
    const left = ((from?.expiry ?? 0) * SECOND - Date.now()) / DAY
    return kept ? Math.max(1, Math.round(left)) : Math.max(OFFERED_DAYS, Math.ceil(left))
  })
  const perPayment = useAmount(filledIn?.perPayment ?? Money.format(start.perPayment), { zero: true })
  const perDay = useAmount(filledIn?.perDay ?? Money.format(start.perDay), { zero: true })
  const days = useField(parseDays, `${offeredDays}`)
  const [allowlistOnly, setAllowlistOnly] = useState(start.allowlistOnly)
  const expiryAfter = (count: number): number =>
    kept && count === offeredDays ? kept : toSeconds(Date.now() + count * DAY)

  async function save(): Promise<void> {
    if (!agent) throw new BursarError('NO_AGENT', 'This server has no agent key yet. Sign in again once it has one.')
    assertNested({ 'per payment': perPayment.read(), 'per 24 hours': perDay.read() })
    const expiry = expiryAfter(days.read())
    if (task === 'renew' && from && expiry < from.expiry) {
      const end = formatDate(from.expiry * SECOND)
      throw new BursarError('INVALID_REQUEST', `It already runs until ${end}. To end it sooner, choose Edit.`)
    }
    const terms = {
      agent,
      token,
      perPayment: Money.from(perPayment.read()),
      perDay: Money.from(perDay.read()),
      expiry: BigInt(expiry),
    }
    await action.mutateAsync(
      task === 'create' ? { name: 'CreateVault', ...terms } : { name: 'SetMandate', ...terms, allowlistOnly },
    )
    toast(words[task].done)
    onClose()
  }

  return (
    <Sheet
      title={words[task].title}
      description="The chain holds Bursar's agent to these caps, whatever happens to the server. Your wallet asks once."
      onClose={onClose}
    >
      <Form submit={words[task].submit} onSubmit={save}>
        <div className="grid grid-cols-2 gap-3">
          <AmountField label="Per payment" field={perPayment} />
          <AmountField label="Per 24 hours" field={perDay} />
        </div>
        <TextField
          label="Ends after"
          field={days}
          inputMode="numeric"
          suffix="days"
          hint={days.value && `That is on ${formatDate(expiryAfter(days.value) * SECOND)}.`}
        />
        {task !== 'create' && (
          <div className="flex items-center justify-between gap-3 font-medium text-[13px]">
            Only payees on the allowlist
            <Switch label="Only payees on the allowlist" checked={allowlistOnly} onChange={setAllowlistOnly} />
          </div>
        )}
        {agent && perDay.value && (
          <Notice tone="accent" title={`If the agent's key were stolen: at most ${Money.usdc(perDay.value)} a day`}>
            <p className="mt-1">The agent is</p>
            <WholeAddress address={agent} />
          </Notice>
        )}
        {funds?.ether === 0n && <Faucet />}
      </Form>
    </Sheet>
  )
}
