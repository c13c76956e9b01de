import type { Address, Hex, LocalAccount, Log, PublicClient } from 'viem'
import { BursarError } from '../../shared/errors.ts'

/** The newest block. `at` is its own time in milliseconds, to the second. */
export type Head = { number: number; hash: Hex; parentHash: Hex; baseFee: bigint; at: number }

/** In wei per unit of gas. */
export type Fees = { maxFeePerGas: bigint; maxPriorityFeePerGas: bigint }

/** What to deliver. With no `gas`, the transport estimates it. */
export type Message = { to: Address; data: Hex; gas: number | null }

/** One signed try at a message: a transaction or a user operation. `raw` is stored, and later broadcast as it is. */
export type Attempt = {
  hash: Hex
  raw: string
  /** The message's gas, which a replacement is given so that it needs no estimate. */
  gas: number
  /** In wei. */
  maxCost: bigint
}

/** An attempt that a block holds. `success`, `logs` and `revert` are the message's own, not its bundle's. */
export type Outcome = {
  txHash: Hex
  block: number
  blockHash: Hex
  success: boolean
  /** In wei. */
  cost: bigint
  logs: Log[]
  revert?: Hex | undefined
}

/** Thrown by `sign` when the message would revert. Any other error leaves it queued. */
export class WouldRevertError extends BursarError {
  override name = 'WouldRevertError'
  readonly revert: Hex | undefined

  constructor(revert?: Hex) {
    super('WOULD_REVERT', 'The chain would refuse it.')
    this.revert = revert
  }
}

/** A way to get messages on chain as the agent: its own transactions, or sponsored user operations. */
export type Transport = {
  mode: 'direct' | 'sponsored'
  /** The address that vaults see calling. */
  agent: Address
  /** Where ETH is sent to add to `funds`; null when a third party pays. */
  payer: Address | null
  /** Identifies its sequence of nonces, by mode and address. Each such lane has its own count. */
  lane: string
  /** How many unmined attempts the mempool takes from one sender. */
  capacity: number
  /** Reads what `capacity` and `l1Fee` depend on, if that is due. */
  refresh?(): Promise<void>
  /** The wei that so many bytes cost besides gas. A bundler counts that in an operation's gas instead. */
  l1Fee?(bytes: number): bigint
  /** The going rate. The sender caches it, caps it, and raises it for a replacement. */
  fees(head: Head): Promise<Fees>
  /** The wei left to pay for gas; null when a third party pays and does not say. */
  funds(): Promise<bigint | null>
  /** How many nonces were spent by the end of a block. */
  spent(block: number): Promise<number>
  /** The first nonce that is neither spent nor waiting at the node, if the node can tell. */
  pending?(): Promise<number>
  /** For a transport with several sequences of nonces: whether this nonce is the next in its own sequence. */
  isNext?(nonce: number, block: number): Promise<boolean>
  /** Must not let the signed bytes leave the process. A `BursarError`'s message is shown as the reason for waiting. */
  sign(message: Message, terms: { nonce: number; fees: Fees }): Promise<Attempt>
  /** May throw anything: the sender trusts no answer, and finds out through `spent` and `lookup`. */
  broadcast(raw: string): Promise<void>
  /** Null while no block is known to hold it. */
  lookup(hash: Hex): Promise<Outcome | null>
}

export type TransportFactory = (parts: { account: LocalAccount; client: PublicClient; chainId: number }) => Transport
