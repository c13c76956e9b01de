import { Dexie, type EntityTable } from 'dexie'
import type { ChatReply } from '../../shared/api/chat.ts'
import type { Login } from './stored.ts'

/** `tapped` is confirmed here with no reply yet, and `closed` has ended in a way that is not known. */
export type DraftState = 'tapped' | 'confirmed' | 'withdrawn' | 'closed'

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
  /** Set on a new chat until its first message, ahead of which the server drops the drafts of the one before. */
  resetDue?: boolean
  /** What is known of this turn's drafts that are no longer simply open, by their ids. */
  draftStates?: Record<string, DraftState>
}

/** An order from a form whose outcome the owner has not been shown. `what` follows "Your". */
export type Unanswered = { key: string; what: string; at: number }

export type Hot = Dexie & {
  /** The last reply to each query marked `hot`, to show at once and while offline. */
  reads: EntityTable<{ key: string; data: unknown; release?: string }, 'key'>
  turns: EntityTable<Turn, 'id'>
  unanswered: EntityTable<Unanswered, 'key'>
  /** What was typed and not sent, by the name of its box. */
  unsent: EntityTable<{ box: string; text: string }, 'box'>
}

const PREFIX = 'bursar '

/**
 * Opens the account's database in this browser, its "hot" memory. There is one for each server, chain and wallet, so
 * that no account sees another's data.
 */
export function openHot({ server, config, owner }: Login): Hot {
  const hot = new Dexie(`${PREFIX}${server} ${config.chainId} ${owner}`) as Hot
  hot.version(1).stores({ reads: 'key', turns: 'id, at' })
  hot.version(2).stores({ unanswered: 'key', unsent: 'box' })
  // Left to itself, Dexie would make a deleted database again at the next write.
  hot.on('versionchange', ({ newVersion }) => {
    if (newVersion !== null) return undefined
    hot.close()
    return false
  })
  return hot
}

/** Deletes the account's chat and cached replies from this browser, as part of a wipe. */
export async function clearHot(hot: Hot): Promise<void> {
  await Promise.all(hot.tables.map((table) => table.clear()))
}

/** Deletes what this browser keeps for every server, chain and wallet. */
export async function deleteEveryHot(): Promise<void> {
  const names = await Dexie.getDatabaseNames()
  await Promise.all(names.filter((name) => name.startsWith(PREFIX)).map((name) => Dexie.delete(name)))
}
