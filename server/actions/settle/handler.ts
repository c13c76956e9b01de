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

/** A log, in its owner's transaction. */
export type Event<Args> = { core: Core; tx: Tx; log: ChainLog; args: Args }

type Reactions<Args> = {
  /** What the journal says of it, once however often reorgs move it. If it is lost, `chain.reverted` follows. */
  entry?(event: Event<Args>): Promise<Entry | undefined> | Entry | undefined
  /** It is in the chain; `again` if it is back after a reorg. */
  seen?(event: Event<Args>, options: { again: boolean }): Promise<void>
  /** A reorg took it out. It usually comes back. */
  unseen?(event: Event<Args>): Promise<void>
  /** It has not come back. */
  lost?(event: Event<Args>): Promise<void>
}

/** Who emits an event. The token's concern the owner whose wallet or vault is in the topic at `party`. */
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
