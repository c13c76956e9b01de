import { Check, PenLine, TriangleAlert } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import type { Run } from '../../../shared/api/runs.ts'
import * as Name from '../../../shared/reading/name.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Amount } from '../../ui/amount.tsx'
import { Badge } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { List } from '../../ui/list.tsx'
import { Section } from '../../ui/screen.tsx'
import { tones } from '../../ui/tone.ts'
import { Words } from '../../ui/words.tsx'
import { StatusBadge } from '../payments/status.tsx'
import { GROUPS, type Group, type Remark, type Remarked, remarked, within } from './remarks.ts'

function Verdict({ payment }: { payment: Payment }): ReactElement {
  if (payment.status !== 'held') return <StatusBadge {...payment} />
  if (payment.verdict === 'deny') return <StatusBadge {...payment} status="denied" />
  return payment.verdict === 'approve' ? (
    <Badge tone="good" icon={Check}>
      Within your rules
    </Badge>
  ) : (
    <Badge icon={PenLine}>Beyond your rules</Badge>
  )
}

function RemarkLine({ remark: { message, address, group }, to }: { remark: Remark; to: string }): ReactElement {
  if (!group || group === 'New')
    return (
      <p className="text-muted">
        <Words text={message} />
      </p>
    )
  return (
    <div
      className={`flex gap-2 rounded-lg px-2 py-1.5 ${tones[group === 'Denied' || group === 'Not paid' ? 'bad' : 'warn']}`}
    >
      <TriangleAlert className="mt-0.5" />
      <div className="min-w-0 flex-1">
        <Words text={message} />
        {address && (
          <p className="mt-1 rounded-md bg-surface px-2 py-1 text-ink">
            <span className="block text-muted text-xs">The other address</span>
            <WholeAddress address={address} against={to} />
          </p>
        )}
      </div>
    </div>
  )
}

type RowProps = Remarked & { numbered: boolean }

function RunRow({ entry, remarks, numbered }: RowProps): ReactElement {
  const { line, given, to, amount, name, memo, payment } = entry
  const known = [name, payment.name, given.endsWith('.eth') ? given : undefined].filter((one) => one !== undefined)
  const names = new Map(known.map((one) => [Name.key(one), one]))
  const about = [numbered && `Line ${line}`, payment.actorName && `Asked by ${payment.actorName}`].filter(Boolean)
  return (
    <li className="flex flex-col gap-1 px-4 py-3 text-[13px]">
      <div className="flex items-baseline justify-between gap-3 text-sm">
        <bdi className="min-w-0 font-semibold">{[...names.values()].join(' · ') || 'No name'}</bdi>
        <Amount value={amount} />
      </div>
      <WholeAddress address={to} against={remarks.find(({ address }) => address)?.address} />
      <div className="flex items-center justify-between gap-3">
        <p className="min-w-0 text-muted">
          {about.join(' · ')}
          {about.length > 0 && memo && ' · '}
          <bdi>{memo}</bdi>
        </p>
        <Verdict payment={payment} />
      </div>
      {remarks.map((remark) => (
        <RemarkLine key={remark.message} remark={remark} to={to} />
      ))}
    </li>
  )
}

/** Every row of a run. Those that need a look come first, and each kind of them can be shown alone. */
export function Rows({ run }: { run: Run }): ReactElement {
  const [chosen, choose] = useState<Group>()
  const { rows, common } = remarked(run)
  const groups = GROUPS.filter((group) => within(rows, group).length > 0)
  const shown = groups.find((group) => group === chosen)
  return (
    <Section title={groups.length ? 'Rows, the unusual first' : 'Rows'}>
      {groups.length > 0 && (
        <fieldset aria-label="Show" className="flex flex-wrap gap-1.5">
          {[undefined, ...groups].map((group) => (
            <Button
              key={group ?? 'All'}
              size="sm"
              variant={group === shown ? 'primary' : 'secondary'}
              aria-pressed={group === shown}
              onClick={() => choose(group)}
            >
              {group ?? 'All'} {within(rows, group).length}
            </Button>
          ))}
        </fieldset>
      )}
      {common.length > 0 && (
        <p className="px-1 text-[13px] text-muted">
          For every row to sign: <Words text={common.join(' ')} />
        </p>
      )}
      <List label="Rows">
        {within(rows, shown).map((row) => (
          <RunRow key={row.entry.id} {...row} numbered={run.source === 'sheet'} />
        ))}
      </List>
    </Section>
  )
}
