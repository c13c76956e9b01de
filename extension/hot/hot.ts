import { Dexie, type EntityTable } from 'dexie'
import type { ChatReply } from '../../shared/api/chat.ts'
import type { Login } from './stored.ts'

/** One exchange in the chat. A greeting has no `text`, and a message that was not answered has no `answer`. */
export type Turn = {
  /** The message's idempotency key, so sending it again cannot pay again. */
  id: string
  /** Whether it begins a new chat. */
  fresh?: boolean
  at: number
  text?: string
  /** The half-finished order that was sent along with the message. */
  pending?: ChatReply['pending']
  /** The server's reply. Its cards are updated to the state in which they were last seen. */
  answer?: ChatReply
  /** Why there is no answer. */
  problem?: string
}

export type Hot = Dexie & {
  /** The last reply to each query marked `hot`, to show at once and while offline. */
  reads: EntityTable<{ key: string; data: unknown; release?: string }, 'key'>
  turns: EntityTable<Turn, 'id'>
}

/**
 * Opens the account's database in this browser, its "hot" memory. There is one for each server, chain and wallet, so
 * that no account sees another's data.
 */
export function openHot({ server, config, owner }: Login): Hot {
  const hot = new Dexie(`bursar ${server} ${config.chainId} ${owner}`) as Hot
  hot.version(1).stores({ reads: 'key', turns: 'id, at' })
  return hot
}

/** Deletes the account's chat and cached replies from this browser, as part of a wipe. */
export async function clearHot(hot: Hot): Promise<void> {
  await Promise.all(hot.tables.map((table) => table.clear()))
}
