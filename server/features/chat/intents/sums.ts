import { z } from 'zod'
import * as f from '../../../../shared/api/fields.ts'
import { When } from '../../../../shared/api/when.ts'
import * as Money from '../../../../shared/money.ts'
import type { Scene } from '../../intent/context.ts'
import * as Line from '../../intent/grammar/line.ts'
import { compile, scan } from '../../intent/grammar/pattern.ts'
import { Question } from '../../intent/grammar/question.ts'
import { Said } from '../../intent/grammar/said.ts'
import { everywhere, seek } from '../../intent/grammar/seek.ts'
import { terms } from '../../intent/grammar/terms.ts'
import * as Slot from '../../intent/slot.ts'
import { lastPaid } from './last-paid.ts'
import { correctedWork, PER_UNIT, pricedFor, type Work, workIn } from './rates.ts'
import { ADDED, KEPT, REFERRED, REGULAR, RELATIVE, SPREAD, STATED } from './sum-wordings.ts'

// Amounts that must be worked out or looked up. Each makes its request a guess, whose draft shows the working.

/**
 * `words` is the working, such as "20 × 35", and `whole` what the amount is a part of. `restUnknown` is set where other
 * parts came before it, so that the whole less this part is not what is left.
 */
const Sum = z.object({
  amount: f.amount,
  words: z.string(),
  whole: f.amountOrZero.optional(),
  restUnknown: z.boolean().optional(),
  /** The price of one hour or session, where the amount is so many `units` of them. */
  rate: f.amount.optional(),
  units: f.amount.optional(),
})
export type Sum = z.infer<typeof Sum>

const SHARES: Record<string, bigint> = { half: 2n, third: 3n, quarter: 4n }
const ONE = Money.from('1')

export const SUM = `(sum: ${STATED}|${RELATIVE}|${REFERRED})`

/** Words that may follow "half" or "everything" without saying what it is of, as "my salary" or "I owe" would. */
const SAYS_NO_MORE =
  /^(?:$|[,.;:!?]|(?:to|for|in|into|on|as|at|and|then|so|now|right|today|tomorrow|tonight|next|every|each|please|thanks|instead|rather|too|back|over|out|up|upfront|goes|can|somewhere|though|memo|this (?:time|week|month)|from (?:my|the) (?:vault|account))\b)/
const EXCEPTION = /\b(?:except|excluding|apart from|other than|besides|minus|(?:all|everything) (?:but|bar))\b/

function wordsOf({ line }: Said, start = 0): string {
  return Line.words(line, { start, end: line.tokens.length })
}

function unknown(said: Said): Question {
  return new Question(`I can’t tell what “${said.text('sum')}” comes to. How much is it, in USDC?`)
}

/** The slots of the request that the conversation is on. */
export function slotsBefore({ amended, last }: Scene): Record<string, unknown> {
  return amended ?? last?.frames.at(-1)?.slots ?? {}
}

function balanceIn({ figures }: Scene): string {
  if (figures?.balance === undefined) throw new Question('I can’t see a balance to go by. How much, in USDC?')
  return figures.balance
}

/** The figure of the "keep 300" in "keep 300 and invest the rest", whichever clause holds it. */
function keptIn(said: Said): string | undefined {
  const { scene } = said
  const found = said.has('kept') ? said : seek(said, KEPT)
  if (found) return found.amount('kept')
  const reserve =
    said.has('rest') && scene.last?.intent === 'setReserve' ? scene.last.frames[0]?.slots.amount : undefined
  return f.amount.safeParse(reserve).data
}

/**
 * Whether a bare "everything" is the whole vault. In a payment it is so only after a question about the balance or,
 * while no other amount is in play, where the owner says how much to keep.
 */
function isWholeVault(said: Said, ofVault: boolean): boolean {
  const { last, figure } = said.scene
  if (ofVault || last?.intent === 'balance') return true
  const isOnDebt = /debt|owe|split|settle|request/i.test(last?.intent ?? '')
  return keptIn(said) !== undefined && !isOnDebt && !figure && !slotsBefore(said.scene).amount
}

/** What "half" or "all of it" is a part of: the balance, or else the amount that the conversation is on. */
function wholeOf(said: Said, ofVault: boolean): { whole: string; restUnknown?: boolean } {
  const { amended, last, figure } = said.scene
  if (said.has('whole')) return { whole: said.amount('whole') }
  if (said.has('mine') && said.has('amount')) {
    // "It is 54, send him my half" gives the whole, but "send him 27, my half" gives the half.
    if (!seek(said, '(pay|send|give) [{pronoun}|{known}] my half ({end}|on|every|each|now|today)')) throw unknown(said)
    return { whole: said.amount() }
  }
  if (said.has('vault') || (said.has('everything') && isWholeVault(said, ofVault)))
    return { whole: balanceIn(said.scene) }
  const before = slotsBefore(said.scene)
  if (said.has('everything') || before.instalment) throw unknown(said)
  const [sum, amount] = [Sum.safeParse(before.sum).data, f.amount.safeParse(before.amount).data]
  const isPart = said.has('share') || said.has('percent')
  if (amount && (said.has('doubled') || (amended && isPart && sum?.amount !== amount))) return { whole: amount }
  if (ofVault || last?.intent === 'balance') return { whole: balanceIn(said.scene) }
  if (sum?.whole && sum.amount === amount) {
    const corrects = amended && last?.stage !== 'done'
    return { whole: sum.whole, restUnknown: sum.restUnknown || !corrects }
  }
  const whole = amount ?? figure?.amount
  if (!whole) throw unknown(said)
  return { whole }
}

/** The whole, less what is to be kept or was paid. */
export function remainder(whole: string, less: string | undefined, name = Money.display(Money.from(whole))): Sum {
  const left = Money.from(whole) - Money.from(less ?? '0')
  if (left <= 0n) throw new Question(`That leaves nothing of ${Money.usdc(whole)}. How much, in USDC?`)
  const words = less ? `${name} less ${Money.display(Money.from(less))}` : `all of ${name}`
  return { amount: Money.format(left), words, whole }
}

/** "The rest" of a payment is what its one earlier part left over. Nothing is left after it. */
function restOf(said: Said): Sum {
  const before = slotsBefore(said.scene)
  const [part, paid] = [Sum.safeParse(before.sum).data, f.amount.safeParse(before.amount).data]
  if (!part?.whole || !paid || part.restUnknown || before.instalment) throw unknown(said)
  return { ...remainder(part.whole, paid), restUnknown: true }
}

/** An amount after a step up or down: the 50 of "raise it by 50". */
function stepped(said: Said, old: string, step: string): Sum {
  const [raises, lowers] = [RAISING.test(wordsOf(said)), LOWERING.test(wordsOf(said))]
  if (raises === lowers) throw new Question(NEW_AMOUNT)
  if (lowers) return { ...remainder(old, step), whole: undefined }
  const [from, by] = [Money.from(old), Money.from(step)]
  return { amount: Money.format(from + by), words: `${Money.display(from)} plus ${Money.display(by)}` }
}

/** Whether the figure that was taken for the amount is a step, as in "raise it by 50". */
export function isStep(said: Said): boolean {
  return said.line.tokens[(said.range('amount')?.start ?? 0) - 1]?.word === 'by'
}

function exactly(top: bigint, bottom: bigint, words: string, whole?: string): Sum {
  if (top % bottom !== 0n)
    throw new Question(`${words} does not come out even, and I never round. How much should it be?`)
  return { amount: Money.format(top / bottom), words, whole }
}

function atRate({ units, rate }: Work): Sum {
  const price = Money.from(rate)
  return { ...exactly(Money.from(units) * price, ONE, `${units} × ${Money.display(price)}`), rate, units }
}

/** The gap between the two figures of "we agreed 150, not 120, so send her the difference". */
function differenceIn(said: Said): Sum | undefined {
  const isAsked =
    seek(said, 'the difference') ??
    (seek(said, 'already') && !said.has('instalment') && seek(said, '(pay|send) [{pronoun}|{known}] the rest'))
  const figures = isAsked ? everywhere(said, '{amount:number}').map((one) => one.amount()) : []
  const [less, more, third] = [...new Set(figures)].sort((a, b) => Number(a) - Number(b))
  // Somebody who was sent the larger sum is owed nothing more.
  const sent = isAsked && seek(said, '(paid|sent|gave) [{pronoun}|{known}] {amount:number}')
  if (sent && less !== undefined && sent.amount() === more)
    throw new Question('That sounds as though too much was paid, so I paid nothing. How much should I pay?')
  return less && more && !third ? { ...remainder(more, less), whole: undefined } : undefined
}

/** What a sum comes to. With `ofVault`, a part of nothing in particular is a part of the balance. */
export function workOut(said: Said, ofVault = false): Sum | undefined {
  // "For everything" is a reason.
  const isReason = said.has('everything') && said.line.tokens[(said.range('sum')?.start ?? 0) - 1]?.word === 'for'
  const old = f.amount.safeParse(said.scene.amended?.amount).data
  if (old && isStep(said)) return stepped(said, old, said.amount())
  const earlier = Sum.safeParse(said.scene.amended?.sum).data
  const kept = earlier?.whole && !said.has('sum') && keptIn(said)
  // "Leave me 40", after "send everything I have", pays all but 40.
  if (earlier?.whole && kept) return remainder(earlier.whole, kept)
  const { units, rate } = earlier && earlier.amount === (old ?? earlier.amount) ? earlier : {}
  // These look at the whole message, so a clause that only adds a date or a memo must not take them for its own.
  const isOrder = !ofVault && ['payee', 'amount', 'sum'].some((name) => said.has(name))
  if (said.has('spread') && said.has('rate')) {
    const total = Money.from(said.amount('rate')) * BigInt(said.count('times'))
    if (['whole', 'amount'].every((name) => !said.has(name) || Money.from(said.amount(name)) === total))
      return undefined
    throw new Question(`Those payments come to ${Money.usdc(total)}. How much is each payment, in USDC?`)
  }
  const priced = isOrder ? pricedFor(said) : undefined
  if (priced?.course) return { amount: Money.format(Money.from(priced.rate)), words: 'for each' }
  const work = (units && rate && correctedWork(said, { units, rate }, !old)) || priced || workIn(said)
  if (work) return atRate(work)
  const difference = isOrder && differenceIn(said)
  if (difference) return difference
  if (said.has('rate')) return undefined
  const isKnown = said.has('amount') || old
  if (said.has('past') || (said.has('regular') && !isKnown && !said.has('sum'))) return lastPaid(said)
  if (!said.has('sum') || isReason) return undefined
  if (said.has('spread')) {
    if (said.has('bare') && When.safeParse(said.scene.amended?.when).data?.every && !earlier?.whole) return undefined
    const total = said.amountIfAny('whole') ?? earlier?.whole ?? old ?? said.scene.figure?.amount
    // Beside a bare "six monthly payments", a figure may be each of them as well as the total.
    if (!total || (said.has('bare') && !earlier?.whole) || said.has('amount') || said.count('times') < 1)
      throw new Question('How much is each payment, in USDC?')
    const words = `${Money.display(Money.from(total))} ÷ ${said.count('times')}`
    return exactly(Money.from(total), BigInt(said.count('times')), words, total)
  }
  if (said.has('taken')) return { ...remainder(said.amount('base'), said.amount('taken')), whole: undefined }
  if (said.has('added')) {
    const [base, added] = [Money.from(said.amount('base')), Money.from(said.amount('added'))]
    return { amount: Money.format(base + added), words: `${Money.display(base)} plus ${Money.display(added)}` }
  }
  return partOf(said, ofVault)
}

/** A share, a multiple or a remainder of some other amount. */
function partOf(said: Said, ofVault: boolean): Sum {
  const isScaled = ['share', 'percent', 'doubled'].some((name) => said.has(name))
  const kept = isScaled ? undefined : keptIn(said)
  const next = wordsOf(said, said.range('sum')?.end)
  const isOfOther = !said.has('whole') && !said.has('vault') && !kept && !SAYS_NO_MORE.test(next)
  // "Pay Dana twice" asks for two payments.
  if (isOfOther || (!kept && hasException(said)) || said.word('sum') === 'twice')
    throw new Question('I couldn’t work that amount out. How much is it, in USDC?')
  if (said.has('rest') && !ofVault && !said.has('vault') && !kept) return restOf(said)

  const { whole, restUnknown } = wholeOf(said, ofVault || said.has('rest'))
  const [of, shown, share] = [Money.from(whole), Money.display(Money.from(whole)), SHARES[said.word('share')]]
  if (share) return { ...exactly(of, share, `${shown} ÷ ${share}`, whole), restUnknown }
  if (said.has('doubled')) return exactly(of * 2n, 1n, `2 × ${shown}`)
  if (!said.has('percent')) {
    const isVault = ofVault || ['vault', 'everything', 'rest'].some((name) => said.has(name))
    return remainder(whole, kept, isVault ? `your vault’s ${shown}` : shown)
  }
  const percent = Money.parse(said.word('percent').replace('%', ''))
  return { ...exactly(of * percent, 100n * ONE, `${said.text('percent')} of ${shown}`, whole), restUnknown }
}

/** Whether the message leaves something out of an amount: "all except the rent". */
export function hasException(said: Said): boolean {
  return EXCEPTION.test(wordsOf(said))
}

/**
 * The slots of an amount that may be a sum. `sum` comes first, so that the figures in it are not taken for the amount.
 * Words such as "half" are looked for only where there is no figure.
 */
export function sumSlots({ ofVault = false } = {}): { sum: Slot.Slot<Sum>; amount: Slot.Slot<string> } {
  const plain = Slot.amount()
  const more = ofVault ? `(sum: (everything: ${KEPT}))` : `${REGULAR}|${SPREAD}|${ADDED}`
  return {
    sum: Slot.custom({
      schema: Sum,
      read: (said) => Slot.orNothing(() => workOut(said, ofVault)),
      find: [`(sum: ${STATED}|${RELATIVE})`, more, ...(ofVault ? [] : [PER_UNIT, '(sum: (mine: my) (share: half))'])],
    }),
    amount: {
      ...plain,
      find: [...plain.find, `(sum: ${REFERRED})`, '{@:number} (needs|has|goes)'],
      read(said, name) {
        const sum = workOut(said, ofVault)
        said.unsure ||= sum !== undefined
        return sum?.amount ?? said.amountIfAny('rate') ?? plain.read(said, name)
      },
    },
  }
}

const RAISING = /\b(?:raise|increase|bump|up|extra|more|another|higher|add)\b/
const LOWERING = /\b(?:lower|reduce|decrease|cut|drop|down|less|off)\b/
const ADJUSTED = `(doubled: double)|(halved: halve|(in|by) half)|(by|[an] extra|another) {step:number}|{step:number} (more|less|higher|lower|extra) ({end}|on|to)`
const NEW_AMOUNT = 'What should the new amount be?'

export function isAdjusted(said: Said): boolean {
  return ['doubled', 'halved', 'step'].some((name) => said.has(name))
}

/**
 * The slots of a limit that may be given by the one in force, or the one on its draft: "double it", "raise it by 50".
 * `sum` holds the working.
 */
export function adjustable(
  slot: Slot.Slot<string>,
  inForce: (said: Said) => unknown,
): { amount: Slot.Slot<string>; sum: Slot.Slot<Sum> } {
  function adjust(said: Said): Sum | undefined {
    if (!isAdjusted(said)) return undefined
    said.unsure = true
    const old = f.amountOrZero.safeParse(said.scene.amended?.amount ?? inForce(said)).data
    if (!old || (old === '0' && !said.has('step'))) throw new Question(NEW_AMOUNT)
    const [from, shown] = [Money.from(old), Money.display(Money.from(old))]
    const scaled = (): Sum =>
      said.has('doubled') ? exactly(from * 2n, 1n, `2 × ${shown}`) : exactly(from, 2n, `${shown} ÷ 2`)
    const sum = said.has('step') ? stepped(said, old, said.amount('step')) : scaled()
    // "Raise it by 50 to 250" also gives the result, which must agree.
    const [target] = scan(compile('to {amount}', terms), said.line, [{ start: 0, end: said.line.tokens.length }])
    if (target && new Said(said.line, target.captures, said.scene).amount() !== sum.amount)
      throw new Question(`${sum.words} is ${Money.usdc(sum.amount)}. ${NEW_AMOUNT}`)
    return sum
  }
  return {
    amount: {
      ...slot,
      find: [ADJUSTED, ...slot.find],
      read: (said, name) => adjust(said)?.amount ?? slot.read(said, name),
    },
    sum: Slot.custom({ schema: Sum, read: (said) => Slot.orNothing(() => adjust(said)) }),
  }
}

/** What to tell the owner beside the draft of a limit: how it was worked out, and anything else. */
export function remarkOn(slots: { amount: string; sum?: Sum | undefined }, more?: string): string | undefined {
  const working = workingOf(slots)
  return [working && `${Money.usdc(slots.amount)} is ${working}.`, more].filter(Boolean).join(' ') || undefined
}

/** The working of an amount, unless a correction has since replaced that amount. */
export function workingOf({ amount, sum }: { amount?: string | undefined; sum?: Sum | undefined }): string | undefined {
  return sum && sum.amount === amount ? sum.words : undefined
}

/** An amount with its working: "1,800 USDC (2,000 less 200)". */
export function shown(amount: string, working: string | undefined): string {
  return `${Money.usdc(amount)}${working ? ` (${working})` : ''}`
}
