import { SlidersHorizontal, Sprout } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { RISK_KINDS } from '../../../shared/kinds/risk.ts'
import * as Money from '../../../shared/money.ts'
import { useGet, useMemories, useOverview } from '../../api/queries.ts'
import { Cents } from '../../ui/amount.tsx'
import { Button, LinkButton } from '../../ui/button.tsx'
import { Card } from '../../ui/card.tsx'
import { useFilledIn } from '../../ui/filled-in.ts'
import { Notice } from '../../ui/notice.tsx'
import { Columns, Screen, Section } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { OpportunityCard } from './opportunity.tsx'
import { PolicySheet } from './policy-sheet.tsx'
import { Positions } from './positions.tsx'

function Totals(): ReactElement | null {
  const overview = useOverview().data
  if (!overview) return null
  if (!overview.vault) {
    const action = (
      <LinkButton to="/vault" size="sm" variant="primary">
        Open Vault
      </LinkButton>
    )
    return (
      <Notice tone="accent" action={action}>
        Create your vault and deposit USDC first.
      </Notice>
    )
  }
  const earning = Money.toCents(Money.from(overview.earning))
  return (
    <Card>
      <dl className="flex flex-wrap gap-x-4 gap-y-2 *:flex-1">
        {Object.entries({ Spendable: overview.available, Earning: earning }).map(([label, value]) => (
          <div key={label}>
            <dt className="text-[13px] text-muted">{label}</dt>
            <dd>
              <Cents value={value} size="lg" />
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  )
}

export default function Earn(): ReactElement {
  const opportunities = useGet('/v1/opportunities', { hot: true })
  const policy = useMemories(...RISK_KINDS).data
  const [editing, setEditing] = useState(useFilledIn('risk') !== undefined)
  const edit = (
    <Button size="sm" icon={SlidersHorizontal} disabled={!policy} onClick={() => setEditing(true)}>
      Risk policy
    </Button>
  )
  return (
    <Screen
      title="Earn"
      description="Idle USDC can earn in markets that you list. Any market can lose money."
      actions={edit}
    >
      <Totals />
      <Positions />
      <Section title="Opportunities">
        <Loaded query={opportunities}>
          {({ items }) => (
            <>
              {items.length === 0 && (
                <Empty icon={Sprout} title="No markets on offer">
                  Whoever runs this server can add some to its catalogue.
                </Empty>
              )}
              {items.some(({ example }) => example) && (
                <Notice>Markets marked “example” are for practice. Their names and yields are invented.</Notice>
              )}
              <Columns>
                {items.map((item) => (
                  <OpportunityCard key={item.id} opportunity={item} />
                ))}
              </Columns>
            </>
          )}
        </Loaded>
      </Section>
      {editing && policy && (
        <PolicySheet
          policy={policy}
          protocols={opportunities.data?.items.map(({ protocol }) => protocol) ?? []}
          onClose={() => setEditing(false)}
        />
      )}
    </Screen>
  )
}
