import type { Hex } from 'viem'
import type { Reason, Standing } from '../../shared/api/payments.ts'
import type { Core } from '../core.ts'
import type { ActionRow } from '../db/tables/core.ts'
import type { Scope } from '../journal/journal.ts'
import { inSlices } from '../slices.ts'
import { decide, judgeQueued, type Rejudged } from './judge.ts'

/** The reasons that are about how an order arrived. They cannot be judged again, and stay true. */
const ON_ARRIVAL = ['REPEAT', 'MAYBE_PAID', 'MISSED']

const JUDGED_AT_ONCE = 10

function standingOf({ action, input, decision }: Rejudged): Standing {
  const isRun = action.actor === 'schedule'
  const signedFor = (actor: string): Reason[] =>
    decide({ ...input, request: { ...input.request, actor, approved: true } }).reasons

  // A run that lacks funds is topped up and paid in one step, so that is no obstacle to it.
  const obstacles = isRun
    ? signedFor('owner').filter(({ code }) => code !== 'INSUFFICIENT_FUNDS')
    : signedFor(action.actor)
  // The vault takes an approval from an agent whose mandate has expired, but not from one that has none.
  if (input.facts.vault?.mandate === null)
    obstacles.push(...decision.reasons.filter(({ code }) => code === 'OVER_MANDATE'))

  // A run has its schedule's signature, so the limits do not apply to it.
  const reasons = [
    ...(isRun ? signedFor(action.actor) : decision.reasons),
    ...action.reasons.filter(({ code }) => ON_ARRIVAL.includes(code)),
  ]
  return {
    reasons: reasons.filter(({ message }) => !obstacles.some((obstacle) => obstacle.message === message)),
    used: decision.used,
    obstacles,
  }
}

/** How each held one of these actions stands now, by its id. It writes nothing. */
export async function standings(core: Core, at: Scope, actions: ActionRow[]): Promise<Map<Hex, Standing>> {
  const held = actions.filter(({ status }) => status === 'held')
  const byId = new Map<Hex, Standing>()
  await inSlices(held, JUDGED_AT_ONCE, async (slice) => {
    for (const judged of await judgeQueued(core, at, slice)) byId.set(judged.action.id, standingOf(judged))
  })
  return byId
}
