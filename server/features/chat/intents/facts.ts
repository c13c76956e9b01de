import { examples, type IntentName } from '../../intent/examples/index.ts'
import type { Help, Sequel } from '../../intent/intent.ts'
import * as Slot from '../../intent/slot.ts'
import { type Definition, define } from '../definition.ts'
import { answerOn } from '../fixed-answers.ts'

/** A subject of questions about Bursar itself. The answer that has its name serves where no narrower one fits. */
function fact(name: IntentName, help: Help, sequels: Sequel[] = []): Definition {
  return define({
    name,
    kind: 'help',
    help,
    examples: examples[name],
    slots: {},
    patterns: [],
    sequels,
    aside: true,
    answer: (turn) => answerOn(turn, name),
  })
}

/** The figure in "could it go back to 150 next month?" is no correction of the rule. */
const REVERTING: Sequel = {
  after: ['setLimit', 'setBudget', 'setReserve'],
  pattern:
    '(can|could|will|does) ((it|that) (revert|(go|switch|change) back)|i (put|change|set|switch) (it|that) back) [{phrase}]',
  carry: () => ({}),
}

/** This is asked while an agent is being set up, so it is no aside: the limits that follow are for that agent. */
const aboutAgentPayees = define({
  name: 'aboutAgentPayees',
  kind: 'help',
  help: { group: 'Agents', label: 'Choose whom an agent may pay', say: 'can I restrict who my agent pays?' },
  examples: examples.aboutAgentPayees,
  slots: { agent: Slot.agent() },
  patterns: [],
  answer: (turn) => answerOn(turn, 'aboutAgentPayees'),
})

export const facts: readonly Definition[] = [
  fact('aboutFees', { group: 'Vault', label: 'Ask about fees', say: 'are there any fees?' }),
  fact('aboutSpeed', { group: 'Vault', label: 'Ask how long it takes', say: 'how fast are payments here?' }),
  fact('aboutSafety', { group: 'Safety', label: 'Ask how my money is protected', say: 'is my money safe with you?' }),
  fact('aboutPrivacy', {
    group: 'Settings',
    label: 'Ask who reads my messages',
    say: 'who can read what I type here?',
  }),
  fact('aboutPayees', { group: 'Payees', label: 'Ask whom I can pay', say: 'do you support ENS names?' }),
  aboutAgentPayees,
  fact(
    'aboutRules',
    {
      group: 'Rules',
      label: 'Ask how rules work',
      say: 'what happens if a payment is over my limit?',
    },
    [REVERTING],
  ),
  fact('aboutEarning', { group: 'Earning', label: 'Ask how earning works', say: 'could I lose money in a market?' }),
  fact('aboutUsdc', { group: 'Vault', label: 'Ask what USDC is', say: 'what is USDC?' }),
  fact('aboutSigning', { group: 'Rules', label: 'Ask about signing', say: 'why does that need my signature?' }),
  fact('aboutReserve', { group: 'Rules', label: 'Ask how money is kept back', say: 'what is a reserve?' }),
  fact('aboutTrust', {
    group: 'Payees',
    label: 'Ask what trust and blocks do',
    say: 'what does trusting someone change?',
  }),
  fact('aboutSchedules', {
    group: 'Schedules',
    label: 'Ask how schedules work',
    say: 'do I have to sign each scheduled payment?',
  }),
  fact('aboutFreezing', { group: 'Safety', label: 'Ask what a freeze does', say: 'what still works during a freeze?' }),
  fact('aboutAgents', { group: 'Agents', label: 'Ask how agents work', say: 'what can an agent see and do?' }),
  fact('aboutCap', {
    group: 'Vault',
    label: 'Ask what the cap is for',
    say: 'is there a most that the vault can hold?',
  }),
  fact('aboutLedger', {
    group: 'Ledger and goals',
    label: 'Ask what the ledger counts',
    say: 'does a cash expense come off my vault?',
  }),
  fact('aboutWithdrawing', { group: 'Vault', label: 'Ask about withdrawing', say: 'where does a withdrawal go?' }),
  fact('aboutReceiving', { group: 'Vault', label: 'Ask about being paid', say: 'can they pay me in another coin?' }),
  fact('aboutScams', { group: 'Safety', label: 'Ask about scams', say: 'does that sound like a scam?' }),
  fact('aboutReversal', { group: 'Paying', label: 'Ask about mistakes', say: 'could a payment go out twice?' }),
  fact('aboutBursar', { group: 'Settings', label: 'Ask what Bursar is', say: 'is there a phone app?' }),
]
