import type { Temporal } from 'temporal-polyfill'
import type { Address } from 'viem'
import type { Memory } from '../../../shared/api/changes.ts'
import type { Rail } from '../../../shared/reading/payee.ts'
import type { Dialogue, Topic } from '../../db/tables/chat.ts'
import type { Party } from './party.ts'

/** `draft` is set where the value is that of an open draft, which would make the memory or change it. */
export type Remembered = Pick<Memory, 'kind' | 'subject' | 'value'> & { draft?: 'new' | 'changed' }

/** What the open draft with this id would remember. */
export type Drafted = Pick<Memory, 'kind' | 'subject' | 'value'> & { id: string }

/** What an amount may be given by: the vault's balance, and what was paid lately, the latest first. */
export type Figures = {
  balance?: string | undefined
  paid: { amount: string; note: string; date: string; party?: string | undefined }[]
}

/** What the words of a message are read against. */
export type Context = Rail & {
  now: number
  /** An IANA name; UTC if it is left out. */
  timeZone?: string
  /** Goals, agents, rules, what is known of the owner, and the contacts that the message could mean. */
  memories: readonly Remembered[]
  figures?: Figures | undefined
  /** Oldest first. */
  drafted?: readonly Drafted[]
  /** The payees of the payments that are held or drafted. */
  awaited?: readonly Address[]
}

/** The context, as the earlier clauses of a message leave it for the later ones. */
export type Scene = Context & {
  today: Temporal.PlainDate
  /** Whom "her" and "them" mean. */
  lastParty?: Party | undefined
  /** What the conversation was last about. */
  last?: Topic | undefined
  /** The change that was last asked for. */
  change?: Topic | undefined
  figure?: Dialogue['figure']
  /** The figure that the last reply showed. */
  shown?: Dialogue['cards']['shown']
  exchanges?: Dialogue['exchanges']
  subjects?: Dialogue['subjects']
  /** The message before, if it was not understood. */
  unread?: string | undefined
  /** The slots of the request that is being changed. They supply what a slot's new words leave out. */
  amended?: Record<string, unknown>
}
