import { type UseMutationResult, useMutation } from '@tanstack/react-query'
import type { Accepted, Change, ChangeResult } from '../../../shared/api/changes.ts'
import { useAccount } from '../../api/account.ts'
import { requestSignature } from './requests.tsx'

/** Changes what Bursar remembers, all or nothing: at once if every change tightens, and otherwise by one signature. */
export function useChange(): UseMutationResult<Accepted, Error, Change[]> {
  const { api } = useAccount()
  return useMutation({
    mutationFn: async (changes) => signAll(await api.post('/v1/changes', { json: { changes, together: true } })),
  })
}

/** Asks the owner to sign each proposal in a route's reply, and returns everything that was applied. */
export async function signAll({ applied, proposals }: ChangeResult): Promise<Accepted> {
  let all: Accepted = { applied }
  for (const proposal of proposals) {
    const accepted = await requestSignature(proposal)
    all = { ...all, ...accepted, applied: [...all.applied, ...accepted.applied] }
  }
  return all
}
