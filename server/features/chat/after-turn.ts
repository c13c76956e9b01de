import type { Change } from '../../../shared/api/changes.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Events from '../../journal/events.ts'
import { localDate } from '../../memory/local-time.ts'
import type { Understood } from '../intent/intent.ts'
import * as Goals from '../ledger/goals.ts'
import { accept, dismiss } from '../proposals/accept.ts'
import * as Nudges from '../recall/nudges.ts'
import type { AfterTurn, Outcome, Turn } from './definition.ts'

/** Says how a goal stands once it has changed. */
export const progress: AfterTurn = async ({ at }, done) => {
  const changes = done.flatMap(({ kind, args, outcome }) =>
    kind === 'change' && !outcome.proposals?.length ? ((args.changes ?? []) as Change[]) : [],
  )
  const subjects = changes.filter(({ kind }) => kind === 'goal').map((change) => Kinds.parse(change).subject)
  if (subjects.length === 0) return undefined
  const goals = await Goals.list(at, await localDate(at))
  const moving = goals.filter(({ subject, percent, perWeek }) => subjects.includes(subject) && (percent || perWeek))
  return { reply: moving.map(Goals.describe).join('\n') }
}

/** Shows the nudges that the owner has not seen, including one that this message has just caused. */
export const nudge: AfterTurn = (turn) =>
  turn.once(async (tx) => {
    const { context, at } = turn
    const latest = await Events.after(tx, (await Events.position(tx)) - 20)
    for (const event of latest)
      if (event.at >= at.now && Nudges.EVENTS.includes(event.type)) await Nudges.update(context, tx, event)
    const { texts, proposals } = await Nudges.takeUnseen(context, tx, { via: 'chat', againAfter: at.now })
    return { reply: texts.join('\n'), proposals: proposals.map(({ id }) => id) }
  })

/** Takes a plain yes or no straight after a nudge as the answer to its offer, which can only set more money aside. */
export async function answerNudge(turn: Turn, { kind, certainty }: Understood): Promise<Outcome | undefined> {
  const { context, at, memoryOff } = turn
  const answers = (kind === 'confirm' || kind === 'cancel') && certainty === 'exact' && !memoryOff
  const offer = answers ? await Nudges.lastOffer(at) : undefined
  if (!offer) return undefined
  if (kind === 'cancel')
    return dismiss(context, at.owner, offer).then(() => ({ reply: 'Okay. I won’t ask again for a month.' }))
  const [changed] = (await accept(context, at.owner, offer)).applied
  const goals = await Goals.list(at, await localDate(at))
  return {
    reply: ['Done.', ...goals.filter(({ subject }) => subject === changed?.subject).map(Goals.describe)].join(' '),
  }
}
