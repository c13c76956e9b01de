import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { Address } from 'viem'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { useGet, useOverview } from '../../api/queries.ts'
import { POLL } from '../../wallet/hooks.ts'
import type { Holding, Leftovers, MovePlan } from '../../wallet/move-plan.ts'

/** The markets that only the server remembers. It says where to look, and the chain says what is there. */
export function useUnlisted(): Address[] {
  const markets = useOverview().data?.vault?.markets ?? []
  return markets.filter(({ listing }) => !listing).map(({ address }) => address)
}

/** What a move to version 2 would do. It is null if there is none to make. */
export function useMovePlan(): UseQueryResult<MovePlan | null> {
  const account = useAccount()
  const unlisted = useUnlisted()
  return useQuery({
    queryKey: ['move', unlisted],
    queryFn: async () => (await import('../../wallet/move-plan.ts')).readMovePlan(account, unlisted),
    placeholderData: (last) => last,
    refetchInterval: POLL,
  })
}

/** Whether a move's forms were submitted one by one: the mandates have ended, and money waits at the new address. */
export function isHalfMoved({ grants, waiting }: MovePlan): boolean {
  return grants.length === 0 && waiting.length > 0
}

/** What is at the address that the owner has moved from. It is null if they have not moved. */
export function useLeftovers(unlisted: Address[] = []): UseQueryResult<Leftovers | null> {
  const account = useAccount()
  return useQuery({
    queryKey: ['leftovers', unlisted],
    queryFn: async () => (await import('../../wallet/move-plan.ts')).readLeftovers(account, unlisted),
    placeholderData: (last) => last,
    refetchInterval: POLL,
  })
}

/** Puts a holding in words: "60 USDC", or "shares of Steady, worth 100 USDC". */
export function useHoldingWords(): (holding: Holding) => string {
  const { token: usdc } = useAccount().config
  const markets = useGet('/v1/opportunities', { hot: true }).data?.items
  return ({ token, amount, value }) => {
    if (token === usdc) return Money.usdc(amount)
    const name = markets?.find(({ market }) => market === token)?.name ?? token
    return value === undefined
      ? `all of the token ${name}`
      : `shares of ${name}, worth ${Money.usdc(Money.toCents(value))}`
  }
}
