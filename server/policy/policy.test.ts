import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { ZERO } from '../../shared/address.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import * as Money from '../../shared/money.ts'
import { DAY, MINUTE, PERIODS } from '../../shared/time.ts'
import { decide, restsOnSnapshot } from '../actions/judge.ts'
import { PAYMENTS, windowKey } from './ceiling.ts'
import { forAgent } from './disclosure.ts'
import { Input } from './input.ts'
import { paymentChecks } from './lists.ts'
import { roomUnder } from './room.ts'

const [ALICE, TOKEN, VAULT, OTHER, FACTORY] = ['1', '2', '3', '4', '5'].map((digit) => `0x${digit.repeat(40)}`)
const AGENT = 'a'.repeat(16)
const usdc = Money.from
const rule = (kind, subject, value, signed = false) => ({ kind, subject, value, signed })
const limit = rule('limit', '', { amount: '100' }, true)
const agent = (more) => rule('agent', AGENT, { name: 'Bot', perPayment: '80', perDay: '90', expiresAt: 2000, ...more })
const mandate = { perPayment: usdc('500'), perDay: usdc('1000'), expiresAt: 2000, allowlistOnly: false }

const SPANS = { ...PERIODS, cooldown: MINUTE, agent: DAY, agentMonth: PERIODS.month }
const keyOf = (name) => windowKey({ scope: name.startsWith('agent') ? `agent:${AGENT}` : PAYMENTS, span: SPANS[name] })
const spent = (name, amount, count = 1) => ({ [keyOf(name)]: { amount: usdc(amount), count } })
const nothingSpent = Object.assign({}, ...Object.keys(SPANS).map((name) => spent(name, '0', 0)))

function input({ amount = '60', request = {}, rules = [limit], facts = {}, vault = {}, spent = nothingSpent } = {}) {
  const snapshot = { address: VAULT, block: 1, balance: usdc('1000'), paused: false, epoch: 0, mandate, allowlist: [] }
  return {
    request: {
      kind: 'payment',
      actor: 'owner',
      to: ALICE,
      amount: usdc(amount),
      total: usdc(amount),
      count: 1,
      approved: false,
      ...request,
    },
    rules,
    facts: {
      token: TOKEN,
      factory: FACTORY,
      hasAgent: true,
      vault: { ...snapshot, version: 2, predecessor: null, window: [], markets: [], ...vault },
      inFlight: { all: 0n, mandated: 0n },
      paidBefore: false,
      blockedName: null,
      lookalike: null,
      repeated: false,
      rejected: false,
      market: null,
      ...facts,
    },
    spent,
    now: 1000,
  }
}

const also = (...rules) => ({ rules: [limit, ...rules] })
const byAgent = { request: { actor: `agent:${AGENT}` } }
const known = { paidBefore: true }

describe('the table', () => {
  it.each([
    ['deny', 'INVALID_PAYEE', { request: { to: ZERO } }],
    ['deny', 'INVALID_PAYEE', { request: { to: TOKEN } }],
    ['deny', 'INVALID_PAYEE', { request: { to: FACTORY } }],
    ['deny', 'INVALID_PAYEE', { vault: { predecessor: ALICE } }],
    ['deny', 'INVALID_PAYEE', { request: { to: VAULT } }],
    ['deny', 'PAYEE_BLOCKED', also(rule('trust', ALICE, {}), rule('block', ALICE, {}))],
    ['deny', 'PAYEE_BLOCKED', { ...also(rule('blockName', 'a.eth', {})), request: { name: 'a.eth' } }],
    ['deny', 'PAYEE_BLOCKED', { ...also(rule('blockName', 'al', {})), facts: { blockedName: 'al' } }],
    ['deny', 'NO_VAULT', { facts: { vault: null } }],
    ['deny', 'FROZEN', also(rule('freeze', '', {}))],
    ['deny', 'FROZEN', { vault: { paused: true } }],
    ['deny', 'INSUFFICIENT_FUNDS', { facts: { inFlight: { all: usdc('940.000001'), mandated: 0n } } }],
    ['deny', 'AGENT_ENDED', byAgent],
    ['deny', 'AGENT_ENDED', { ...byAgent, ...also(agent({ expiresAt: 1000 })), facts: known }],
    ['deny', 'AGENT_PAUSED', { ...byAgent, ...also(agent(), rule('agentPause', AGENT, {})), facts: known }],
    ['hold', 'MAYBE_PAID', { ...also(agent()), request: { ...byAgent.request, maybePaid: true }, facts: known }],
    ['hold', 'INSUFFICIENT_FUNDS', { ...byAgent, ...also(agent()), facts: known, vault: { balance: 1n } }],
    [
      'deny',
      'INSUFFICIENT_FUNDS',
      { ...also(agent()), request: { ...byAgent.request, approved: true }, vault: { balance: 1n } },
    ],
    ['hold', 'NO_RULES', { rules: [] }],
    ['hold', 'NO_RULES', { rules: [rule('payeeLimit', ALICE, { amount: '90' })] }],
    ['hold', 'NO_RULES', also(rule('memoryOff', '', {}))],
    ['hold', 'RULES_UNCONFIRMED', also(rule('review', '', {}))],
    ['hold', 'RULES_UNCONFIRMED', { ...also(rule('review', '', {})), request: { actor: 'schedule', approved: true } }],
    ['hold', 'OVER_LIMIT', { amount: '100.000001' }],
    ['hold', 'OVER_LIMIT', also(rule('payeeLimit', ALICE, { amount: '59' }))],
    ['hold', 'OVER_LIMIT', { amount: '150', ...also(rule('payeeLimit', ALICE, { amount: '200' })) }],
    ['hold', 'OVER_LIMIT', { amount: '81', ...byAgent, ...also(agent()), facts: known }],
    ['hold', 'OVER_BUDGET', { ...also(rule('budget', 'week', { amount: '300' })), spent: spent('week', '241') }],
    ['hold', 'OVER_BUDGET', { ...also(rule('budget', 'day', { amount: '99' })), request: { total: usdc('100') } }],
    ['hold', 'OVER_BUDGET', { ...byAgent, ...also(agent()), facts: known, spent: spent('agent', '31') }],
    ['hold', 'TOO_FREQUENT', { ...also(rule('frequency', 'day', { count: 2 })), spent: spent('day', '2', 2) }],
    ['hold', 'TOO_FREQUENT', { ...also(rule('cooldown', '', { seconds: 60 })), spent: spent('cooldown', '1') }],
    ['hold', 'OVER_MANDATE', { vault: { mandate: null } }],
    ['hold', 'OVER_MANDATE', { vault: { mandate: { ...mandate, expiresAt: 1000 } } }],
    ['hold', 'OVER_MANDATE', { vault: { mandate: { ...mandate, perPayment: usdc('59') } } }],
    ['hold', 'OVER_MANDATE', { vault: { mandate: { ...mandate, allowlistOnly: true }, allowlist: [OTHER] } }],
    ['hold', 'OVER_MANDATE', { vault: { window: [{ amount: usdc('941'), returnsAt: 1001 }] } }],
    ['hold', 'NEW_PAYEE', also(rule('newPayees', '', {}))],
    ['hold', 'NEW_PAYEE', { ...byAgent, ...also(agent()) }],
    ['hold', 'PAYEE_NOT_LISTED', { ...byAgent, ...also(agent({ payees: [OTHER] })), facts: known }],
    ['hold', 'LOOKALIKE', { facts: { lookalike: OTHER } }],
    ['hold', 'NAME_CHANGED', { ...also(rule('pin', 'a.eth', { address: OTHER })), request: { name: 'a.eth' } }],
    ['hold', 'REPEAT', { facts: { repeated: true } }],
    ['hold', 'REJECTED_BEFORE', { facts: { rejected: true } }],
    [
      'hold',
      'BELOW_RESERVE',
      also(rule('reserve', '', { amount: '900' }), rule('goal', 'g', { name: 'G', setAside: '41' })),
    ],
  ])('gives %s for %s (row %#)', (verdict, code, given) => {
    const decision = decide(input(given))
    expect([decision.verdict, decision.reasons.map((reason) => reason.code)]).toEqual([verdict, [code]])
  })

  it.each([
    ['exactly the limit', { amount: '100' }],
    ['exactly the budget', { ...also(rule('budget', 'day', { amount: '300' })), spent: spent('day', '240') }],
    ['exactly down to the reserve', also(rule('reserve', '', { amount: '940' }))],
    ["a payee's signed limit", { amount: '150', ...also(rule('payeeLimit', ALICE, { amount: '200' }, true)) }],
    ['allowance that has come back', { vault: { window: [{ amount: usdc('1000'), returnsAt: 1000 }] } }],
    ['a trusted lookalike', { ...also(rule('trust', ALICE, {})), facts: { lookalike: OTHER } }],
    ["a payee on the agent's list", { ...byAgent, ...also(agent({ payees: [ALICE] })) }],
    ['a repeated x402 purchase', { request: { kind: 'x402' }, facts: { repeated: true } }],
    ['what the owner signed, over every cap', { amount: '900', rules: [], request: { approved: true } }],
  ])('approves %s', (_, given) => {
    expect(decide(input(given))).toMatchObject({ verdict: 'approve', reasons: [] })
  })

  it('reports every reason, and the memories that it used', () => {
    const decision = decide(input({ amount: '150', ...also(rule('block', ALICE, {})) }))
    expect(decision.verdict).toBe('deny')
    expect(decision.reasons.map(({ message }) => message)).toEqual([
      'You blocked this payee.',
      '150 is over your 100 USDC limit.',
    ])
    expect(decision.used.map(({ text }) => text)).toEqual([
      `Never pay ${ALICE}`,
      'Pay up to 100 USDC at a time without asking',
    ])
  })

  it('never passes a rule that it cannot evaluate', () => {
    const decision = decide(input({ ...also(rule('budget', 'day', { amount: '300' })), spent: {} }))
    expect(decision).toMatchObject({ verdict: 'hold', reasons: [{ code: 'OVER_BUDGET' }] })
    const withoutFact = decide(input({ facts: { rejected: undefined } }))
    expect(withoutFact).toMatchObject({ verdict: 'hold', reasons: [{ code: 'REJECTED_BEFORE' }] })
  })
})

describe('properties', () => {
  const amount = fc.constantFrom('0', '10', '60', '100', '150', '400', '990')
  const flag = fc.constant({})
  const slots = [
    ['limit', '', fc.record({ amount })],
    ['payeeLimit', ALICE, fc.record({ amount })],
    ['budget', 'day', fc.record({ amount })],
    ['reserve', '', fc.record({ amount })],
    ['goal', 'g', fc.record({ name: fc.constant('G'), setAside: amount })],
    ['frequency', 'day', fc.record({ count: fc.nat(3) })],
    ['cooldown', '', fc.record({ seconds: fc.constant(60) })],
    ['agent', AGENT, fc.record({ perPayment: amount, perDay: amount }).map((caps) => agent(caps).value)],
    ...['trust', 'block'].map((kind) => [kind, ALICE, flag]),
    ['agentPause', AGENT, flag],
    ...['newPayees', 'freeze', 'memoryOff', 'review'].map((kind) => [kind, '', flag]),
  ]
  const anyRule = ([kind, subject, value]) => fc.tuple(value, fc.boolean()).map((made) => rule(kind, subject, ...made))
  const rules = fc
    .tuple(...slots.map((slot) => fc.option(anyRule(slot), { freq: slot[0] === 'limit' ? 5 : 2 })))
    .chain((all) => fc.subarray(all.slice(2)).map((some) => [...all.slice(0, 2), ...some].filter(Boolean)))
  const cases = fc
    .record({
      amount: amount.filter((value) => value !== '0'),
      rules,
      request: fc.record({ actor: fc.constantFrom('owner', 'owner', `agent:${AGENT}`) }),
      facts: fc.record({ paidBefore: fc.boolean(), lookalike: fc.constantFrom(null, null, OTHER) }),
    })
    .map(input)
  const strictness = (given) => ['approve', 'hold', 'deny'].indexOf(decide(given).verdict)

  it('never gives a milder verdict after a change that needs no signature', () => {
    const change = fc
      .constantFrom(...slots)
      .chain(([kind, subject, value]) => fc.option(value).map((next) => rule(kind, subject, next)))
    let stricter = 0
    fc.assert(
      fc.property(cases, change, (before, next) => {
        const old = before.rules.find(({ kind }) => kind === next.kind)
        const general = before.rules.find(({ kind }) => kind === 'limit')
        const surroundings = { limit: general && usdc(general.value.amount), signed: old?.signed ?? false }
        fc.pre(Kinds.get(next.kind).tightens(old?.value, next.value ?? undefined, surroundings))
        const others = before.rules.filter((one) => one !== old)
        const after = { ...before, rules: next.value ? [...others, { ...next, signed: surroundings.signed }] : others }
        expect(strictness(after)).toBeGreaterThanOrEqual(strictness(before))
        stricter += strictness(after) - strictness(before)
      }),
      { numRuns: 5000 },
    )
    expect(stricter).toBeGreaterThan(100)
  })

  it("never gives a milder verdict after a change to an agent's terms that needs no signature", () => {
    const figure = fc.constantFrom(undefined, '10', '60')
    const terms = fc
      .record({ perMonth: figure, anySeller: figure, payees: fc.constantFrom(undefined, [], [ALICE]) })
      .map(agent)
    const order = fc.record({
      amount: fc.constantFrom('10', '60', '61'),
      request: fc.record({ actor: fc.constant(`agent:${AGENT}`), kind: fc.constantFrom('payment', 'x402') }),
      facts: fc.record({ paidBefore: fc.boolean() }),
    })
    let stricter = 0
    fc.assert(
      fc.property(order, terms, terms, (given, old, next) => {
        fc.pre(Kinds.get('agent').tightens(old.value, next.value, { limit: undefined, signed: true }))
        const [before, after] = [old, next].map((one) => strictness(input({ ...given, ...also(one) })))
        expect(after).toBeGreaterThanOrEqual(before)
        stricter += after - before
      }),
      { numRuns: 1000 },
    )
    expect(stricter).toBeGreaterThan(20)
  })

  it("lets the owner's approval lift holds, and never denials", () => {
    fc.assert(
      fc.property(cases, (given) => {
        const signed = decide({ ...given, request: { ...given.request, approved: true } })
        expect(signed.verdict).toBe(decide(given).verdict === 'deny' ? 'deny' : 'approve')
      }),
      { numRuns: 500 },
    )
  })

  it('leaves exactly as much room as it would approve', () => {
    let withRoom = 0
    fc.assert(
      fc.property(cases, (given) => {
        const { each, total } = roomUnder(paymentChecks, given)
        const passes = (amount, sum = amount, count = 1) =>
          decide({ ...given, request: { ...given.request, amount, total: sum, count } }).verdict === 'approve'
        expect(passes(each + 1n)).toBe(false)
        if (each === 0n) return void expect(total).toBe(0n)
        const paymentsFor = (sum) => Number((sum + each - 1n) / each)
        expect(passes(each, total, paymentsFor(total))).toBe(true)
        expect(passes(each, total + 1n, paymentsFor(total + 1n))).toBe(false)
        withRoom++
      }),
      { numRuns: 2000 },
    )
    expect(withRoom).toBeGreaterThan(50)
  })

  it("answers an agent that is over its own terms in one way, whatever the owner's funds and limits", () => {
    const figures = ['limit', 'payeeLimit', 'budget', 'reserve', 'goal', 'frequency', 'cooldown', 'memoryOff', 'review']
    const answer = (owners, balance, amount) => {
      const rules = [...owners.filter(({ kind }) => figures.includes(kind)), agent()]
      const given = input({ ...byAgent, amount, rules, facts: known, vault: { balance: usdc(balance) } })
      const decision = decide(given)
      return { ...forAgent(decision), readsChain: restsOnSnapshot({ input: given, decision }) }
    }
    fc.assert(
      fc.property(rules, amount, fc.constantFrom('80.000001', '150', '5000'), (owners, balance, asked) => {
        expect(answer(owners, balance, asked)).toEqual(answer([limit], '1000', asked))
        // Within its terms it gets reason codes, and no figure.
        for (const { message } of answer(owners, balance, '60').reasons) expect(message).not.toMatch(/\d/)
      }),
      { numRuns: 300 },
    )
  })

  it('gives the same decision from the journalled form of its input', () => {
    fc.assert(
      fc.property(cases, (given) => {
        expect(decide(Input.decode(JSON.parse(JSON.stringify(Input.encode(given)))))).toEqual(decide(given))
      }),
    )
  })
})
