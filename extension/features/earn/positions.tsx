import { type ReactElement, useState } from 'react'
import type { Position } from '../../../shared/api/earn.ts'
import * as Money from '../../../shared/money.ts'
import { useGet, useOverview } from '../../api/queries.ts'
import { Amount } from '../../ui/amount.tsx'
import { Button } from '../../ui/button.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Section } from '../../ui/screen.tsx'
import { Loaded } from '../../ui/states.tsx'
import { RedeemSheet } from './redeem-sheet.tsx'

export function Positions(): ReactElement {
  const query = useGet('/v1/positions', { hot: true })
  const items = query.data?.items ?? []
  const isEarning = (useOverview().data?.earning ?? '0') !== '0'
  // The sheet is kept outside the row, because the row disappears once the position is empty.
  const [leaving, setLeaving] = useState<Position>()
  return (
    <>
      {isEarning && !query.data && <Loaded query={query}>{() => null}</Loaded>}
      {items.length > 0 && (
        <Section title="Your positions">
          <List label="Positions">
            {items.map((position) => (
              <Row
                key={position.market}
                title={<bdi>{position.name}</bdi>}
                detail={
                  <>
                    Worth <Amount value={Money.toCents(Money.from(position.value))} className="text-ink" /> now
                    {position.locked !== '0' && (position.locked === position.value ? ' · locked' : ' · partly locked')}
                    {!position.listed && ' · not listed'}
                  </>
                }
                actions={
                  <Button size="sm" aria-label={`Take out of ${position.name}`} onClick={() => setLeaving(position)}>
                    Take out
                  </Button>
                }
              />
            ))}
          </List>
        </Section>
      )}
      {leaving && <RedeemSheet position={leaving} onClose={() => setLeaving(undefined)} />}
    </>
  )
}
