import { z } from 'zod'
import * as f from '../../../../shared/api/fields.ts'
import * as Kinds from '../../../../shared/kinds/index.ts'
import * as Name from '../../../../shared/reading/name.ts'
import { payeeCards } from '../../../actions/present.ts'
import { isEveryday } from '../../intent/classifier/classify.ts'
import { examples } from '../../intent/examples/index.ts'
import * as Contacts from '../../intent/grammar/contacts.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { HandOver } from '../../intent/intent.ts'
import { nameOf, Party, subjectOf } from '../../intent/party.ts'
import * as Slot from '../../intent/slot.ts'
import { type Changes, change, changing } from '../changes.ts'
import { define } from '../definition.ts'
import { REMOVE } from './phrases.ts'
import { noException } from './rules/slots.ts'

export const SEVERAL = '{payee} ((,|and|, and) {payee:known})*'
/** Amid other words, a list of contacts. */
const LIST = '{@:known} ([,] {@:known})* [,] and {@:known}'
export const anyOf = { ...Slot.payee([LIST, ...Slot.payee().find]), several: true } as const
const NAME = '[my|our|the] [friend] {name}'
const ADDRESS = '[new] (address|wallet [address]|account)'

/** What people say an address is, other than somebody's. */
const NO_NAMES =
  /^(?:(?:new|old|own|other|main) )?(?:address|wallet|account|vault|mine|me|myself|wrong|right|correct|valid|invalid|old|dead|gone|empty|ok|fine|good|safe|trusted|allowed|unblocked|lost|frozen|legit)$/

/** The labels of a form, which are pasted along with its address: "Recipient: 0x…". */
const LABEL =
  /\b(?:recipient|receiver|beneficiary|payee|payer|sender|destination|dest|address|addr|contract|token|network|chain|details|reference|ref|memo|id|hash|tx|txid|link|ens|name|deposit|payment|usdc|eth|evm|erc-?20)$|^(?:base|ethereum|target|source|refund|payout|remit|owner|spender)$/

/** Who somebody is to the owner, before their name. */
const ROLE =
  /^(?:new )?(?:(?:room|flat|house|class|team)mate|co-?worker|colleague|neighbou?r|client|designer|editor|cleaner|tutor|brother|sister|cousin|partner|[a-z]*friend) (?=\S)/i

function newName(said: Said): string | undefined {
  const name = said.text('name')
  const bare =
    !said.range('name') || said.line.tokens[said.range('name')?.start ?? 0]?.type === 'quote' ? '' : said.word('name')
  if (said.has('own') || ((NO_NAMES.test(bare) || LABEL.test(bare)) && !Contacts.fit(bare, said.scene.memories)))
    throw new Question(
      'Whose address is that? Give me a name to save it under. To pay yourself from the vault, say “withdraw”.',
    )
  // "0x… is flagged" and "0x… is dana" look alike.
  said.unsure ||= said.has('reversed') && /^\p{Ll}+(?:ed|ing|ous|ble|ful)$/u.test(name)
  // In "my flatmate Jess", only part of the words may be the name.
  const before = said.line.tokens[(said.range('name')?.start ?? 0) - 1]?.word ?? ''
  said.unsure ||= /^(?:my|our)$/.test(before) && bare.includes(' ')
  // Any everyday word before a colon may be another label.
  const isLabelled = bare && said.line.tokens[said.range('name')?.end ?? 0]?.word === ':' && !before
  said.unsure ||= Boolean(isLabelled) && bare.split(' ').every(isEveryday)
  return (bare && /^(?:my|our|new)$/.test(before) ? name.replace(ROLE, '') : name) || undefined
}

const address = Slot.custom({
  schema: Party,
  read: (said, name) => said.partyIfAny(name),
  find: ['{@:address}', '{@:thatAddress}'],
})

function contact(name: string, party: Party): Changes {
  return { changes: [{ kind: 'contact', subject: name, value: { name, address: subjectOf(party) } }] }
}

export const addContact = define({
  ...changing,
  name: 'addContact',
  help: { group: 'Payees', label: 'Add a contact', say: 'Dave is 0x…', first: true },
  examples: examples.addContact,
  shownBy: 'recall',
  slots: {
    address: Slot.required(address, ({ name }) =>
      name ? `What is ${name}’s address?` : 'Tell me the name and the address, as in “Alice is 0x…”.',
    ),
    name: Slot.required(
      Slot.custom({
        schema: f.text(500),
        read: newName,
        find: [
          '(called|named|as|under|name is|call (it|him|her|them)) [just] ({@:noun}|{@:proper})',
          "{@:noun} 's",
          '(is|to|for|add|save|meet) {@:noun}',
          '{@:proper}',
          '{@:noun}',
        ],
        answer: '[call (it|him|her|them)|[save it] as] {@:name}',
      }),
      'What name should I save that address under?',
    ),
  },
  patterns: [
    `[remember [that]] ${NAME} ['s ${ADDRESS}] (is [now] [at]|=|:) {address}`,
    `[remember [that]] {address} (reversed: is|=|belongs to) ${NAME} ['s [${ADDRESS}]]`,
    `(save|add|remember|store|name|call|label) [the address|contact] {address} ([as] ${NAME}|(unsure: as {name:sentence}))`,
    `(save|add|remember|new) [a] [new] [contact|payee] [:|called|named] ${NAME} [as|at|with [the] address|:|,] {address} [as a contact|to my contacts]`,
    `(own: my [own|other|main] ${ADDRESS} is) {address}`,
    `[the] ${ADDRESS} (of|for) ${NAME} is {address}`,
    `(unsure: (my|our) {role:phrase} is [called|named]|this is|meet) {name} [,|.|and] [(his|her|their|the) ${ADDRESS} [is|:]|at] {address}`,
    '(unsure: (his|her|their) name is|(he|she) is called) {name}',
    '(add|save|create) [a] [new] (contact|payee) [{name}]|add {name} (as a contact|to my contacts)',
  ],
  sequels: [
    {
      after: ['forgetContact'],
      pattern:
        '(keep|restore) ({pronoun}|{name}|it|the contact)|(bring|put|add) ({pronoun}|{name}|it) back|undo [it|that]',
      carry({ payee }, { name }) {
        const party = Party.safeParse(payee).data
        const isThat = party && 'name' in party && (!name || Name.key(String(name)) === Name.key(nameOf(party)))
        return isThat ? { name: party.name, address: party } : undefined
      },
    },
  ],
  // While the removal is only a draft, keeping the contact drops that draft.
  redrafts: ({ name }, other, { payee }) =>
    other.name === 'forgetContact' && payee && nameOf(payee as Party) === name ? null : undefined,
  resolve: ({ name, address }) => contact(name, address),
  correct: ({ name: old, address }, { name }) =>
    name === old ? undefined : new HandOver('rename', { name, payee: { ...address, name: old } }),
})

export const repointContact = define({
  ...changing,
  name: 'repointContact',
  help: { group: 'Payees', label: 'Change a contact’s address', say: 'Alice has a new wallet 0x…' },
  examples: examples.repointContact,
  shownBy: 'recall',
  slots: {
    // This takes no value. It lets the payee come first, so that "her" goes on to mean the contact and not an unsigned address.
    pasted: Slot.custom({ schema: z.never(), read: () => undefined, find: ['{address}', '{address:thatAddress}'] }),
    payee: Slot.required(Slot.payee(["{@:known} ['s]", '{@:person}', '(@: they|their)']), 'Whose address is that?'),
    address: Slot.required(address, 'What is the new address?'),
  },
  patterns: [
    `(change|update|set) {payee} ['s ${ADDRESS}] to {address}|(change|update) {payee:known} 's ${ADDRESS}`,
    `{payee:known} ((has|got|has got|uses) a ${ADDRESS}|(changed|switched|moved) [(his|her|their) ${ADDRESS}|wallets] [to]) [,|:] [it is] [{address}]`,
  ],
  sequels: [
    {
      after: ['repointContact'],
      pattern: '[the|his|her|their] [new] [one|address|wallet] [is|:] {address} [,] [(this|that) is (it|the new one)]',
      carry: ({ payee, address }) => (payee && !address ? { payee } : undefined),
    },
  ],
  describe: async (turn, args) => ({
    ...(await changing.describe(turn, args)),
    caution: 'A message about a new address is a common scam. Check with them in a way that you already trust.',
  }),
  resolve({ payee, address }): Changes {
    if (!('name' in payee) || !payee.name)
      throw new Question('Whose address is that? Say “Alice has a new wallet 0x…”.')
    return contact(payee.name, address)
  },
})

export const forgetContact = define({
  ...changing,
  name: 'forgetContact',
  help: { group: 'Payees', label: 'Remove a contact', say: 'remove the contact Alice' },
  examples: examples.forgetContact,
  shownBy: 'recall',
  slots: { payee: Slot.required(anyOf, 'Which contact should I forget?'), noException },
  patterns: [
    `${REMOVE} [about] {payee:known} ('s ${ADDRESS}|from [my|the] (contacts|address book))|${REMOVE} [about] {payee:address}`,
    // A bare "remove Sam" may be about a split or a list, and the address is hard to get back.
    `(unsure: ${REMOVE}) [about] {payee:known}`,
    `${REMOVE} [the|my] (contact|payee) {payee}|(unsure: ${REMOVE}) (the|that|his|her|their) contact`,
  ],
  resolve({ payee }, { memories }): Changes {
    const at = memories.filter(
      ({ kind, value }) =>
        kind === 'contact' && ('ens' in payee ? value.ens === payee.ens : value.address === payee.address),
    )
    const names = 'name' in payee && payee.name ? [payee.name] : at.map(({ subject }) => subject)
    if (!names[0]) throw new Question('No contact has that address.')
    return { changes: names.map((name) => Kinds.change('contact', name, null)) }
  },
})

export const trust = define({
  ...changing,
  name: 'trust',
  help: { group: 'Payees', label: 'Trust a payee', say: 'trust Alice' },
  examples: examples.trust,
  shownBy: 'listRules',
  slots: {
    payee: Slot.required(anyOf, 'Whom do you mean?'),
    noException,
    off: Slot.flag(
      'untrust|distrust|untrusted|(stop|not|no longer) (trust|trusting|trusted)|remove|revoke|off|(actually|but|no|wait) [,] not',
    ),
  },
  patterns: [
    `([i|you can] trust|whitelist|allowlist) ${SEVERAL}`,
    `(mark|add) ${SEVERAL} as [a] (trusted|safe) [payee|contact]`,
    '{payee:known} is (trusted|safe)',
    `(off: untrust|distrust|stop trusting|[i] (do not|no longer) trust) ${SEVERAL} [anymore|any more|(unsure: actually|after all)]`,
    `(off: ${REMOVE}) trust (from|in|for) {payee}`,
  ],
  redrafts: ({ payee, off }, other, slots) =>
    other.name === 'trust' && off && !slots.off && payee && subjectOf(payee) === subjectOf(slots.payee as Party)
      ? null
      : undefined,
  resolve: ({ payee, off }) => change('trust', subjectOf(payee), off ? null : {}),
  async describe(turn, args) {
    const { summary } = await changing.describe(turn, args)
    const address = f.address.safeParse(args.changes[0]?.subject).data
    const name = address && (await payeeCards(turn.at, [address]))(address).name
    return { summary: name ? `${summary.slice(0, -1)} (${name})?` : summary }
  },
})
