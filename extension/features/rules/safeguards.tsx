import { PiggyBank, Snowflake, Sprout, Users, Vault } from 'lucide-react'
import { type ReactElement, useEffect } from 'react'
import type { SnapshotJson } from '../../../shared/api/vault.ts'
import * as Money from '../../../shared/money.ts'
import { OfflineError } from '../../api/client.ts'
import { useOverview } from '../../api/queries.ts'
import { Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Switch } from '../../ui/choice.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Section } from '../../ui/screen.tsx'
import { useChange } from '../proposals/change.ts'
import { PauseFromWallet } from '../vault/pause.tsx'
import { iconOf } from './icons.ts'
import type { Setting } from './settings.ts'

type SafeguardsProps = { switches: Setting[]; isOn: (setting: Setting) => boolean }

function describeCaps(mandate: SnapshotJson['mandate'] | undefined): string {
  if (!mandate) return 'No mandate yet'
  if (mandate.expiresAt <= Date.now()) return 'The mandate has ended'
  return `${Money.display(mandate.perPayment)} at a time, ${Money.usdc(mandate.perDay)} a day`
}

/** The rules that are on or off, and links to those that have screens of their own. */
export function Safeguards({ switches, isOn }: SafeguardsProps): ReactElement {
  const change = useChange()
  const freezing = useChange()
  const overview = useOverview().data
  // A freeze whose reply was lost has gone through all the same.
  useEffect(() => {
    if (overview?.frozen && freezing.error) freezing.reset()
  })
  const freeze = (): void => freezing.mutate([{ kind: 'freeze', subject: '', value: {} }])
  return (
    <Section title="Safeguards">
      <List>
        {switches.map((setting) => {
          const { kind, subject, title, about } = setting
          const set = (on: boolean): void => change.mutate([{ kind, subject, value: on ? {} : null }])
          return (
            <Row
              key={title}
              leading={<Glyph icon={iconOf(kind)} />}
              title={title}
              detail={about}
              actions={<Switch label={title} checked={isOn(setting)} onChange={set} />}
            />
          )
        })}
        <Row to="/payees" leading={<Glyph icon={Users} />} title="Payees" detail="Own limits, trust and blocks" />
        <Row to="/money" leading={<Glyph icon={PiggyBank} />} title="Goals" detail="Guarded like the reserve" />
        <Row to="/earn" leading={<Glyph icon={Sprout} />} title="Earning" detail="How much may go to which market" />
        <Row
          to="/vault"
          leading={<Glyph icon={Vault} />}
          title="The vault's own caps"
          detail={overview && describeCaps(overview.vault?.mandate)}
        />
        <Row
          leading={<Glyph icon={Snowflake} tone="bad" />}
          title="Stop all payments"
          detail="Until your wallet lifts it"
          actions={
            <Button size="sm" variant="danger" disabled={overview?.frozen} busy={freezing.isPending} onClick={freeze}>
              {overview?.stopping ? 'Stopping' : overview?.frozen ? 'Frozen' : 'Freeze'}
            </Button>
          }
        />
      </List>
      <Problem error={change.error} />
      {freezing.error && (
        <Notice
          tone="bad"
          title={
            freezing.error instanceof OfflineError
              ? 'The freeze may not have gone through'
              : 'The freeze did not go through'
          }
        >
          <p className="mb-2">{freezing.error.message}</p>
          <PauseFromWallet />
        </Notice>
      )}
      <p className="px-1 text-[13px] text-muted">
        Whatever your rules, Bursar asks about a lookalike address, the same payment twice in 10 minutes, and a payee
        whom you rejected three times in a row.
      </p>
    </Section>
  )
}
