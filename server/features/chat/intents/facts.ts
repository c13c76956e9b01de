import { examples, type IntentName } from '../../intent/examples/index.ts'
import type { Help } from '../../intent/intent.ts'
import { type Definition, define } from '../definition.ts'
import { FREEZE } from './switches.ts'

/** A question about Bursar itself, whose answer is always the same. */
function fact(name: IntentName, help: Help, reply: string, suggestions: string[] = []): Definition {
  return define({
    name,
    kind: 'help',
    help,
    examples: examples[name],
    slots: {},
    patterns: [],
    aside: true,
    answer: () => ({ reply, suggestions }),
  })
}

export const facts: readonly Definition[] = [
  fact(
    'aboutFees',
    { group: 'Vault', label: 'Ask about fees', say: 'are there any fees?' },
    'Bursar takes no fee, and the payee gets the whole amount. The server pays the network’s fee for each payment. You need a little ETH only for what your wallet sends itself, such as a deposit or a withdrawal.',
  ),
  fact(
    'aboutSpeed',
    { group: 'Vault', label: 'Ask how long it takes', say: 'how fast are payments here?' },
    'A payment, a deposit or a withdrawal usually takes a few seconds, on any day. It goes from one wallet to another, and never to a bank: for that you need an exchange.',
  ),
  fact(
    'aboutSafety',
    { group: 'Safety', label: 'Ask how my money is protected', say: 'is my money safe with you?' },
    'Your money is in a vault that only your wallet owns. It is not insured, and the contract has not been audited. The chain itself holds me to the cap that you signed, and this server checks your other rules. No agent can exceed or raise its own limits, whatever it is told. You can pause or withdraw at any time, even if this server and the extension are gone. If you lose your wallet’s key, nobody can restore it.',
    ['See my rules'],
  ),
  fact(
    'aboutPrivacy',
    { group: 'Settings', label: 'Ask who reads my messages', say: 'who can read what I type here?' },
    'What you tell me is kept on your Bursar server, which reads it with its own grammar and a small classifier. Only if whoever runs it has added a language model is a message that they can’t read sent on to that model. You can export or wipe what I remember, or turn memory off. The chain is public: whoever knows your vault’s address can see its balance and payments, but not your names or notes.',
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
    'Your limit is for each payment: up to it I pay at once, and above it I wait for your signature. A budget bounds the sum of those payments, your agents’ and today’s too, in any 24 hours, 7 days or 30 days, so it never resets on a date. A payment over it waits as well. What you signed for, schedules, withdrawals and expenses that you only tell me of count against neither. A stricter rule applies at once, and a looser one takes your signature.',
    ['See my rules'],
  ),
  fact(
    'aboutEarning',
    { group: 'Earning', label: 'Ask how earning works', say: 'could I lose money in a market?' },
    'A market lends your USDC out. Borrowers pay the interest. Its rate changes, so I can’t promise a return, and you can lose money if it fails: it is not insured. You can ask for your money back at any time, but it comes only as far as the market has cash, and I never take it out by myself to cover a payment. Nothing goes in unless your risk policy allows it.',
    ['See where money could earn', 'Change my risk policy'],
  ),
  fact(
    'aboutUsdc',
    { group: 'Vault', label: 'Ask what USDC is', say: 'what is USDC?' },
    'USDC is a digital dollar that Circle issues: one is meant to be worth one US dollar, though it could slip, and I can’t protect you from that. It is all that I hold and pay, and whoever pays you or is paid needs a wallet address on the same network. Your vault is the USDC that I can pay from. Your ledger also counts the money that you only tell me of.',
    ['Show my address'],
  ),
  fact(
    'aboutSigning',
    { group: 'Rules', label: 'Ask about signing', say: 'why does that need my signature?' },
    'Whatever lets more be paid takes your wallet’s signature: a payment outside your rules, any schedule, a looser rule or a new agent. That way nobody who gets into this chat can do it, and neither can I. Use the button on its card, here or under Approvals, and confirm in your wallet. Until then nothing happens. A payment waits 24 hours for that, and a change an hour.',
    ['See what is waiting'],
  ),
  fact(
    'aboutReserve',
    { group: 'Rules', label: 'Ask how money is kept back', say: 'what is a reserve?' },
    'A reserve is a sum that I leave in your vault. Money that you set aside for a goal is kept back in the same way, on top of it. It moves nowhere, and you can still withdraw it, but it no longer counts as safe to spend. A payment that would dip into it, yours or an agent’s, waits for your signature. A schedule that you have signed is still paid.',
    ['See what is safe to spend', 'Keep a reserve'],
  ),
  fact(
    'aboutTrust',
    { group: 'Payees', label: 'Ask what trust and blocks do', say: 'what does trusting someone change?' },
    'A trusted address is never held for being new, or for looking like another. Your limit and budgets still apply to it. A blocked payee can’t be paid at all, by you, a schedule or an agent. Removing a contact leaves their past payments in Activity. Nobody is told that you trusted, blocked or removed them.',
    ['See my rules'],
  ),
  fact(
    'aboutSchedules',
    { group: 'Schedules', label: 'Ask how schedules work', say: 'do I have to sign each scheduled payment?' },
    'You sign a schedule once, whatever its amount, and that covers up to 30 dates within a year. Each is then paid without asking, outside your limit and budgets. Your browser can be closed, but the server must be running. If it was off, or the vault holds too little that day, the payment waits for you.',
    ['See what is due'],
  ),
  fact(
    'aboutFreezing',
    { group: 'Safety', label: 'Ask what a freeze does', say: 'what still works during a freeze?' },
    'A freeze stops all payments: yours, your agents’ and scheduled ones. A scheduled one that falls due meanwhile waits for you. You can still withdraw, be paid, ask questions and record expenses. It lasts until you say “unfreeze” and confirm in your wallet.',
    ['See if I am frozen'],
  ),
  fact(
    'aboutAgents',
    { group: 'Agents', label: 'Ask how agents work', say: 'what can an agent see and do?' },
    'When you connect an agent you sign its limits, and get a token with MCP settings to paste into it. It can only ask to pay, and see its own payments and budget: never your balance or memory. Whatever it is told, a payment over its limits or yours waits for you. Pausing keeps its token, and revoking ends it. You can connect it again later, or get a new token under Agents.',
    ['See my agents', 'Connect an agent'],
  ),
  fact(
    'aboutCap',
    { group: 'Vault', label: 'Ask what the cap is for', say: 'is there a most that the vault can hold?' },
    'The vault can hold and receive any amount. Its cap bounds only what I may pay out of it without your signature, at a time and in any 24 hours. The chain enforces that, so even a thief with this server’s key could take no more in a day.',
    ['Change the vault’s cap'],
  ),
  fact(
    'aboutLedger',
    { group: 'Ledger and goals', label: 'Ask what the ledger counts', say: 'does a cash expense come off my vault?' },
    'Your vault is the USDC that I can pay from, and only real payments change it. Your ledger also counts what you spend or receive elsewhere, once you tell me, as in “spent 12 on lunch”. Those entries show in your totals, but never change the vault’s balance.',
    ['Record an expense'],
  ),
  fact(
    'aboutWithdrawing',
    { group: 'Vault', label: 'Ask about withdrawing', say: 'where does a withdrawal go?' },
    'You can withdraw all that is in the vault, at any time. It goes to the wallet that owns the vault, which confirms it. That is not spending, and no limit or budget applies. I can’t send to a bank: for that, send the USDC from your wallet to an exchange, and sell it there.',
    ['Withdraw'],
  ),
  fact(
    'aboutReceiving',
    { group: 'Vault', label: 'Ask about being paid', say: 'can they pay me in another coin?' },
    'Ask for USDC on this vault’s network, and nothing else. I don’t see or pay other tokens, and what is sent on another network may be lost for good. USDC arrives within seconds, and then shows in your balance, your ledger and Activity.',
    ['Show my address'],
  ),
  fact(
    'aboutScams',
    { group: 'Safety', label: 'Ask about scams', say: 'does that sound like a scam?' },
    'I can’t tell who is behind a message or an address, so check with the person in a way that you already trust. A new address, a hurry, or a payment to “verify” something usually means a scam. I never need your seed phrase, and nobody honest asks for it. If you were caught: freeze, block the address, revoke agents that you doubt, sign out everywhere in Settings, and report it to the police.',
    [FREEZE, 'Block a payee'],
  ),
  fact(
    'aboutReversal',
    { group: 'Paying', label: 'Ask about mistakes', say: 'could a payment go out twice?' },
    'A payment on the chain can’t be reversed: only the payee can send it back. One order is paid at most once, even after a double click or a crash, and the same payment again within ten minutes waits for you. Before you send one again, see where the first is.',
    ['See where a payment is'],
  ),
]
