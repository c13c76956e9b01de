import { useMutation } from '@tanstack/react-query'
import { Coins, KeyRound } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Address } from 'viem'
import { useAccount } from '../../api/account.ts'
import { useGet } from '../../api/queries.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Button } from '../../ui/button.tsx'
import { Card } from '../../ui/card.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Section } from '../../ui/screen.tsx'
import { toast } from '../../ui/toast.tsx'
import type { Holding } from '../../wallet/move-plan.ts'
import type { Grant } from '../../wallet/vault.ts'
import { useHoldingWords, useLeftovers } from './use-move.ts'

function Sweep({ holding }: { holding: Holding }): ReactElement {
  const account = useAccount()
  const words = useHoldingWords()(holding)
  const task = useMutation({
    async mutationFn() {
      await (await import('../../wallet/act.ts')).sweep(account, holding.token)
      toast('It is in your vault')
    },
  })
  const action = (
    <Button size="sm" variant="primary" busy={task.isPending} onClick={() => task.mutate()}>
      Sweep
    </Button>
  )
  return (
    <>
      <Notice tone="accent" icon={Coins} action={action}>
        <p className="wrap-anywhere font-semibold">Your old vault holds {words}</p>
        Your wallet asks once to move it here.
      </Notice>
      <Problem error={task.error} />
    </>
  )
}

function OldMandate({ grant }: { grant: Grant }): ReactElement {
  const account = useAccount()
  const task = useMutation({ mutationFn: async () => (await import('../../wallet/act.ts')).revokeOld(account, grant) })
  return (
    <>
      <Notice tone="warn" icon={KeyRound} title="Your old vault was given a mandate after the move">
        <p>This key could pay an order there again:</p>
        <WholeAddress address={grant.agent} />
        <Button size="sm" variant="primary" className="mt-2" busy={task.isPending} onClick={() => task.mutate()}>
          Revoke it
        </Button>
      </Notice>
      <Problem error={task.error} />
    </>
  )
}

/** What the owner has to do about the vault that they have moved from. It can only be emptied into the new one. */
export function Leftovers(): ReactElement | null {
  const catalogue = useGet('/v1/opportunities', { hot: true }).data?.items ?? []
  const { holdings = [], grants = [] } = useLeftovers(catalogue.map(({ market }) => market)).data ?? {}
  if (holdings.length + grants.length === 0) return null
  return (
    <div className="flex flex-col gap-2">
      {holdings.map((holding) => (
        <Sweep key={holding.token} holding={holding} />
      ))}
      {grants.map((grant) => (
        <OldMandate key={grant.agent + grant.token} grant={grant} />
      ))}
    </div>
  )
}

export function OldVault({ address }: { address: Address }): ReactElement {
  return (
    <Section title="Your old vault">
      <Card className="flex flex-col gap-3">
        <p className="text-[13px] text-muted">
          Bursar no longer pays from this address. USDC that reaches it is shown above, to sweep into your vault.
        </p>
        <WholeAddress address={address} />
      </Card>
    </Section>
  )
}
