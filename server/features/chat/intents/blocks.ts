import * as f from '../../../../shared/api/fields.ts'
import * as Kinds from '../../../../shared/kinds/index.ts'
import * as Name from '../../../../shared/reading/name.ts'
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
import { anyOf, SEVERAL } from './payees.ts'
import { REMOVE } from './phrases.ts'
import { noException } from './rules/slots.ts'

const BAD = `[now|a|an] (blocked|banned|blacklisted|compromised|hacked|stolen|scam|scammer|fraud|fraudulent|phishing|malicious|fake|thief|bad|suspicious|dodgy|sketchy|unsafe)`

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
