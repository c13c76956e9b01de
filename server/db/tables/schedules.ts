import type { Address, Hex } from 'viem'
import type { Occasion } from '../../../shared/api/alerts.ts'
import type { Flag } from './core.ts'

export type ScheduleTables = {
  /** How far each schedule has got. Its terms are the memory of the same id. */
  schedules: {
    owner: Address
    id: Hex
    signature: Hex
    /** Dates up to this time have been run or skipped. */
    doneUntil: number
    nextAt: number | null
    /** When to ask for a new signature; null once that is done, or if none will be needed. */
    renewAt: number | null
  }
  webhooks: {
    owner: Address
    id: string
    url: string
    occasions: Occasion[]
    /** The journal position up to which it has been sent the owner's own alerts. */
    seq: number
    /** The same for agents' payments, which are sent in groups, and the earliest time for the next group. */
    agentSeq: number
    nextGroupAt: number
    /** Null for one that release 1 added. */
    addedAt: number | null
    /** Set by signing out everywhere and by a restore. It then gets nothing until the owner confirms it. */
    suspended: Flag
    retryAt: number
    problem: string | null
  }
}
