import { Ban, Bot, Check, Pause, TimerOff, Unplug } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { Agent } from '../../../shared/api/agents.ts'
import type { Change } from '../../../shared/api/changes.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { PERIOD_WORDS, type Period } from '../../../shared/time.ts'
import { Badge, Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Card, Fact, Facts } from '../../ui/card.tsx'
import { ConfirmSheet } from '../../ui/confirm.tsx'
import { Meter } from '../../ui/meter.tsx'
import { Notice } from '../../ui/notice.tsx'
import { usePassed } from '../../ui/passed.ts'
import { Problem } from '../../ui/problem.tsx'
import { formatDate } from '../../ui/time.ts'
import { useChange } from '../proposals/change.ts'
import { HistorySheet } from './history-sheet.tsx'
import { TermsSheet } from './terms-sheet.tsx'

const statuses = {
  active: { children: 'Active', tone: 'good', icon: Check },
  paused: { children: 'Paused', tone: 'warn', icon: Pause },
  expired: { children: 'Expired', tone: 'warn', icon: TimerOff },
  disconnected: { children: 'Disconnected', tone: 'warn', icon: Unplug },
  revoked: { children: 'Revoked', tone: 'neutral', icon: Ban },
} as const

function Budget({ spent, max, period }: { spent: string; max: string; period: Period }): ReactElement {
  return (
    <div className="flex flex-col gap-2">
      <p className="text-muted">
        <span className="font-semibold text-ink text-lg tabular-nums">{Money.display(spent)}</span> of {Money.usdc(max)}{' '}
        in the last {PERIOD_WORDS[period]}
      </p>
      <Meter label={`Spent of its budget for ${PERIOD_WORDS[period]}`} value={spent} max={max} />
    </div>
  )
}

function Terms(agent: Agent): ReactElement {
  const { spent, spentInMonth, perDay, perMonth, perPayment, payees, anySeller, expiresAt, status } = agent
  return (
    <>
      <Budget spent={spent} max={perDay} period="day" />
      {perMonth && spentInMonth && <Budget spent={spentInMonth} max={perMonth} period="month" />}
      <Facts>
        <Fact label="Per payment">{Money.usdc(perPayment)}</Fact>
        <Fact label="May pay">
          {payees ? `${anySeller ? 'The' : 'Only the'} ${payees.length} on its list` : 'Known payees'}
        </Fact>
        {anySeller && <Fact label="Any seller">Up to {Money.usdc(anySeller)} a purchase</Fact>}
        <Fact label={status === 'expired' ? 'Expired' : 'Expires'}>{formatDate(expiresAt)}</Fact>
      </Facts>
    </>
  )
}

const EDIT_LABELS = { active: 'Edit', disconnected: 'Edit', expired: 'Renew', revoked: 'Connect again' }

export function AgentCard({ agent: fetched }: { agent: Agent }): ReactElement {
  const expired = usePassed(fetched.expiresAt) && fetched.status !== 'revoked'
  const agent: Agent = expired ? { ...fetched, status: 'expired' } : fetched
  const { id, name, status, paused } = agent
  const change = useChange()
  const revoking = useChange()
  const [open, setOpen] = useState<'history' | 'terms' | 'revoke'>()
  const close = (): void => setOpen(undefined)
  const shown = paused && status === 'active' ? 'paused' : status

  function changeButton(label: string, one: Change): ReactElement {
    const busy = change.isPending && change.variables[0]?.kind === one.kind
    return (
      <Button size="sm" busy={busy} onClick={() => change.mutate([one])}>
        {label}
      </Button>
    )
  }

  return (
    <Card role="article" aria-label={name} className="flex flex-col gap-4">
      <div className="flex items-center gap-3">
        <Glyph icon={Bot} tone={shown === 'active' ? 'accent' : 'neutral'} />
        <h2 className="line-clamp-2 min-w-0 flex-1 font-semibold text-[15px]">
          <bdi>{name}</bdi>
        </h2>
        <Badge {...statuses[shown]} />
      </div>
      {status === 'disconnected' && (
        <Notice tone="warn">Restoring a backup ended its tokens. Give it a new token.</Notice>
      )}
      {status !== 'revoked' && <Terms {...agent} />}
      <Problem error={change.error} />
      <div className="flex flex-wrap gap-2 *:flex-1 *:basis-1/4 *:whitespace-nowrap">
        <Button size="sm" onClick={() => setOpen('history')}>
          History
        </Button>
        <Button size="sm" onClick={() => setOpen('terms')}>
          {EDIT_LABELS[status]}
        </Button>
        {status !== 'revoked' && (
          <>
            {changeButton('New token', Kinds.change('agentToken', id, { name, replace: true }))}
            {changeButton(paused ? 'Resume' : 'Pause', Kinds.change('agentPause', id, paused ? null : {}))}
            <Button size="sm" variant="danger" onClick={() => setOpen('revoke')}>
              Revoke
            </Button>
          </>
        )}
      </div>
      {open === 'history' && <HistorySheet agent={agent} onClose={close} />}
      {open === 'terms' && <TermsSheet agent={agent} onClose={close} />}
      {open === 'revoke' && (
        <ConfirmSheet
          title="Revoke this agent?"
          description="Its tokens end, and so do the payments that it has waiting. To stop it only for now, pause it."
          submit="Revoke it"
          done="Revoked"
          run={() => revoking.mutateAsync([Kinds.change('agent', id, null)])}
          onClose={close}
        />
      )}
    </Card>
  )
}
