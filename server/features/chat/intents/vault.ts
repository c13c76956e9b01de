import { examples } from '../../intent/examples/index.ts'
import { define } from '../definition.ts'

export const deposit = define({
  kind: 'deposit',
  name: 'deposit',
  help: { group: 'Vault', label: 'Add money', say: 'how do I add money?' },
  examples: examples.deposit,
  slots: {},
  patterns: [
    '(put|deposit|invest|move|allocate|park|supply) {amount} (in|into) (my|the) (vault|wallet|account)',
    '[how (do|can) i] (deposit [{amount}|money|funds]|add (money|funds)|top up) [[to|in|into] (my|the) vault]',
    "what is (my|the) vault ['s] address",
  ],
  answer: () => ({
    reply: 'The Vault screen has Deposit, from your wallet, and Receive, with the address to share.',
    prompts: ['open:vault'],
  }),
})

export const withdraw = define({
  kind: 'clarify',
  name: 'withdraw',
  help: { group: 'Vault', label: 'Withdraw', say: 'withdraw 100' },
  examples: examples.withdraw,
  slots: {},
  patterns: ['withdraw [{amount}|everything] [from (my|the) vault|to my wallet]|take {amount} out of (my|the) vault'],
  answer: () => ({
    reply: 'Only your wallet can withdraw from the vault. Do it on the Vault screen.',
    prompts: ['open:vault'],
  }),
})
