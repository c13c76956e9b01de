import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Money from '../../../../../shared/money.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'
import { nameIn } from './slots.ts'
import { fromAnyClause } from './story.ts'
import { amountOrPart, Fraction, fractionIn, partOf, partPattern } from './sums.ts'

// The shares of a split that are not equal ones.

const SIDES = Array.from({ length: 19 }, (_, at) => 5 * at + 5)

export const RATIO = `(ratio: ${SIDES.map((side) => `${side}/${100 - side}`).join('|')})`
export const SHARE = 'my (share|half|part|bit) [is|was|comes to] {share:amount}'
const THEY = "({their:known}|{their:person}|{their:noun}|(their: they|their)) ['s|is|are|will]"
const TAKES =
  '(covering|covers|cover|paying|pays|pay|taking|takes|take|gets|get|owes|owe|doing|does|chipping in|in for|the|(share|part|bit) [is|was])'
const ONES =
  '[only|just] (pays|is paying|[should|can|will] [only|just] (pay|do|put in|chip in)|(puts|chips) in|owes [me]|is in for)'
const NAMED = '{their:known} {@:figure}'
const NEXT = `((, [and]|and) ${NAMED})`
const STAY = '(night|nights|day|days|week|weeks)'

/** Each capture of a slot, with the person who was named before it. A pronoun that could be anybody has the name "". */
function byPerson(said: Said, slot: string): [string, Said][] {
  return said.captures
    .filter(({ name }) => name === slot)
    .map((own) => {
      const person = said.captures.findLast(({ name, start }) => name === 'their' && start <= own.start)
      const within = said.captures.filter(({ start, end }) => start >= own.start && end <= own.end)
      const one = new Said(said.line, person ? [...within, person] : within, said.scene)
      return [nameIn(one, 'their') ?? '', one]
    })
}

/** How many shares somebody takes: two for "he pays double", and half of one for "2 of the 4 nights". */
function weightsIn(said: Said, slot: string): Record<string, string> | undefined {
  const weights = byPerson(said, slot).flatMap(([name, one]) => {
    const guest = nameIn(one, 'guest')
    const weight = one.has('times') ? `${one.count('times')}/${one.count('whole') || 1}` : '2/1'
    return [[name, weight], ...(guest ? [[guest, '0/1']] : [])]
  })
  return weights[0] && Object.fromEntries(weights)
}

/** Whether a part of the bill is that of one among several others, and so tells nothing of the owner's. */
export function isOnesPart(said: Said): boolean {
  const others = (said.scene.amended?.others as string[] | undefined) ?? said.each('others')
  return said.has('theirPart') && !said.has('theirs') && !/^the(?:y|ir)$/.test(said.word('their')) && others.length > 1
}

/** The owner's part of the bill, where it is not an equal one. */
function ownPartIn(said: Said): string | undefined {
  if (isOnesPart(said) || (said.has('theirPart') && said.has('theirs'))) return undefined
  const [top = 0n, bottom] = fractionIn(said, 'theirPart')?.split('/').map(BigInt) ?? []
  if (bottom && top > bottom) throw new Question('A share can’t be more than the whole bill.')
  return bottom ? `${bottom - top}/${bottom}` : fractionIn(said, 'ownPart')
}

/** In "60/40" the owner's part is the first, unless one of the figures is given to somebody: "60/40, him 60". */
function ratioIn(said: Said): string | undefined {
  if (!said.has('ratio')) return undefined
  const sides = said.word('ratio').split('/').map(Number)
  const side = said.has('side') ? said.count('side') : sides[0]
  if (side === undefined || !sides.includes(side))
    throw new Question('Who pays how much? Say “Alice pays 20”, for instance.')
  return `${said.has('theirSide') ? 100 - side : side}/100`
}

/** These come before the people and the amount, so that those do not take their words. */
export const partSlots = {
  ratio: Slot.custom({
    schema: Fraction,
    read: ratioIn,
    find: [
      `${RATIO} [,|:|-] [so|with] ((i [am|will]|me|my)|(theirSide: ({known}|{person}|them|they) ['s|is|are])) [${TAKES}] [the] {side:count}`,
      RATIO,
    ],
  }),
  ownPart: Slot.custom({
    schema: Fraction,
    read: ownPartIn,
    find: [
      `(i [am|will]|my) ${TAKES} ${partPattern('ownPart')}|i am the (ownPart: ${SIDES.join('|')})`,
      `${partPattern('ownPart')} [of it] (is|was) (mine|me|on me)`,
      `${THEY} [only|just] [wants to|can|should] [only] ${TAKES} [me] ${partPattern('theirPart')}`,
    ],
  }),
  weights: fromAnyClause(
    Slot.custom({
      schema: z.record(z.string(), Fraction),
      read: weightsIn,
      scattered: true,
      find: [
        `${THEY} (${TAKES}|has|counts as) (@: {times:count} (shares|portions|people)|double|for (two|2|both))|count ({their:known}|{their:person}) (@: twice|double|as (two|2))
        |${THEY} [also] (covering|covers|(paying|pays) for) (@: {guest:known}|{guest:noun}) (too|as well|so|,|.|{end})
        |${THEY} [was] [only|just] [staying|stays|stayed|there|in|came|coming] [only|just] [for] (@: {times:count} [${STAY}] [out] of [the] {whole:count} [${STAY}])`,
      ],
    }),
  ),
}

export const share = Slot.amount({
  find: [
    SHARE,
    '(mine [is|was]|i owe [her|him|them]) {@:amount}',
    '{@:amount} [of it] (was|is) (mine|my (share|part|half))',
  ],
})

export const theirs = Slot.custom({
  schema: z.record(z.string(), f.amount),
  read(said, slot) {
    const shares = byPerson(said, slot).map(([name, one]) => [name, one.amount(slot)])
    return shares[0] && Object.fromEntries(shares)
  },
  scattered: true,
  find: [
    `(${THEY} ${ONES} {@:amount}|${NAMED} ${NEXT}) ${NEXT}*|({their:known} and (i|me)|me and {their:known}) (are|pay|owe) {@:amount} each
      |(({their:known}|{their:person}) ['s]|{their:noun} 's|(their: their)) (share|part|bit) (is|was|comes to|should be) {@:amount}
      |{their:known} 's (was|is|came to) [only|actually] {@:amount}|put ({their:known}|{their:person}) down for {@:amount}
      |(make|call|so) (their: hers|his) [is] {@:amount}|({their:person}|({start}|so|actually|but) {their:known}) (is|'s) [only|just] {@:figure}|(their: hes|shes) [only|just] {@:figure}
      |{their:known} (only|just) (had|ate|drank|ordered) ({@:figure}|{@:amount} worth)|(make|charge) ({their:known} ['s]|{their:person}) [share|part|bit] {@:figure}`,
  ],
})

type ByName = Record<string, string>

/** Gives a name to the share of a pronoun, which only the one other person of a split can have. */
export function named({ '': anybody, ...rest }: ByName = {}, [first = '', another]: string[]): ByName {
  if (anybody && another) throw new Question(`Whose share is that? Say “${first} pays 20”, for instance.`)
  return anybody ? { ...rest, [first]: anybody } : rest
}

/** One person's share with an amount added or taken off. It is known only where the split is a plain one. */
export function stepped(
  slots: Record<string, unknown>,
  who: string,
  { sign, by }: { sign: '+' | '-'; by: string },
): string | undefined {
  const { amount, others, theirs = {} } = slots as { amount: string; others: string[]; theirs?: ByName }
  if (!amount || ['each', 'second', 'tip', 'share', 'ownPart', 'ratio', 'weights'].some((name) => slots[name]))
    return undefined
  const rest = Money.left(Money.from(amount), Money.sum(Object.values(theirs).map((one) => Money.from(one))))
  const old = theirs[who]
    ? Money.from(theirs[who])
    : partOf(rest, `1/${others.filter((name) => !theirs[name]).length + 1}`)
  const step = amountOrPart(old, by)
  return Money.format(sign === '+' ? old + step : Money.left(old, step))
}

/** The amounts of those who take more or less than one share of what the `fixed` amounts leave. */
export function weighted(total: bigint, others: string[], fixed: ByName, weights: ByName): ByName {
  const rest = Money.left(total, Money.sum(Object.values(fixed).map((one) => Money.from(one))))
  const sharers = others.filter((name) => !fixed[name])
  // One share is so many parts that every weight is a whole number of them.
  const one = Object.values(weights).reduce((parts, weight) => parts * BigInt(weight.split('/')[1] ?? 1), 1n)
  const weightOf = (name: string): bigint => partOf(one, weights[name] ?? '1/1')
  const all = one + Money.sum(sharers.map(weightOf))
  const uneven = sharers.filter((name) => weights[name])
  return Object.fromEntries(uneven.map((name) => [name, Money.format(Money.toCents((rest * weightOf(name)) / all))]))
}
