import { expect, it } from 'vitest'
import * as Kinds from './index.ts'

const address = '0x000000000000000000000000000000000000dEaD'
const amount = { amount: '1234.5' }
const terms = { name: 'Coder', perPayment: '5', perDay: '20', payees: [address], expiresAt: 1.8e12 }

/** A subject and a value for each kind whose words can be signed. */
const samples = {
  ...Object.fromEntries(['limit', 'reserve', 'earnReserve'].map((kind) => [kind, ['', amount]])),
  ...Object.fromEntries(['cooldown', 'earnCooldown'].map((kind) => [kind, ['', { seconds: 7200 }]])),
  ...Object.fromEntries(['earnShare', 'earnExposure', 'earnDailyShare'].map((kind) => [kind, ['', { percent: 30 }]])),
  ...Object.fromEntries(['earnRisk', 'earnLiquidity'].map((kind) => [kind, ['', { band: 'high' }]])),
  payeeLimit: [address, amount],
  budget: ['week', amount],
  frequency: ['day', { count: 3 }],
  goal: ['house', { name: 'Home', target: '9000', date: '2030-01-01', setAside: '10' }],
  contact: ['zoe', { name: 'Zoë', address, ens: 'zoe.eth' }],
  pin: ['zoe.eth', { address }],
  trust: [address, {}],
  removedPayee: [address, {}],
  block: [address, { name: 'eve' }],
  blockName: ['eve', {}],
  agent: ['0123456789abcdef', terms],
  agentPause: ['0123456789abcdef', {}],
  agentToken: ['0123456789abcdef', { name: 'Coder', replace: true }],
  noRetries: ['', { before: 1.8e12 }],
  earnDailyCount: ['', { count: 3 }],
  allowedProtocols: ['', { protocols: ['a', 'b'] }],
  blockedProtocol: ['a', {}],
  standing: ['house', { name: 'Home', percent: 12.5, weekly: '20', upTo: '9000' }],
}
const unsigned = ['schedule', 'identity', 'preference', 'note', 'habit', 'lead', 'timeZone', 'bill', 'categoryBudget']

// An extension and a server of different releases must build the same words, or no signature would fit.
it('keeps the words that are signed', () => {
  const words = Object.keys(Kinds.kinds)
    .filter((kind) => !unsigned.includes(kind))
    .flatMap((kind) => {
      const [subject, value] = samples[kind] ?? ['', {}]
      return [value, null].map((value) => Kinds.describeIn(1, Kinds.parse({ kind, subject, value })))
    })
  expect(words.join('\n')).toMatchInlineSnapshot(`
    "Pay up to 1,234.50 USDC at a time without asking
    Ask before every payment
    Pay 0x000000000000000000000000000000000000dEaD up to 1,234.50 USDC at a time without asking
    Use the general limit for 0x000000000000000000000000000000000000dEaD
    Spend at most 1,234.50 USDC a week
    Remove the budget per week
    Make at most 3 payments per day
    Allow any number of payments per day
    Wait 2 hours between payments
    Stop waiting between payments
    Keep 1,234.50 USDC in reserve
    Keep no reserve
    Save 9,000 USDC for "Home" (first named "house") by 2030-01-01, with 10 USDC set aside
    Forget the goal "house" and release what is set aside for it
    zoe.eth stands for 0x000000000000000000000000000000000000dEaD
    Forget the address of zoe.eth
    Trust 0x000000000000000000000000000000000000dEaD
    Stop trusting 0x000000000000000000000000000000000000dEaD
    Never pay 0x000000000000000000000000000000000000dEaD ("eve")
    Unblock 0x000000000000000000000000000000000000dEaD
    Never pay anyone named "eve"
    Unblock the name "eve"
    Ask before paying anyone new
    Stop asking before paying someone new
    Freeze all payments
    Unfreeze payments
    Turn memory off and ask before every payment
    Turn memory on and pay by the remembered rules again
    Hold everything until the rules are confirmed
    The rules on this server are mine: pay by them again
    Let the agent "Coder" spend up to 5 USDC at a time and 20 USDC a day, only to 0x000000000000000000000000000000000000dEaD, until 2027-01-15T08:00:00.000Z
    Revoke agent 0123456789abcdef
    Pause agent 0123456789abcdef
    Resume agent 0123456789abcdef
    Put at most 30% of the balance into a market at a time
    Put at most 20% of the balance into a market at a time, as by default
    Use markets of up to high risk
    Use markets of up to medium risk, as by default
    Use markets of at least high liquidity
    Use markets of at least medium liquidity, as by default
    Allow markets that use leverage
    Allow no market that uses leverage
    Put money into markets without asking
    Ask before putting money into a market
    Keep at most 30% of the balance in markets
    Allow any share of the balance in markets
    Put at most 30% of the balance into markets in 24 hours
    Allow any share of the balance to go into markets in 24 hours
    Make at most 3 deposits into markets in 24 hours
    Allow any number of deposits into markets
    Wait 2 hours between deposits into markets
    Stop waiting between deposits into markets
    Keep 1,234.50 USDC out of markets
    Keep no amount out of markets
    Allow only these protocols: "a", "b"
    Allow every protocol that is not blocked
    Block the protocol "a"
    Unblock the protocol "a"
    "Zoë" is 0x000000000000000000000000000000000000dEaD (zoe.eth)
    Forget the contact "zoe"
    Take 0x000000000000000000000000000000000000dEaD off the list of payees
    List 0x000000000000000000000000000000000000dEaD as a payee again
    Wipe all memory, and end all agents and schedules. Blocks, a freeze and bare payment records are kept
    Wipe nothing
    Give the agent "Coder" (0123456789abcdef) a new token, and end its other tokens
    Give agent 0123456789abcdef no token
    Stop asking whether an agent is retrying a payment made before 2027-01-15T08:00:00.000Z
    Ask whenever an agent may be retrying a payment whose order was lost
    Set aside 12.5% of each income and 20 USDC each week for "Home" (first named "house"), until it holds 9,000 USDC
    Stop setting money aside regularly for "house""
  `)
})

it('keeps the second wording, which differs only in its dates and times', () => {
  const changed = Object.entries(samples)
    .map(([kind, [subject, value]]) => Kinds.parse({ kind, subject, value }))
    .filter((change) => Kinds.describeIn(2, change) !== Kinds.describeIn(1, change))
  expect(changed.map((change) => Kinds.describeIn(2, change))).toEqual([
    'Save 9,000 USDC for "Home" (first named "house") by Jan 1, 2030, with 10 USDC set aside',
    `Let the agent "Coder" spend up to 5 USDC at a time and 20 USDC a day, only to ${address}, until Jan 15, 2027, 08:00 UTC`,
    'Stop asking whether an agent is retrying a payment made before Jan 15, 2027, 08:00 UTC',
  ])
  expect(Kinds.describeIn(2, Kinds.change('noRetries', '', { before: 1.8e12 + 1 }))).toMatch(/08:01 UTC$/)
})

it("keeps the words for an agent's optional terms", () => {
  const value = { ...terms, perMonth: '100', anySeller: '0.005' }
  expect(Kinds.describeIn(1, Kinds.parse({ kind: 'agent', subject: '0123456789abcdef', value }))).toBe(
    `Let the agent "Coder" spend up to 5 USDC at a time and 20 USDC a day, at most 100 USDC a month, only to ${address}, until 2027-01-15T08:00:00.000Z. Within those amounts, also let it buy from any seller, up to 0.005 USDC a purchase`,
  )
})
