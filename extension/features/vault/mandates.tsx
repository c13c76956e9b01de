import { KeyRound } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import * as Money from '../../../shared/money.ts'
import { SECOND } from '../../../shared/time.ts'
import { useAccount } from '../../api/account.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Button } from '../../ui/button.tsx'
import { Card, Fact, Facts } from '../../ui/card.tsx'
import { useFilledIn } from '../../ui/filled-in.ts'
import { Meter } from '../../ui/meter.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Section } from '../../ui/screen.tsx'
import { Empty } from '../../ui/states.tsx'
import { formatDate } from '../../ui/time.ts'
import type { Grant, VaultStatus } from '../../wallet/vault.ts'
import { Expiry } from './expiry.tsx'
import { isLive } from './mandate.ts'
import { MandateSheet, type MandateTask } from './mandate-sheet.tsx'
import { RevokeSheet } from './revoke-sheet.tsx'

function GrantFacts({ grant, allowed }: { grant: Grant; allowed: number }): ReactElement {
  const usdc = grant.token === useAccount().config.token
  return (
    <Facts>
      {usdc && <Fact label="Per payment">{Money.usdc(grant.perPayment)}</Fact>}
      {usdc && <Fact label="Per 24 hours">{Money.usdc(grant.perDay)}</Fact>}
      <Fact label="Payees">{grant.allowlistOnly ? `Allowlist only (${allowed})` : 'Anyone'}</Fact>
      <Fact label={isLive(grant) ? 'Ends' : 'Ended'}>{formatDate(grant.expiry * SECOND)}</Fact>
      {!usdc && (
        <Fact label="Token">
          <WholeAddress address={grant.token} />
        </Fact>
      )}
      <Fact label="Agent">
        <WholeAddress address={grant.agent} />
      </Fact>
    </Facts>
  )
}

/** Every key that may spend from the vault: this server's, and any that an earlier one left behind. */
export function Mandates({ vault, grants }: { vault: VaultStatus; grants: Grant[] }): ReactElement {
  const { agent, token } = useAccount().config
  const [revoking, setRevoking] = useState<Grant>()
  const own = agent && vault.mandate.expiry ? { ...vault.mandate, agent, token } : undefined
  const asked: MandateTask = own ? { task: isLive(own) ? 'edit' : 'renew', from: own } : { task: 'give' }
  const [task, setTask] = useState(useFilledIn('mandate') && asked)
  const others = grants.filter((grant) => grant.agent !== agent || grant.token !== token)
  const spent = Money.sum(vault.window.map(({ amount }) => amount))
  const revoke = (grant: Grant): ReactElement => (
    <Button variant="danger" onClick={() => setRevoking(grant)}>
      Revoke
    </Button>
  )
  return (
    <Section title="What the agent may spend">
      {own ? (
        <Card role="article" aria-label="Mandate" className="flex flex-col gap-4">
          <Expiry at={own.expiry * SECOND} />
          <div className="flex flex-col gap-2">
            <p className="text-muted">
              <b className="font-semibold text-ink">{Money.usdc(spent)}</b> of the 24-hour cap used
            </p>
            <Meter label="The 24-hour cap" value={Money.format(spent)} max={Money.format(own.perDay)} />
          </div>
          <GrantFacts grant={own} allowed={vault.allowlist.length} />
          <div className="flex gap-2 *:flex-1">
            {isLive(own) && <Button onClick={() => setTask({ task: 'edit', from: own })}>Edit</Button>}
            <Button onClick={() => setTask({ task: 'renew', from: own })}>Renew</Button>
            {revoke(own)}
          </div>
        </Card>
      ) : (
        <Empty
          icon={KeyRound}
          title="No mandate"
          action={<Button onClick={() => setTask({ task: 'give' })}>Give a mandate</Button>}
        >
          Without one, this server's agent can pay nothing, even with your approval.
        </Empty>
      )}
      {others.map((grant) => (
        <Card key={grant.agent + grant.token} role="article" aria-label="Other mandate" className="flex flex-col gap-4">
          <Notice tone="warn">This server does not use this mandate. Revoke it unless you know it.</Notice>
          <GrantFacts grant={grant} allowed={vault.allowlist.length} />
          {revoke(grant)}
        </Card>
      ))}
      {task && <MandateSheet {...task} onClose={() => setTask(undefined)} />}
      {revoking && <RevokeSheet grant={revoking} onClose={() => setRevoking(undefined)} />}
    </Section>
  )
}
