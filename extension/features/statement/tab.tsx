import { useMutation } from '@tanstack/react-query'
import { Download, FileText, Printer } from 'lucide-react'
import type { ReactElement } from 'react'
import { useLocation } from 'wouter'
import { shorten } from '../../../shared/address.ts'
import type { Statement } from '../../../shared/api/statement.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Money from '../../../shared/money.ts'
import { fileName, KIND_NAMES } from '../../../shared/statement.ts'
import { useAccount } from '../../api/account.ts'
import { useGet } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { Card, Fact, Facts } from '../../ui/card.tsx'
import { download } from '../../ui/download.ts'
import { List, Row } from '../../ui/list.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Printed } from '../../ui/printed.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Columns, Section } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { formatDate } from '../../ui/time.ts'
import { Paper } from './paper.tsx'
import { type Period, PeriodPicker } from './period.tsx'
import { type Line, sectionsOf, signed, summaryOf } from './words.ts'

/** How many lines of a section the screen lists. Paper and files have them all. */
const SHOWN = 200

function LineRow({ date, kind, name, party, memo, category, orderedBy, amount, balance }: Line): ReactElement {
  const who = name ?? (party && shorten(party))
  const by = orderedBy && orderedBy !== 'owner' && `by ${orderedBy}`
  return (
    <Row
      title={<bdi>{[who, memo].filter(Boolean).join(': ') || KIND_NAMES[kind]}</bdi>}
      detail={[formatDate(date, 'dayOfMonth'), KIND_NAMES[kind], category, by].filter(Boolean).join(' · ')}
      trailing={
        <>
          <span className={`font-semibold tabular-nums ${amount.startsWith('-') ? '' : 'text-good'}`}>
            {signed(amount)}
          </span>
          {balance && <span className="text-muted text-xs tabular-nums">{Money.display(balance)}</span>}
        </>
      }
    />
  )
}

function Summary({ statement }: { statement: Statement }): ReactElement {
  const { api } = useAccount()
  const { from, to, notes } = statement
  const save = useMutation({
    async mutationFn(format: 'csv' | 'koinly') {
      const reply = await api.open('/v1/statement', { query: { from, to, format } })
      download(fileName(statement, format), await reply.blob())
    },
  })
  const saving = save.isPending && save.variables
  return (
    <>
      <Card role="region" aria-label="Balances" className="flex flex-col gap-3">
        <h2 className="font-semibold">
          Your vault, {formatDate(from)} to {formatDate(to)}
        </h2>
        <Facts>
          {summaryOf(statement).map(([label, figure]) => (
            <Fact key={label} label={label}>
              {figure}
            </Fact>
          ))}
        </Facts>
      </Card>
      {notes.map((note) => (
        <Notice key={note} tone="warn">
          {note}
        </Notice>
      ))}
      <div className="flex gap-2 *:flex-1">
        <Button variant="soft" icon={Printer} onClick={() => print()}>
          Print
        </Button>
        <Button variant="soft" icon={Download} busy={saving === 'csv'} onClick={() => save.mutate('csv')}>
          CSV
        </Button>
        <Button variant="soft" icon={Download} busy={saving === 'koinly'} onClick={() => save.mutate('koinly')}>
          Koinly
        </Button>
      </div>
      <Problem error={save.error} />
      <Printed>
        <Paper statement={statement} />
      </Printed>
    </>
  )
}

function Lines({ statement }: { statement: Statement }): ReactElement {
  const sections = sectionsOf(statement)
  return (
    <div className="flex min-w-0 flex-col gap-5">
      {sections.length === 0 && (
        <Empty icon={FileText} title="Nothing is recorded for these days">
          Choose another period to see more.
        </Empty>
      )}
      {sections.map(({ title, lines }) => (
        <Section key={title} title={title}>
          <List label={title}>
            {[...lines.slice(0, SHOWN).entries()].map(([position, line]) => (
              <LineRow key={position} {...line} />
            ))}
          </List>
          {lines.length > SHOWN && (
            <p className="px-1 text-[13px] text-muted">
              These are the first {SHOWN} of {lines.length.toLocaleString()}. Print or save the statement for them all.
            </p>
          )}
        </Section>
      ))}
    </div>
  )
}

function StatementFor({ today }: { today: string }): ReactElement {
  const [location, navigate] = useLocation()
  const [, , , from = Calendar.monthUpTo(today).first, to = today] = location.split('/')
  const query = useGet('/v1/statement', { query: { from, to } })
  const show = (period: Period): void => navigate(`/money/statement/${period.from}/${period.to}`, { replace: true })
  return (
    <Columns>
      <div className="flex min-w-0 flex-col gap-3">
        <PeriodPicker today={today} period={{ from, to }} onChange={show} />
        <Loaded query={query}>{(statement) => <Summary statement={statement} />}</Loaded>
      </div>
      {query.data && <Lines statement={query.data} />}
    </Columns>
  )
}

/** `/money/statement` for this month, or `/money/statement/<from>/<to>`. */
export function StatementTab(): ReactElement {
  const query = useGet('/v1/money', { hot: true })
  return <Loaded query={query}>{({ today }) => <StatementFor today={today} />}</Loaded>
}
