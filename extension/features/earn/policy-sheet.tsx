import { type ReactElement, useState } from 'react'
import { Band } from '../../../shared/api/earn.ts'
import { DEFAULT_RISK, type RiskKind } from '../../../shared/kinds/risk.ts'
import { useChange } from '../../api/change.ts'
import type { Remembered } from '../../api/queries.ts'
import { Select, Switch } from '../../ui/choice.tsx'
import { TextField } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { List, Row } from '../../ui/list.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import { changesBetween, toPolicy } from './policy.ts'
import { ProtocolFields, type Protocols } from './protocols.tsx'
import { useWholeNumber } from './whole-number.ts'

const BANDS = Band.options.map((value) => ({ value, label: value.charAt(0).toUpperCase() + value.slice(1) }))
const OPTIONAL = { inputMode: 'numeric', placeholder: 'No limit' } as const

/** Builds a rule's value from a field, which may be blank. */
function optionalValue<Key extends string, Value>(key: Key, value: Value | undefined): Record<Key, Value> | undefined {
  return value === undefined ? undefined : ({ [key]: value } as Record<Key, Value>)
}

type PolicySheetProps = { policy: Remembered<RiskKind>[]; protocols: string[]; onClose: () => void }

export function PolicySheet({ policy, protocols: names, onClose }: PolicySheetProps): ReactElement {
  const old = toPolicy(policy)
  const change = useChange()
  const share = useWholeNumber(old.earnShare?.percent)
  const [risk, setRisk] = useState<Band>(old.earnRisk?.band ?? DEFAULT_RISK.risk)
  const [liquidity, setLiquidity] = useState<Band>(old.earnLiquidity?.band ?? DEFAULT_RISK.liquidity)
  const [leverage, setLeverage] = useState(old.earnLeverage !== undefined)
  const [unasked, setUnasked] = useState(old.earnUnasked !== undefined)
  const exposure = useWholeNumber(old.earnExposure?.percent)
  const dailyShare = useWholeNumber(old.earnDailyShare?.percent)
  const dailyCount = useWholeNumber(old.earnDailyCount?.count, { max: 1_000_000 })
  const minutes = old.earnCooldown && Math.ceil(old.earnCooldown.seconds / 60)
  const cooldown = useWholeNumber(minutes, { min: 1, max: 30 * 24 * 60 })
  const reserve = useAmount(old.earnReserve?.amount, { zero: true })
  const [protocols, setProtocols] = useState<Protocols>({
    allowed: old.allowedProtocols?.protocols,
    blocked: old.blocked,
  })

  async function submit(): Promise<void> {
    const wait = cooldown.optional()
    const changes = changesBetween(old, {
      earnShare: { percent: share.read() },
      earnRisk: { band: risk },
      earnLiquidity: { band: liquidity },
      earnLeverage: leverage ? {} : undefined,
      earnUnasked: unasked ? {} : undefined,
      earnExposure: optionalValue('percent', exposure.optional()),
      earnDailyShare: optionalValue('percent', dailyShare.optional()),
      earnDailyCount: optionalValue('count', dailyCount.optional()),
      earnCooldown: wait === minutes ? old.earnCooldown : optionalValue('seconds', wait && wait * 60),
      earnReserve: optionalValue('amount', reserve.optional()),
      allowedProtocols: optionalValue('protocols', protocols.allowed),
      blocked: protocols.blocked,
    })
    if (changes.length > 0) await change.mutateAsync(changes).then(() => toast('Your risk policy is saved'))
    onClose()
  }
  return (
    <Sheet
      title="Risk policy"
      description="A deposit that breaks it is denied. Tightening applies at once; loosening takes your signature."
      onClose={onClose}
    >
      <Form submit="Save" onSubmit={submit}>
        <TextField
          label="Largest deposit"
          field={share}
          inputMode="numeric"
          suffix="%"
          hint="Percentages are of your whole balance: spendable and earning together."
        />
        <div className="grid grid-cols-2 gap-3">
          <Select label="Highest risk" value={risk} options={BANDS} onChange={setRisk} />
          <Select label="Lowest liquidity" value={liquidity} options={BANDS} onChange={setLiquidity} />
        </div>
        <List>
          <Row
            title="Allow leverage"
            actions={<Switch label="Allow leverage" checked={leverage} onChange={setLeverage} />}
          />
          <Row
            title="Act without asking"
            detail="Deposits that you order need no signature"
            actions={<Switch label="Act without asking" checked={unasked} onChange={setUnasked} />}
          />
        </List>
        <div className="grid grid-cols-2 items-start gap-3">
          <TextField label="Most in markets" field={exposure} suffix="%" {...OPTIONAL} />
          <TextField label="Most in 24 hours" field={dailyShare} suffix="%" {...OPTIONAL} />
          <TextField label="Deposits in 24 hours" field={dailyCount} {...OPTIONAL} />
          <TextField label="Wait between them" field={cooldown} suffix="min" {...OPTIONAL} placeholder="No wait" />
        </div>
        <AmountField label="Keep out of markets" field={reserve} placeholder="Nothing" />
        <ProtocolFields names={names} value={protocols} onChange={setProtocols} />
      </Form>
    </Sheet>
  )
}
