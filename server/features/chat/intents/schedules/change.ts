import type { Schedule } from '../../../../../shared/api/schedules.ts'
import { When } from '../../../../../shared/api/when.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import { moment, seriesIn } from '../../../../../shared/kinds/schedule.ts'
import { list } from '../../../../../shared/words.ts'
import type { Scope } from '../../../../journal/journal.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { isForSome } from '../../../intent/order-repeats.ts'
import { nameOf, Party } from '../../../intent/party.ts'
import { stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { dueAfter } from '../../../schedules/dates.ts'
import { renew } from '../../../schedules/propose.ts'
import * as Schedules from '../../../schedules/schedules.ts'
import { define } from '../../definition.ts'
import { day } from '../../words.ts'
import { withOwnDates } from '../own-dates.ts'
import { isStep } from '../sums.ts'
import { WHEN, when } from '../when.ts'
import { isOnSchedule } from './in-view.ts'
import { draftSchedule, offerSchedule, type Scheduled } from './offer.ts'
import { pending } from './pending.ts'
import { FOR, fits, label, meant, ofThatSchedule, type Picked, picking, REPEATING, WHICH } from './picking.ts'
import { isScheduling } from './schedule.ts'

/** `fresh` is set by a draft that found no schedule to change, and offered a new one. */
type Revision = Picked & { amount?: string | undefined; when?: When | 'now' | undefined; fresh?: Scheduled }

const ALL_OR_NONE =
  'A signed schedule has one amount and one day, so I can’t change only some of its payments, and I changed nothing. For the next one alone, say “skip the next payment” and order that one by itself. To change them all, give only the new amount or day.'

/** A change that gives all of a schedule, for a payee who has none, is a new schedule. */
async function inPlaceOfChange(at: Scope, { payee, amount, when }: Revision): Promise<Scheduled | undefined> {
  if (!payee || !amount || !when || when === 'now' || !when.every) return undefined
  const hasOne = (await Schedules.list(at)).some((one) => fits(one, { payee })) || (await pending(at, { payee }))[0]
  return hasOne ? undefined : { to: payee, amount, when }
}

/** A date alone keeps the rhythm: "move rent to the 5th". */
function movedTo({ every, interval, time, until, times }: When, when: When): When {
  const day = every === 'month' ? Number(when.date.slice(8)) : undefined
  const kept = when.every ? {} : { every, interval, day: when.day ?? day }
  return { time, until, times, ...when, ...kept }
}

/** A schedule with what the owner wants changed. */
function revised(one: Schedule, { amount = one.amount, when }: Revision, text: string): Schedule {
  if (isForSome(text) && one.when.every) throw new Question(ALL_OR_NONE)
  if (!when || when === 'now') {
    if (amount === one.amount)
      throw new Question(`What should change in ${label(one)}? Give a new amount or a new day.`)
    return { ...one, amount }
  }
  if (one.when.times)
    throw new Question(
      'That schedule ends after a number of payments, so I can’t move it. Stop it, and make a new one.',
    )
  return { ...one, amount, when: movedTo(one.when, when) }
}

/** The new dates replace all the old ones, so "from March" leaves out what was due before then. */
function leftOut({ upcoming, timeZone }: Schedule, { when }: Schedule): string | undefined {
  const [first] = when.every && upcoming[0] ? dueAfter({ when, timeZone }, upcoming[0] - 1) : []
  if (!first) return undefined
  const date = Calendar.dateAt(first, timeZone)
  // A payment in the month of the first new one has only moved.
  const since = when.every === 'month' ? date.slice(0, 7) : date
  const lost = upcoming.filter((due) => Calendar.dateAt(due, timeZone) < since).map((due) => day(due, timeZone))
  const dates = lost[2] ? `from ${lost[0]} until then` : `on ${list(lost)}`
  const gap = `Nothing would be paid before ${day(first, timeZone)}, so this leaves out what is due ${dates}.`
  return lost[0] && `${gap} To keep that, ask me again once it is paid.`
}

const figure = Slot.amount({ find: ['to {@:figure}', '{@:figure}'] })

/** The 50 of "raise the rent by 50" is not the new rent. */
const newAmount: typeof figure = {
  ...figure,
  read(said, name) {
    if (isStep(said)) throw new Question('What should the new amount be, in all?')
    return figure.read(said, name)
  },
}

/** While a schedule only waits, its dates supply what the new words leave out: "until June", "every other week". */
const newWhen: typeof when = {
  ...when,
  read(said, name) {
    const { line, captures, scene } = said
    const slots = scene.change?.stage === 'waiting' ? scene.change.frames.at(-1)?.slots : undefined
    const [old, payee] = [Party.safeParse(slots?.payee).data, Slot.orNothing(() => said.partyIfAny())]
    const isThat = old && (payee ? nameOf(payee) === nameOf(old) : !said.has('which'))
    const own = isThat ? new Said(line, captures, { amended: slots, ...scene }) : said
    // Beside a new amount, a date may be only part of the reason.
    const dated = said.has('amount') || isThat ? withOwnDates(own) : own
    // A change to only some payments is turned down, so its date is not worth a question.
    return isForSome(line.text) && !isThat ? Slot.orNothing(() => when.read(dated, name)) : when.read(dated, name)
  },
}

export const changeSchedule = define({
  name: 'changeSchedule',
  kind: 'schedules',
  help: { group: 'Schedules', label: 'Change a schedule', say: 'change rent to 1250' },
  examples: examples.changeSchedule,
  shownBy: 'listSchedules',
  slots: {
    payee: picking.payee,
    when: newWhen,
    amount: newAmount,
    which: picking.which,
  },
  sequels: ofThatSchedule(
    `[${WHEN} [on|onwards] [,]] (change|make|move|raise|lower|bump) (it|that) [to] (${WHEN}|{amount} [${WHEN}])`,
    ['listSchedules', 'skipSchedule'],
  ),
  patterns: [
    `(change|update|raise|increase|lower|reduce|move|make) [the|my] ((which: rent|salary|allowance) [payment|schedule]|${WHICH} [${REPEATING}] (payment|payments|schedule|standing order)|${REPEATING} payment ${FOR})
      [from {old:amount}] [to] (${WHEN}|{amount} [${WHEN}])`,
    '[the|my] (which: rent) (unsure: (went|has gone|is going) (up|down) to|is now) {amount}',
  ],
  revises: isScheduling,
  pointsAt: isOnSchedule,
  redrafts({ payee, which, amount, when }, other, slots) {
    const old = Party.safeParse(slots.payee).data
    const isElse = payee
      ? old && nameOf(old) !== nameOf(payee)
      : which && slots.memo && !stems(String(slots.memo)).includes(stems(which)[0] ?? '')
    const before = When.safeParse(slots.when).data
    const moved = before && when && when !== 'now' ? movedTo(before, when) : when
    // A payment that waits becomes a schedule when it is given a date.
    const applies = isScheduling(other, slots) ? (amount ?? (when !== 'now' && moved)) : other.check && when && !which
    return applies && !isElse ? { amount, when: when === 'now' ? undefined : moved } : undefined
  },
  async describe(turn, args) {
    const fresh = await inPlaceOfChange(turn.at, args)
    if (fresh)
      return {
        ...(await draftSchedule(turn, fresh)),
        reply: `Nothing is scheduled for ${nameOf(fresh.to)} yet, so this is a new schedule. Nothing happens until you confirm.`,
        args: { fresh },
      }
    const one = await meant(turn.at, args)
    const next = revised(one, args, turn.text)
    const gap = leftOut(one, next)
    const lead = gap && { reply: `${gap} Nothing happens until you confirm.` }
    return { summary: `Change ${label(one)} to ${label(next)}?`, ...lead }
  },
  act(turn, args: Revision) {
    if (args.fresh) return offerSchedule(turn, args.fresh)
    return turn.once(async (tx) => {
      const one = await meant(tx, args)
      const next = revised(one, args, turn.text)
      const { amount, when } = next
      const { id, changes } = await renew(turn.context, tx, { ...(await Schedules.get(tx, one.id)), amount, when })
      const first = moment(seriesIn(changes)?.dueTimes[0] ?? 0, one.timeZone)
      return {
        reply:
          `Sign, and from ${first} I’ll pay ${label(next)}. Until you do, it stays ${label(one)}. ${leftOut(one, next) ?? ''}`.trim(),
        proposals: [id],
      }
    })
  },
})
