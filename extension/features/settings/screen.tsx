import { useMutation, useQuery } from '@tanstack/react-query'
import { Cable, Eraser, LogOut, MonitorOff } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { browser } from 'wxt/browser'
import * as Chains from '../../../shared/chains.ts'
import { useAccount, useOnline } from '../../api/account.ts'
import { useGet } from '../../api/queries.ts'
import { deleteEveryHot } from '../../hot/hot.ts'
import * as Stored from '../../hot/stored.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Avatar } from '../../ui/avatar.tsx'
import { Badge, Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Card, Fact, Facts } from '../../ui/card.tsx'
import { Form } from '../../ui/form.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Columns, Screen, Section } from '../../ui/screen.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { formatDate } from '../../ui/time.ts'
import { useFactories } from '../../wallet/hooks.ts'
import { NodeSheet } from '../vault/node-sheet.tsx'
import { ServerSheet } from './server-sheet.tsx'
import { signOut } from './sign-out.ts'
import { SignOutSheet } from './sign-out-sheet.tsx'

export default function Settings(): ReactElement {
  const account = useAccount()
  const { server, config, owner, wallet, expiresAt } = account
  const online = useOnline()
  const health = useGet('/health').data
  const factory2 = useFactories().data?.factory2
  const node = useQuery({
    queryKey: ['node'],
    queryFn: async () => (await Stored.get('nodes'))?.[config.chainId] ?? config.rpcUrl,
  }).data
  const [sheet, setSheet] = useState<'server' | 'node' | 'erase' | 'everywhere'>()
  const close = (): void => setSheet(undefined)
  const leave = useMutation({ mutationFn: () => signOut(account) })
  const change = (
    <Button size="sm" variant="soft" onClick={() => setSheet('server')}>
      Use another
    </Button>
  )
  return (
    <Screen title="Settings">
      <Columns>
        <Section title="Account">
          <Card className="flex flex-col gap-3">
            <div className="flex items-center gap-3">
              <Avatar address={owner} />
              <div>
                <p className="font-semibold">{wallet.name}</p>
                <p className="text-[13px] text-muted">Signed in until {formatDate(expiresAt)}</p>
              </div>
            </div>
            <WholeAddress address={owner} copy />
          </Card>
          <List>
            <Row leading={<Glyph tone="neutral" icon={LogOut} />} title="Sign out" onClick={() => leave.mutate()} />
            <Row
              leading={<Glyph tone="neutral" icon={MonitorOff} />}
              title="Sign out everywhere"
              detail="Ends every session of this wallet"
              onClick={() => setSheet('everywhere')}
            />
            <Row
              leading={<Glyph tone="bad" icon={Eraser} />}
              title="Clear this browser"
              detail="Deletes every chat kept here"
              onClick={() => setSheet('erase')}
            />
          </List>
          <Problem error={leave.error} />
        </Section>
        <Section title="Server" action={change}>
          <Card>
            <Facts>
              <Fact label="Address">{new URL(server).host}</Fact>
              <Fact label="Status">
                {online ? <Badge tone="good">Online</Badge> : <Badge tone="warn">Offline</Badge>}
              </Fact>
              {health && <Fact label="Model">{health.model ?? 'None: built-in grammar'}</Fact>}
              <Fact label="Network">{Chains.find(config.chainId)?.name}</Fact>
              <Fact label="USDC">
                <WholeAddress address={config.token} />
              </Fact>
              <Fact label={factory2 ? 'Factory 1' : 'Factory'}>
                <WholeAddress address={config.factory} />
              </Fact>
              {factory2 && (
                <Fact label="Factory 2">
                  <WholeAddress address={factory2} />
                </Fact>
              )}
              <Fact label="Agent">{config.agent ? <WholeAddress address={config.agent} /> : 'None'}</Fact>
            </Facts>
          </Card>
          <p className="px-1 text-[13px] text-muted">
            Network, token and factory were pinned when you first connected. The server cannot change them.
            {factory2 && ' Factory 2 is pinned too, and its code was checked on the chain.'}
          </p>
          <List>
            <Row
              leading={<Glyph tone="neutral" icon={Cable} />}
              title="Node"
              detail={node && `Your vault is read from ${new URL(node).host}`}
              onClick={() => setSheet('node')}
            />
          </List>
        </Section>
      </Columns>
      <p className="text-center text-[13px] text-muted">
        Bursar {browser.runtime.getManifest().version} ·{' '}
        <a className="link" href="/privacy.html" target="_blank" rel="noreferrer">
          Privacy
        </a>
      </p>
      {sheet === 'server' && <ServerSheet current={server} onClose={close} />}
      {sheet === 'node' && <NodeSheet onClose={close} />}
      {sheet === 'everywhere' && <SignOutSheet onClose={close} />}
      {sheet === 'erase' && (
        <Sheet
          title="Clear this browser?"
          description="This deletes the chats and the offline copies kept here, for every server and wallet, and signs you out. Your vault, rules and history stay."
          onClose={close}
        >
          <Form danger submit="Clear and sign out" onSubmit={() => deleteEveryHot().then(() => signOut(account))} />
        </Sheet>
      )}
    </Screen>
  )
}
