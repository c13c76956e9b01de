import { PiggyBank, Plus } from 'lucide-react'
import type { ReactElement } from 'react'
import { describeRate } from '../../../shared/kinds/standing.ts'
import * as Money from '../../../shared/money.ts'
import { type Remembered, useMemories } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { List, Row } from '../../ui/list.tsx'
import { useOpenSheet } from '../../ui/open-sheet.ts'
import { Section } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { StandingSheet } from './standing-sheet.tsx'

export function Standings(): ReactElement {
  const query = useMemories('goal', 'standing')
  const [open, setOpen, close] = useOpenSheet<Partial<Remembered<'standing'>>>()
  const add = (
    <Button size="sm" variant="soft" icon={Plus} onClick={() => setOpen({})}>
      New set-aside
    </Button>
  )
  return (
    <Section title="Standing set-asides" action={add}>
      <Loaded query={query}>
        {(memories) => {
          const standings = memories.filter((one) => one.kind === 'standing')
          const goals = new Map(memories.map((one) => [one.kind === 'goal' && one.subject, one.value.name]))
          return standings.length === 0 ? (
            <Empty icon={PiggyBank} title="Nothing is set aside by itself">
              Keep a share of each income for tax, or an amount each week for a goal.
            </Empty>
          ) : (
            <List>
              {standings.map(({ subject, value }) => {
                const name = goals.get(subject) ?? value.name
                const end = value.upTo ? `, up to ${Money.display(value.upTo)}` : ''
                return (
                  <Row
                    key={subject}
                    title={<bdi>{name}</bdi>}
                    detail={describeRate(value) + end}
                    onClick={() => setOpen({ subject, value: { ...value, name } })}
                  />
                )
              })}
            </List>
          )
        }}
      </Loaded>
      {open && <StandingSheet standing={open} onClose={close} />}
    </Section>
  )
}
