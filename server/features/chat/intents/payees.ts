import { z } from 'zod'
import * as f from '../../../../shared/api/fields.ts'
import * as Kinds from '../../../../shared/kinds/index.ts'
import * as Name from '../../../../shared/reading/name.ts'
import { payeeCards } from '../../../actions/present.ts'
import * as Memories from '../../../memory/memories.ts'
import { examples } from '../../intent/examples/index.ts'
import * as Contacts from '../../intent/grammar/contacts.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { HandOver } from '../../intent/intent.ts'
import { nameOf, Party, subjectOf } from '../../intent/party.ts'
import * as Slot from '../../intent/slot.ts'
import { type Changes, change, changing } from '../changes.ts'
import { define, type Turn } from '../definition.ts'
import { REMOVE } from './phrases.ts'
import { noException } from './rules/slots.ts'

const SEVERAL = '{payee} ((,|and|, and) {payee:known})*'
/** Amid other words, a list of contacts. */
const LIST = '{@:known} ([,] {@:known})* [,] and {@:known}'
const anyOf = { ...Slot.payee([LIST, ...Slot.payee().find]), several: true } as const
const NAME = '[my|our|the] [friend] {name}'
const ADDRESS = '[new] (address|wallet [address]|account)'
const BAD = `[now|a|an] (blocked|banned|blacklisted|compromised|hacked|stolen|scam|scammer|fraud|fraudulent|phishing|malicious|fake|thief|bad|suspicious|dodgy|sketchy|unsafe)`

/** What people say an address is, other than somebody's. */
const NO_NAMES =
  /^(?:(?:new|old|own|other|main) )?(?:address|wallet|account|vault|mine|me|myself|wrong|right|correct|valid|invalid|old|dead|gone|empty|ok|fine|good|safe|trusted|allowed|unblocked|lost|frozen|legit)$/

/** Who somebody is to the owner, before their name. */
const ROLE =
  /^(?:new )?(?:(?:room|flat|house|class|team)mate|co-?worker|colleague|neighbou?r|client|designer|editor|cleaner|tutor|brother|sister|cousin|partner|[a-z]*friend) (?=\S)/i

function newName(said: Said): string | undefined {
  const name = said.text('name')
  const bare =
    !said.range('name') || said.line.tokens[said.range('name')?.start ?? 0]?.type === 'quote' ? '' : said.word('name')
  if (said.has('own') || (NO_NAMES.test(bare) && !Contacts.fit(bare, said.scene.memories)))
    throw new Question(
      'Whose address is that? Give me a name to save it under. To pay yourself from the vault, say “withdraw”.',
    )
  // "0x… is flagged" and "0x… is dana" look alike.
  said.unsure ||= said.has('reversed') && /^\p{Ll}+(?:ed|ing|ous|ble|ful)$/u.test(name)
  // In "my flatmate Jess", only part of the words may be the name.
  const before = said.line.tokens[(said.range('name')?.start ?? 0) - 1]?.word ?? ''
  said.unsure ||= /^(?:my|our)$/.test(before) && bare.includes(' ')
  return (bare && /^(?:my|our)$/.test(before) ? name.replace(ROLE, '') : name) || undefined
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
          "(called|named|as|under|name is|call (it|him|her|them)) [just] ({@:noun}|{@:proper})|{@:noun} 's",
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
    `${REMOVE} [the|my] (contact|payee) {payee}`,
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

/** An address, an ENS name, or a name whether or not a contact has it yet. */
function blockedName(said: Said): string | undefined {
  const typed = said.text('payee')
  if (!typed) return undefined
  if (said.line.tokens[said.range('payee')?.start ?? -1]?.type === 'payee') return subjectOf(said.payee().party)
  if (/^that /i.test(typed)) {
    // It is the address that was last pasted, and hardly that of the contact whom a scammer poses as.
    const party = Party.safeParse(said.scene.change?.frames.at(-1)?.slots.address).data ?? said.payee().party
    if ('name' in party) throw new Question(`Which address? Paste it, or give the name if you mean ${party.name}.`)
    said.unsure = true
    return subjectOf(party)
  }
  if (Contacts.find(typed, said.scene.memories).fits[0] || Contacts.PRONOUN.test(typed))
    return nameOf(said.payee().party)
  const name = said.thing('payee') ?? typed
  // "Block it for now" names nobody, and "block claude" may mean an agent that is not connected.
  said.unsure ||= said.has('vague') || name.includes(' ')
  return name
}

const target = { ...anyOf, schema: f.text(500), read: blockedName }

/** A name is blocked as a name, so that the block covers every address that it has had or is given. */
function blocking(name: string, value: Record<string, never> | null): Changes {
  return change(/^0x|\.eth$/.test(name) ? 'block' : 'blockName', name, value)
}

const WHOM = '({payee:known}|{payee:pronoun})'
const ANY = '(anything [else|more]|any [more] money|another (cent|penny|dime|dollar)|a (cent|penny|dime))'
const FOR_NOW = '(forNow: (until|till|unless) {phrase}|for now|for a (while|bit))'

export const block = define({
  ...changing,
  name: 'block',
  help: { group: 'Payees', label: 'Block a payee', say: 'block Bob' },
  examples: examples.block,
  shownBy: 'listRules',
  slots: {
    payee: Slot.required(
      { ...target, find: [...target.find, '{@:agent}'] },
      'Whom should I block? Give a name or an address.',
    ),
    noException,
    forNow: Slot.flag('until|till|unless|for now|for a (while|bit|week|month)|this (week|month)'),
  },
  patterns: [
    `(block|blacklist|blocklist|ban) [[all] payments to|[the|this] address [:]] ${SEVERAL}`,
    '(vague: never) (pay|send (money|anything) to) {payee} [again|anything]',
    '(vague: do not) [ever] (pay|send (money|anything) to) {payee} (again|anymore|any more|ever)',
    'do not ever pay {payee:known}',
    `(unsure: (do not|never) [let me] (pay|send|give|lend) (${WHOM} ${ANY}|${ANY} to ${WHOM})|(hold|pause|no [more]) [all|any] payments to ${WHOM}
      |(do not let me|stop me [from]) (pay|paying|(send|sending|lend|lending) [money] [to]) ${WHOM}) [again|anymore|any more] [${FOR_NOW}]`,
    `(unsure: do not pay) ${WHOM} (forNow: (until|till|unless) (i|we|he|she|they) {phrase})`,
    'add {payee} to (the|my) (blocklist|blacklist|block list)',
    '{payee:known} is a (scam|scammer|fraud)',
    `{payee:known} (unsure: is|was|has been|got|should be|looks|seems) ${BAD}`,
  ],
  resolve({ payee, forNow }, { memories }): (Changes & { remark?: string | undefined }) | HandOver {
    const isAgent = memories.some(
      ({ kind, value }) => kind === 'agent' && ` ${Name.key(String(value.name))} `.includes(` ${Name.key(payee)} `),
    )
    const remark = forNow && `A block does not end by itself. When it is time, say “unblock ${payee}”.`
    if (!isAgent) return { ...blocking(payee, {}), remark }
    if (Contacts.find(payee, memories).sure)
      throw new Question(
        `“${payee}” is both a contact and an agent. Say “stop the agent ${payee}”, or block the contact’s address.`,
      )
    return new HandOver('stopAgent', { agent: payee })
  },
})

/** A contact may be blocked by name, by address or both, and an address by a name. Unblocking lifts all that is there. */
async function blocksOn({ at }: Turn, { changes }: Changes): Promise<Changes> {
  const found = []
  for (const { kind, subject } of changes) {
    const isName = kind === 'blockName' || !subject.startsWith('0x')
    const address = isName ? (await Memories.get(at, 'contact', Name.key(subject)))?.address : f.address.parse(subject)
    const blocked = address && (await Memories.get(at, 'block', address))
    const name = isName ? subject : blocked?.name
    const byName = name && (await Memories.get(at, 'blockName', Name.key(name)))
    if (byName) found.push(Kinds.change('blockName', name, null))
    if (blocked && !(byName && blocked.name === Name.key(name))) {
      found.push(Kinds.change('block', address, null))
      if (blocked.name && (await Memories.get(at, 'blockName', blocked.name)))
        found.push(Kinds.change('blockName', blocked.name, null))
    }
    if (!byName && !blocked) throw new Question(`${subject} isn’t blocked.`)
  }
  return { changes: found }
}

export const unblock = define({
  kind: 'change',
  name: 'unblock',
  help: { group: 'Payees', label: 'Unblock a payee', say: 'unblock Bob' },
  examples: examples.unblock,
  shownBy: 'listRules',
  slots: { payee: Slot.required(target, 'Whom should I unblock?'), noException },
  patterns: [
    `(unblock|unban) ${SEVERAL}`,
    `${REMOVE} the block on {payee}`,
    `(unsure: you can|it is (ok|fine|safe) to) pay ${WHOM} ((as normal|normally|as usual) [again]|again)`,
    '(remove|take) {payee} (from|off) (the|my) (blocklist|blacklist|block list)',
  ],
  sequels: [{ after: ['block'], pattern: '[fine] [,] unblock', carry: ({ payee }) => (payee ? { payee } : undefined) }],
  removes: (other) => other.name === 'block',
  resolve: ({ payee }) => blocking(payee, null),
  describe: async (turn, args) => changing.describe(turn, await blocksOn(turn, args)),
  act: async (turn, args) => changing.act(turn, await blocksOn(turn, args)),
})
