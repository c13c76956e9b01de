import * as Money from '../../../../../shared/money.ts'
import type { Earlier } from './earlier.ts'
import { unitIn } from './numbers.ts'
import type { Figure, Operand, Operation } from './operand.ts'
import { notFollowed, type Placed } from './operands.ts'

// Puts operands in the order that an operation takes them in, and adds from earlier turns those that were left unsaid.

/** `isScaled` is set where the answer is wanted for some period or length of time. */
type Said = { operands: Placed[]; earlier: Earlier; words: string; noun: string | undefined; isScaled: boolean }

function placed(figure: Figure): Placed {
  return { figure, lead: '', clause: 0 }
}

/** The latest result, unless the message has that figure already: then the one before it. */
function unsaid({ operands, earlier }: Said): Placed {
  const isSaid = (figure?: Figure): boolean => operands.some((one) => one.figure?.amount === figure?.amount)
  const [latest, before] = earlier.results
  const figure = isSaid(latest) ? before : latest
  if (!figure || isSaid(figure)) throw notFollowed(earlier)
  return placed(figure)
}

function two(said: Said): Placed[] {
  const { operands, earlier } = said
  if (operands[2] || !(operands[0] ?? earlier.pair[1])) throw notFollowed(operands[2] ? {} : earlier)
  return operands[1] ? operands : operands[0] ? [operands[0], unsaid(said)] : earlier.pair.map(placed)
}

function difference(said: Said): Operand[] {
  const [own, other] = said.operands
  if (other || !/\b(?:short|missing)\b/.test(said.words)) return two(said)
  const needed = own ?? unsaid(said)
  if (needed.figure?.words?.endsWith(' short')) throw notFollowed()
  return [needed, { lookup: { of: 'balance' } }]
}

/** The part, and then the whole. */
function share(said: Said): Operand[] | undefined {
  const both = two(said)
  const whole = both.find(({ lead }) => lead === 'of')
  return whole && [...both.filter((one) => one !== whole), whole]
}

/** A budget for coffee, or what some users pay in all, is not the price of one. */
function priceOfOne(earlier: Earlier, noun: string): Figure | undefined {
  const called = earlier.called(noun)
  return called && !called.period && !called.name?.includes(' at ') ? called : earlier.find(({ each }) => each)
}

/** The price of one, and then all that is to be reached. */
function count(said: Said): Operand[] | undefined {
  const { operands, earlier, noun } = said
  const isTime = !noun || unitIn(noun) !== undefined
  const isTarget = ({ lead }: Placed): boolean => /^(?:cover|for|match|reach|earn)$/.test(lead)
  const others = operands.filter((one) => !isTarget(one))
  const typed = others.filter(({ figure, pointed }) => figure && !pointed)
  const [cheapest] = typed.toSorted((a, b) =>
    Number(Money.from(a.figure?.amount ?? '0') - Money.from(b.figure?.amount ?? '0')),
  )
  const own =
    others.find(({ figure, lead }) => figure?.each || lead === 'of') ??
    (!isTime && typed[1] ? cheapest : others.find(({ figure, pointed }) => figure?.period && !pointed))
  const before = isTime ? earlier.find(({ period }) => period) : priceOfOne(earlier, noun)
  const rate = own ?? (before && placed(before))
  if (!rate) return undefined
  const targets = operands.filter((one) => one !== own && (!one.figure || one.figure.amount !== rate.figure?.amount))
  return [rate, ...(targets[0] ? targets : [unsaid({ ...said, operands: [rate] })])]
}

function spread(said: Said): Operand[] {
  if (said.operands[1]) throw notFollowed()
  return [said.operands[0] ?? unsaid(said)]
}

/** The figure that a sum starts from, and then what is added to it or taken off. */
function running(said: Said, usual: Operand['sign']): Operand[] {
  const { operands, earlier } = said
  const [one, other] = operands[0] ? operands.filter(({ pointed, sign }) => pointed && sign !== '-') : two(said)
  const [first, second] = operands.filter(({ percent }) => !percent)
  const stands = first && !first.sign && (!usual || first.lookup || second || operands.some(({ percent }) => percent))
  const own =
    (other && one) ??
    operands.find(({ lead, sign, percent }) => /^(?:of|from)$/.test(lead) && sign !== '+' && !percent) ??
    operands.find(({ pointed, sign }) => pointed && !sign) ??
    (stands ? first : undefined)
  const start = own ?? unsaid(said)
  // A shortfall is below zero, though it is shown without a sign. A percentage has shown three figures.
  if ([start, ...operands].some(({ figure }) => figure?.words?.endsWith(' short')) || (!own && earlier.isPercentage))
    throw notFollowed()
  const steps = operands
    .filter((step) => step !== start && step !== other)
    .map((step) => ({ ...step, sign: step.sign ?? usual }))
  if (!other && !steps[0] && !start.length && !said.isScaled && !start.figure?.name?.includes(' at '))
    throw notFollowed()
  // What two jobs earned an hour does not add up.
  if (operands.filter(({ figure }) => figure?.period === 'hour')[1]) throw notFollowed()
  return [start, ...(other ? [{ ...other, sign: '+' as const }] : []), ...steps]
}

/** Undefined where the message is no such sum after all. */
export const ROLES: Record<Operation, (said: Said) => Operand[] | undefined> = {
  difference,
  share,
  count,
  average: two,
  spread,
  left: (said) => (said.operands[0] ? running(said, '-') : undefined),
  total: (said) => running(said, undefined),
}
