import type { When } from '../../../../../shared/api/when.ts'
import { moment, rhythm, seriesIn } from '../../../../../shared/kinds/schedule.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import type { Request } from '../../../../actions/order.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { nameOf } from '../../../intent/party.ts'
import { locate } from '../../../names/request.ts'
import { draw, propose, warningsFor } from '../../../schedules/propose.ts'
import type { Acting, Card, Outcome, Turn } from '../../definition.ts'
import { day, who } from '../../words.ts'
import { cautions } from '../cautions.ts'
import type { Order } from '../order.ts'
import { shown } from '../sums.ts'

export type Scheduled = Order & { when: When }

async function requestOf(turn: Turn, { to, amount, memo, goal }: Scheduled): Promise<Request> {
  if (goal) throw new Question('A schedule can’t be paid from a goal. Say it again without the goal, or pay it now.')
  return { kind: 'payment', ...(await locate(turn, to)), amount: Money.from(amount), memo }
}

/** A schedule as its draft shows it: "40 USDC to Alice on Jan 8, 2027, 09:00". */
export async function describeSchedule(turn: Turn, args: Scheduled): Promise<string> {
  const { to, amount, sum, memo, when } = args
  const request = await requestOf(turn, args)
  // This refuses a payee who could never be paid, and looks at a vault that has not been read yet.
  await warningsFor(turn.context, turn.caller, request)
  const dues = seriesIn([await draw(turn.at, request, when)])?.dueTimes ?? []
  const first = moment(dues[0] ?? 0, turn.timeZone)
  const total = `${counted(dues.length, 'payment')}, ${Money.usdc(Money.from(amount) * BigInt(dues.length))} in all`
  const signedFor = when.times && when.times > dues.length ? `, of ${when.times}` : ''
  const end = when.until || when.times ? `, to ${day(dues.at(-1) ?? 0, turn.timeZone)} (${total}${signedFor})` : ''
  const what = `${shown(amount, sum)} to ${nameOf(to)}${memo ? ` for ${memo}` : ''}`
  return `${what} ${when.every ? `${rhythm(when)}, starting` : 'on'} ${first}${end}`
}

export async function draftSchedule(turn: Turn, args: Scheduled): Promise<Card> {
  const caution = await cautions(turn.at, [args.to])
  return {
    summary: `Schedule ${await describeSchedule(turn, args)}?`,
    ...(caution && { caution, reply: `${caution} Nothing happens until you confirm.` }),
  }
}

/** Puts a schedule up for the owner's signature. */
export async function offerSchedule(turn: Acting, args: Scheduled): Promise<Outcome> {
  const { context, caller, text } = turn
  const { when, to } = args
  const request = await requestOf(turn, args)
  const warnings = await warningsFor(context, caller, request)
  const what = `${Money.usdc(request.amount)} to ${who({ ...request, name: 'ens' in to ? to.ens : to.name })}`
  return turn.once(async (tx) => {
    const { id, changes } = await propose(context, tx, request, when, { via: 'chat', words: text })
    const first = moment(seriesIn(changes)?.dueTimes[0] ?? 0, turn.timeZone)
    const lead = `Sign, and I’ll pay ${what} ${when.every ? `${rhythm(when)}, starting` : 'on'} ${first}.`
    const end = when.times
      ? `It ends after ${counted(when.times, 'payment')}.`
      : when.until && `It ends by ${day(Date.parse(when.until), 'UTC')}.`
    return { reply: [end ? `${lead} ${end}` : lead, ...warnings].join('\n'), proposals: [id] }
  })
}
