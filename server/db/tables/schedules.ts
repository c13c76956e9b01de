import type { Address, Hex } from 'viem'
import type { Occasion } from '../../../shared/api/alerts.ts'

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
  /** `seq` is how far in the journal it has been told. */
  webhooks: {
    owner: Address
    id: string
    url: string
    occasions: Occasion[]
    seq: number
    retryAt: number
    problem: string | null
  }
}
