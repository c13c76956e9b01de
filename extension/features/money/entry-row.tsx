import { ArrowDownLeft, ArrowUpRight, Flag } from 'lucide-react'
import type { ReactElement } from 'react'
import { shorten } from '../../../shared/address.ts'
import type { Entry } from '../../../shared/api/ledger.ts'
import * as Money from '../../../shared/money.ts'
import { Amount } from '../../ui/amount.tsx'
import { Glyph } from '../../ui/badge.tsx'
import { Row } from '../../ui/list.tsx'
import { formatDate } from '../../ui/time.ts'

export const TYPES = {
  income: { label: 'Income', icon: ArrowDownLeft, tone: 'good', sign: '+', way: 'From' },
  expense: { label: 'Expense', icon: ArrowUpRight, tone: 'neutral', sign: '−', way: 'To' },
  opening: { label: 'Starting balance', icon: Flag, tone: 'accent', sign: undefined, way: '' },
} as const

const ORIGINS = { typed: 'Typed in', vault: 'Vault', wallet: 'Wallet' }

function describeExcluded({ type, amount }: Entry, excluded: string): string {
  const part = excluded === amount ? 'For a debt' : `${Money.display(excluded)} for a debt`
  return `${part}, so not ${type === 'income' ? 'income' : 'spending'}`
}

export function EntryRow({ entry, onClick }: { entry: Entry; onClick?: () => void }): ReactElement {
  const { type, amount, excluded, note, category, date, origin, party, name } = entry
  const { label, icon, tone, sign, way } = TYPES[type]
  return (
    <Row
      leading={<Glyph icon={icon} tone={tone} />}
      title={note || (party ? `${way} ${name ?? shorten(party)}` : label)}
      detail={[formatDate(date), excluded !== amount && category, excluded && describeExcluded(entry, excluded)]
        .filter(Boolean)
        .join(' · ')}
      trailing={
        <>
          <Amount value={amount} sign={sign} className={type === 'income' ? 'text-good' : ''} />
          <span className="text-muted text-xs">{ORIGINS[origin]}</span>
        </>
      }
      onClick={onClick}
    />
  )
}
