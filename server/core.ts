import type { Logger } from 'pino'
import type { Hex } from 'viem'
import type { Accepted, Change } from '../shared/api/changes.ts'
import type { CatalogueEntry } from '../shared/api/earn.ts'
import type { KindName } from '../shared/kinds/index.ts'
import type { Chain } from './chain/chain.ts'
import type { ClockCheck } from './chain/time.ts'
import type { Db } from './db/db.ts'
import type { Clock, Tx } from './journal/journal.ts'

/** A change that has just been applied, with the value that it replaced. */
export type Changed = Change & {
  old: Change['value']
  signed: boolean
  /** For a schedule: the signature that the vault will ask for. */
  signature?: Hex | undefined
}

/** What else a change does, in the same transaction. It may add to what accepting the change returns. */
export type Effect = (core: Core, tx: Tx, change: Changed) => Promise<void> | Promise<Omit<Accepted, 'applied'>>

/** Effects by the kind that changed. `anyChange` runs for every kind. */
export type Effects = Partial<Record<KindName | 'anyChange', Effect>>

/** What actions and changes work with. It has no model, so no model's answer can reach a verdict. */
export type Core = {
  db: Db
  chain: Chain
  clock: Clock
  checkClock: ClockCheck
  log: Logger
  /** The URL at which owners reach this server, such as `https://bursar.example`. */
  origin: string
  effects: Effects[]
  /** The markets that the operator offers. */
  catalogue: CatalogueEntry[]
}
