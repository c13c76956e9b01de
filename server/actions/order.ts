import { createHash } from 'node:crypto'
import { type Address, encodeAbiParameters, type Hex, keccak256, parseAbiParameters } from 'viem'
import { ZERO } from '../../shared/address.ts'
import type { ActionKind } from '../../shared/api/payments.ts'
import type { Snapshot } from '../../shared/api/vault.ts'
import type { ActionDetail, ActionRow, OwnerApproval } from '../db/tables/core.ts'

/** Who asks. `id` is `owner`, `schedule` or `agent:<id>`; `name` is shown on the card. */
export type Actor = { owner: Address; id: string; name?: string | undefined }

/** One thing to be judged. */
export type Request = {
  kind: ActionKind
  to: Address
  amount: bigint
  memo?: string | undefined
  /** The ENS name that `to` was resolved from. */
  name?: string | undefined
  /** What its kind needs beyond payee and amount. */
  detail?: ActionDetail | undefined
  /** If the owner signed it in advance: that approval, and the id that the vault will use for it. */
  signed?: { id: Hex; approval: OwnerApproval } | undefined
  /** For a scheduled run that comes late: when it was due, in words. */
  missed?: string | undefined
  /** Whether it may be an agent's retry of a payment whose order was lost. */
  maybePaid?: boolean | undefined
}

/** Requests that are judged as a whole. The same actor and key always mean the same order. */
export type Order = { key: string; requests: Request[] }

/** The fields of a stored action that can change along with its status. */
export type Patch = Partial<
  Pick<
    ActionRow,
    | 'note'
    | 'approval'
    | 'detail'
    | 'callId'
    | 'withdrawal'
    | 'txHash'
    | 'block'
    | 'seenBlock'
    | 'expiresAt'
    | 'countedAt'
    | 'reasons'
    | 'used'
  >
>

const ID = parseAbiParameters('uint256 chainId, address vault, address owner, string actor, string key, uint256 index')

/** The address that ids are derived from. It stays the same across a move, so that a retry meets its own id. */
export function idAddressOf(vault: Pick<Snapshot, 'address' | 'predecessor'> | null): Address {
  return vault?.predecessor ?? vault?.address ?? ZERO
}

/** The on-chain id, where `vault` is from `idAddressOf`. It stays the same if the database is lost. */
export function idOf(chainId: number, vault: Address, actor: Actor, key: string, index: number): Hex {
  return keccak256(encodeAbiParameters(ID, [BigInt(chainId), vault, actor.owner, actor.id, key, BigInt(index)]))
}

/** Tells a retry from another order. It hashes an ENS name, not its address, which may differ on a retry. */
export function fingerprintOf({ requests }: Order): string {
  const fields = requests.map(({ kind, name, to, amount, memo }) => [kind, name ?? to, `${amount}`, memo ?? ''])
  return createHash('sha256').update(JSON.stringify(fields)).digest('hex')
}
