import assert from 'node:assert/strict'
import { type Address, getAddress, type Hex } from 'viem'
import type { Change } from '../../shared/api/changes.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import type { Terms } from '../../shared/kinds/schedule.ts'
import { WORDINGS } from '../../shared/kinds/wordings.ts'
import { DAY, HOUR, toSeconds } from '../../shared/time.ts'
import { forms } from '../../shared/typed-data/forms.ts'
import { compute, type Inputs, type Vector } from '../vectors.ts'

export function addressOf(pair: string): Address {
  return getAddress(`0x${pair.repeat(20)}`)
}

const [payee, vault, owner, token] = [addressOf('a1'), addressOf('b2'), addressOf('c3'), addressOf('d4')]
const id: Hex = `0x${'e5'.repeat(32)}`
const time = Date.parse('2027-03-01T09:00Z')
const chainId = 8453

const once: Terms = {
  to: payee,
  amount: '1200.5',
  when: { date: '2027-03-01' },
  timeZone: 'Europe/Lisbon',
  dueTimes: [time],
  vault,
  epoch: 2,
}
const rhythms: Partial<Terms['when']>[] = [
  { every: 'day' },
  { every: 'week', interval: 2 },
  { every: 'month' },
  { every: 'month', day: 31 },
  { every: 'year' },
]
const repeating = rhythms.map((rhythm) => ({
  ...once,
  memo: 'rent',
  when: { ...once.when, ...rhythm },
  dueTimes: [time, time + 14 * DAY],
}))
const agent = { name: 'Zoë’s bot', perPayment: '0.01', perDay: '1000', expiresAt: time }

/** For each kind of change: a subject, and values that reach each of its wordings. */
const SAMPLES: Record<string, [subject: string, ...values: Record<string, unknown>[]]> = {
  limit: ['', { amount: '100' }, { amount: '0' }, { amount: '1234567.000001' }],
  payeeLimit: [payee, { amount: '250.5' }],
  budget: ['week', { amount: '300' }],
  frequency: ['hour', { count: 1 }, { count: 12 }],
  cooldown: ['', { seconds: 1 }, { seconds: 90 }, { seconds: 7200 }, { seconds: 172_800 }],
  reserve: ['', { amount: '50' }],
  goal: ['MacBook', { name: 'MacBook' }, { name: 'Laptop', target: '2000', date: '2027-06-30', setAside: '100' }],
  contact: [
    'Zoë O’Brien',
    { name: 'Zoë O’Brien', address: payee },
    { name: 'zoe o’brien', address: payee, ens: 'z.eth' },
  ],
  pin: ['zoe.eth', { address: payee }],
  trust: [payee, {}],
  removedPayee: [payee, {}],
  block: [payee, {}, { name: 'mallory' }],
  blockName: ['Mällory  Smith', {}],
  newPayees: ['', {}],
  freeze: ['', {}],
  memoryOff: ['', {}],
  review: ['', {}],
  wipe: ['', {}],
  agent: [
    '0123456789abcdef',
    agent,
    { ...agent, payees: [] },
    { ...agent, payees: [payee, owner] },
    { ...agent, perMonth: '5000', anySeller: '0.005' },
  ],
  agentPause: ['0123456789abcdef', {}],
  agentToken: ['0123456789abcdef', { name: agent.name, replace: true }, { name: agent.name, replace: false }],
  noRetries: ['', { before: time }],
  schedule: [id, once, ...repeating],
  identity: ['work', { text: 'a nurse' }],
  preference: ['tone', { text: 'Keep it short' }],
  note: ['rent', { text: 'Rent is due on the 1st' }],
  habit: ['payday', { text: 'I overspend after payday', trigger: { on: 'income', days: 3 } }],
  lead: ['grant', { name: 'Grant' }, { name: 'Grant', amount: '500', deadline: '2027-04-01' }],
  timeZone: ['', { name: 'Europe/Lisbon' }],
  categoryBudget: ['food', { amount: '150', period: 'month' }],
  bill: ['gym', { name: 'Gym', amount: '30', when: { date: '2027-03-01', every: 'month' } }],
  standing: ['tax', { name: 'Tax', percent: 25 }, { name: 'Taxes', percent: 12.5, weekly: '20', upTo: '900' }],
  earnShare: ['', { percent: 35 }],
  earnRisk: ['', { band: 'high' }],
  earnLiquidity: ['', { band: 'low' }],
  earnLeverage: ['', {}],
  earnUnasked: ['', {}],
  earnExposure: ['', { percent: 60 }],
  earnDailyShare: ['', { percent: 10 }],
  earnReserve: ['', { amount: '200' }],
  earnDailyCount: ['', { count: 1 }, { count: 3 }],
  earnCooldown: ['', { seconds: 3600 }],
  allowedProtocols: ['', { protocols: [] }, { protocols: ['Example Lend', 'Other'] }],
  blockedProtocol: ['Example Trade', {}],
}

function changes(): Change[] {
  const lacking = Object.keys(Kinds.kinds).filter((kind) => !SAMPLES[kind])
  assert.deepEqual(lacking, [], 'Add a sample of each new kind of change to releases/pin/samples.ts.')
  return Object.entries(SAMPLES).flatMap(([kind, [subject, ...values]]) =>
    [...values, null].map((value) => ({ kind, subject, value })),
  )
}

function inputs(): Inputs {
  const order = { chainId, vault, owner, actor: 'owner', key: 'invoice-17', index: 0 }
  const request = { kind: 'payment', to: payee, amount: '60000000' } as const
  const terms = { chainId, vault, id, token, payee, amount: '60500000', dueTimes: [time], validFor: HOUR, epoch: 2 }
  const fieldValues = { address: payee, 'address[]': [payee, owner], bool: true, uint256: 7 }
  const row = { id: `0x${'f6'.repeat(32)}`, to: payee, amount: '40000000' } as const
  const named = {
    id: `0x${'17'.repeat(32)}`,
    to: owner,
    amount: '1250500000',
    name: 'Zoë',
    memo: 'March "wages"',
  } as const
  const holdings = [
    { token, amount: '0' },
    { token: addressOf('28'), amount: `${10n ** 20n}` },
  ]
  const move = { chainId, from: vault, to: addressOf('39'), nonce: 7, deadline: toSeconds(time), holdings }
  return {
    paymentId: [
      order,
      { ...order, index: 1 },
      { ...order, chainId: 84532 },
      { ...order, actor: 'agent:0123456789abcdef' },
      { ...order, key: 'chat:0:Fäktura №17' },
      { ...order, vault: addressOf('00') },
    ],
    runId: [{ schedule: id, due: time }],
    fingerprint: [
      [request],
      [{ ...request, memo: 'café "rent"' }],
      [{ ...request, name: 'zoe.eth' }],
      [request, { ...request, to: owner, amount: '1' }],
      ...(['x402', 'allocation', 'redemption'] as const).map((kind) => [{ ...request, kind }]),
    ],
    change: changes().flatMap((change) => WORDINGS.map((wording) => ({ ...change, wording }))),
    proposal: [
      {
        id,
        chainId,
        owner,
        server: 'https://bursar.example',
        expiresAt: time,
        changes: [
          { kind: 'limit', subject: '', value: { amount: '100' }, replaces: 0 },
          { kind: 'block', subject: payee, value: null, replaces: 17 },
        ],
      },
    ],
    approval: [{ ...terms, series: false }],
    allocation: [{ ...terms, series: false }],
    schedule: [once, ...repeating.slice(0, 1)].map((series) => ({ series: { ...series, id }, chainId, token })),
    form: Object.entries(forms).map(([name, fields]) => ({
      name,
      chainId,
      to: vault,
      message: Object.fromEntries(fields.map((field) => [field.name, fieldValues[field.type]])),
    })),
    sheet: [[row], [named, row]].map((rows) => ({ chainId, vault, id, token, rows, expiresAt: time, epoch: 2 })),
    move: [[], [{ agent: payee, token }]].map((grants) => ({ ...move, grants })),
  }
}

export function vectors(): Vector[] {
  return (Object.entries(inputs()) as [Vector['of'], unknown[]][]).flatMap(([of, all]) =>
    all.map((given) => ({ of, given, result: compute(of, given) })),
  )
}
