import type { Snapshot } from '../../../../shared/api/vault.ts'
import * as Chains from '../../../../shared/chains.ts'
import * as Money from '../../../../shared/money.ts'
import { describeFreeze } from '../../../actions/freeze.ts'
import { snapshotOf } from '../../../actions/snapshot.ts'
import * as Memories from '../../../memory/memories.ts'
import { examples, type IntentName } from '../../intent/examples/index.ts'
import { Question } from '../../intent/grammar/question.ts'
import { HandOver, type Sequel } from '../../intent/intent.ts'
import * as Slot from '../../intent/slot.ts'
import { define, type Outcome, type Turn } from '../definition.ts'
import { merge } from '../reply.ts'
import { vaultOf } from '../vault.ts'
import { day } from '../words.ts'
import { lastPaused, pausedInstead } from './agents/which.ts'
import { GO } from './phrases.ts'
import { opening } from './screens.ts'
import { hasException, SUM, shown, sumSlots, workingOf } from './sums.ts'
import { FREEZE } from './switches.ts'

// Only the owner's wallet can do these things, so each opens the screen that asks it, filled in.

const VAULT = '(my|the) (vault|account)'
const CAP = "[my|the] (vault ['s] [daily] (cap|limit)|mandate|the cap|(cap|limit) (on|of) (my|the) vault)"

const LATER = '(on|next|every) {future}|tomorrow|(every|each|next) (week|month)'
const later = Slot.flag(LATER)
const NOT_LATER = 'I can’t set that up for a later date, so do it on the day. '

function networkOf({ context: { chain } }: Turn): string {
  return Chains.find(chain.id)?.name ?? `chain ${chain.id}`
}

/** "Go ahead" opens the same screen again. */
function goOn(name: IntentName): Sequel[] {
  return [{ after: [name], pattern: `${GO}|now [then]`, carry: (slots) => ({ ...slots, later: undefined }) }]
}

async function withVault(turn: Turn, answer: (vault: Snapshot) => Outcome): Promise<Outcome> {
  const vault = await vaultOf(turn)
  return vault ? answer(vault) : opening('You have no vault yet. Create it first.', 'vault', { sheet: 'create' })
}

export const myAddress = define({
  kind: 'deposit',
  name: 'myAddress',
  help: { group: 'Vault', label: 'Show my address', say: 'what’s my address?' },
  examples: examples.myAddress,
  slots: {},
  patterns: [
    "(what is|show [me]) (my [vault|wallet|deposit|receiving]|the vault) ['s] address [so [that] {phrase} can pay me]",
    '(what|which) (chain|network) (is (this|it|my vault)|are (we|you)|am i) [on]',
  ],
  answer: (turn) =>
    withVault(turn, ({ address }) => {
      const reply = `To be paid, give your vault’s address, for USDC on ${networkOf(turn)} only:\n${address}\nThe wallet that owns it is ${turn.at.owner}.`
      return opening(reply, 'vault', { sheet: 'Receive' })
    }),
})

export const deposit = define({
  kind: 'deposit',
  name: 'deposit',
  help: { group: 'Vault', label: 'Add money', say: 'deposit 200' },
  examples: examples.deposit,
  slots: { later, amount: Slot.amount() },
  sequels: goOn('deposit'),
  patterns: [
    '(put|deposit|invest|move|allocate|park|supply) {amount} (in|into) (my|the) (vault|wallet|account)',
    `[how (do|can) i] (deposit [{amount}|money|funds]|add (money|funds)|top up [{amount}]) [[to|in|into] ${VAULT}]`,
    `add {amount} to ${VAULT}`,
    `(deposit|top up) {amount} (later: ${LATER})`,
  ],
  answer: (turn, { amount, later }) =>
    withVault(turn, ({ address }) => {
      const lead = `${later ? NOT_LATER : ''}Deposit ${amount ? Money.usdc(amount) : 'USDC'} from your wallet, which will ask you to confirm.`
      const reply = `${lead} Or send USDC on ${networkOf(turn)} to your vault from anywhere else:\n${address}\nI can’t take a card, cash or a bank transfer.`
      return opening(reply, 'vault', { sheet: 'Deposit', amount })
    }),
})

const everything = Slot.flag('all|empty')

/** "All except the rent" is not all. */
const all: typeof everything = {
  ...everything,
  read(said, name) {
    if (said.has(name) && !said.has('sum') && hasException(said))
      throw new Question('I couldn’t work that amount out. Say how much, as in “withdraw 100”.')
    return everything.read(said, name)
  },
}

export const withdraw = define({
  kind: 'clarify',
  name: 'withdraw',
  help: { group: 'Vault', label: 'Withdraw', say: 'withdraw 100' },
  examples: examples.withdraw,
  slots: { later, ...sumSlots({ ofVault: true }), all },
  sequels: goOn('withdraw'),
  patterns: [
    `withdraw [{amount}|${SUM}] [from (my|the) vault] [to my wallet]|(take|get|pull|move) ({amount}|${SUM}) out of (my|the) vault`,
    `withdraw {amount} (later: ${LATER})`,
    '(pay|send) myself [{amount}]|(pay|send|transfer|move) {amount} to (myself|my own wallet)',
  ],
  answer: (turn, { amount, sum, all, later }) =>
    withVault(turn, ({ balance }) => {
      const wanted = amount ?? (all && Money.format(balance))
      const reply = `${later ? NOT_LATER : ''}Only your wallet can withdraw${wanted ? ` ${shown(wanted, workingOf({ amount, sum }))}` : ''}, so nothing has moved yet. Your vault holds ${Money.usdc(balance)}.`
      return opening(reply, 'vault', { sheet: 'Withdraw', amount: wanted })
    }),
})

const caps = {
  amount: Slot.amount({ find: ['to {@:amount}', '{@:money}', '{@:figure}'] }),
  each: Slot.flag('(per|a|each) (payment|transaction)|per-payment|at a time'),
}

function capsOf({ amount, each }: Slot.Values<typeof caps>): Record<string, string | undefined> {
  return each ? { perPayment: amount } : { perDay: amount }
}

export const createVault = define({
  kind: 'help',
  name: 'createVault',
  help: { group: 'Vault', label: 'Create my vault', say: 'create my vault' },
  examples: examples.createVault,
  slots: caps,
  patterns: ['(create|make|set up|deploy) [me] [a|my|the] [new] vault'],
  async answer(turn, args) {
    const vault = await vaultOf(turn)
    if (vault) return opening(`You already have a vault, at ${vault.address}.`, 'vault')
    const reply = 'Choose the most that I may pay from it, and your wallet creates it. Only you own it.'
    return opening(reply, 'vault', { sheet: 'create', ...capsOf(args) })
  },
})

const ofVault = Slot.custom({
  ...Slot.flag(),
  read: ({ line }) => line.tokens.some(({ word }) => /^(?:vault|mandate|chain|onchain)$/.test(word)) || undefined,
})

export const setMandate = define({
  kind: 'help',
  name: 'setMandate',
  help: { group: 'Vault', label: 'Change the vault’s cap', say: 'raise the vault cap to 2000' },
  examples: examples.setMandate,
  slots: { ...caps, ofVault },
  sequels: goOn('setMandate'),
  // While a limit or a budget is a draft, "the cap" is that one.
  redrafts: ({ amount, ofVault }, { name }) =>
    amount && !ofVault && /^(?:setLimit|setBudget|setCategoryBudget|limitAgent)$/.test(name) ? { amount } : undefined,
  patterns: [
    `(raise|lower|set|change|increase|reduce|up|bump) ${CAP} [to {amount} [a day|per day|(each: per payment)]]`,
    `(what is|renew|extend) ${CAP}`,
  ],
  answer: (turn, args) =>
    withVault(turn, ({ mandate }) => {
      const now = mandate
        ? `Your vault’s mandate is for ${Money.usdc(mandate.perDay)} in 24 hours and ${Money.usdc(mandate.perPayment)} at a time, until ${day(mandate.expiresAt, turn.timeZone)}.`
        : 'Your vault gives me no mandate.'
      const wanted = args.amount ? ` to ${Money.usdc(args.amount)} ${args.each ? 'at a time' : 'in 24 hours'}` : ''
      return opening(`${now} Only your wallet can change that${wanted}.`, 'vault', {
        sheet: 'mandate',
        ...capsOf(args),
      })
    }),
})

export const moveVault = define({
  kind: 'help',
  name: 'moveVault',
  help: { group: 'Vault', label: 'Move to the new vault', say: 'upgrade my vault' },
  examples: examples.moveVault,
  slots: {},
  patterns: [
    '(upgrade|migrate) (my|the) vault|move to the new vault|sweep (my|the) old (vault|address)',
    '(what|which) version is (my|the) vault',
  ],
  answer: (turn) =>
    withVault(turn, ({ version, predecessor, predecessorBalance = 0n }) => {
      if (version === 1 && !turn.context.chain.factory2)
        return { reply: 'Your vault is version 1, and this server has no version 2 to move to. It goes on working.' }
      if (version === 1) {
        const reply =
          'Your vault is version 1, and goes on working. Version 2 pays a whole sheet with one signature, and has a new address. Your funds, positions, mandate, allowlist, schedules and history come along. Only your wallet can move it, so nothing has moved yet.'
        return opening(reply, 'vault', { sheet: 'move' })
      }
      const left =
        predecessorBalance > 0n
          ? `${Money.usdc(predecessorBalance)} is at your old address. One signature sweeps it into this vault.`
          : 'I see no USDC at your old address.'
      return opening(`Your vault is version 2, the newest.${predecessor ? ` ${left}` : ''}`, 'vault')
    }),
})

export const isFrozen = define({
  kind: 'recall',
  name: 'isFrozen',
  help: { group: 'Safety', label: 'See if I am frozen', say: 'am I frozen?' },
  examples: examples.isFrozen,
  slots: { it: Slot.flag() },
  resolve: ({ it }, scene) => (it && lastPaused(scene) ? new HandOver('listAgents', { agent: lastPaused(scene) }) : {}),
  patterns: [`(am i|are (we|[my] payments)|is ((it: it)|everything|${VAULT})) [still] (frozen|paused|locked|stopped)`],
  async answer(turn) {
    const { at } = turn
    const frozen = (await Memories.get(at, 'freeze')) ?? (await snapshotOf(at))?.paused
    if (frozen) return { reply: await describeFreeze(at), prompts: ['unfreeze'] }
    const paused = await pausedInstead(turn)
    return paused.reply
      ? merge([paused, { reply: 'Other payments aren’t frozen.' }])
      : { reply: 'No, payments aren’t frozen.', suggestions: [FREEZE] }
  },
})
