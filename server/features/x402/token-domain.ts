import { BursarError } from '../../../shared/errors.ts'
import { domainOf, type TokenDomain } from '../../../shared/typed-data/deposit.ts'
import type { Chain } from '../../chain/chain.ts'
import type { Core } from '../../core.ts'

const known = new WeakMap<Chain, TokenDomain>()

/** The domain in which the vault vouches for a transfer. The chain is asked once. */
export async function tokenDomain({ chain, log }: Core): Promise<TokenDomain> {
  try {
    const domain = known.get(chain) ?? (await domainOf(chain.client, chain.id, chain.token))
    known.set(chain, domain)
    return domain
  } catch (error) {
    log.warn({ err: error }, 'The token could not be read')
    throw new BursarError('CHAIN_UNAVAILABLE', 'The chain is not answering, so the offer was not read. Try again.', 503)
  }
}
