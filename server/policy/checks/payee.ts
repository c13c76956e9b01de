import * as Address from '../../../shared/address.ts'
import { type Case, defineCheck } from '../check.ts'
import { unlessAnySeller } from './agent.ts'

function isFamiliar({ facts, rules }: Case<{ trust: 'payee' }, 'paidBefore'>): boolean {
  return facts.paidBefore || rules.trust !== undefined
}

export const invalidPayee = defineCheck({
  code: 'INVALID_PAYEE',
  verdict: 'deny',
  facts: ['token', 'factory', 'market', 'vault'],
  run({ request: { to }, facts }) {
    if (to === Address.ZERO) return 'That is the zero address. Money sent there is lost.'
    if (to === facts.token) return 'That is the USDC contract itself. Money sent there is lost.'
    if (to === facts.factory) return 'That is the contract that makes vaults. Money sent there is lost.'
    if (facts.market || facts.vault?.markets.some(({ address }) => address === to))
      return 'That is a market. A payment to it buys no shares and is lost: use the Earn screen.'
    if (to === facts.vault?.predecessor) return 'That is the old address of your own vault.'
    return to === facts.vault?.address && 'That is your own vault.'
  },
})

export const blocked = defineCheck({
  code: 'PAYEE_BLOCKED',
  verdict: 'deny',
  rules: { block: 'payee', blockName: 'payeeName' },
  facts: ['blockedName'],
  run: ({ rules }) => (rules.block || rules.blockName) && 'You blocked this payee.',
})

export const newPayee = defineCheck({
  code: 'NEW_PAYEE',
  verdict: 'hold',
  rules: { agent: 'agent', newPayees: 'single', trust: 'payee' },
  facts: ['paidBefore'],
  run(given) {
    const { agent } = given.rules
    if (agent?.payees?.includes(given.request.to)) return undefined
    if (!agent && !given.rules.newPayees) return undefined
    const message = 'You have never paid this address or approved a payment to it, and it is not marked as trusted.'
    return !isFamiliar(given) && unlessAnySeller(given, { message })
  },
})

export const lookalike = defineCheck({
  code: 'LOOKALIKE',
  verdict: 'hold',
  rules: { trust: 'payee' },
  facts: ['lookalike', 'paidBefore'],
  run(given) {
    const address = given.facts.lookalike
    if (!address || isFamiliar(given)) return undefined
    return { address, message: 'This looks like an address that you know, but it is a different one.' }
  },
})

export const nameChanged = defineCheck({
  code: 'NAME_CHANGED',
  verdict: 'hold',
  rules: { pin: 'ensName' },
  run({ rules: { pin }, request: { name, to } }) {
    if (!pin || pin.address === to) return undefined
    return { address: pin.address, message: `${name} now points to another address than it did before.` }
  },
})

export const repeat = defineCheck({
  code: 'REPEAT',
  verdict: 'hold',
  facts: ['repeated'],
  run: ({ facts }) => facts.repeated && 'The same amount was ordered for this payee in the last 10 minutes.',
})

export const rejectedBefore = defineCheck({
  code: 'REJECTED_BEFORE',
  verdict: 'hold',
  facts: ['rejected'],
  run: ({ facts }) => facts.rejected && 'You rejected the last three payments to this payee.',
})
