import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import { BursarError } from '../../../../../shared/errors.ts'
import * as Money from '../../../../../shared/money.ts'
import { HOUR } from '../../../../../shared/time.ts'
import type { DebtRow } from '../../../../db/tables/debts.ts'
import type { Scope, Tx } from '../../../../journal/journal.ts'
import { localDate } from '../../../../memory/local-time.ts'
import { ENTRY_TYPES } from '../../../debts/books.ts'
import * as Debts from '../../../debts/debts.ts'
import { markRepaid } from '../../../debts/edits.ts'
import type { Changed } from '../../../debts/record.ts'
import { setOff } from '../../../debts/repayments.ts'
import { accept } from '../../../debts/suggestions.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Edits from '../../../ledger/edits.ts'
import * as Entries from '../../../ledger/entries.ts'
import { define, type Turn } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { GOING } from '../past/status.ts'
import { ABOUT_DEBTS, ofThatDebt, peopleIn, personIn } from './context.ts'
import { DAY, date } from './dates.ts'
import { whoPaid } from './direction.ts'
import { assertNoRepaymentWaits, assertShown, cardWith, draftedWith, recordShown } from './drafted.ts'
import { memo } from './memo.ts'
import { change, isByPart, meant, noSuchDebt } from './outcome.ts'
import { amountOf, counted, evenedOut, leaves, netted, type Repaid, readRepaid, whose, workedOut } from './repayment.ts'
import { DEBT, direction, FOR, I, several, WHO, whose as whoseDebt } from './slots.ts'
import { partOfDebt } from './sum-slots.ts'
import { number, WHICH, which } from './which.ts'

const PART = '[[the|my|her|his|their] {amount}]'
const HOW = '[in full] [(cash: in cash)]'
const MARK = 'mark (it|that [one]) (off|[as] (paid|settled))'
const PAID = `(${WHO}|(who: they)) ['s|has|have] [just|finally|only] (in: paid|sent|gave|venmoed|zelled|transferred) [me]`

const SQUARE =
  /\b(?:(?:settled|squared) up|(?:are|all|us) (?:even|square|quits)|(?:close|clear) both|the (?:difference|net))\b/
const SOME =
  /\b(?:some(?= of| back|$)|part(?:ly|ial\w*)?(?<!(?:his|her|their|my) part)|most of|a (?:bit|little|chunk)(?! late| early| ago)|(?:first|second|next|an?|one) install?ment)\b/

/** With no amount the whole debt is closed, so any figure that may be one is taken, and "some of it" is asked about. */
const howMuch = Slot.custom({
  schema: f.amount,
  read(said, name) {
    const { line } = said
    const { start = 0, end = 0 } = said.range(name) ?? {}
    const counts = /s$/.test(line.tokens[end]?.word ?? '') || /^(?:for|at|#)$/.test(line.tokens[start - 1]?.word ?? '')
    // In "they can do 500 now. The 500 is in", the second is no further repayment, and so the two make no list.
    const isEcho = line.tokens.slice(0, start).some(({ word }) => word === said.word(name))
    if (isEcho && /^(?:the|that)$/.test(line.tokens[start - 1]?.word ?? ''))
      throw new Question('How much was paid in all, in USDC?')
    if (said.has(name) && !(said.has('loose') && counts)) return said.amount(name)
    if (!said.has('part') && SOME.test(Line.words(line))) throw new Question('How much of it, in USDC?')
    return undefined
  },
  find: [...Slot.amount().find, '(loose: {@:number})'],
  answer: '{@:amount}',
})

const NO_DEBT = 'No such debt is open.'

/** How a card begins. Its confirmation looks for the same words, to know that the debts are still those shown. */
function marking(debts: DebtRow[], first: DebtRow, { amount }: Pick<Repaid, 'amount'>): string {
  return `Mark ${amountOf(debts, amount)} ${whose(first)}`
}

/** A payment to the creditor that is not counted yet, and that "I paid her back" may well speak of. */
async function onItsWay({ sql, owner, now }: Scope, [debt]: DebtRow[]): Promise<string | undefined> {
  if (debt?.direction !== 'out' || !debt.address) return undefined
  const to = debt.address
  const payment = await sql
    .selectFrom('actions')
    .select('amount')
    .where((eb) => eb.and({ owner, kind: 'payment', to }))
    .where('status', 'in', ['held', ...GOING])
    .where('updatedAt', '>', now - HOUR)
    .orderBy('seq', 'desc')
    .executeTakeFirst()
  return (
    payment &&
    `You ordered ${Money.usdc(payment.amount)} to ${debt.name} just now. Confirm only if this is other money.`
  )
}

export async function repay(turn: Turn, tx: Tx, key: string, spoken: Repaid): Promise<Changed & { more?: string }> {
  const said = await workedOut(turn, tx, spoken)
  const { debts, likely } = await readRepaid(turn, tx, said)
  const { who, memo, amount = '', direction = 'in', date } = said
  if (!Drafts.ID.test(key) && (await isByPart(tx, who, debts))) throw await noSuchDebt(tx, said)
  if (likely) return accept(turn.context, tx, likely.debt.id, likely.entry.id)
  if (debts[0]) {
    await assertShown(tx, key, [marking(debts, debts[0], said)])
    const even = await evenedOut(tx, debts, said.amount)
    const marked = await markRepaid(tx, `chat:${key}`, debts, { how: 'cash', amount: said.amount, date })
    if (!even[0]) return marked
    const offset = `offset-${Debts.idFrom(key)}`
    await setOff(tx, even, { key: offset, entry: offset, date: await localDate(tx) })
    return { ...marked, more: ' That is set off against the debt the other way, so you are even.' }
  }
  // A card that showed a debt does not become an entry because that debt has gone.
  if (Drafts.ID.test(key) && !(await Drafts.get(tx, key)).content.card.summary.startsWith(NO_DEBT))
    throw await noSuchDebt(tx, said)
  const note = [who, memo].filter(Boolean).join(': ')
  const { summary } = await Edits.record(tx, `chat:${key}`, { type: ENTRY_TYPES[direction], amount, note, date })
  return { summary, debts, more: ' I knew of no such debt.' }
}

export async function forgive(turn: Turn, tx: Tx, key: string, said: Repaid): Promise<Changed> {
  const debts = await meant(turn, tx, said)
  if (!debts[0]) throw await noSuchDebt(tx, said)
  await assertShown(tx, key, [marking(debts, debts[0], said)])
  return markRepaid(tx, `chat:${key}`, debts, { how: 'forgiven', amount: said.amount })
}

export const debtRepaid = define({
  kind: 'record',
  name: 'debtRepaid',
  help: { group: 'Debts', label: 'Mark a debt as paid', say: 'Sam paid me back' },
  examples: examples.debtRepaid,
  slots: {
    date,
    cash: Slot.flag('cash'),
    direction: whoPaid,
    part: {
      ...partOfDebt,
      // After "what is that in 4 instalments?", "the first one" is a quarter.
      read(said, name) {
        const { parts } = said.scene.last?.frames[0]?.slots ?? {}
        const isFirst = parts && !said.has('amount') && /\bfirst\b/i.test(said.line.text)
        return isFirst ? `1/${parts}` : partOfDebt.read(said, name)
      },
    } as typeof partOfDebt,
    net: Slot.custom({ schema: z.literal(true), read: ({ line }) => SQUARE.test(Line.words(line)) || undefined }),
    number,
    // In "400 of the 1000", the second figure is the debt.
    amount: {
      ...howMuch,
      find: [
        '{@:number} [back] (of|out of|towards|toward|off) [the|my|his|her|their|that] {whole:number}',
        ...howMuch.find,
      ],
    },
    who: several(
      whoseDebt(
        '{@:noun} [has|have] [just|finally|already|only] (paid|repaid|gave|settled|sent|venmoed|transferred)',
        '(paid|repaid|from) [my|the] {@:noun}',
      ),
    ),
    which,
    /** Takes no value: a second person must not be dropped. */
    second: Slot.custom({
      schema: z.never(),
      read(said, name) {
        if (!said.has(name)) return undefined
        throw new Question('I couldn’t tell who paid what, so I changed nothing. Tell me of one person at a time.')
      },
      find: ['{@:mention}'],
    }),
    memo,
  },
  sequels: [
    {
      after: ABOUT_DEBTS,
      pattern: `(${PAID} {amount} [so far|already|now]|(who: they) [have] [just|finally] (in: paid) [me] [back] ${PART}) ${HOW} ${DAY}|${PAID} [back] [,|!|.] [so] ${MARK}`,
      carry: (slots, { who }) => (peopleIn(slots).includes(String(who)) ? {} : undefined),
    },
    {
      after: ABOUT_DEBTS,
      pattern: `(${PAID} {amount} of (it|that)|${WHO} [has] only (in: paid|sent|gave) [me] {amount}) [back] ${HOW} ${DAY}`,
      carry: () => ({}),
    },
    {
      after: ABOUT_DEBTS,
      pattern: '{who:known} (in: [has] paid [me] [back]) [,] [but] {known} [still] (has|did) not [paid] [yet]',
      carry: () => ({}),
    },
    {
      after: ABOUT_DEBTS,
      pattern: `${WHO} [just] (in: venmoed|zelled|paypaled) me [back]|${PAID} (it|hers|his|theirs) [over|back|across] ${HOW} ${DAY}|${PAID} [for] ${WHICH} ${HOW} ${DAY}|${PAID} {amount} [back] [,|.] [so] (what is|how much is) left [now]`,
      carry: (slots, { who }) => (who || personIn(slots) ? { who: personIn(slots) } : undefined),
    },
    {
      after: ['iOwe', 'splitBill'],
      pattern: `${I} (out: gave|paid|sent) ({who:known}|{who:pronoun}) {amount} [of (it|that)] [back] [[in] (cash: cash)] [already] ${DAY}`,
      carry: (slots, { who }) => ((slots.payer ?? slots.who) === who ? {} : undefined),
    },
    ofThatDebt(`[(they|{person}) [have|has] [already] paid [already] (,|?|!|.)*] ${MARK} ${HOW}`),
  ],
  patterns: [
    `${DAY} ${WHO} (, ${WHO})* [,] (unsure: and) ${WHO} [have] [both|all] [just|now|finally] (in: paid [me [back]|up]|repaid me|settled [up]) [{amount} each] ${HOW} ${DAY}`,
    `${DAY} ${WHO} [has] [just|finally] (in: paid (me|us) ${PART} back|repaid (me|us)|gave me ${PART} back) ${PART} ${HOW} ${DAY} ${FOR}`,
    `${DAY} ${WHO} [has] [just|finally] (in: paid (me|up|(the|my|their|his|her) invoice)|settled (up|(the|my|their|his|her) invoice)) ${HOW} ${DAY}`,
    `${DAY} ${I} (out: paid|gave) (${WHO} ${PART} back|back ${WHO}) ${PART} ${HOW} ${DAY} ${FOR}`,
    `${DAY} ${I} (out: repaid) ${WHO} ${PART} ${HOW} ${DAY} ${FOR}`,
    `mark [the|that|my] [${WHO} ['s]] ${DEBT} [as] (paid|settled|repaid) ${HOW}`,
  ],
  async needsTap(turn, said) {
    if ((await draftedWith(turn.at, said.who))[0] || (await netted(turn.at, said))) return true
    // A refusal needs no tap: `act` gives it.
    const reading = await readRepaid(turn, turn.at, said).catch((error) => {
      if (!(error instanceof BursarError)) throw error
    })
    if (!reading) return false
    const { debts, likely, recent } = reading
    if ((await evenedOut(turn.at, debts, said.amount))[0] || (await isByPart(turn.at, said.who, debts))) return true
    if (!likely && (await onItsWay(turn.at, debts))) return true
    return likely ? likely.entry.party !== null : recent !== undefined || (debts.length > 1 && !said.amount)
  },
  describe: (turn, spoken) =>
    cardWith(turn, spoken.who, async (turn) => {
      const said = await workedOut(turn, turn.at, spoken)
      const { debts, likely, recent } = await readRepaid(turn, turn.at, said)
      if (likely) {
        const { debt, entry } = likely
        const where = entry.party ? `, ${debt.direction === 'in' ? 'from' : 'to'} ${entry.party},` : ''
        return {
          summary: `Count ${Entries.describe(entry)}${where} against the ${Money.usdc(debt.leftAmount)} ${whose(debt)}?`,
        }
      }
      const left = Money.sum(debts.map(({ leftAmount }) => leftAmount))
      if (debts[0] && said.amount && Money.from(said.amount) > left)
        throw new Question(
          `That is more than the ${Money.usdc(left)} ${whose(debts[0])}, so I changed nothing. How much of it was for that?`,
        )
      const isEven = (await evenedOut(turn.at, debts, said.amount))[0]
      const after = isEven
        ? ' What you then owe each other is set off, which leaves you even.'
        : leaves(debts, said.amount)
      const summary = debts[0]
        ? `${marking(debts, debts[0], said)} as paid outside Bursar? Nothing is sent.${after}`
        : `${NO_DEBT} Record ${amountOf(debts, said.amount)} ${said.direction === 'out' ? 'spent' : 'received'}${said.who ? ` (${said.who})` : ''} in your ledger? Nothing is paid.`
      return { summary, caution: recent ? counted(recent) : await onItsWay(turn.at, debts) }
    }),
  act: (turn, said) =>
    change(turn, async (tx) => {
      await recordShown(tx, turn.key, said.who)
      return repay(turn, tx, turn.key, said)
    }),
})

export const forgiveDebt = define({
  kind: 'record',
  name: 'forgiveDebt',
  help: { group: 'Debts', label: 'Forgive a debt', say: 'forgive Sam’s debt' },
  examples: examples.forgiveDebt,
  slots: {
    direction: direction([
      '(out: (forgave|waived) (me|my)|let me off|i (owe|owed)|i do not (have|need) to)',
      '(in: owes me|pay me)',
    ]),
    amount: howMuch,
    who: whoseDebt('(forgive|forgave|off|let) [my|the] {@:noun}'),
    which,
  },
  sequels: [
    ofThatDebt('do not worry about it', ['owedToMe']),
    ofThatDebt(
      'let {pronoun} off [the rest]|(forget [about] it|never mind|let it go) [,] (it is|it was|call it|consider it) (a gift|my treat|on me)|[(forget it|never mind|whatever) [,]] (they|{person}) can keep (it|the rest)',
    ),
  ],
  patterns: [
    `${I} (in: forgive|forgave|write off|wrote off|waive) (${WHO} ['s] (${DEBT}|[the] {amount})|[the] (${DEBT}|{amount}) ${WHO} owes [me]|what ${WHO} owes [me])`,
    `${WHO} (out: forgave|waived) (my ${DEBT}|me [the] {amount}|what i (owe|owed))`,
  ],
  needsTap: async () => true,
  describe: (turn, said) =>
    cardWith(turn, said.who, async (turn) => {
      if (!said.amount) await assertNoRepaymentWaits(turn.at, said.who)
      const debts = await meant(turn, turn.at, said)
      if (!debts[0]) throw await noSuchDebt(turn.at, said)
      return { summary: `${marking(debts, debts[0], said)} as forgiven?` }
    }),
  act: (turn, said) =>
    change(turn, async (tx) => {
      await recordShown(tx, turn.key, said.who)
      return forgive(turn, tx, turn.key, said)
    }),
})
