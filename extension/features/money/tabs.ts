import type { ComponentType } from 'react'
import { Debts } from '../debts/debts.tsx'
import { Coming } from '../forecast/coming.tsx'
import { StatementTab } from '../statement/tab.tsx'
import { Overview } from './overview.tsx'

type Tab = {
  /** Its path is `/money/<value>`. */
  value: string
  /** One short word, so that four fit in the panel. */
  label: string
  Content: ComponentType
}

/** The parts of the Money screen, in order. The first is also shown at `/money`. */
export const TABS: [Tab, ...Tab[]] = [
  { value: 'ledger', label: 'Ledger', Content: Overview },
  { value: 'debts', label: 'Debts', Content: Debts },
  { value: 'coming', label: 'Coming', Content: Coming },
  { value: 'statement', label: 'Statement', Content: StatementTab },
]
