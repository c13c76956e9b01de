import { examples, type IntentName } from '../../intent/examples/index.ts'
import type { Help } from '../../intent/intent.ts'
import { type Definition, define } from '../definition.ts'

/** A question about Bursar itself, whose answer is always the same. */
function fact(name: IntentName, help: Help, reply: string, suggestions: string[] = []): Definition {
  return define({
    name,
    kind: 'help',
    help,
    examples: examples[name],
    slots: {},
    patterns: [],
    answer: () => ({ reply, suggestions }),
  })
}

export const facts: readonly Definition[] = [
  fact(
    'aboutFees',
    { group: 'Vault', label: 'Ask about fees', say: 'are there any fees?' },
    'Bursar takes no fee, and the payee gets the whole amount. The server pays the network’s fee for each payment. For what your wallet sends itself, such as a deposit or a withdrawal, your wallet pays that fee in ETH.',
  ),
  fact(
    'aboutSpeed',
    { group: 'Vault', label: 'Ask how long it takes', say: 'how fast are payments here?' },
    'A payment, a deposit or a withdrawal usually takes a few seconds, on any day. It goes from one wallet to another, and never to a bank: for that you need an exchange.',
  ),
  fact(
    'aboutSafety',
    { group: 'Safety', label: 'Ask how my money is protected', say: 'is my money safe with you?' },
    'Your money is in a vault that only your wallet owns, and it is not insured. The chain itself holds me to the cap that you signed, and this server checks your other rules. No agent can exceed or raise its own limits, whatever it is told. You can pause or withdraw at any time, even without this server or the extension.',
    ['See my rules'],
  ),
  fact(
    'aboutPrivacy',
    { group: 'Settings', label: 'Ask who reads my messages', say: 'who can read what I type here?' },
    'Your messages go to your Bursar server, which reads them with its own grammar and a small classifier. Only if whoever runs it has added a language model is a message that they can’t read sent on to that model. You can export or wipe what I remember, or turn memory off.',
    ['See what you remember'],
  ),
  fact(
    'aboutPayees',
    { group: 'Payees', label: 'Ask whom I can pay', say: 'do you support ENS names?' },
    'I can pay a contact, a whole address, an ENS name or a payment link, in USDC on this vault’s network only. Say “pay”, then whom and how much.',
    ['Add a contact'],
  ),
  fact(
    'aboutAgentPayees',
    { group: 'Agents', label: 'Choose whom an agent may pay', say: 'can I restrict who my agent pays?' },
    'An agent can be kept to a list of payees. Set that list on the Agents screen: I changed nothing.',
    ['Open agents'],
  ),
  fact(
    'aboutRules',
    { group: 'Rules', label: 'Ask how rules work', say: 'what happens if a payment is over my limit?' },
    'A payment within your rules goes out at once. One over your limit or budget waits for your signature, and one to a blocked payee is refused. Agents have limits of their own, inside yours. A stricter rule applies at once, and a looser one takes your signature.',
    ['See my rules'],
  ),
  fact(
    'aboutEarning',
    { group: 'Earning', label: 'Ask how earning works', say: 'could I lose money in a market?' },
    'A market lends your USDC out. Its rate changes, so I can’t promise a return, and you can lose money if it fails. You can ask for your money back at any time, but it comes only as far as the market has cash. Nothing goes in unless your risk policy allows it.',
    ['See where money could earn', 'Change my risk policy'],
  ),
  fact(
    'aboutUsdc',
    { group: 'Vault', label: 'Ask what USDC is', say: 'what is USDC?' },
    'USDC is a digital dollar that Circle issues: one is meant to be worth one US dollar. It is all that I hold and pay, and whoever pays you or is paid needs a wallet address on the same network. Your vault is the USDC that I can pay from. Your ledger also counts the money that you only tell me of.',
    ['Show my address'],
  ),
]
