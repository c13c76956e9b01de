import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import type { DebtRow } from '../../../../db/tables/debts.ts'
import type { Scope, Tx } from '../../../../journal/journal.ts'
import { localDate } from '../../../../memory/local-time.ts'
import { totalLeft } from '../../../debts/debts.ts'
import { openDebts } from '../../../debts/open.ts'
import { findParty, withParties } from '../../../debts/parties.ts'
import { paymentFor, unrecorded } from '../../../debts/paying.ts'
import { suggest } from '../../../debts/suggestions.ts'
import { examples } from '../../../intent/examples/index.ts'
import { PRONOUN } from '../../../intent/grammar/contacts.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { lastPerson } from '../../../intent/people.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Entries from '../../../ledger/entries.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Outcome, type Turn } from '../../definition.ts'
import { ABOUT_DEBTS, personIn, RECORDING } from './context.ts'
import { draftsOf, passOver, recordDraft, rehearse } from './drafted.ts'
import { edit } from './edit.ts'
import type { Lending } from './lend.ts'
import { OPEN_DEBTS, openUnder, type Which } from './outcome.ts'
import { forgive, repay } from './repaid.ts'
import { sayRepaid } from './repayment.ts'
import { direction, GROUP, nameIn, several, WHO, who } from './slots.ts'
import { describeParts, describeShare, WORKINGS, type Workings, workingSlots } from './workings.ts'

const MAX_LINES = 10

const oneWay = direction([
  '(out: (i|we) [still|currently] owe|i have to pay back)',
  '(in: (owes|owe|owed [to]|paid|pay|owing) me|i [still] owed|owes|invoices|invoice)',
])
const BOTH_WAYS =
  /^(?=.*\b(?:i|we) (?:still )?owe\b).*\b(?:(?:owes?|owed(?: to)?) (?:me|us)|(?:am i|i am|i['’]?m) owed)\b/i

function lineFor({ name, amount, leftAmount, memo, due, number }: DebtRow, today: string, numbered?: true): string {
  const part = leftAmount < amount ? ` of ${Money.display(amount)}` : ''
  const when = due ? `, ${due < today ? 'overdue since' : 'due'} ${Dates.format(due)}` : ''
  const late = due && due < today ? ` (${counted(Calendar.daysBetween(due, today), 'day')})` : ''
  return `• ${name}: ${Money.display(leftAmount)}${part} USDC${memo && ` for ${memo}`}${when}${late}${numbered && number ? ` (invoice ${number})` : ''}`
}

/** Where debts go both ways, what is left once they are set off. */
function netOf(debts: DebtRow[], name: string | undefined): string[] {
  const [owed, owing] = [totalLeft(debts, 'in'), totalLeft(debts, 'out')]
  if (owed === 0n || owing === 0n) return []
  if (owed === owing) return ['Net, you are even.']
  const whose = owed < owing ? `you owe${name ? ` ${name}` : ''}` : name ? `${name} owes you` : 'you are owed'
  return [`Net, ${whose} ${Money.usdc(owed < owing ? owing - owed : owed - owing)}.`]
}

type Asked = Which & Workings & { overdue?: true | undefined; when?: true | undefined; numbered?: true | undefined }

/** Debts are lowered only a moment after the payment towards them is confirmed, so that is taken off here. */
async function lessPaid(at: Scope, debts: DebtRow[]): Promise<DebtRow[]> {
  const open = []
  for (const [place, debt] of debts.entries()) {
    const payment = await paymentFor(at, debt)
    const isIts = (one: DebtRow): boolean => one.payment === debt.payment
    const net = totalLeft(debts.filter(isIts), 'out') - totalLeft(debts.filter(isIts), 'in')
    const paid = payment?.status === 'confirmed' ? payment.amount : 0n
    const unspent = Money.left(paid, totalLeft(debts.slice(0, place).filter(isIts), 'out'))
    const leftAmount = paid > 0n && paid >= net ? 0n : Money.left(debt.leftAmount, unspent)
    if (leftAmount > 0n) open.push(paid > 0n ? { ...debt, leftAmount, payment: null } : debt)
  }
  return open
}

async function standing(at: Scope, asked: Asked): Promise<Outcome> {
  const { who, direction, overdue, when, numbered } = asked
  const today = await localDate(at)
  const open = who === undefined ? await withParties(at, await openDebts(at)) : await openUnder(at, who)
  const party = who === undefined ? undefined : (open[0] ?? (await findParty(at, who)))
  const all = await lessPaid(at, open)
  const debts = all.filter(({ due }) => !overdue || (due !== null && due < today))
  const late = overdue ? ' that is overdue' : ''
  const lines = []
  const paying = new Set<string>()
  for (const way of ['in', 'out'] as const) {
    const side = debts.filter((debt) => debt.direction === way)
    // With one person, what goes the other way is part of the answer.
    if (way !== (direction ?? way) && !(party && side[0])) continue
    // With one person, a side that was not asked about is named only if it has anything.
    if (party && !direction && debts[0] && !side[0]) continue
    const sum = side[0] ? Money.usdc(totalLeft(side, way)) : 'nothing'
    const whose =
      way === 'out' ? `You owe${party ? ` ${party.name}` : ''}` : party ? `${party.name} owes you` : 'You are owed'
    lines.push(
      `${whose} ${sum}${late}${side[0] ? ':' : '.'}`,
      ...side.slice(0, MAX_LINES).map((debt) => lineFor(debt, today, numbered)),
    )
    if (side.length > MAX_LINES) lines.push(`• and ${side.length - MAX_LINES} more`)
    lines.push(...describeParts(totalLeft(side, way), asked))
  }
  if (when && debts[0] && debts.every(({ due }) => !due)) lines.push('No due date is set.')
  if (numbered && debts.some(({ number }) => number)) lines.push('To see or print an invoice, open Debts under Money.')
  if (party || !direction) lines.push(...netOf(debts, party?.name))
  if (party && overdue && !debts[0] && all[0])
    lines.push('Open, and not overdue:', ...all.slice(0, MAX_LINES).map((debt) => lineFor(debt, today)))
  for (const debt of debts) if (await paymentFor(at, debt)) paying.add(debt.name)
  for (const name of paying) lines.push(`A payment that settles up with ${name} is not confirmed yet.`)
  // What was paid a moment ago has not reached the ledger, and so has settled nothing yet.
  const isSettling = ({ id }: { id: string }): boolean => open.some(({ payment }) => payment === id)
  for (const paid of debts[0] ? await unrecorded(at, Math.min(...debts.map(({ createdAt }) => createdAt))) : []) {
    const debt = debts.find(({ direction, address }) => direction === 'out' && address === paid.to)
    if (debt && !isSettling(paid))
      lines.push(`That leaves out the ${Money.usdc(paid.amount)} that you have just paid ${debt.name}.`)
  }
  const [likely] = await suggest(at, debts)
  if (likely) lines.push(`Your ledger has ${Entries.describe(likely.entry)}, which may have repaid some of this.`)
  return {
    reply: lines.join('\n'),
    prompts: debts[0] ? [OPEN_DEBTS] : [],
    suggestions: likely ? [sayRepaid(likely.debt, likely.entry.amount)] : [],
  }
}

export const STILL_DRAFTS = 'Counting what is still a draft, and needs your tap on Confirm:'

type Apply = (turn: Turn, tx: Tx, id: string, args: never) => Promise<unknown>

const recording: Apply = (_, tx, id, request) => recordDraft(tx, id, request)

/** What confirming a draft does to debts, by its intent. */
const DRAFTED: Record<string, Apply> = {
  ...Object.fromEntries(RECORDING.map((name) => [name, recording])),
  lend: (_, tx, id, { loan }: Lending) => recordDraft(tx, id, loan),
  debtRepaid: repay,
  forgiveDebt: forgive,
  editDebt: edit,
}

/** What some work would come to once the open drafts about debts were confirmed. Undefined if there are none. */
export async function ifConfirmed<T>(turn: Turn, work: (tx: Tx) => Promise<T>): Promise<T | undefined> {
  const drafts = await draftsOf(turn.at, Object.keys(DRAFTED))
  if (!drafts[0]) return undefined
  return rehearse(turn, async (tx) => {
    for (const { id, content } of drafts)
      await DRAFTED[String(content.intent.intent)]?.(turn, tx, id, content.intent.args as never).catch(passOver)
    return work(tx)
  })
}

const GENERAL = /^(?:who|whom|(?:any|every)(?:one|body)|people|clients|invoices|debts|else|each)$/

/** Whether a question is about everybody, whoever was last spoken of: "anyone still waiting on their money?" */
function isGeneral(said: Said): boolean {
  const isNamed = said.has('who') && !/^(?:their|them|they)$/.test(said.word('who')) && personOf(said)
  const isBetweenTwo =
    /\bwho owes who|\beach other/i.test(said.line.text) && (said.has('us') || PRONOUN.test(said.text('who')))
  return !isNamed && !isBetweenTwo && said.line.tokens.some(({ word }) => GENERAL.test(word))
}

function personOf(said: Said): string | undefined {
  if (said.has('us')) return lastPerson(said.scene)
  return said
    .word('who')
    .split(' ')
    .some((word) => GROUP.test(word))
    ? undefined
    : nameIn(said, 'who')
}

export const listDebts = define({
  kind: 'recall',
  name: 'listDebts',
  help: { group: 'Debts', label: 'Who owes what', say: 'who hasn’t paid me?' },
  examples: examples.listDebts,
  slots: {
    ...workingSlots,
    overdue: Slot.flag('overdue|late|past due'),
    when: { ...Slot.flag(), read: ({ line }) => /\bwhen'?s?\b/i.test(line.text) || undefined } as Slot.Slot<true>,
    numbered: {
      ...Slot.flag(),
      read: ({ line }) => /\b(?:invoice|numbers?)\b/i.test(line.text) || undefined,
    } as Slot.Slot<true>,
    direction: {
      ...oneWay,
      read: (said, name) => (BOTH_WAYS.test(said.line.text) ? undefined : oneWay.read(said, name)),
    } as typeof oneWay,
    who: several({
      ...who('(does|has|do i [still] owe|with) [my|the] {@:noun}', '(us: we|us|net)'),
      read: personOf,
    }),
    everyone: { ...Slot.flag(), read: (said) => isGeneral(said) || undefined } as Slot.Slot<true>,
  },
  follow: (before, said) => ({
    ...before,
    everyone: undefined,
    when: undefined,
    split: undefined,
    ...(said.everyone && { who: undefined }),
    ...said,
  }),
  resolve: ({ everyone, who, ...asked }): Asked => (everyone ? asked : { ...asked, who }),
  sequels: [
    {
      after: ABOUT_DEBTS,
      pattern: `(in: (has|have|did) ({who:known}|{who:person}|(who: they)|{who:noun}|anyone|everyone) [else] (paid|pay|settled) [me] [back|up|it|that] [yet]|has (anything|it|the money) (come in|arrived|landed) from {who:pronoun} [yet])`,
      carry: () => ({}),
    },
    { after: ABOUT_DEBTS, pattern: WORKINGS, carry: (slots) => ({ who: personIn(slots) }) },
    { after: ['debtRepaid'], pattern: '(what|how) about {who:known}', carry: () => ({}) },
    {
      after: ABOUT_DEBTS,
      pattern: `(what|how much) is [still] (left|outstanding|owed|owing) [to pay] [(on|of|after) (it|that [one])] [now]|when (will|do) i get paid|(what|which) (date|day) (is|does) (it|that) [make it|(land|fall) on]|(what is|what was) (the|its) [invoice] number|(what|how much) (is|was) (his|her) (share|part|half) [again]|how (late|overdue) is (it|that [one]) [now]
        |[what is|how much is] [the|my] [new] total [on (it|that)] [now]|(what|how much) [is] left|are we (square|even|good|quits) [now]|is (it|that [one]) (late|overdue) [yet|now]|when (is|'s|does|will) (it|that [one]|the rest) [fall|come|be] due|what is the due date [now]|{who:known} still has not [paid]`,
      carry: (slots) => ({ who: personIn(slots) }),
    },
    {
      after: ABOUT_DEBTS,
      pattern: `who (is left|else [owes me])|(everyone|everybody|anyone|anybody) else|what is (each|everyone 's) share|where (does that leave (us|me)|are we [at]|do (we|i|things) stand)|is anything (overdue: overdue|late)
        |(how much|what) is (that|it) (each|per person|a head)|(they|everyone) [each|all|both] (owe|owes) me [a] (third|quarter|half|their share)`,
      carry: () => ({}),
    },
  ],
  patterns: [
    '(in: who ([still] owes me [money|what|anything]|[still] has not paid [me] [back]|[still] has to pay me [back])) [yet]',
    `(in: (what|how much) [money] (am i [still] owed|is [still] owed to me|does ${WHO} [still] owe [me])|does ${WHO} [still] owe me [money|anything])`,
    `(out: (what|how much|who|whom) do i [still] owe [${WHO}|money [to]]|do i [still] owe (${WHO}|anyone|anybody) [money|anything]|do i [still] owe anything)`,
    '[show|list|what are|which are|any] [me] [my|the|all] [open|unpaid|outstanding|(overdue: overdue|late)] (debts|ious|(in: invoices))',
    '(what|which) (debts|(in: invoices)) are [still] (open|unpaid|outstanding|(overdue: overdue|late))|who owes (who|whom|what)',
  ],
  async answer(turn, asked) {
    assertMemoryOn(turn)
    const { at } = turn
    if (asked.split) return { reply: await describeShare(at, asked.split) }
    const now = await standing(at, asked)
    const then = await ifConfirmed(turn, (tx) => standing(tx, asked))
    if (!then || then.reply === now.reply) return now
    return { reply: `${STILL_DRAFTS}\n${then.reply}` }
  },
})
