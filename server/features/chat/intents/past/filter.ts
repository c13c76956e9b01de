import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { list } from '../../../../../shared/words.ts'
import type { Scene } from '../../../intent/context.ts'
import * as Contacts from '../../../intent/grammar/contacts.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { nameOf, Party } from '../../../intent/party.ts'
import { clausesOf } from '../../../intent/reasons.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { isOccasion } from '../../../intent/unused.ts'
import * as Categories from '../../../ledger/categories.ts'
import { exceptionsIn } from '../../../query/sums.ts'
import { askedBefore, carried, isSameSubject, isWithin, othersBefore, subjectBefore } from './carried.ts'
import { isAboutIncome } from './direction.ts'
import type { Included } from './included.ts'
import { pointsAtAgent, pointsBack } from './relating.ts'
import { timeSlots } from './time.ts'

export { spanOf } from './time.ts'

// The slots that narrow a question about the past.

const PERSON = /\b(?:s?he|him|her|his|they|them)\b/
const PAYING =
  /\b(?:pa(?:y\w*|id)|sen[dt]|g[eo]t|had|receiv\w+|g[ia]ven?|cost|charg\w+|owes?|much|spen[dt]|(?:to|from|about|and) (?:him|her|them))\b/

/** Whether a pronoun stands only in a clause that is not about money: "she says thanks. What did I spend today?". */
function isBystander(said: Said): boolean {
  const clauses = clausesOf(said.line).map((clause) => Line.words(said.line, clause))
  const isPaid = clauses.some((words) => PERSON.test(words) && PAYING.test(words))
  return PERSON.test(said.word('payee')) && clauses.length > 1 && !isPaid && clauses.some((words) => PAYING.test(words))
}

/** The two people whom "them" means, where the conversation is on more than one. */
function pairMeant(said: Said): Party[] | undefined {
  if (!(said.has('pair') || /^(?:they|them)$/.test(said.word('payee'))) || said.has('otherPayee')) return undefined
  const { people = [] } = said.scene.subjects ?? {}
  if (!people[1] && !said.has('pair') && !/\b(?:them|they) (?:both|all)\b/.test(Line.words(said.line))) return undefined
  const pair = people.flatMap((name) => Contacts.find(name, said.scene.memories).fits)
  if (pair.length !== 2 || people[2]) throw new Question('Whom do you mean? Name them, two at a time.')
  return pair.map(({ name, address }) => ({ name, address }))
}

/** A contact or an address. Any other name is left to the `about` slot, since typed notes may hold it. */
export const payee = Slot.custom({
  schema: Party,
  read(said) {
    // With nobody spoken of, the "they" of "what are they paying me?" is no one in particular.
    if (said.has('whoever') && !said.scene.lastParty) return undefined
    if (said.has('thatPerson') && !said.scene.lastParty) throw new Question('Who do you mean?')
    if (said.has('thatPerson')) return said.scene.lastParty
    return said.stranger() || isBystander(said) ? undefined : (pairMeant(said)?.[0] ?? said.partyIfAny())
  },
  find: [
    "[to|for|from|on] {payee:known} 's {about:topic}",
    '[to|for|from|on] {payee:mention} [[[,] {morePayees:known}]* [,] (and|&|or|plus) [to|from] {otherPayee:known}|, {morePayees:known} [, {morePayees:known}]* , {otherPayee:known}]',
    '(to|from|with|pay|paid|send|sent) (pair: (those|these) two [people]|(both|the two) of them|both)',
    '(to|from|pay|paid|send|sent) {payee:pronoun}|(with|(spend|spent) on) (payee: them)|{payee:person}|(have|had|did|do) (payee: they)|(whoever: (payee: they))',
    '(thatPerson: (that|this) (man|guy|dude|woman|girl|lady|person|client|company)|(whoever: their))',
  ],
})

/** The "it" of "what has it spent?" can only be an agent: the one last spoken of, or the only one. */
function spenderOf({ subjects, memories }: Scene): string {
  const [only, another] = memories.filter(({ kind }) => kind === 'agent')
  const name = subjects?.agent ?? (another ? undefined : only?.value.name)
  if (!name) throw new Question('Which agent do you mean? Give its name.')
  return String(name)
}

/** "I'm doing a loan application. What did I earn?" is not about the loan. A kind of spending may be meant wherever it stands. */
function narrows(said: Said): boolean {
  const range = said.range('about')
  const isKind = Categories.of(said.word('about')) && !isAboutIncome(said.line)
  return Boolean(isKind) || !range || !isOccasion(said.line, range)
}

const IN = '(income|earnings|earned|earn|make|made|received|(came|come|coming|money) in|revenue)'
const OUT = '(expenses|spending|spent|spend|outgoings|costs|(went|gone|going) out|[money] out)'
const AND =
  '[{second:span}] [,|?] (and|vs|versus|against|or|than|minus|compared (to|with)|,|?) [.] [my|what|how much] [i|did i|have i|has]'

/** Set when income and spending are both asked for. */
export const bothWays = Slot.flag(
  `${IN} ${AND} ${OUT}|${OUT} ${AND} ${IN}|[total|money] in (and|&|vs|versus|,) [total|money] out|ins and outs`,
)

export const TOPICS = '[a|an|my|the] {about:topic} [(and|&|or|,|, and) [on] [the] {about:topic}]*'

const EXCEPTION = '[my|the] ({except:topic} [job|gig|project|money|payment|payments]|{exceptPayee:known})'
const EXCEPTIONS = `${EXCEPTION} [[, ${EXCEPTION}] [,] (and|or) ${EXCEPTION}]`

// `marked` words are taken from a follow-up even where it changes something else too.
export const LEAVING_OUT = `(marked: except|excluding|exclude|excl|ignoring|ignore|leave out|leaving out|take out|taking out|without|besides|minus|(everyone|everything|all) but|(apart|aside) from|other than|(is|was|are|were) not [from]|not (counting|including|on|for|from)) [for|on|to]
  (${EXCEPTIONS}|[my|the] (exceptAgent: {agent}|agent|agents|bots))
  |(marked: take|taking|leave|leaving|with) ${EXCEPTIONS} [left|taken] out|${EXCEPTION} (marked: aside|excluded|not included)`
const THAN = Slot.payee(['[more|less] (than|vs|versus|compared (to|with)) [i paid|to] {@:known}'])

export const filterSlots = {
  except: carried(
    isWithin,
    Slot.custom({
      schema: f.line(80),
      read(said) {
        if (said.has('exceptAgent'))
          throw new Question('I can’t leave agents out. Ask “which agent spent the most?” to see their part.')
        const names = said.each('exceptPayee').map((one) => nameOf(one.payee('exceptPayee').party))
        return list([...said.each('except').map((one) => one.text('except')), ...names]) || othersBefore(said)
      },
      find: [LEAVING_OUT],
    }),
  ),
  over: carried(
    isWithin,
    Slot.amount({
      zero: true,
      find: ['[anything|any|those|ones] (over|above|(more|bigger|larger|greater) than|>) {@:figure}'],
    }),
  ),
  under: carried(
    isWithin,
    Slot.amount({ find: ['[anything|any|those|ones] (under|below|(less|smaller) than|<) {@:figure}'] }),
  ),
  ...timeSlots,
  agent: Slot.custom({
    schema: f.line(60),
    read(said) {
      const { agent } = pointsBack(said) ? askedBefore(said.scene) : {}
      if (said.has('spender')) return spenderOf(said.scene)
      if (!agent && !said.has('agent') && !said.has('agents') && pointsAtAgent(said)) return spenderOf(said.scene)
      if (!said.has('agent')) return said.has('agents') ? '*' : (agent as string | undefined)
      const [only, another] = fitting(said.scene, ['agent'], said.text('agent'))
      return only && !another ? String(only.value.name) : said.text('agent')
    },
    find: [
      '[by] [my|the] [agent] {agent} [agent|bot]',
      '(agents: (by_agent: which (agent|agents|bot|bots)|(by|per|each) agent)|[by] (my|the|all|any|an) (agent|agents|bot|bots)|agents)',
      '(spender: it [ever] (spend|spent)|(has|did) it [ever] (buy|bought|pay|paid|send|sent))',
    ],
  }),
  otherPayee: { ...THAN, read: (said: Said, name: string) => pairMeant(said)?.[1] ?? THAN.read(said, name) },
  payee: carried((said) => isSameSubject(said) || said.has('otherPayee'), payee, subjectBefore),
  /** Those between the first and the last of a list of payees. */
  morePayees: Slot.custom({
    schema: z.array(Party),
    read: (said) =>
      said.has('morePayees') ? said.each('morePayees').map((one) => one.payee('morePayees').party) : undefined,
  }),
  about: carried(
    isSameSubject,
    Slot.custom({
      schema: z.array(f.line(80)),
      read: (said) => {
        const stranger = said.stranger() ? [said.text('payee')] : []
        const topics = [
          ...stranger,
          ...said
            .each('about')
            .filter(narrows)
            .map((one) => one.text('about')),
        ]
        if (said.has('uncategorised')) return [Categories.OTHER]
        const named = topics.filter((topic) => !/^(?:usual|typical|normal)ly$/i.test(topic))
        return named[0] ? named : undefined
      },
      find: [
        '(uncategorised: uncategorised|uncategorized|(with no|without [a]) category|(in|under) other {end})',
        '[on] {about:topic} [spend|spending|expenses|costs|stuff] (vs|versus) [.] [on] {about:topic}',
        `[on|for] [the] {about:topic} [, {about:topic}]* [,] and ${TOPICS} (marked: together|combined|cost|costs)`,
        `(on|for|at|from|in|toward|towards|[what|how] about|(go|goes|went|gone|pay|paid|send|sent|payment|payments) [to]|{start} (and|just|only)) ${TOPICS}`,
        `of (it|that|this|those|[my|the] (spending|expenses|income|money)) (was|is|were|are) ${TOPICS}`,
        '{about:topic} (spend|spending|expense|expenses|cost|costs|payment|payments|purchases|income|earnings|money|total)',
        `(did|has|much|many|spend|spent|buy|bought|total) ${TOPICS}`,
        'to (my|the) {about:topic}',
        '{about:topic} (go|gone|went|come|came|been|get|arrive|arrived|paid)',
        '{about:purpose}|(about: business|personal|freelance|salary|wage|wages|paycheck|paycheque)',
        '(was|were) the {about:topic}',
      ],
      answer: TOPICS,
    }),
    subjectBefore,
  ),
  source: Slot.custom({
    schema: z.literal('vault'),
    read: (said) => (said.has('source') ? 'vault' : undefined),
    find: ['(source: (my|the) vault)'],
  }),
}

type Subject = Slot.Values<typeof filterSlots> & { included?: Included[] }

/** After "and Raj?", the question is no longer about food. After "and in March?", it no longer compares. */
export function follow<Slots extends Partial<Subject>>(before: Slots, said: Slots): Slots {
  const subjects = ['payee', 'agent', 'about'] as const
  const changesSubject = subjects.some((name) => said[name] && !before[name])
  const leftOut = exceptionsIn(said.except)
  const exceptsPayee = before.payee && !before.otherPayee && leftOut.includes(nameOf(before.payee))
  const exceptsTopic = said.except && said.except === before.about?.join(' and ')
  const isBack = (word: string): boolean =>
    Boolean(said.included?.some(({ name }) => Name.key(name) === Name.key(word)))
  const exceptions = new Set([...exceptionsIn(before.except).filter((word) => !isBack(word)), ...leftOut])
  const dropped = [
    ...(changesSubject ? subjects : []),
    ...(said.spans ? ['against', 'presumed'] : []),
    ...('bothWays' in said ? [...subjects, 'amount', 'measure', 'net'] : []),
    ...('shape' in said ||
    said.against ||
    said.spans?.[1] ||
    ('measure' in before && /^(?:earlier|later|order)$/.test(String(before.measure)))
      ? ['measure']
      : []),
    ...('measure' in said ? ['shape'] : []),
    ...(said.over || said.under || 'amount' in said ? ['over', 'under', 'amount'] : []),
    ...(changesSubject || said.payee ? ['otherPayee', 'morePayees'] : []),
    ...(said.payee || said.about || said.except ? ['included'] : []),
    ...(said.spans ? ['sinceIncome'] : []),
    ...('sinceIncome' in said ? ['spans'] : []),
    ...(exceptsPayee ? ['payee'] : []),
    ...(exceptsTopic ? ['about'] : []),
    'expected',
  ]
  const kept = Object.entries(before).filter(([name]) => !dropped.includes(name))
  const spans = said.against && before.spans && { spans: before.spans.slice(0, 1) }
  const [prior] = (['spans', 'payee', 'about'] as const).filter(
    (name) => said[name] && before[name] && !isDeepStrictEqual(said[name], before[name]),
  )
  // In a follow-up, "that" is the question before. `prior` is what it replaced, for "which was more?".
  return {
    ...Object.fromEntries(kept),
    ...spans,
    ...said,
    except: list([...exceptions]) || undefined,
    refers: undefined,
    prior: prior && { [prior]: before[prior] },
  }
}
