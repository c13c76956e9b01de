import { type ReactElement, useState } from 'react'
import { shorten } from '../../../shared/address.ts'
import type { Memory } from '../../../shared/api/changes.ts'
import { hasLapsed } from '../../../shared/kinds/limit.ts'
import { useMemories } from '../../api/queries.ts'
import { Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Section } from '../../ui/screen.tsx'
import { ago } from '../../ui/time.ts'
import { appearanceOf, isPersonal, PERSONAL, SOURCES } from './kinds.ts'

const FIRST = 5
const MORE = 50
const HEADINGS = [...Object.keys(PERSONAL), 'bill', 'limit', 'contact'].map((kind) => appearanceOf(kind).heading)

type ItemsProps = { items: Memory[]; onOpen: (item: Memory) => void }

function Group({ title, items, onOpen }: ItemsProps & { title: string }): ReactElement {
  const [shown, setShown] = useState(FIRST)
  const limits = useMemories('limit').data
  const isLapsed = ({ kind, value, signed }: Memory): boolean =>
    kind === 'payeeLimit' && limits !== undefined && hasLapsed({ amount: `${value.amount}`, signed }, limits[0]?.value)
  return (
    <Section title={title}>
      <List>
        {items.slice(0, shown).map((item) => (
          <Row
            key={`${item.kind}:${item.subject}`}
            leading={<Glyph icon={appearanceOf(item.kind).icon} tone={isPersonal(item.kind) ? 'accent' : 'neutral'} />}
            title={item.text.replace(/\b0x[\da-fA-F]{40}\b/g, (address) => shorten(address as `0x${string}`))}
            detail={
              isLapsed(item)
                ? 'Lapsed: sign it again under Payees'
                : `${SOURCES[item.source.via]} ${ago(item.updatedAt)}`
            }
            onClick={() => onOpen(item)}
          />
        ))}
      </List>
      {items.length > shown && (
        <Button size="sm" variant="ghost" onClick={() => setShown(shown + MORE)}>
          Show more of {items.length.toLocaleString()}
        </Button>
      )}
    </Section>
  )
}

/** Memories under their headings, the latest first. */
export function Items({ items, onOpen }: ItemsProps): ReactElement[] {
  const latest = [...items].sort((a, b) => b.version - a.version)
  return HEADINGS.flatMap((title) => {
    const group = latest.filter(({ kind }) => appearanceOf(kind).heading === title)
    return group.length > 0 ? [<Group key={title} title={title} items={group} onOpen={onOpen} />] : []
  })
}
