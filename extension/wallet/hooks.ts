import { type UseMutationResult, type UseQueryResult, useMutation, useQuery } from '@tanstack/react-query'
import type { Hex } from 'viem'
import { SECOND } from '../../shared/time.ts'
import { useAccount } from '../api/account.ts'
import type { OwnerAction } from './owner-action.ts'
import type { Funds, Grant, VaultStatus } from './vault.ts'

// The wallet's code is large, so each hook loads it only when it runs.

const POLL = 15 * SECOND

/** Screens send all of the owner's vault actions through this hook. */
export function useVaultAction(): UseMutationResult<Hex, Error, OwnerAction> {
  const account = useAccount()
  return useMutation({ mutationFn: async (action) => (await import('./act.ts')).act(account, action) })
}

/** The vault as read from the chain, which needs no server. It is null until the vault is created. */
export function useVault(): UseQueryResult<VaultStatus | null> {
  const account = useAccount()
  return useQuery({
    queryKey: ['vault'],
    queryFn: async () => (await import('./vault.ts')).readVault(account),
    refetchInterval: POLL,
    meta: { hot: true },
  })
}

/** Every mandate on the vault. It fails if there is no vault. */
export function useGrants(): UseQueryResult<Grant[]> {
  const account = useAccount()
  return useQuery({
    queryKey: ['grants'],
    queryFn: async () => (await import('./vault.ts')).readGrants(account),
    refetchInterval: POLL,
    meta: { hot: true },
  })
}

/** The USDC and ETH in the owner's own wallet. */
export function useFunds(): UseQueryResult<Funds> {
  const account = useAccount()
  return useQuery({
    queryKey: ['funds'],
    queryFn: async () => (await import('./vault.ts')).readFunds(account),
    refetchInterval: POLL,
  })
}
