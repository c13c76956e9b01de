import type { Address } from 'viem'
import type { Holding, Snapshot } from '../../../shared/api/vault.ts'
import * as Money from '../../../shared/money.ts'
import { type Check, defineCheck, type NoRules } from '../check.ts'

// The vault would refuse what these checks deny, whatever the owner signed.

function holdingAt(vault: Snapshot | null, market: Address): Holding | undefined {
  return vault?.markets.find(({ address }) => address === market)
}

export const unknownMarket = defineCheck({
  code: 'UNKNOWN_MARKET',
  verdict: 'deny',
  facts: ['market'],
  run: ({ facts }) => !facts.market && "This market is not in the server's catalogue.",
})

/** `step` is what the owner's wallet can do about it. */
export function notListed(step: string): Check<NoRules> {
  return defineCheck({
    code: 'MARKET_NOT_LISTED',
    verdict: 'deny',
    facts: ['vault'],
    run: ({ request, facts: { vault } }) =>
      vault &&
      !holdingAt(vault, request.to)?.listing &&
      `This market is not listed on your vault. ${step} with your wallet, on the Earn screen.`,
  })
}

export const wrongAsset = defineCheck({
  code: 'WRONG_ASSET',
  verdict: 'deny',
  facts: ['vault', 'token'],
  run({ request, facts }) {
    const listing = holdingAt(facts.vault, request.to)?.listing
    return listing && listing.asset !== facts.token && 'This market does not take USDC.'
  },
})

export const noMandate = defineCheck({
  code: 'NO_MANDATE',
  verdict: 'deny',
  facts: ['vault', 'hasAgent'],
  run: ({ facts: { vault, hasAgent }, now }) =>
    vault !== null &&
    hasAgent &&
    (vault.mandate?.expiresAt ?? 0) <= now &&
    'The agent has no live mandate. Give it one on the Vault screen.',
})

/** The floor on the share price applies both ways. The ceiling applies only to money that goes in. */
export function outOfBounds(direction: 'in' | 'out'): Check<NoRules> {
  const step = direction === 'in' ? '' : ' Your wallet can still take the money out, on the Earn screen.'
  return defineCheck({
    code: 'PRICE_OUT_OF_BOUNDS',
    verdict: 'deny',
    facts: ['vault'],
    run({ request, facts }) {
      const listing = holdingAt(facts.vault, request.to)?.listing
      if (!listing) return undefined
      const { price, minPrice, maxPrice } = listing
      if (price === null) return `The market does not tell its share price.${step}`
      if (price < minPrice) return `Its share price has fallen below the floor that you listed it with.${step}`
      return (
        direction === 'in' && price > maxPrice && 'Its share price has risen above the ceiling that you listed it with.'
      )
    },
  })
}

export const overDepositCap = defineCheck({
  code: 'OVER_DEPOSIT_CAP',
  verdict: 'deny',
  facts: ['vault', 'trade'],
  run({ request, facts, now }) {
    const listing = holdingAt(facts.vault, request.to)?.listing
    if (!listing) return undefined
    const counted = listing.window.filter(({ returnsAt }) => returnsAt > now).map(({ amount }) => amount)
    return {
      on: 'amount',
      max: listing.perDay - Money.sum(counted) - facts.trade.entering,
      label: "This market's 24-hour cap",
      objection: ({ left }) =>
        `You listed this market for ${Money.usdc(listing.perDay)} in 24 hours, of which ${Money.display(left)} is left.`,
    }
  },
})

export const overPosition = defineCheck({
  code: 'OVER_POSITION',
  verdict: 'deny',
  facts: ['vault', 'trade'],
  run({ request, facts: { vault, trade } }) {
    const max = Money.left(holdingAt(vault, request.to)?.value ?? 0n, trade.leaving)
    if (max === 0n) return 'You have nothing left in this market.'
    if (trade.everything) return undefined
    return {
      on: 'amount',
      max,
      label: 'What you have in this market',
      objection: () => `You have only ${Money.usdc(max)} in this market.`,
    }
  },
})

export const locked = defineCheck({
  code: 'MARKET_LOCKED',
  verdict: 'deny',
  facts: ['vault', 'trade'],
  run({ request, facts: { vault, trade } }) {
    const holding = holdingAt(vault, request.to)
    if (!holding?.listing?.locked) return undefined
    const max = Money.left(holding.value, holding.listing.locked + trade.leaving)
    const message =
      max > 0n
        ? `This market can pay out only ${Money.usdc(max)} now.`
        : 'This market is locked, or has nothing to pay out now. Try later, or take the shares on the Earn screen.'
    if (trade.everything) return message
    return { on: 'amount', max, label: 'What this market can pay out', objection: () => message }
  },
})
