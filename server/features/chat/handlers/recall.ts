import type { Change, Memory } from '../../../../shared/api/changes.ts'
import * as Kinds from '../../../../shared/kinds/index.ts'
import * as Events from '../../../journal/events.ts'
import { localDate } from '../../../memory/local-time.ts'
import * as Memories from '../../../memory/memories.ts'
import type { Understood } from '../../intent/intent.ts'
import * as Goals from '../../ledger/goals.ts'
import { accept, dismiss } from '../../proposals/accept.ts'
import * as Nudges from '../../recall/nudges.ts'
import * as Search from '../../recall/search.ts'
import type { AfterTurn, Handler, Outcome, Turn } from '../definition.ts'
import { assertOn } from './ledger.ts'

const MAX_LINES = 15
/** What is about the owner comes before rules and payees. */
const FIRST = ['identity', 'goal', 'habit', 'lead', 'preference', 'note', 'limit', 'budget', 'reserve']

function rank({ kind }: Memory): number {
  return FIRST.includes(kind) ? FIRST.indexOf(kind) : FIRST.length
}

export const recall: Handler<{ kinds: string[]; about?: string | undefined }> = {
  async answer(turn, { kinds, about }) {
    assertOn(turn)
    const { at, context } = turn
    const named = kinds.filter((kind) => Object.hasOwn(Kinds.kinds, kind)) as Kinds.KindName[]
    const kind = named.length > 0 ? named : undefined
    const found = about
      ? await Search.find(at, context.db.store, { search: about, kind })
      : (await Memories.list(at, kind)).filter((memory) => kind || memory.kind !== 'timeZone')
    if (found.length === 0)
      return { reply: `I remember nothing about ${about ? `“${about}”` : kind ? 'that' : 'you'} yet.` }

    const goals = await Goals.list(at, await localDate(at))
    const lines = found
      .sort((a, b) => rank(a) - rank(b))
      .slice(0, MAX_LINES)
      .map(({ kind, subject, text }) => {
        const goal = goals.find((one) => kind === 'goal' && one.subject === subject)
        return `• ${goal ? Goals.describe(goal) : text}`
      })
    const reply = ['Here is what I remember:', ...lines].join('\n')
    const more = found.length - lines.length
    return more > 0 ? { reply: `${reply}\n…and ${more} more.`, prompts: ['open:memory'] } : { reply }
  },
}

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

/** Tells the nudges that wait, also one that this very message has brought on. */
export const nudge: AfterTurn = (turn) =>
  turn.once(async (tx) => {
    const { context, at } = turn
    const latest = await Events.after(tx, (await Events.position(tx)) - 20)
    for (const event of latest)
      if (event.at >= at.now && Nudges.OCCASIONS.includes(event.type)) await Nudges.consider(context, tx, event)
    const { texts, proposals } = await Nudges.tell(context, tx, { via: 'chat', againAfter: at.now })
    return { reply: texts.join('\n'), proposals: proposals.map(({ id }) => id) }
  })

/** A plain yes or no, straight after a nudge, answers its offer. That only ever sets more aside. */
export async function answerNudge(turn: Turn, { kind, certainty }: Understood): Promise<Outcome | undefined> {
  const { context, at, memoryOff } = turn
  const answers = (kind === 'confirm' || kind === 'cancel') && certainty === 'exact' && !memoryOff
  const offer = answers ? await Nudges.justOffered(at) : undefined
  if (!offer) return undefined
  if (kind === 'cancel')
    return dismiss(context, at.owner, offer).then(() => ({ reply: 'Okay. I won’t ask again for a month.' }))
  const [changed] = (await accept(context, at.owner, offer)).applied
  const goals = await Goals.list(at, await localDate(at))
  return {
    reply: ['Done.', ...goals.filter(({ subject }) => subject === changed?.subject).map(Goals.describe)].join(' '),
  }
}
