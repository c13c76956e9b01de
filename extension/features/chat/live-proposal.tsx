import { useQuery } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import type { Proposal } from '../../../shared/api/changes.ts'
import { useAccount } from '../../api/account.ts'
import { ProposalCard } from '../proposals/card.tsx'

type LiveProposalProps = { proposal: Proposal; onChange: (proposal: Proposal) => unknown }

/** A proposal's card that follows its status. Its words stay those that were first shown. */
export function LiveProposal({ proposal, onChange }: LiveProposalProps): ReactElement {
  const { api } = useAccount()
  useQuery({
    queryKey: [`/v1/proposals/${proposal.id}`, 'status'],
    async queryFn() {
      const { status } = await api.get('/v1/proposals/:id', { param: { id: proposal.id } })
      if (status !== proposal.status) await onChange({ ...proposal, status })
      return status
    },
    enabled: proposal.status === 'open',
  })
  return <ProposalCard proposal={proposal} />
}
