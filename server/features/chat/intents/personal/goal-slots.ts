import { z } from 'zod'
import { FORECAST_DAYS } from '../../../../../shared/api/forecast.ts'
import type { When } from '../../../../../shared/api/when.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import type { Value } from '../../../../../shared/kinds/index.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { list } from '../../../../../shared/words.ts'
import * as Memories from '../../../../memory/memories.ts'
import type { Remembered, Scene } from '../../../intent/context.ts'
import { withDrafts } from '../../../intent/drafted.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { everywhere, seek } from '../../../intent/grammar/seek.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import type { Sequel } from '../../../intent/intent.ts'
import { fitting, stems, theOne } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { type Changes, change, changing } from '../../changes.ts'
import type { Card, Turn } from '../../definition.ts'
import { share } from '../coming/standing.ts'
import { checkDirection, directionBefore } from '../rules/slots.ts'
import { BY, deadline } from './deadline.ts'
import { ABOUT_A_GOAL, MAX_LISTED, withoutSuffix } from './goal-words.ts'
import { plainly } from './plain.ts'
import { goalsOfMove, goalToFill, goalToSet, isOnAGoal, pricedThing } from './which-goal.ts'

// The parts that the requests about goals share: which goal, and how much.

/** A goal that was renamed keeps its subject. */
export type Goal = { subject: string; value: Value<'goal'> }

/** A wording in which "it" is the goal that was last spoken of. */
export function ofThatGoal(pattern: string, after: Sequel['after'] = ABOUT_A_GOAL): Sequel {
  return { after, pattern, carry: ({ goal, about }) => ({ goal: goal ?? about }) }
}

export function named(scene: Scene, goal?: string): Goal {
  const names = fitting(scene, ['goal'], '').map(({ value }) => `“${value.name}”`)
  const none = `I don’t know that goal. ${names[0] ? `You have ${list(names.slice(0, MAX_LISTED))}.` : 'Start with “I’m saving 500 for a bike”.'}`
  return theOne(scene, ['goal'], withoutSuffix(goal), none) as Remembered & Goal
}

export function withSetAside({ subject, value }: Goal, amount: bigint): Changes {
  if (amount < 0n) throw new Question(`Only ${Money.usdc(value.setAside)} is set aside for ${value.name}.`)
  return change('goal', subject, { ...value, setAside: Money.format(amount) })
}

/** A new target looks just like a new goal, so the card names the one that it replaces. */
export async function describeGoal(turn: Turn, args: Changes): Promise<Card> {
  const { summary } = await changing.describe(turn, args)
  const [{ subject = '', value = null } = {}] = args.changes
  const old = (await Memories.get(turn.at, 'goal', Name.key(subject)))?.target
  const isChanged = old && old !== value?.target
  return { summary: isChanged ? `${summary} That replaces its target of ${Money.usdc(old)}.` : summary }
}

export function newGoal(find: string[]): Slot.Slot<string> {
  return plainly({ ...Slot.text(find), answer: '[for] {@:phrase}', read: goalToSet })
}

/** What "raise it by 200" adds to a target, or "cut it by 200" takes off. "By 2028" is a date. */
function stepIn(said: Said): bigint | undefined {
  const found = seek(said, 'by {step:number}')
  const { start = 0 } = found?.range('step') ?? {}
  const direction = found && !/^20[2-9]\d$/.test(found.word('step')) && directionBefore(said, start)
  if (!direction || terms.future?.(said.line, start)[0]) return undefined
  return Money.from(found.amount('step')) * (direction === 'up' ? 1n : -1n)
}

/** The target that a message would replace. */
function oldTarget(said: Said): string | undefined {
  const name = withoutSuffix(Slot.orNothing(() => goalToSet(said, 'goal'))) || (said.has('known') ? '' : 'Savings')
  const [goal, another] = fitting(said.scene, ['goal'], name)
  // A new goal may only resemble an old one, as "a trip" does "Trip to Japan".
  const isOther = !said.has('known') && stems(withoutSuffix(String(goal?.value.name))).length > stems(name).length
  return another || isOther ? undefined : (goal?.value.target as string | undefined)
}

/** A goal's date. It may stand in a later clause that the grammar did not read, unless another sum comes first. */
export const goalDate: typeof deadline = {
  ...deadline,
  read(said, slot) {
    if (said.has('year') && stepIn(said)) return undefined
    const own = deadline.read(said, slot)
    const from = said.range('amount')?.end
    if (own || !from || said.has('date') || said.has('vague')) return own
    const later = everywhere(said, `(later: ${BY}|, [in|for] [next] {date:future} {end})`).find((one) => {
      const { start = 0 } = one.range('later') ?? {}
      return (
        start >= from && !said.line.tokens.slice(from, start).some((_, at) => terms.number?.(said.line, from + at)[0])
      )
    })
    said.unsure ||= Boolean(later)
    return later && deadline.read(later, slot)
  },
}

/** The questions whose answer is a sum. After one, "that" is the answer, whatever was typed before. */
const SUMS = /^(?:income|history|summary|safeToSpend)$/

/** The sum of the last reply. One about a goal or a price shows several, and so does not tell which is meant. */
function shownSum(scene: Scene): string | undefined {
  // The reply to a correction shows the wrong sum first.
  const corrected = scene.last?.intent === 'correctEntry' && scene.last.frames[0]?.slots.amount
  if (corrected) return String(corrected)
  return isOnAGoal(scene) || pricedThing(scene) ? undefined : scene.shown?.amount
}

/** A goal's target. A new goal with none takes the price that was just weighed, or the sum that it points at. */
export const target: Slot.Slot<string> = {
  ...Slot.amount({ find: ['{@:money}', '{@:figure}', '{@:number}'] }),
  read(said, slot) {
    const [step, old] = [stepIn(said), (said.scene.amended?.amount as string | undefined) ?? oldTarget(said)]
    if (step) {
      said.unsure = true
      if (!old || Money.from(old) + step <= 0n) throw new Question('What should the new target be?')
      return Money.format(Money.from(old) + step)
    }
    const wanted = said.amountIfAny(slot)
    if (said.scene.amended) return wanted
    checkDirection(said, wanted, old)
    // A target is replaced with no tap only where the message says that it changes one.
    said.unsure ||= Boolean(wanted && old && wanted !== old && !said.has('known'))
    if (wanted) return wanted
    const { name = '', amount } = pricedThing(said.scene) ?? {}
    const isThatThing = stems(name).some((word) => stems(said.line.text).includes(word))
    const points = /\b(?:for|of|with|at|to|make) (?:that|this)\b/.test(Line.words(said.line))
    const sum = isThatThing ? amount : points ? shownSum(said.scene) : undefined
    said.unsure ||= Boolean(sum)
    return sum
  },
}

/** Whether the sum of "I'm saving 50 for Lisbon" goes towards that goal's target: it is more, or only a small part. */
export const towards = Slot.custom({
  ...Slot.flag(),
  read(said) {
    const [words, old] = [Line.words(said.line), oldTarget(said)]
    const sum = Slot.orNothing(() => said.amountIfAny())
    if (!sum || !old || said.scene.amended || !/\bsav(?:e|ing)\b/.test(words)) return undefined
    if (said.has('known') || /\b(?:goal|target|only|instead|total)\b/.test(words)) return undefined
    const isPart = /\b(?:more|another)\b/.test(words) || Money.from(sum) * 4n <= Money.from(old)
    said.unsure ||= isPart
    return isPart || undefined
  },
})

/** The period of the rate that "make it 40" changes, where 40 is nearer to the rate in view than to the goal's target. */
export function rateMeant(scene: Scene, { subject, value }: Goal, amount: string): 'week' | 'month' | undefined {
  if (!/^(?:goalProgress|saveRegularly)$/.test(scene.last?.intent ?? '') || !value.target) return undefined
  const { weekly, monthly } = scene.last?.frames[0]?.slots ?? {}
  const standing = scene.memories.find((one) => one.kind === 'standing' && one.subject === subject)
  const rate = monthly ?? weekly ?? standing?.value.weekly
  const isNearer = rate && Money.from(amount) ** 2n < Money.from(String(rate)) * Money.from(value.target)
  return isNearer ? (monthly ? 'month' : 'week') : undefined
}

export const move = Slot.custom({ schema: z.object({ from: z.string(), to: z.string() }), read: goalsOfMove })

/** What a goal holds, once its drafts are confirmed. */
function heldFor({ line: { context }, scene }: Said, name: string): string {
  const memories = withDrafts(context.memories, context.drafted ?? [], true)
  return named({ ...scene, memories }, name).value.setAside
}

/** A bill that is due soon is held back already, and would count twice if it were set aside as well. */
export function assertNoBill(scene: Scene, name: string): void {
  const [bill] = fitting(scene, ['bill'], name)
  const { date } = (bill?.value.when ?? {}) as Partial<When>
  if (bill && date && Calendar.daysBetween(scene.today.toString(), date) <= FORECAST_DAYS)
    throw new Question(
      `There is no need: ${bill.draft === 'new' ? 'once you confirm that bill, ' : ''}I keep the ${Money.usdc(String(bill.value.amount))} for ${bill.value.name} out of what is safe to spend. Setting it aside too would count it twice.`,
    )
}

const FILLS = /\b(?:what|whatever) (?:\w+ ){1,2}(?:needs|needed|missing|short)\b/

function stillNeeded(said: Said): string {
  const { name, target = '0', setAside } = named(said.scene, goalToFill(said, 'goal')).value
  const left = Money.left(Money.from(target), Money.from(setAside))
  if (left === 0n) throw new Question(`How much should I set aside for ${name}?`)
  return Money.format(left)
}

export const SHARE_OF = `(${share.find[0]}) [aside|away] [(of|from) (it|that|this|[the] {whole:amount}|[the|my] {whose:word}|(the|my|that|this) ([last|latest] {whose:known}|(last|latest) {whose:word}))]`

const RANKS = /\b(?:priorit\w+|rank|ahead of|comes? first)\b/i

/** A sum, or a share of the one that was just spoken of: "put 30% of that aside". */
export const sumOrShare: Slot.Slot<string> = {
  ...Slot.amount(),
  read(said, slot) {
    if (!said.has(slot) && RANKS.test(said.line.text))
      throw new Question('I don’t rank goals: each gets what you set aside for it. How much, and for which?')
    const words = Line.words(said.line)
    if (!said.has(slot) && FILLS.test(words)) return stillNeeded(said)
    // "I have saved 50 for it" may only tell of what the goal holds already.
    if (said.has('report') && !/\b(?:just|more|another)\b/.test(words))
      said.unsure ||= fitting(said.scene, ['goal'], said.text('goal')).some(({ value }) => value.setAside !== '0')
    const percent = share.read(said, 'share')
    if (
      !said.has(slot) &&
      !said.has('whole') &&
      /\b(?:those|these) (?:two|three)|\bof (?:those|these|both)\b/.test(words)
    )
      throw new Question('I can’t add those up for you here. How much should I set aside, in USDC?')
    const { last, change, figure } = said.scene
    const income = [last, change].find((topic) => topic?.intent === 'recordIncome')?.frames.at(-1)?.slots.amount
    const from = goalsOfMove(said)?.from
    const held = from && heldFor(said, from)
    if (held === '0') throw new Question(`Nothing is set aside for ${from} yet, so there is nothing to move.`)
    if (held && !percent && !said.has(slot)) return held
    const whose = stems(said.text('whose'))[0]
    if (whose && !held && !stems(JSON.stringify([last, change])).includes(whose))
      throw new Question(`How much is ${said.text('share')} of that, in USDC?`)
    const shown = shownSum(said.scene)
    const before = SUMS.test(last?.intent ?? '') ? shown : (income ?? shown ?? figure?.amount)
    const whole = said.amountIfAny('whole') ?? said.amountIfAny(slot) ?? held ?? before
    if (!percent && !said.has(slot) && /\b(?:the same|that much|that amount|all of (?:it|that))\b/.test(words))
      return shown
    if (!percent || !whole) return said.amountIfAny(slot)
    return Money.format(Money.downToCents((Money.from(String(whole)) * BigInt(Math.round(percent * 100))) / 10_000n))
  },
}
