import { HTTPFacilitatorClient } from '@x402/core/server'
import { ExactEvmScheme as SellerScheme } from '@x402/evm/exact/server'
import { paymentMiddleware, x402ResourceServer } from '@x402/hono'
import { Hono } from 'hono'
import type { Address } from 'viem'
import * as Money from '../../shared/money.ts'
import { listen, startFacilitator } from './facilitator.ts'
import { type Network, randomAddress } from './network.ts'

/** A shop behind the official x402 middleware and facilitator. `/goods/2.5` costs 2.5 USDC. */
export type Seller = { url: string; payTo: Address; visits(): number; stop(): void }

export async function startSeller(chain: Network): Promise<Seller> {
  const facilitator = await startFacilitator(chain)
  const network = `eip155:${chain.id}` as const
  const payTo = randomAddress()
  const priceOf = (path: string): string => `${Money.from(path.split('/').at(-1) ?? '')}`
  const extra = { name: 'USDC', version: '2' }
  let visits = 0
  const shop = await listen(
    new Hono()
      .use((_, next) => {
        visits++
        return next()
      })
      .use(
        paymentMiddleware(
          {
            '/goods/*': {
              accepts: {
                scheme: 'exact',
                network,
                payTo,
                maxTimeoutSeconds: 60,
                price: ({ path }) => ({ asset: chain.token, amount: priceOf(path), extra }),
              },
            },
          },
          new x402ResourceServer(new HTTPFacilitatorClient({ url: facilitator.url })).register(
            network,
            new SellerScheme(),
          ),
        ),
      )
      .all('*', async (c) => c.text(`the goods${await c.req.text()}`)),
  )
  return {
    url: shop.url,
    payTo,
    visits: () => visits,
    stop() {
      shop.stop()
      facilitator.stop()
    },
  }
}
