import { Dexie, type EntityTable } from 'dexie'
import type { ChatReply } from '../../shared/api/chat.ts'
import type { Login } from './stored.ts'

/** One exchange of the transcript. An opener has no `text`, and a message that got no answer has no `answer`. */
export type Turn = {
  /** The message's idempotency key, so sending it again cannot pay again. */
  id: string
  /** Whether it begins a new chat. */
  fresh?: boolean
  at: number
  text?: string
  /** The half-finished order that was sent with it. */
  pending?: ChatReply['pending']
  /** Its cards are kept as they were last seen. */
  answer?: ChatReply
  /** Why there is no answer. */
  problem?: string
}

export type Hot = Dexie & {
  /** The last answer to each query that is kept for instant paint and offline reading. */
  reads: EntityTable<{ key: string; data: unknown; release?: string }, 'key'>
  turns: EntityTable<Turn, 'id'>
}

/** One database per server, chain and wallet, so that no account sees another's. */
export function openHot({ server, config, owner }: Login): Hot {
  const hot = new Dexie(`bursar ${server} ${config.chainId} ${owner}`) as Hot
  hot.version(1).stores({ reads: 'key', turns: 'id, at' })
  return hot
}

/** Forgets all that this browser holds about the account, as a wipe must. */
export async function clearHot(hot: Hot): Promise<void> {
  await Promise.all(hot.tables.map((table) => table.clear()))
}
