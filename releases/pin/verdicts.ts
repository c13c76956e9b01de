import fc from 'fast-check'
import { decide, journalled } from '../../server/actions/judge.ts'
import { DEPOSITS, PAYMENTS, windowKey } from '../../server/policy/ceiling.ts'
import type { Input } from '../../server/policy/input.ts'
import { ZERO } from '../../shared/address.ts'
import type { ActionKind } from '../../shared/api/payments.ts'
import type { Holding, Snapshot } from '../../shared/api/vault.ts'
import { from as usdc } from '../../shared/money.ts'
import { DAY, MINUTE, PERIODS } from '../../shared/time.ts'
import { addressOf } from './samples.ts'

const [PAYEE, OTHER, TOKEN, FACTORY] = [addressOf('a1'), addressOf('b2'), addressOf('c3'), addressOf('d4')]
const [VAULT, MARKET] = [addressOf('e5'), addressOf('f6')]
const AGENT = '0123456789abcdef'
const NOW = 1000
const MIXTURES = 150

const mandate = { perPayment: usdc('500'), perDay: usdc('1000'), expiresAt: 2000, allowlistOnly: false }
const market = { protocol: 'Example Lend', risk: 'low', liquidity: 'high', leverage: false } as const
const trade = { enteringAll: 0n, entering: 0n, leaving: 0n, everything: false }

const SPANS: Record<string, number> = { ...PERIODS, cooldown: MINUTE, agent: DAY }

function windowsOf(name: string): string[] {
  const scopes = name === 'agent' ? [`agent:${AGENT}`] : [PAYMENTS, DEPOSITS]
  return scopes.map((scope) => windowKey({ scope, span: SPANS[name] ?? 0 }))
}

/** A request that is approved. */
function plain(kind: ActionKind): Input {
  const trades = kind === 'allocation' || kind === 'redemption'
  const none = { amount: 0n, count: 0 }
  const amount = usdc('60')
  const listing = {
    asset: TOKEN,
    perDay: usdc('500'),
    minPrice: 90n,
    maxPrice: 110n,
    price: 100n,
    window: [],
    locked: 0n,
  }
  return {
    request: { kind, actor: 'owner', to: trades ? MARKET : PAYEE, amount, total: amount, count: 1, approved: false },
    rules: [
      { kind: 'limit', subject: '', value: { amount: '100' }, signed: true },
      { kind: 'earnUnasked', subject: '', value: {}, signed: true },
    ],
    facts: {
      token: TOKEN,
      factory: FACTORY,
      hasAgent: true,
      vault: {
        address: VAULT,
        version: 2,
        predecessor: null,
        block: 1,
        balance: usdc('1000'),
        paused: false,
        epoch: 0,
        mandate,
        allowlist: [],
        window: [],
        markets: [{ address: MARKET, value: usdc('100.004'), listing }],
      },
      inFlight: { all: 0n, mandated: 0n },
      paidBefore: false,
      blockedName: null,
      lookalike: null,
      repeated: false,
      rejected: false,
      market: trades ? market : null,
      trade,
    },
    spent: Object.fromEntries(
      Object.keys(SPANS)
        .flatMap(windowsOf)
        .map((key) => [key, none]),
    ),
    now: NOW,
  }
}

type Edit = (input: Input) => unknown

function request(fields: Partial<Input['request']>): Edit {
  return (input) => Object.assign(input.request, fields)
}
function facts(fields: Partial<Input['facts']>): Edit {
  return (input) => Object.assign(input.facts, fields)
}
function vault(fields: Partial<Snapshot>): Edit {
  return (input) => Object.assign(input.facts.vault ?? {}, structuredClone(fields))
}
function listing(fields: Partial<Holding['listing']>): Edit {
  return (input) => Object.assign(input.facts.vault?.markets[0]?.listing ?? {}, fields)
}
function spent(span: string, amount: string, count = 1): Edit {
  return (input) => windowsOf(span).map((key) => (input.spent[key] = { amount: usdc(amount), count }))
}
function rule(kind: string, subject: string, value: Record<string, unknown> | null, signed = false): Edit {
  return (input) => {
    input.rules = input.rules.filter((one) => one.kind !== kind || one.subject !== subject)
    if (value) input.rules.push({ kind, subject, value, signed })
  }
}
function amount(text: string): Edit {
  return request({ amount: usdc(text), total: usdc(text) })
}
function agent(terms: object = {}): Edit[] {
  const value = { name: 'Bot', perPayment: '80', perDay: '90', expiresAt: 2000, ...terms }
  return [request({ actor: `agent:${AGENT}` }), rule('agent', AGENT, value)]
}

/** Each departs from the plain request in one way. Where a figure decides, there is one on either side of it. */
const CIRCUMSTANCES: Edit[][] = [
  [],
  ...[ZERO, TOKEN, FACTORY, VAULT, MARKET].map((to) => [request({ to })]),
  ...['100', '100.000001', '100.004001', '220', '220.000001', '1000', '1000.000001'].map((text) => [amount(text)]),
  [request({ approved: true })],
  [request({ total: usdc('1200'), count: 20 })],
  [request({ actor: 'schedule', approved: true })],
  [request({ actor: 'schedule', approved: true, missed: 'Mar 1' })],
  [request({ actor: 'schedule', approved: true }), vault({ balance: 0n })],
  [request({ actor: `agent:${AGENT}` })],
  agent(),
  [...agent(), rule('agentPause', AGENT, {})],
  [...agent(), request({ maybePaid: true })],
  agent({ expiresAt: NOW }),
  agent({ payees: [PAYEE] }),
  agent({ payees: [OTHER] }),
  ...['59.999999', '60'].map((perPayment) => agent({ perPayment })),
  ...['30', '30.000001'].map((text) => [...agent(), spent('agent', text)]),
  ...[PAYEE, MARKET].map((address) => [rule('block', address, {})]),
  [rule('blockName', 'a.eth', {}), request({ name: 'A.eth' })],
  ...[PAYEE, OTHER].map((address) => [rule('pin', 'a.eth', { address }), request({ name: 'a.eth' })]),
  [rule('trust', PAYEE, {})],
  ...['freeze', 'memoryOff', 'review', 'newPayees', 'earnLeverage'].map((kind) => [rule(kind, '', {})]),
  ...['limit', 'earnUnasked'].map((kind) => [rule(kind, '', null)]),
  [rule('payeeLimit', PAYEE, { amount: '59' })],
  ...[true, false].map((signed) => [rule('payeeLimit', PAYEE, { amount: '200' }, signed), amount('150')]),
  ...['240', '240.000001'].map((text) => [rule('budget', 'week', { amount: '300' }), spent('week', text)]),
  ...['day', 'month'].map((period) => [rule('budget', period, { amount: '59' })]),
  ...[1, 2].map((count) => [rule('frequency', 'hour', { count: 2 }), spent('hour', '2', count)]),
  ...[1, 2].map((count) => [rule('earnDailyCount', '', { count: 2 }), spent('day', '2', count)]),
  ...['cooldown', 'earnCooldown'].flatMap((kind) =>
    [0, 1].map((count) => [rule(kind, '', { seconds: 60 }), spent('cooldown', '0', count)]),
  ),
  ...['reserve', 'earnReserve'].flatMap((kind) =>
    ['940', '940.000001'].map((text) => [rule(kind, '', { amount: text })]),
  ),
  [rule('reserve', '', { amount: '900' }), rule('goal', 'g', { name: 'G', setAside: '41' })],
  [rule('budget', 'day', { amount: '300' }), (input) => (input.spent = {})],
  [facts({ vault: null })],
  [facts({ hasAgent: false }), vault({ mandate: null })],
  [facts({ paidBefore: true })],
  [facts({ lookalike: OTHER })],
  [facts({ repeated: true })],
  [facts({ rejected: true })],
  [facts({ inFlight: { all: usdc('940.000001'), mandated: 0n } })],
  [facts({ inFlight: { all: 0n, mandated: usdc('940.000001') } })],
  [vault({ paused: true })],
  [vault({ mandate: null })],
  [vault({ mandate: { ...mandate, expiresAt: NOW } })],
  [vault({ mandate: { ...mandate, perPayment: usdc('59') } })],
  ...[PAYEE, OTHER].map((listed) => [vault({ mandate: { ...mandate, allowlistOnly: true }, allowlist: [listed] })]),
  ...[NOW, NOW + 1].map((returnsAt) => [vault({ window: [{ amount: usdc('941'), returnsAt }] })]),
  ...[NOW, NOW + 1].map((returnsAt) => [listing({ window: [{ amount: usdc('441'), returnsAt }] })]),
  [vault({ markets: [] })],
  [vault({ markets: [{ address: MARKET, value: usdc('100'), listing: null }] })],
  [listing({ asset: OTHER })],
  ...[null, 89n, 90n, 110n, 111n].map((price) => [listing({ price })]),
  ...['40.004', '40.004001', '100.004'].map((text) => [listing({ locked: usdc(text) })]),
  [facts({ market: null })],
  [facts({ trade: undefined })],
  ...(['medium', 'high'] as const).map((risk) => [facts({ market: { ...market, risk } })]),
  ...(['medium', 'low'] as const).map((liquidity) => [facts({ market: { ...market, liquidity } })]),
  [facts({ market: { ...market, leverage: true } })],
  [facts({ market: { ...market, risk: 'high' } }), rule('earnRisk', '', { band: 'high' })],
  [facts({ market: { ...market, liquidity: 'low' } }), rule('earnLiquidity', '', { band: 'low' })],
  [facts({ trade: { ...trade, everything: true } })],
  [facts({ trade: { ...trade, entering: usdc('441'), enteringAll: usdc('441') } })],
  ...['50', '100.004'].map((text) => [facts({ trade: { ...trade, leaving: usdc(text) } })]),
  [rule('blockedProtocol', 'example lend', {})],
  ...['example lend', 'other'].map((name) => [rule('allowedProtocols', '', { protocols: [name] })]),
  ...[5, 6].map((percent) => [rule('earnShare', '', { percent })]),
  ...[14, 15].map((percent) => [rule('earnExposure', '', { percent })]),
  ...['50', '50.000001'].map((text) => [rule('earnDailyShare', '', { percent: 10 }), spent('day', text)]),
]

/** Decisions as the journal records them: for each kind of request, every circumstance, and seeded mixtures of them. */
export function verdicts(): object[] {
  const mixture = fc.shuffledSubarray(CIRCUMSTANCES, { minLength: 2, maxLength: 6 }).map((some) => some.flat())
  return (['payment', 'x402', 'allocation', 'redemption'] as const).flatMap((kind, seed) =>
    [...CIRCUMSTANCES, ...fc.sample(mixture, { seed, numRuns: MIXTURES })].map((edits) => {
      const input = plain(kind)
      for (const edit of edits) edit(input)
      return journalled(input, decide(input))
    }),
  )
}
