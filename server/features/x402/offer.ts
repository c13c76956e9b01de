import { type Address, concat, type Hex } from 'viem'
import { z } from 'zod'
import type { PurchaseRequest } from '../../../shared/api/agents.ts'
import * as f from '../../../shared/api/fields.ts'
import { base, baseSepolia } from '../../../shared/chains.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import * as Schema from '../../../shared/schema.ts'
import type { TokenDomain } from '../../../shared/typed-data/deposit.ts'

const word = z.string().max(100)

const Option = z.looseObject({
  scheme: word,
  network: word,
  asset: word,
  extra: z
    .looseObject({
      assetTransferMethod: word.nullish(),
      // The EIP-712 domain in which the facilitator will check the transfer.
      name: word.nullish(),
      version: z.union([word, z.number()]).nullish(),
      verifyingContract: word.nullish(),
    })
    .nullish(),
})
type Option = z.infer<typeof Option>

/** Its options are read one at a time, so that a malformed one does not spoil the others. */
const Required = z.looseObject({
  x402Version: z.literal([1, 2], 'Bursar speaks versions 1 and 2 of x402.'),
  accepts: z.array(z.unknown()).min(1).max(100),
})
type Required = z.infer<typeof Required>

const Resource = z.object({ url: z.string() })

const Terms = z.object({
  payTo: f.address,
  amount: z
    .string()
    .regex(/^\d{1,30}$/, 'An x402 amount is a whole number of atomic units.')
    .transform((units) => Money.format(BigInt(units)))
    .pipe(f.amount),
  maxTimeoutSeconds: z.number().nullish(),
})

/** Version 1 of x402 identifies a network by name, not by chain id. */
const NETWORKS: Record<number, string> = { [base.id]: 'base', [baseSepolia.id]: 'base-sepolia' }

/** The payment option that Bursar picked from a 402 response. All of it is untrusted data from the seller. */
export type Offer = { to: Address; amount: bigint; seconds: number; url: string; option: Option; required: Required }

function decode(given: PurchaseRequest['paymentRequired']): unknown {
  if (typeof given !== 'string') return given
  try {
    return JSON.parse(given.trimStart().startsWith('{') ? given : Buffer.from(given, 'base64').toString())
  } catch {
    throw new BursarError(
      'INVALID_X402',
      "paymentRequired must be the 402's PAYMENT-REQUIRED header, or its JSON. If the header is malformed, send the body.",
    )
  }
}

function unsupportedPart(domain: TokenDomain, { scheme, network, asset, extra }: Option): string | undefined {
  const token = domain.verifyingContract.toLowerCase()
  if (network !== `eip155:${domain.chainId}` && network !== NETWORKS[domain.chainId]) return `the network "${network}"`
  if (asset.toLowerCase() !== token) return `the asset "${asset}"`
  if (scheme !== 'exact') return `the scheme "${scheme}"`
  const { assetTransferMethod: method, name, version, verifyingContract: contract } = extra ?? {}
  if (method && method !== 'eip3009') return `the transfer method "${method}"`
  // The vault vouches for a transfer only in the token's own domain.
  if (name && name !== domain.name) return `the signing domain "${name}"`
  if (version && `${version}` !== domain.version) return `version "${version}" of the signing domain`
  return contract && contract.toLowerCase() !== token ? `the signing domain of "${contract}"` : undefined
}

function offerOf(required: Required, option: Option, terms: z.infer<typeof Terms>): Offer {
  const resource = Resource.safeParse(required.resource).data?.url ?? option.resource
  // The URL's query string is dropped, since it may hold the agent's secrets.
  const [url = ''] = typeof resource === 'string' ? resource.split(/[?#\p{C}]/u) : []
  return {
    to: terms.payTo,
    amount: Money.from(terms.amount),
    seconds: terms.maxTimeoutSeconds ?? 60,
    url: [...url].slice(0, 140).join(''),
    option,
    required,
  }
}

/** Picks the first option that the vault can pay: an exact EIP-3009 transfer of this chain's USDC. */
export function read(domain: TokenDomain, given: PurchaseRequest['paymentRequired']): Offer {
  const required = Schema.parse(Required, decode(given))
  const unsupported = new Set<string>()
  let badTerms: z.ZodError | undefined
  let malformed: z.ZodError | undefined
  for (const candidate of required.accepts) {
    const { data: option, error } = Option.safeParse(candidate)
    malformed ??= error
    if (!option) continue
    const part = unsupportedPart(domain, option)
    if (part) {
      unsupported.add(part)
      continue
    }
    const { amount, maxAmountRequired } = option
    const price = required.x402Version === 1 ? (maxAmountRequired ?? amount) : (amount ?? maxAmountRequired)
    const terms = Terms.safeParse({ ...option, amount: price })
    if (terms.success) return offerOf(required, option, terms.data)
    badTerms ??= terms.error
  }
  // The refusal is about the option that came nearest to being paid.
  const fault = badTerms ?? (unsupported.size === 0 ? malformed : undefined)
  if (fault) throw Schema.refusal(fault)
  const asked = [...unsupported].slice(0, 5).join(' or ')
  const paid = `exact amounts of USDC on eip155:${domain.chainId}, by EIP-3009, in the signing domain "${domain.name}"`
  throw new BursarError('UNSUPPORTED_X402', `The seller asks for ${asked}. Bursar pays ${paid}.`)
}

/** The header that pays an offer from the vault, once the vault has recorded this transfer. */
export function headersFor(
  { to, amount, option, required }: Offer,
  { vault, id, validBefore }: { vault: Address; id: Hex; validBefore: number },
): Record<string, string> {
  const authorization = {
    from: vault,
    to,
    value: `${amount}`,
    validAfter: '0',
    validBefore: `${validBefore}`,
    nonce: id,
  }
  // The vault does not read the signature. Facilitators refuse one of under 65 bytes, and check one of exactly 65 as a
  // key's. They pass a longer one to the token, which asks the vault.
  const payload = { authorization, signature: concat([id, id, id]) }
  const { x402Version, resource, extensions } = required
  const [name, body] =
    x402Version === 1
      ? ['X-PAYMENT', { x402Version, scheme: option.scheme, network: option.network, payload }]
      : ['PAYMENT-SIGNATURE', { x402Version, resource, accepted: option, payload, extensions }]
  return { [name]: Buffer.from(JSON.stringify(body)).toString('base64') }
}
