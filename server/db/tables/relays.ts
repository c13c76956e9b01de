import type { Address, Hex } from 'viem'
import type { Relay } from '../../../shared/typed-data/relay.ts'

export type RelayRow = {
  owner: Address
  /** The EIP-712 hash of what the owner signed. */
  id: Hex
  name: Relay['name']
  /** Only one message in a slot can succeed, since they name the same nonce. */
  slot: string
  callId: string
}

export type RelayTables = {
  /** Messages that owners signed, and the calls that carry them. */
  relays: RelayRow
}
