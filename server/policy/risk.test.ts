import fc from 'fast-check'
import { expect, it } from 'vitest'
import * as Kinds from '../../shared/kinds/index.ts'
import { RISK_KINDS } from '../../shared/kinds/risk.ts'
import * as Money from '../../shared/money.ts'
import { DAY, MINUTE, SECOND } from '../../shared/time.ts'
import { decide } from '../actions/judge.ts'
import { DEPOSITS, windowKey } from './ceiling.ts'
import { Input } from './input.ts'

const [MARKET, TOKEN, VAULT] = ['1', '2', '3'].map((digit) => `0x${digit.repeat(40)}`)
const usdc = Money.from
const rule = (kind, value = {}, subject = '') => ({ kind, subject, value, signed: true })
const made = (amount, count = 1) => ({ amount: usdc(amount), count })

/** 800 spendable and 200 earning, in a market that is exactly on the default ceilings. */
function input({ amount = '200', rules = [], unasked = true, ...more } = {}) {
  const terms = { asset: TOKEN, perDay: usdc('1000'), minPrice: 9n, maxPrice: 11n, price: 10n, window: [], locked: 0n }
  const holding = { address: MARKET, value: usdc('199.999999'), listing: { ...terms, ...more.listing } }
  const mandate = { perPayment: 1n, perDay: 1n, expiresAt: 2000, allowlistOnly: false }
  const vault = { address: VAULT, block: 1, balance: usdc('800'), paused: false, epoch: 0, allowlist: [], window: [] }
  return {
    request: {
      kind: 'allocation',
      actor: 'owner',
      to: MARKET,
      amount: usdc(amount),
      total: usdc(amount),
      count: 1,
      approved: false,
      ...more.request,
    },
    rules: unasked ? [rule('earnUnasked'), ...rules] : rules,
    facts: {
      token: TOKEN,
      factory: TOKEN,
      hasAgent: true,
      vault: { ...vault, version: 2, predecessor: null, mandate, markets: [holding], ...more.vault },
      inFlight: { all: 0n, mandated: 0n },
      paidBefore: false,
      blockedName: null,
      lookalike: null,
      repeated: false,
      rejected: false,
      market: { protocol: 'Example Lend', risk: 'medium', liquidity: 'medium', leverage: false, ...more.market },
      trade: { enteringAll: 0n, entering: 0n, leaving: 0n, everything: false, ...more.trade },
      ...more.facts,
    },
    spent: Object.fromEntries([DAY, MINUTE, SECOND].map((span) => [windowKey({ scope: DEPOSITS, span }), made('200')])),
    now: 1000,
  }
}
const codes = (options) => decide(input(options)).reasons.map(({ code }) => code)
const under = (...rules) => ({ rules })
const only = (...protocols) => rule('allowedProtocols', { protocols })
const blocked = rule('blockedProtocol', {}, 'example lend')

it.each([
  ['OVER_SHARE', { amount: '200.000001' }],
  ['RISK_TOO_HIGH', { market: { risk: 'high' } }],
  ['RISK_TOO_HIGH', under(rule('earnRisk', { band: 'low' }))],
  ['LIQUIDITY_TOO_LOW', { market: { liquidity: 'low' } }],
  ['LEVERAGE', { market: { leverage: true } }],
  ['OVER_EXPOSURE', under(rule('earnExposure', { percent: 39 }))],
  ['OVER_DAILY_SHARE', under(rule('earnDailyShare', { percent: 39 }))],
  ['BELOW_RESERVE', under(rule('earnReserve', { amount: '600.000001' }))],
  ['BELOW_RESERVE', under(rule('reserve', { amount: '601' }))],
  ['TOO_FREQUENT', under(rule('earnDailyCount', { count: 1 }))],
  ['TOO_FREQUENT', under(rule('earnCooldown', { seconds: 60 }))],
  ['PROTOCOL_NOT_ALLOWED', under(only())],
  ['PROTOCOL_NOT_ALLOWED', under(only('example trade'))],
  ['PROTOCOL_BLOCKED', under(only('example lend'), blocked)],
  ['PAYEE_BLOCKED', under(rule('block', {}, MARKET))],
  ['UNKNOWN_MARKET', { facts: { market: null } }],
  ['MARKET_NOT_LISTED', { amount: '1', vault: { markets: [] } }],
  ['WRONG_ASSET', { listing: { asset: VAULT } }],
  ['PRICE_OUT_OF_BOUNDS', { listing: { price: 8n } }],
  ['PRICE_OUT_OF_BOUNDS', { listing: { price: 12n } }],
  ['PRICE_OUT_OF_BOUNDS', { listing: { price: null } }],
  [
    'OVER_DEPOSIT_CAP',
    { listing: { window: [{ amount: usdc('700'), returnsAt: 1001 }] }, trade: { entering: usdc('101') } },
  ],
  ['NO_MANDATE', { vault: { mandate: null } }],
  ['FROZEN', under(rule('freeze'))],
])('denies %s (%#), signed or not, and replays from the journal', (code, options) => {
  for (const approved of [false, true]) {
    const judged = input({ ...options, request: { approved } })
    expect(decide(judged)).toMatchObject({ verdict: 'deny', reasons: [{ code }] })
    expect(decide(Input.parse(JSON.parse(JSON.stringify(Input.encode(judged)))))).toEqual(decide(judged))
  }
})

it('passes exactly on every ceiling', () => {
  const shares = ['earnExposure', 'earnDailyShare'].map((kind) => rule(kind, { percent: 40 }))
  const rules = [...shares, rule('earnReserve', { amount: '600' }), rule('earnDailyCount', { count: 2 })]
  expect(codes(under(...rules, only('example lend')))).toEqual([])
})

it('asks by default and while memory is off, and a signature lifts that', () => {
  expect(decide(input({ unasked: false }))).toMatchObject({ verdict: 'hold', reasons: [{ code: 'ASK_FIRST' }] })
  expect(codes(under(rule('memoryOff')))).toEqual(['ASK_FIRST'])
  expect(codes({ unasked: false, request: { approved: true } })).toEqual([])
})

it('lets money out whatever the risk policy says, but no more than is there', () => {
  const out = { request: { kind: 'redemption' }, unasked: false, rules: [blocked], listing: { price: 12n } }
  expect(codes({ ...out, amount: '199' })).toEqual([])
  expect(codes(out)).toEqual(['OVER_POSITION'])
  expect(codes({ ...out, trade: { everything: true } })).toEqual([])
  expect(codes({ ...out, amount: '100', trade: { leaving: usdc('100') } })).toEqual(['OVER_POSITION'])
})

it('takes out no more than a market would pay, and offers no more to a payment that is short', () => {
  const out = { request: { kind: 'redemption' }, listing: { locked: usdc('149.999999') } }
  expect(codes({ ...out, amount: '50' })).toEqual([])
  expect(codes({ ...out, amount: '50.000001' })).toEqual(['MARKET_LOCKED'])
  expect(codes({ ...out, amount: '50', trade: { leaving: 1n } })).toEqual(['MARKET_LOCKED'])
  expect(codes({ ...out, amount: '1', trade: { everything: true } })).toEqual(['MARKET_LOCKED'])

  const offered = (amount, listing) =>
    decide(input({ amount, listing, request: { kind: 'payment' } })).reasons.find((one) => one.shortfall)?.shortfall
  expect(offered('850', out.listing)).toBe('50')
  expect(offered('851', out.listing)).toBeUndefined()
  expect(offered('850', { price: 8n })).toBeUndefined()
})

it('calls no change tighter that makes a verdict milder, and words each value apart', () => {
  const bands = ['low', 'medium', 'high']
  const shares = [0, 10, 20, 30, 50, 100].map((percent) => ({ percent }))
  const values = {
    earnShare: shares,
    earnExposure: shares,
    earnDailyShare: shares,
    earnRisk: bands.map((band) => ({ band })),
    earnLiquidity: bands.map((band) => ({ band })),
    earnLeverage: [{}],
    earnUnasked: [{}],
    blockedProtocol: [{}],
    earnReserve: ['0', '500', '750'].map((amount) => ({ amount })),
    earnDailyCount: [0, 1, 2].map((count) => ({ count })),
    earnCooldown: [1, 60].map((seconds) => ({ seconds })),
    allowedProtocols: [[], ['example lend'], ['other'], ['other', 'example lend']].map((protocols) => ({ protocols })),
  }
  const band = fc.constantFrom(...bands)
  const market = fc.record({ risk: band, liquidity: band, leverage: fc.boolean() })
  const property = fc.property(market, fc.integer({ min: 1, max: 400 }), (market, amount) => {
    for (const kind of RISK_KINDS) {
      const subject = kind === 'blockedProtocol' ? 'example lend' : ''
      const all = [undefined, ...values[kind]]
      const objections = all.map((value) => {
        const rules = value ? [rule(kind, value, subject)] : []
        return codes({ market, amount: `${amount}`, unasked: false, rules })
      })
      for (const [i, old] of all.entries())
        for (const [j, next] of all.entries())
          if (Kinds.get(kind).tightens(old, next, {}))
            expect(objections[j]).toEqual(expect.arrayContaining(objections[i]))
      expect(new Set(all.map((value) => Kinds.get(kind).describe(value, subject))).size).toBe(all.length)
    }
  })
  fc.assert(property, { numRuns: 40 })
})
