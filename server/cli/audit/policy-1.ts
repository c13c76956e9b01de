import * as Money from '../../../shared/money.ts'
import * as Name from '../../../shared/reading/name.ts'

// Version 1 of the policy, without its wording, kept so that its journalled verdicts can be replayed. Never change it.

type Window = { amount: string; returnsAt: number }[]
type Listing = Record<'asset' | 'perDay' | 'minPrice' | 'maxPrice' | 'locked', string> & {
  price: string | null
  window: Window
}
type Vault = {
  address: string
  balance: string
  paused: boolean
  mandate: { perPayment: string; perDay: string; expiresAt: number; allowlistOnly: boolean } | null
  allowlist: string[]
  window: Window
  markets: { address: string; value: string; listing: Listing | null }[]
}

/** The fields of every kind of rule together. Each kind has only its own. */
type Terms = Record<'amount' | 'setAside' | 'perPayment' | 'perDay' | 'address' | 'band', string> &
  Record<'count' | 'percent' | 'expiresAt', number> & { payees?: string[]; protocols: string[] }

type Input = {
  request: Record<'actor' | 'to' | 'amount' | 'total', string> & {
    kind: 'payment' | 'x402' | 'allocation' | 'redemption'
    name?: string
    count: number
    approved: boolean
    missed?: string
  }
  rules: { kind: string; subject: string; value: Terms; signed: boolean }[]
  facts: Record<'hasAgent' | 'paidBefore' | 'repeated' | 'rejected', boolean> & {
    token: string
    factory: string
    vault: Vault | null
    inFlight: { all: string; mandated: string }
    spent: Record<string, { amount: string; count: number }>
    lookalike: string | null
    market?: { protocol: string; risk: string; liquidity: string; leverage: boolean }
    trade?: { enteringAll: string; entering: string; leaving: string; everything: boolean }
  }
  now: number
}

/** `objects` gives a number where a rule can object more than once. If it throws, the rule objects. */
type Rule = { code: string; verdict: 'hold' | 'deny'; objects: () => unknown; holdsSchedules: boolean }

const ZERO = `0x${'0'.repeat(40)}`
const BANDS = ['low', 'medium', 'high']
const { from: usdc, left, sum } = Money

function hold(code: string, objects: Rule['objects'], { holdsSchedules = false } = {}): Rule {
  return { code, verdict: 'hold', objects, holdsSchedules }
}

function deny(code: string, objects: Rule['objects'], { holdsSchedules = false } = {}): Rule {
  return { code, verdict: 'deny', objects, holdsSchedules }
}

function known<Fact>(fact: Fact | undefined): Fact {
  if (fact === undefined) throw new Error('A fact is missing.')
  return fact
}

function rulesFor({ request, rules, facts, now }: Input): Rule[] {
  const { kind, to, name, count } = request
  const { vault, market } = facts
  const [amount, total] = [usdc(request.amount), usdc(request.total)]
  const all = (of: string): Input['rules'] => rules.filter((rule) => rule.kind === of)
  const find = (of: string, subject = ''): Input['rules'][number] | undefined =>
    all(of).find((rule) => rule.subject === subject)
  const terms = (of: string, subject = ''): Terms | undefined => find(of, subject)?.value
  const breaks = (of: string, test: (value: Terms) => boolean): boolean => {
    const value = terms(of)
    return value !== undefined && test(value)
  }
  const spent = (span: string): bigint => usdc(known(facts.spent[span]).amount)
  const countWith = (span: string): number => known(facts.spent[span]).count + count
  const inWindow = (window: Window): bigint =>
    sum(window.filter(({ returnsAt }) => returnsAt > now).map((entry) => usdc(entry.amount)))
  const available = left(usdc(vault?.balance ?? '0'), usdc(facts.inFlight.all))
  const holding = vault?.markets.find(({ address }) => address === to)
  const listing = holding?.listing
  const byAgent = request.actor.startsWith('agent:')
  const agent = byAgent ? terms('agent', request.actor.slice('agent:'.length)) : undefined
  const familiar = facts.paidBefore || find('trust', to) !== undefined

  function limit(): bigint | undefined {
    const [own, general] = [find('payeeLimit', to), terms('limit')]
    if (own?.signed) return usdc(own.value.amount)
    return general && Money.min(usdc(general.amount), usdc((own?.value ?? general).amount))
  }
  function overMandate(): boolean {
    if (!vault || !facts.hasAgent) return false
    const { mandate } = vault
    if (!mandate || mandate.expiresAt <= now || amount > usdc(mandate.perPayment)) return true
    if (mandate.allowlistOnly && !vault.allowlist.includes(to)) return true
    return total > left(usdc(mandate.perDay), inWindow(vault.window) + usdc(facts.inFlight.mandated))
  }
  function belowReserve(): boolean {
    const kept = usdc(terms('reserve')?.amount ?? '0') + sum(all('goal').map(({ value }) => usdc(value.setAside)))
    return vault !== null && kept > 0n && total > left(available, kept)
  }

  const blocked = deny(
    'PAYEE_BLOCKED',
    () => find('block', to) || (name !== undefined && find('blockName', Name.key(name))),
  )
  const noVault = deny('NO_VAULT', () => !vault)
  const frozen = deny('FROZEN', () => find('freeze') || vault?.paused)
  const insufficient = deny('INSUFFICIENT_FUNDS', () => vault && total > available, { holdsSchedules: true })
  const unconfirmed = hold('RULES_UNCONFIRMED', () => find('review'), { holdsSchedules: true })

  const spending = [
    deny('INVALID_PAYEE', () => [ZERO, facts.token, facts.factory, vault?.address].includes(to) || market || holding),
    blocked,
    noVault,
    frozen,
    insufficient,
    deny('AGENT_ENDED', () => byAgent && (agent?.expiresAt ?? 0) <= now),
    unconfirmed,
    hold('NO_RULES', () => find('memoryOff') || (!request.approved && limit() === undefined), { holdsSchedules: true }),
    hold('OVER_LIMIT', () => amount > (limit() ?? amount)),
    hold('OVER_LIMIT', () => agent && amount > usdc(agent.perPayment)),
    hold(
      'OVER_BUDGET',
      () => all('budget').filter(({ subject, value }) => total > left(usdc(value.amount), spent(subject))).length,
    ),
    hold('OVER_BUDGET', () => agent && total > left(usdc(agent.perDay), spent('agent'))),
    hold(
      'TOO_FREQUENT',
      () => all('frequency').filter(({ subject, value }) => countWith(subject) > value.count).length,
    ),
    hold('TOO_FREQUENT', () => find('cooldown') && countWith('cooldown') > 1),
    hold('OVER_MANDATE', overMandate),
    hold('NEW_PAYEE', () => !agent?.payees?.includes(to) && (agent || find('newPayees')) && !familiar),
    hold('PAYEE_NOT_LISTED', () => agent?.payees?.includes(to) === false),
    hold('LOOKALIKE', () => facts.lookalike && !familiar),
    hold('NAME_CHANGED', () => name !== undefined && (terms('pin', name)?.address ?? to) !== to),
    hold('REJECTED_BEFORE', () => facts.rejected),
    hold('BELOW_RESERVE', belowReserve),
  ]
  if (kind === 'x402') return spending
  if (kind === 'payment')
    return [
      ...spending,
      hold('REPEAT', () => facts.repeated),
      hold('MISSED', () => request.missed, { holdsSchedules: true }),
    ]

  const trading = [
    noVault,
    frozen,
    deny('NO_MANDATE', () => vault && facts.hasAgent && (vault.mandate?.expiresAt ?? 0) <= now),
    deny('MARKET_NOT_LISTED', () => vault && !listing),
    deny('WRONG_ASSET', () => listing && listing.asset !== facts.token),
    deny('PRICE_OUT_OF_BOUNDS', () => {
      if (!listing) return false
      if (listing.price === null || BigInt(listing.price) < BigInt(listing.minPrice)) return true
      return kind === 'allocation' && BigInt(listing.price) > BigInt(listing.maxPrice)
    }),
  ]
  const position = (): bigint => left(usdc(holding?.value ?? '0'), usdc(known(facts.trade).leaving))
  if (kind === 'redemption')
    return [
      ...trading,
      deny('OVER_POSITION', () => position() === 0n || (!known(facts.trade).everything && amount > position())),
      deny('MARKET_LOCKED', () => {
        const locked = usdc(listing?.locked ?? '0')
        return locked !== 0n && (known(facts.trade).everything || amount > left(position(), locked))
      }),
    ]

  const deployed = (): bigint =>
    Money.toCents(sum(vault?.markets.map(({ value }) => usdc(value)) ?? [])) + usdc(known(facts.trade).enteringAll)
  const share = (percent: number): bigint => ((available + deployed()) * BigInt(percent)) / 100n
  const allowedBand = (of: string): number => BANDS.indexOf(terms(of)?.band ?? 'medium')
  const protocol = Name.key(market?.protocol ?? '')
  return [
    deny('UNKNOWN_MARKET', () => !market),
    blocked,
    deny('RISK_TOO_HIGH', () => market && BANDS.indexOf(market.risk) > allowedBand('earnRisk')),
    deny('LIQUIDITY_TOO_LOW', () => market && BANDS.indexOf(market.liquidity) < allowedBand('earnLiquidity')),
    deny('LEVERAGE', () => market?.leverage && !find('earnLeverage')),
    deny('PROTOCOL_BLOCKED', () => market && find('blockedProtocol', protocol)),
    deny('PROTOCOL_NOT_ALLOWED', () => market && terms('allowedProtocols')?.protocols.includes(protocol) === false),
    deny('OVER_SHARE', () => amount > share(terms('earnShare')?.percent ?? 20) && vault),
    deny('OVER_EXPOSURE', () => breaks('earnExposure', ({ percent }) => total > left(share(percent), deployed()))),
    deny('OVER_DAILY_SHARE', () =>
      breaks('earnDailyShare', ({ percent }) => total > left(share(percent), spent('day'))),
    ),
    deny('BELOW_RESERVE', () => breaks('earnReserve', (value) => total > left(available, usdc(value.amount)))),
    deny('TOO_FREQUENT', () => breaks('earnDailyCount', (value) => countWith('day') > value.count)),
    deny('TOO_FREQUENT', () => find('earnCooldown') && countWith('cooldown') > 1),
    hold('ASK_FIRST', () => find('memoryOff') || !find('earnUnasked')),
    ...trading,
    deny(
      'OVER_DEPOSIT_CAP',
      () =>
        listing && amount > left(usdc(listing.perDay), inWindow(listing.window) + usdc(known(facts.trade).entering)),
    ),
    insufficient,
    deny('BELOW_RESERVE', belowReserve),
    unconfirmed,
  ]
}

function objections({ objects }: Rule): number {
  try {
    const found = objects()
    return typeof found === 'number' ? found : Number(Boolean(found))
  } catch {
    return 1
  }
}

/** The verdict and the reasons' codes that version 1 gave for an input in its journalled form. */
export function decideVersion1(journalled: unknown): { verdict: string; reasons: { code: string }[] } {
  const input = journalled as Input
  const waits = (rule: Rule): boolean => rule.holdsSchedules && input.request.actor === 'schedule'
  const reasons = rulesFor(input)
    .filter((rule) => rule.verdict === 'deny' || !input.request.approved || waits(rule))
    .flatMap((rule) => Array<Rule>(objections(rule)).fill(rule))
  const denied = reasons.some((rule) => rule.verdict === 'deny' && !waits(rule))
  return { verdict: denied ? 'deny' : reasons[0] ? 'hold' : 'approve', reasons }
}
