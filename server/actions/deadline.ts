import { agentId } from '../../shared/actor.ts'
import type { ActionRow } from '../db/tables/core.ts'
import type { Scope } from '../journal/journal.ts'
import * as Memories from '../memory/memories.ts'

/** When the connected agent that ordered an action expires. Its calls are not sent after that. */
export async function agentExpiry(at: Scope, { actor }: ActionRow): Promise<number> {
  const id = agentId(actor)
  return id === undefined ? Infinity : ((await Memories.get(at, 'agent', id))?.expiresAt ?? 0)
}

/** Why an action's call ran out of time. */
export async function overdueReason(at: Scope, action: ActionRow): Promise<string> {
  const agentCameFirst = (await agentExpiry(at, action)) <= Math.min(at.now, action.expiresAt ?? Infinity)
  return agentCameFirst ? 'The agent that ordered it has expired.' : 'It could not be sent in time.'
}
