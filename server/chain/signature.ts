import {
  type Address,
  type Hex,
  isErc6492Signature,
  parseErc6492Signature,
  parseSignature,
  recoverAddress,
  serializeSignature,
  size,
} from 'viem'
import { BursarError } from '../../shared/errors.ts'
import type { Chain } from './chain.ts'

export type VerifyOptions = {
  owner: Address
  /** The messages that the signature may be over. */
  hashes: Hex[]
  signature: Hex
  /** The HTTP status of a refusal. */
  status?: number
}

export type Verified = {
  /** Which of the hashes was signed. */
  index: number
  /** In the form that contracts take: with no ERC-6492 wrapper, and a key's ending in 27 or 28. */
  signature: Hex
  /** The call that deploys the owner's smart wallet, if no contract can check the signature until it is made. */
  deployment?: { to: Address; data: Hex }
}

async function find({ client }: Chain, { owner, hashes, signature }: VerifyOptions): Promise<Verified | undefined> {
  for (const [index, hash] of size(signature) === 65 ? hashes.entries() : [])
    if ((await recoverAddress({ hash, signature }).catch(() => undefined)) === owner)
      return { index, signature: serializeSignature(parseSignature(signature)) }
  for (const [index, hash] of hashes.entries())
    if (await client.verifyHash({ address: owner, hash, signature }).catch(() => false)) return { index, signature }
  return undefined
}

function unwrap(wrapped: Hex): Omit<Verified, 'index'> | undefined {
  try {
    const { address: to, data, signature } = parseErc6492Signature(wrapped)
    return to && data && !isErc6492Signature(signature) ? { signature, deployment: { to, data } } : undefined
  } catch {
    return undefined
  }
}

/** A wallet may go on wrapping its signatures after it is deployed, so the inner one is tried alone first. */
async function findWrapped(chain: Chain, options: VerifyOptions): Promise<Verified | undefined> {
  const inner = unwrap(options.signature)
  if (!inner) return undefined
  const alone = await find(chain, { ...options, signature: inner.signature })
  if (alone) return alone
  const whole = await find(chain, options)
  return whole && { index: whole.index, ...inner }
}

/** Finds which message the owner signed: by key, or else as a smart wallet (ERC-1271, ERC-6492) on the chain. */
export async function verify(chain: Chain, options: VerifyOptions): Promise<Verified> {
  const { owner, signature, status = 400 } = options
  const verified = await (size(signature) > 32 && isErc6492Signature(signature) ? findWrapped : find)(chain, options)
  if (verified) return verified
  throw new BursarError('INVALID_SIGNATURE', `That is not ${owner}'s signature of this message.`, status)
}
