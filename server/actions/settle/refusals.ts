import { decodeErrorResult, type Hex } from 'viem'
import { vaultAbi } from '../../../shared/generated/abi.ts'

type ErrorName = Extract<(typeof vaultAbi)[number], { type: 'error' }>['name']

const CAUSES: Partial<Record<ErrorName, string>> = {
  VaultPaused: 'the vault is paused',
  NotAgent: "this server's agent has no mandate",
  MandateExpired: "the agent's mandate has expired",
  OverPerPayment: "it is over the mandate's cap per payment",
  OverPerDay: "it is over the mandate's cap for 24 hours",
  PayeeNotAllowed: "the payee is not on the vault's allowlist",
  InvalidPayee: 'the vault cannot pay that address',
  IdUsed: 'its id was already used or voided',
  TransferFailed: 'the token refused the transfer, as it does when funds are short',
  NotDue: 'it was not yet due',
  ApprovalExpired: 'your approval had expired',
  ApprovalRevoked: 'your approval was revoked',
  InvalidSignature: "the signature is not the owner's",
  InvalidValidity: 'its time had run out',
  MarketNotListed: 'the market is not listed',
  OverDepositCap: "it is over the market's cap for 24 hours",
  PriceOutOfBounds: "the market's share price is outside your bounds",
}

/** How USDC, and the test token, say that a balance is short. */
const SHORT = /exceeds balance|^0xe450d38c/

/** ERC-4626's usual errors for a withdrawal, and for a redemption, of more than a market allows. */
const LOCKED = /^0x(fe9cceec|b94abeec)/

/** What USDC says when its issuer has stopped a transfer. */
const ISSUER: Record<string, string> = {
  'Blacklistable: account is blacklisted': "USDC's issuer has blacklisted the sender or the recipient",
  'Pausable: paused': "USDC's issuer has paused all transfers",
}

function causeOf(data: Hex): string | undefined {
  if (LOCKED.test(data)) return 'the market is locked, or cannot pay out that much now'
  if (SHORT.test(data)) return 'the vault held too little'
  try {
    const { errorName, args } = decodeErrorResult({ abi: vaultAbi, data })
    return SHORT.test(String(args)) ? 'the vault held too little' : (ISSUER[String(args)] ?? CAUSES[errorName])
  } catch {
    return undefined
  }
}

/** A revert in plain words. */
export function describeRevert(data: Hex | undefined): string {
  const cause = data && causeOf(data)
  return `The chain refused it${cause ? `: ${cause}` : ''}.`
}
