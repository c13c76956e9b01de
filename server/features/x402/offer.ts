import type { Address, Hex } from 'viem'
import { z } from 'zod'
import type { PurchaseRequest } from '../../../shared/api/agents.ts'
import * as f from '../../../shared/api/fields.ts'
import { base, baseSepolia } from '../../../shared/chains.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import * as Schema from '../../../shared/schema.ts'
import type { Chain } from '../../chain/chain.ts'

const Option = z.looseObject({
  scheme: z.string().max(100),
  network: z.string().max(100),
  asset: z.string().max(100),
  extra: z.looseObject({ assetTransferMethod: z.string().max(100).optional() }).nullish(),
})
type Option = z.infer<typeof Option>

const Required = z.looseObject({
  x402Version: z.literal([1, 2], 'Bursar speaks versions 1 and 2 of x402.'),
  resource: z.looseObject({ url: z.string() }).optional(),
  accepts: z.array(Option).min(1).max(100),
})
type Required = z.infer<typeof Required>

const Terms = z.object({
  payTo: f.address,
  amount: z
    .string()
    .regex(/^\d{1,30}$/, 'An x402 amount is a whole number of atomic units.')
    .transform((units) => Money.format(BigInt(units)))
    .pipe(f.amount),
  maxTimeoutSeconds: z.number().default(60),
})

/** Version 1 of x402 identifies a network by name, not by chain id. */
const NETWORKS: Record<number, string> = { [base.id]: 'base', [baseSepolia.id]: 'base-sepolia' }

/** The payment option that Bursar picked from a 402 response. All of it is untrusted data from the seller. */
export type Offer = { to: Address; amount: bigint; seconds: number; url: string; option: Option; required: Required }

function decode(given: PurchaseRequest['paymentRequired']): unknown {
  if (typeof given !== 'string') return given
  try {
    return JSON.parse(Buffer.from(given, 'base64').toString())
  } catch {
    throw new BursarError(
      'INVALID_X402',
      "paymentRequired must be the 402's PAYMENT-REQUIRED header, or a JSON object.",
    )
  }
}

function unsupportedPart({ id, token }: Chain, { scheme, network, asset, extra }: Option): string | undefined {
  if (network !== `eip155:${id}` && network !== NETWORKS[id]) return `the network "${network}"`
  if (asset.toLowerCase() !== token.toLowerCase()) return `the asset "${asset}"`
  if (scheme !== 'exact') return `the scheme "${scheme}"`
  const method = extra?.assetTransferMethod ?? 'eip3009'
  return method === 'eip3009' ? undefined : `the transfer method "${method}"`
}

/** Picks the first option that the vault can pay: an exact EIP-3009 transfer of this chain's USDC. */
export function read(chain: Chain, given: PurchaseRequest['paymentRequired']): Offer {
  const required = Schema.parse(Required, decode(given))
  const option = required.accepts.find((one) => !unsupportedPart(chain, one))
  if (!option) {
    const asked = [...new Set(required.accepts.map((one) => unsupportedPart(chain, one)))].slice(0, 5).join(' or ')
    const message = `The seller asks for ${asked}. Bursar pays exact amounts of USDC on eip155:${chain.id}, by EIP-3009.`
    throw new BursarError('UNSUPPORTED_X402', message)
  }
  const terms = Schema.parse(Terms, { amount: option.maxAmountRequired, ...option })
  // The URL's query string is dropped, since it may hold the agent's secrets.
  const [url = ''] = String(required.resource?.url ?? option.resource ?? '').split(/[?#\p{C}]/u)
  const found = { to: terms.payTo, amount: Money.from(terms.amount), seconds: terms.maxTimeoutSeconds }
  return { ...found, url: [...url].slice(0, 140).join(''), option, required }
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
  // The vault does not read the signature. Any will do but one of 65 bytes, which would be checked as a key's.
  const payload = { authorization, signature: id }
  const { x402Version, resource, extensions } = required
  const [name, body] =
    x402Version === 1
      ? ['X-PAYMENT', { x402Version, scheme: option.scheme, network: option.network, payload }]
      : ['PAYMENT-SIGNATURE', { x402Version, resource, accepted: option, payload, extensions }]
  return { [name]: Buffer.from(JSON.stringify(body)).toString('base64') }
}
