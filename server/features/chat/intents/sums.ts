import { z } from 'zod'
import * as f from '../../../../shared/api/fields.ts'
import * as Money from '../../../../shared/money.ts'
import type { Scene } from '../../intent/context.ts'
import * as Line from '../../intent/grammar/line.ts'
import { compile, scan } from '../../intent/grammar/pattern.ts'
import { Question } from '../../intent/grammar/question.ts'
import { Said } from '../../intent/grammar/said.ts'
import { terms } from '../../intent/grammar/terms.ts'
import { nameOf, Party } from '../../intent/party.ts'
import { stems } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import { day } from '../words.ts'

// Amounts that must be worked out or looked up. Each makes its request a guess, whose draft shows the working.

/** `words` is the working, such as "20 × 35", and `whole` what the amount is a part of. */
const Sum = z.object({ amount: f.amount, words: z.string(), whole: f.amountOrZero.optional() })
export type Sum = z.infer<typeof Sum>

const SHARES: Record<string, bigint> = { half: 2n, third: 3n, quarter: 4n }
const ONE = Money.from('1')

const VAULT = `(vault: (my|the) [whole|entire|full] (balance|vault|money|funds|usdc)|[what|that] i have [got]|[what is] in (my|the) (vault|account))`
const OF = `[[of] (it|that|this|${VAULT})]`
const ALL = `((everything: everything) [${VAULT}]|(all: it all|all of (it|that)|the (whole|full) (thing|amount|lot)|the lot)|all [of] ${VAULT}
  |(vault: (my|the) (whole|entire|full) balance)|(rest: the (rest|remainder|other half)|(what|whatever) (is left [over]|remains)|everything else) ${OF}
  |(rest: (anything|everything|whatever is) (above|over) (that|{kept:amount})))`
const KEPT =
  '(keep|keeping|leave|leaving|except [for]|apart from|minus|all but|everything but) [just|only|me|about|like|at least|the last] {kept:amount}'

/** A sum whose figures are all given: "20 hours at 35", "my half of the 24", "15% of 80". */
const STATED = `{units:amount} [hours|hour|hrs|hr|h|days|day|sessions|lessons] (at|x|×|@|times) {rate:amount} [each|(an|a|per|/) (hour|hr|h|day|session|lesson)]
  |[my|his|her|their|a|one] (share: half|third|quarter) (of [the|that|our]|the) {whole:amount}|{percent} of [the] {whole:amount}`
/** One with a figure that is not the amount: "10% of my balance", "everything except 200". */
const RELATIVE = `{percent} ${OF}|(${ALL}|(everything: all)) [,] (except [for]|but|apart from|minus|bar) [the last] {kept:amount}`
/** One with no figure at all. */
const REFERRED = `([the first|a] (share: half)|(a|one) (share: third|quarter)|(doubled: double|twice)) ${OF}|${ALL}
  |(past: [the] same [amount|thing] (as|like) (last (time|month|week)|before|usual|always)|[the|my|her|his|their] usual [amount]|what i (paid|sent) [{pronoun}] last (time|month|week))`
/** What is paid again and again, which is also the memo. */
export const REGULAR =
  "(regular: (memo: (this|next) (month 's|months|week 's|weeks) (what: {purpose}|invoice|bill|retainer|fee|allowance|pay)))"

export const SUM = `(sum: ${STATED}|${RELATIVE}|${REFERRED})`

function balanceIn({ figures }: Scene): string {
  if (figures?.balance === undefined) throw new Question('I can’t see a balance to go by. How much, in USDC?')
  return figures.balance
}

/** The figure of the "keep 300" in "keep 300 and invest the rest", whichever clause holds it. */
function keptIn(said: Said): string | undefined {
  const { line, scene } = said
  if (said.has('kept')) return said.amount('kept')
  const [found] = scan(compile(KEPT, terms), line, [{ start: 0, end: line.tokens.length }])
  if (found) return new Said(line, found.captures, scene).amount('kept')
  const reserve =
    said.has('rest') && scene.last?.intent === 'setReserve' ? scene.last.frames[0]?.slots.amount : undefined
  return f.amount.safeParse(reserve).data
}

/** What "half" or "the rest" is a part of: the balance, or else the amount that the conversation is on. */
function wholeOf(said: Said, ofVault: boolean): string {
  const { amended, last, figure } = said.scene
  if (said.has('whole')) return said.amount('whole')
  if (said.has('vault') || said.has('everything')) return balanceIn(said.scene)
  const before = amended ?? last?.frames.at(-1)?.slots ?? {}
  const [sum, amount] = [Sum.safeParse(before.sum).data, f.amount.safeParse(before.amount).data]
  const isPart = said.has('share') || said.has('percent')
  if (amount && (said.has('doubled') || (amended && isPart && sum?.amount !== amount))) return amount
  if (ofVault || last?.intent === 'balance') return balanceIn(said.scene)
  const known =
    (sum?.amount === amount ? sum?.whole : undefined) ?? (said.has('rest') ? undefined : (amount ?? figure?.amount))
  if (known) return known
  throw new Question(`I can’t tell what “${said.text('sum')}” comes to. How much is it, in USDC?`)
}

/** The latest payment to the payee, or for the thing that was named. */
function lastPaid(said: Said): Sum {
  const { amended, lastParty, figures } = said.scene
  const what = said.word('what')
  const payee = said.partyIfAny() ?? Party.safeParse(amended?.payee).data ?? (what ? undefined : lastParty)
  const holds = (note: string, words: string): boolean => stems(words).every((word) => stems(note).includes(word))
  const theirs = (figures?.paid ?? []).filter(({ party, note }) =>
    payee && party && 'address' in payee ? party === payee.address : !payee || holds(note, nameOf(payee)),
  )
  const found = (payee || what) && theirs.find(({ note }) => holds(note, what))
  if (found) return { amount: found.amount, words: `as on ${day(Date.parse(found.date), 'UTC')}` }
  const which = `${payee ? ` to ${nameOf(payee)}` : ''}${what ? ` for ${what}` : ''}`
  throw new Question(`I find no earlier payment${which} to go by. How much, in USDC?`)
}

/** The whole, less what is to be kept, or less the part of it that was last spoken of. */
function remainder(said: Said, whole: string, ofVault: boolean): Sum {
  const part = Sum.safeParse(said.scene.last?.frames.at(-1)?.slots.sum).data
  const less = keptIn(said) ?? (said.has('rest') && !ofVault && part?.whole === whole ? part.amount : '0')
  const left = Money.from(whole) - Money.from(less)
  const words =
    less === '0' ? 'all of it' : `${Money.display(Money.from(whole))} less ${Money.display(Money.from(less))}`
  if (left <= 0n) throw new Question(`That leaves nothing of ${Money.usdc(whole)}. How much, in USDC?`)
  return { amount: Money.format(left), words, whole }
}

function exactly(top: bigint, bottom: bigint, words: string, whole?: string): Sum {
  if (top % bottom !== 0n)
    throw new Question(`${words} does not come out even, and I never round. How much should it be?`)
  return { amount: Money.format(top / bottom), words, whole }
}

/** What a sum comes to. With `ofVault`, a part of nothing in particular is a part of the balance. */
export function workOut(said: Said, ofVault = false): Sum | undefined {
  // "For everything" is a reason.
  const isReason = said.has('everything') && said.line.tokens[(said.range('sum')?.start ?? 0) - 1]?.word === 'for'
  const isKnown = said.has('amount') || said.scene.amended?.amount
  if (said.has('past') || (said.has('regular') && !isKnown && !said.has('sum'))) return lastPaid(said)
  if (!said.has('sum') || isReason) return undefined
  if (said.has('rate')) {
    const [units, rate] = [Money.from(said.amount('units')), Money.from(said.amount('rate'))]
    return exactly(units * rate, ONE, `${said.amount('units')} × ${Money.display(rate)}`)
  }
  const whole = wholeOf(said, ofVault)
  const [of, shown, share] = [Money.from(whole), Money.display(Money.from(whole)), SHARES[said.word('share')]]
  if (share) return exactly(of, share, `${shown} ÷ ${share}`, whole)
  if (said.has('doubled')) return exactly(of * 2n, 1n, `2 × ${shown}`)
  if (!said.has('percent')) return remainder(said, whole, ofVault)
  const percent = Money.parse(said.word('percent').replace('%', ''))
  return exactly(of * percent, 100n * ONE, `${said.text('percent')} of ${shown}`, whole)
}

/**
 * The slots of an amount that may be a sum. `sum` comes first, so that the figures in it are not taken for the amount.
 * Words such as "half" are looked for only where there is no figure.
 */
export function sumSlots({ ofVault = false } = {}): { sum: Slot.Slot<Sum>; amount: Slot.Slot<string> } {
  const plain = Slot.amount()
  const more = ofVault ? `(sum: (everything: ${KEPT}))` : REGULAR
  return {
    sum: Slot.custom({
      schema: Sum,
      read: (said) => Slot.orNothing(() => workOut(said, ofVault)),
      find: [`(sum: ${STATED}|${RELATIVE})`, more],
    }),
    amount: {
      ...plain,
      find: [...plain.find, `(sum: ${REFERRED})`],
      read(said, name) {
        const sum = workOut(said, ofVault)
        said.unsure ||= sum !== undefined
        return sum?.amount ?? plain.read(said, name)
      },
    },
  }
}

const RAISING = /\b(?:raise|increase|bump|up|extra|more|another|higher|add)\b/
const LOWERING = /\b(?:lower|reduce|decrease|cut|drop|down|less|off)\b/
const ADJUSTED = `(doubled: double)|(halved: halve|(in|by) half)|(by|[an] extra|another) {step:number}|{step:number} (more|less|higher|lower|extra) {end}`

/** Joins the two parts of "half now and the rest on Friday". */
export const INSTALMENT =
  '(instalment: (now|today|up front|upfront) [,] [and] [then] [pay|send] [{pronoun}] (the rest|the remainder|[the other] half|[the other] {second:amount}))'

/** The amount that is left to pay later. */
export const instalment = Slot.custom<string>({
  schema: f.amount,
  read(said, name) {
    if (!said.has(name)) return undefined
    said.unsure = true
    if (said.has('second')) return said.amount('second')
    const { last, figure } = said.scene
    const part = workOut(said)
    const whole = part?.whole ?? f.amount.safeParse(last?.frames.at(-1)?.slots.amount ?? figure?.amount).data
    const left = Money.from(whole ?? '0') - Money.from(part?.amount ?? said.amountIfAny() ?? '0')
    if (left <= 0n) throw new Question('I can’t tell what the rest comes to, so I paid nothing. Give both amounts.')
    return Money.format(left)
  },
  find: [INSTALMENT],
})

export function isAdjusted(said: Said): boolean {
  return ['doubled', 'halved', 'step'].some((name) => said.has(name))
}

/** Lets a limit be given by the one in force, or the one on its draft: "double it", "raise it by 50". */
export function adjustable(slot: Slot.Slot<string>, inForce: (said: Said) => unknown): Slot.Slot<string> {
  return {
    ...slot,
    find: [ADJUSTED, ...slot.find],
    read(said, name) {
      if (!isAdjusted(said)) return slot.read(said, name)
      said.unsure = true
      const known = f.amountOrZero.safeParse(said.scene.amended?.[name] ?? inForce(said)).data
      const words = Line.words(said.line, { start: 0, end: said.line.tokens.length })
      const [raises, lowers] = [RAISING.test(words), LOWERING.test(words)]
      if (!known || (said.has('step') && raises === lowers)) throw new Question('What should the new amount be?')
      const old = Money.from(known)
      if (!said.has('step')) return Money.format(said.has('doubled') ? old * 2n : old / 2n)
      const step = Money.from(said.amount('step'))
      return Money.format(lowers ? Money.left(old, step) : old + step)
    },
  }
}

/** The working of an amount, unless a correction has since replaced that amount. */
export function workingOf({ amount, sum }: { amount?: string | undefined; sum?: Sum | undefined }): string | undefined {
  return sum && sum.amount === amount ? sum.words : undefined
}

/** An amount with its working: "1,800 USDC (2,000 less 200)". */
export function shown(amount: string, working: string | undefined): string {
  return `${Money.usdc(amount)}${working ? ` (${working})` : ''}`
}
