import {
  type Abi,
  type ContractEventArgsFromTopics,
  type ContractEventName,
  decodeEventLog,
  encodeEventTopics,
  type Hex,
} from 'viem'
import type { Core } from '../../core.ts'
import type { ChainLog } from '../../db/tables/chain.ts'
import type { Entry, Tx } from '../../journal/journal.ts'

/** A log, in its owner's transaction. `inOldVault` is true if it is of a vault that the owner has moved from. */
export type Event<Args> = { core: Core; tx: Tx; log: ChainLog; args: Args; inOldVault: boolean }

type Reactions<Args> = {
  /** The log's journal entry, written once even if reorgs move it. If it is lost, `chain.reverted` follows. */
  entry?(event: Event<Args>): Promise<Entry | undefined> | Entry | undefined
  /** Runs when the log is in the chain. `again` is true if it has come back after a reorg. */
  seen?(event: Event<Args>, options: { again: boolean }): Promise<void>
  /** Runs when a reorg removes the log. It usually comes back. */
  unseen?(event: Event<Args>): Promise<void>
  /** Runs when a removed log has not come back in time. */
  lost?(event: Event<Args>): Promise<void>
}

/** The contract that emits an event. For the token, `party` is the topic that holds the owner's wallet or vault. */
type Source = { from: 'vault' | 'factory' } | { from: 'token'; party: 1 | 2 }

export type Handler = Source & Reactions<unknown> & { topic: Hex; decode(log: ChainLog): unknown }

/** A row of the table of events. */
export function on<const abi extends Abi, name extends ContractEventName<abi>>(
  abi: abi,
  eventName: name,
  handler: Source & Reactions<ContractEventArgsFromTopics<abi, name>>,
): Handler {
  const event: { abi: Abi; eventName: string } = { abi, eventName }
  const topic = encodeEventTopics(event)[0] as Hex
  return { ...handler, topic, decode: ({ topics, data }) => decodeEventLog({ ...event, topics, data }).args }
}
