import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import type { Core } from '../../core.ts'
import * as Events from '../../journal/events.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import { apply } from '../../memory/apply.ts'
import * as Memories from '../../memory/memories.ts'
import * as Proposals from '../../memory/proposals.ts'

// Incomes, weeks and payments move a goal's money. Each move is journalled with its cause, in the same transaction, so
// a cause that is seen again moves nothing more.

const MAX_EVIDENCE = 10

/** What a cause has done to a goal so far. `offered` is what the owner was asked to release because of it. */
export type Account = { wanted: bigint; moved: bigint; offered: bigint; percent?: number | undefined }

export type Move = {
  subject: string
  /** The goal's name, if it is to be made when it is missing. */
  name?: string
  cause: string
  /** The cause in words, such as "the week of Mar 1, 2027". */
  why: string
  /** All that this cause should have added to the goal by now, or if negative taken from it. */
  wanted: bigint
  /** The most that may be added now. */
  room?: bigint
  /** Whether the goal may be lowered at once. Otherwise a release is proposed, which takes the owner's signature. */
  mayLower?: boolean
  /** For an income: the share that applied to it. */
  percent?: number
}

export async function accountOf(at: Scope, subject: string, cause: string): Promise<Account | undefined> {
  const [last] = (await Events.list(at, { subject: `${cause}:${subject}`, limit: 1 })).items
  if (!last) return undefined
  const figure = (name: string): bigint => Money.from(`${last.data[name]}`)
  const percent = last.data.percent as number | undefined
  return { wanted: figure('wanted'), moved: figure('moved'), offered: figure('offered'), percent }
}

function topicFor(subject: string): string {
  return `release:${subject}`
}

type Offer = { amount: bigint; evidence: string[] }

/** Closes the goal's open offer of a release, and returns it, so that it can be made again with new figures. */
async function takeOffer(tx: Tx, subject: string, setAside: bigint): Promise<Offer> {
  const row = (await Proposals.open(tx)).find(({ topic }) => topic === topicFor(subject))
  if (!row) return { amount: 0n, evidence: [] }
  await Proposals.close(tx, row, 'expired')
  return { amount: setAside - Money.from(`${row.changes[0]?.value?.setAside}`), evidence: row.evidence }
}

function describe(name: string, why: string, step: bigint, asking: bigint): string {
  if (step > 0n) return `Set aside ${Money.usdc(step)} for ${name}, because of ${why}`
  if (step < 0n) return `Took ${Money.usdc(-step)} out of ${name}, because of ${why}`
  if (asking > 0n) return `Sign to take ${Money.usdc(asking)} out of ${name}, because of ${why}`
  return `Left ${name} as it is, after ${why}`
}

/** Brings a goal in line with one cause. Calling it again with the same figures does nothing. */
export async function move(core: Core, tx: Tx, request: Move): Promise<void> {
  const { subject, name, cause, why, wanted, room = Money.MAX, mayLower, percent } = request
  const before = (await accountOf(tx, subject, cause)) ?? { wanted: 0n, moved: 0n, offered: 0n }
  const goal = (await Memories.get(tx, 'goal', subject)) ?? (name ? { name, setAside: '0' } : undefined)
  if (!goal || wanted === before.wanted) return
  const held = Money.from(goal.setAside)
  const holding = (amount: bigint): ReturnType<typeof Kinds.parse> =>
    Kinds.parse(Kinds.change('goal', subject, { ...goal, setAside: Money.format(amount) }))

  const gap = wanted - before.moved
  const step = gap > 0n ? Money.min(gap, room, Money.MAX - held) : mayLower ? -Money.min(-gap, held) : 0n
  const offered = gap < 0n && !mayLower ? -gap : 0n
  const asking = offered - before.offered
  const offer = await takeOffer(tx, subject, held)
  if (step !== 0n) {
    await apply(core, tx, holding(held + step), { source: { via: 'automatic' }, signed: false })
    await Proposals.outdate(tx, [holding(held + step)])
  }
  const summary = describe(goal.name, why, step, Money.min(asking, held))
  const [moved, figures] = [before.moved + step, { wanted: Money.format(wanted), offered: Money.format(offered) }]
  const data = { goal: subject, ...figures, moved: Money.format(moved), percent }
  await tx.record({ type: 'saving.moved', subject: `${cause}:${subject}`, summary, data })

  const release = Money.min(offer.amount + asking, held + step)
  if (release <= 0n) return
  const evidence = [...offer.evidence, ...(asking === 0n ? [] : [`${summary}.`])].slice(-MAX_EVIDENCE)
  const learned = { evidence, topic: topicFor(subject) }
  await Proposals.propose(core, tx, [holding(held + step - release)], { source: { via: 'learned' }, learned })
}
