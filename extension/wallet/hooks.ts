import {
  type QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query'
import type { Hex } from 'viem'
import { SECOND } from '../../shared/time.ts'
import { type Account, useAccount } from '../api/account.ts'
import type { Factories } from './find-vault.ts'
import type { OwnerAction } from './owner-action.ts'
import type { Funds, Grant, VaultStatus } from './vault.ts'

// The wallet's code is large, so each hook loads it only when it runs.

export const POLL = 15 * SECOND

/** Reads the vault, through the wallet if no other node answers, and puts it on the screen. */
async function readAgain(account: Account, cache: QueryClient): Promise<void> {
  const [{ withWalletNode }, { readGrants, readVault }] = await Promise.all([
    import('./wallet-node.ts'),
    import('./vault.ts'),
  ])
  await withWalletNode(account, async (reader) => {
    const vault = await readVault(reader)
    if (vault) cache.setQueryData(['grants'], await readGrants(reader))
    cache.setQueryData(['vault'], vault)
  })
}

/** For when `useVault` fails. It never asks the wallet by itself, because that opens a window. */
export function useReadThroughWallet(): UseMutationResult<void, Error, void> {
  const account = useAccount()
  const cache = useQueryClient()
  return useMutation({ mutationFn: () => readAgain(account, cache) })
}

/** Screens send all of the owner's vault actions through this hook. */
export function useVaultAction(): UseMutationResult<Hex, Error, OwnerAction> {
  const account = useAccount()
  const cache = useQueryClient()
  return useMutation({
    mutationFn: async (action) => (await import('./act.ts')).act(account, action),
    async onSuccess() {
      if (cache.getQueryState(['vault'])?.error) await readAgain(account, cache).catch(() => undefined)
    },
  })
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

/** The version of the owner's vault, as the chain has it. It is undefined while that is unknown, or with no vault. */
export function useVaultVersion(): VaultStatus['version'] | undefined {
  return useVault().data?.version
}

/** The version 2 factory beside the first one. A server that began with version 2 has none, and nothing is read. */
export function useFactories(): UseQueryResult<Factories> {
  const account = useAccount()
  return useQuery({
    queryKey: ['factories'],
    queryFn: async () => (await import('./find-vault.ts')).readFactories(account),
    enabled: account.config.factory2 !== account.config.factory,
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
