import { HandCoins, Plus, Split } from 'lucide-react'
import type { ReactElement } from 'react'
import { useRoute } from 'wouter'
import type { Debt } from '../../../shared/api/debts.ts'
import { useGet } from '../../api/queries.ts'
import { Amount } from '../../ui/amount.tsx'
import { Button } from '../../ui/button.tsx'
import { Card } from '../../ui/card.tsx'
import { List } from '../../ui/list.tsx'
import { useOpenSheet } from '../../ui/open-sheet.ts'
import { Columns, Section } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { DebtRow } from './debt-row.tsx'
import { DebtSheet } from './debt-sheet.tsx'
import { Invoice } from './invoice.tsx'
import { RecordSheet } from './record-sheet.tsx'
import { SplitSheet } from './split-sheet.tsx'
import { Suggestion } from './suggestion.tsx'

function Total({ label, value }: { label: string; value: string }): ReactElement {
  return (
    <Card className="min-w-fit flex-1">
      <dt className="text-[13px] text-muted">{label}</dt>
      <dd>
        <Amount value={value} size="md" />
      </dd>
    </Card>
  )
}

function Overview(): ReactElement {
  const query = useGet('/v1/debts', { hot: true })
  const [sheet, show, close, replace] = useOpenSheet<Debt | 'record' | 'split'>()
  const section = (title: string, debts: Debt[]): ReactElement | false =>
    debts.length > 0 && (
      <Section title={title}>
        <List>
          {debts.map((debt) => (
            <DebtRow key={debt.id} debt={debt} onClick={() => show(debt)} />
          ))}
        </List>
      </Section>
    )
  return (
    <Loaded query={query}>
      {({ owedToYou, youOwe, open, closed, suggestions }) => (
        <Columns>
          <div className="flex min-w-0 flex-col gap-5">
            <div className="flex flex-col gap-3">
              <dl className="flex flex-wrap gap-2">
                <Total label="Owed to you" value={owedToYou} />
                <Total label="You owe" value={youOwe} />
              </dl>
              <div className="flex gap-2 *:flex-1">
                <Button variant="soft" icon={Plus} onClick={() => show('record')}>
                  New debt
                </Button>
                <Button variant="soft" icon={Split} onClick={() => show('split')}>
                  Split a bill
                </Button>
              </div>
            </div>
            {suggestions.map(({ debt, entry }) => (
              <Suggestion key={entry.id} debt={open.find(({ id }) => id === debt) as Debt} entry={entry} />
            ))}
          </div>
          <div className="flex min-w-0 flex-col gap-5">
            {open.length === 0 && (
              <Empty icon={HandCoins} title="Nobody owes anything">
                Keep invoices, loans and shared bills here. In chat, say “invoice Acme 2400 for the website”.
              </Empty>
            )}
            {section(
              'Owed to you',
              open.filter(({ direction }) => direction === 'in'),
            )}
            {section(
              'You owe',
              open.filter(({ direction }) => direction === 'out'),
            )}
            {section('Closed', closed)}
          </div>
          {sheet === 'record' && <RecordSheet onSaved={replace} onClose={close} />}
          {sheet === 'split' && <SplitSheet onClose={close} />}
          {typeof sheet === 'object' && (
            <DebtSheet debt={[...open, ...closed].find(({ id }) => id === sheet.id) ?? sheet} onClose={close} />
          )}
        </Columns>
      )}
    </Loaded>
  )
}

/** The Money screen's tab. `/money/debts/<id>` is one debt's invoice. */
export function Debts(): ReactElement {
  const [, params] = useRoute('/money/debts/:id')
  return params ? <Invoice id={params.id} /> : <Overview />
}
