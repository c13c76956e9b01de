import type { Address, Hex, TypedDataDefinition } from 'viem'
import type { Proposal } from '../api/changes.ts'
import * as Kinds from '../kinds/index.ts'
import type { WordingNumber } from '../kinds/wordings.ts'
import { toSeconds } from '../time.ts'

const types = {
  Proposal: [
    { name: 'changes', type: 'Change[]' },
    { name: 'owner', type: 'address' },
    { name: 'server', type: 'string' },
    { name: 'id', type: 'bytes32' },
    { name: 'expiry', type: 'uint48' },
  ],
  Change: [
    { name: 'change', type: 'string' },
    { name: 'replacesVersion', type: 'uint48' },
  ],
} as const

export type ProposalFields = Pick<Proposal, 'changes' | 'expiresAt'> & {
  id: Hex
  chainId: number
  owner: Address
  /** The server's origin, such as `https://bursar.example`. */
  server: string
  /** By default the first, which every release knows. */
  wording?: WordingNumber | undefined
}

/** What the owner signs to loosen a rule. The words come from the changes themselves, never from the server. */
export function proposal(fields: ProposalFields): TypedDataDefinition<typeof types, 'Proposal'> {
  const { id, chainId, owner, server, changes, expiresAt, wording = 1 } = fields
  return {
    domain: { name: 'Bursar', version: '1', chainId },
    types,
    primaryType: 'Proposal',
    message: {
      changes: changes.map((change) => ({
        change: Kinds.describeIn(wording, change),
        replacesVersion: change.replaces,
      })),
      owner,
      server,
      id,
      expiry: toSeconds(expiresAt),
    },
  }
}
