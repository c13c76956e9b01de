import type { Schedule } from '../../../../shared/api/schedules.ts'
import { BursarError } from '../../../../shared/errors.ts'
import * as Kinds from '../../../../shared/kinds/index.ts'
import { moment, rhythm, seriesIn } from '../../../../shared/kinds/schedule.ts'
import * as Money from '../../../../shared/money.ts'
import * as Name from '../../../../shared/reading/name.ts'
import type { Request } from '../../../actions/order.ts'
import type { Scope } from '../../../journal/journal.ts'
import { changeIn } from '../../../memory/change.ts'
import { locate } from '../../names/request.ts'
import { draw, propose, warningsFor } from '../../schedules/propose.ts'
import { openRuns, skip } from '../../schedules/runs.ts'
import * as Schedules from '../../schedules/schedules.ts'
import type { Handler, IntentOf, Turn } from '../handler.ts'
import { who } from '../words.ts'

const prompts = ['open:schedules']
const NONE = 'Nothing is scheduled. You can say “pay Alice 800 on the 1st of every month”.'

async function requestOf(turn: Turn, { to, amount, memo }: IntentOf<'schedule'>): Promise<Request> {
  return { kind: 'payment', ...(await locate(turn, to)), amount: Money.from(amount), memo }
}

export const schedule: Handler<'schedule'> = {
  async describe(turn, intent) {
    return { summary: `${Kinds.describe(await draw(turn.at, await requestOf(turn, intent), intent.when))}?` }
  },

  async act(turn, intent) {
    const { context, caller, text } = turn
    const { when } = intent
    const request = await requestOf(turn, intent)
    const warnings = await warningsFor(context, caller, request)
    const name = 'ens' in intent.to ? intent.to.ens : intent.to.name
    const what = `${Money.usdc(request.amount)} to ${who({ ...request, name })}`
    return turn.once(async (tx) => {
      const { id, changes } = await propose(context, tx, request, when, { via: 'chat', words: text })
      const first = moment(seriesIn(changes)?.dueTimes[0] ?? 0, turn.timeZone)
      const lead = `Sign, and I’ll pay ${what} ${when.every ? `${rhythm(when)}, starting` : 'on'} ${first}.`
      return { reply: [lead, ...warnings].join('\n'), proposals: [id] }
    })
  },
}

function label(one: Schedule): string {
  return `${Money.usdc(one.amount)} to ${who(one)}${one.memo ? ` for ${one.memo}` : ''}, ${rhythm(one.when)}`
}

function line(one: Schedule): string {
  const [next] = one.upcoming
  const renewal = one.renewal ? ' It needs your signature to go on.' : ''
  return `• ${label(one)}.${next ? ` Next: ${moment(next, one.timeZone)}.` : ''}${renewal}`
}

/** The one schedule that the owner's words fit. */
async function meant(at: Scope, { which, payee }: IntentOf<'schedules'>): Promise<Schedule> {
  const all = await Schedules.list(at)
  if (payee && 'address' in payee && !all.some(({ to }) => to === payee.address))
    throw new BursarError(
      'UNCLEAR',
      `Nothing is scheduled for them. To refuse all payments, say “block ${payee.name ?? payee.address}”.`,
    )
  const fitting = all.filter((one) => {
    const words = ` ${Name.key(`${one.name ?? ''} ${label(one)}`).replace(/,/g, ' ')} `
    if (payee) return 'ens' in payee ? words.includes(` ${Name.key(payee.ens)} `) : one.to === payee.address
    return !which || words.includes(` ${Name.key(which)} `)
  })
  if (fitting[0] && !fitting[1]) return fitting[0]
  const lead = fitting[0]
    ? 'Which one? Name its payee or its purpose, or pick it in Schedules.'
    : 'No schedule fits that. You have:'
  throw new BursarError('UNCLEAR', all[0] ? [lead, ...(fitting[0] ? fitting : all).map(line)].join('\n') : NONE)
}

export const listSchedules = {
  answer: async ({ at }: Turn) => ({ reply: (await Schedules.list(at)).map(line).join('\n') || NONE, prompts }),
}

export const schedules: Handler<'schedules'> = {
  async describe({ at }, intent) {
    return {
      summary: `${intent.action === 'skip' ? 'Skip the next' : 'Stop paying'} ${label(await meant(at, intent))}?`,
    }
  },

  act: (turn, intent) =>
    turn.once(async (tx) => {
      const one = await meant(tx, intent)
      if (intent.action === 'stop') {
        await changeIn(turn.context, tx, [Kinds.change('schedule', one.id, null)], { via: 'chat', words: turn.text })
        return { reply: `Stopped: ${label(one)}.` }
      }
      const waiting = (await openRuns(tx, one.id)).filter(({ status }) => status === 'held').map(({ id }) => id)
      const which = 'One of its payments is waiting for you. Skip that one here, or a later one in Schedules.'
      if (waiting[0]) return { reply: which, payments: waiting, prompts }
      const [next, after] = one.upcoming
      if (!next) return { reply: 'It has no signed date left to skip.', prompts }
      // A skip is for good, so it must be the date that the owner had in mind.
      const { span } = intent
      if (span && (next < span.since || next >= span.until)) {
        const due = `Its next payment is on ${moment(next, one.timeZone)}, not ${span.label}, so I skipped nothing.`
        return {
          reply: `${due} Only the next can be skipped: say “skip the next payment to ${one.name ?? one.to}”.`,
          prompts,
        }
      }
      await skip(turn.context, tx, await Schedules.get(tx, one.id), next)
      const then = after ? ` The next is on ${moment(after, one.timeZone)}.` : ''
      return { reply: `Skipped ${Money.usdc(one.amount)} to ${who(one)} on ${moment(next, one.timeZone)}.${then}` }
    }),
}
