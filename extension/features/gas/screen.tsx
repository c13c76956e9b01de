import { Fuel } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { Gas } from '../../../shared/api/gas.ts'
import * as Chains from '../../../shared/chains.ts'
import { useAccount } from '../../api/account.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Card, Fact, Facts } from '../../ui/card.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Columns, Screen, Section } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import * as Ether from './ether.ts'
import { TopUpSheet } from './top-up.tsx'
import { useGas } from './use-gas.ts'

/** With fewer payments than this left, it is time to top up. */
const LOW = 20

const payers = {
  agent: { title: "Bursar's agent", how: 'Sends transactions with its own ETH' },
  paymaster: { title: "Bursar's paymaster", how: 'Sponsors the agent, which needs no ETH' },
  sponsor: { title: 'An outside sponsor', how: 'Sponsors the agent, which needs no ETH' },
}

function Left({ left, payments }: { left: string; payments: number }): ReactElement {
  return (
    <div>
      <p className="font-semibold text-2xl tabular-nums tracking-tight">
        {Ether.display(left)} <span className="font-normal text-muted text-sm tracking-normal">left</span>
      </p>
      <p className="text-muted">{Ether.payments(payments)} at today's fees</p>
    </div>
  )
}

function Payer({ gas, title, how }: { gas: Gas; title: string; how: string }): ReactElement {
  const { config } = useAccount()
  const [toppingUp, setToppingUp] = useState(false)
  const { funds } = gas
  return (
    <Card className="flex flex-col gap-4">
      <div className="flex items-center gap-3">
        <Glyph icon={Fuel} />
        <div>
          <p className="font-semibold">{title}</p>
          <p className="text-[13px] text-muted">{how}</p>
        </div>
      </div>
      {funds ? (
        <>
          <Left {...funds} />
          {funds.payments < LOW && (
            <Notice tone="warn" title={funds.payments === 0 ? 'Out of gas' : 'Running low'}>
              With no gas, payments wait for a top-up, and expire if none comes.
            </Notice>
          )}
          <Button variant="primary" onClick={() => setToppingUp(true)}>
            Top up
          </Button>
          <div className="flex flex-col items-start gap-1">
            <p className="text-[13px] text-muted">Or send ETH on {Chains.find(config.chainId)?.name} to</p>
            <WholeAddress address={funds.address} copy />
          </div>
          {toppingUp && <TopUpSheet gas={gas} to={funds.address} onClose={() => setToppingUp(false)} />}
        </>
      ) : (
        <p className="text-muted">It does not say what is left. Whoever runs this server tops it up.</p>
      )}
    </Card>
  )
}

function Budget({ budget, perPayment }: Gas): ReactElement {
  return (
    <Card className="flex flex-col gap-4">
      <Left {...budget} />
      {budget.payments === 0 && (
        <Notice tone="warn" title="Used up">
          What each fee took comes back after 24 hours. Freezing still works.
        </Notice>
      )}
      <Facts>
        <Fact label="In any 24 hours">{Ether.display(budget.amount)}</Fact>
        <Fact label="One payment">{Ether.display(perPayment)}</Fact>
      </Facts>
      <Notice tone="accent" title="You need no ETH">
        When your wallet has none, you sign a message to deposit, withdraw or change your vault. Bursar sends it, and
        the fee counts here.
      </Notice>
    </Card>
  )
}

export default function GasScreen(): ReactElement {
  return (
    <Screen title="Gas" description="Each payment costs a small network fee in ETH. It never comes out of your vault.">
      <Loaded query={useGas()}>
        {(gas) =>
          gas.payer === 'nobody' ? (
            <Empty icon={Fuel} title="Nobody pays">
              This server has no agent key, so it sends nothing. Whoever runs it can add one with “bursar deploy”.
            </Empty>
          ) : (
            <Columns>
              <Section title="Who pays">
                <Payer gas={gas} {...payers[gas.payer]} />
              </Section>
              <Section title="Your share">
                <Budget {...gas} />
              </Section>
            </Columns>
          )
        }
      </Loaded>
    </Screen>
  )
}
