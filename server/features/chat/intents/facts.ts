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
    'Your money is in a vault that only your wallet owns, and it is not insured. I can pay from it only up to the cap that you signed, and no agent can raise its own limits. You can freeze or withdraw at any time, even without this server. What you tell me is kept on this server, and you can export or wipe it.',
    ['See my rules'],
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
