import { once } from 'node:events'
import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { serve } from '@hono/node-server'
import { x402Facilitator } from '@x402/core/facilitator'
import { HTTPFacilitatorClient } from '@x402/core/server'
import { toFacilitatorEvmSigner } from '@x402/evm'
import { ExactEvmScheme as FacilitatorScheme } from '@x402/evm/exact/facilitator'
import { ExactEvmScheme as SellerScheme } from '@x402/evm/exact/server'
import { paymentMiddleware, x402ResourceServer } from '@x402/hono'
import { Hono } from 'hono'
import { type Address, createWalletClient, http, publicActions } from 'viem'
import * as Money from '../../shared/money.ts'
import { type Network, randomAddress } from './network.ts'

/** A shop behind the official x402 middleware and facilitator. `/goods/2.5` costs 2.5 USDC. */
export type Seller = { url: string; payTo: Address; visits(): number; stop(): void }

async function listen(app: Hono): Promise<{ url: string; server: Server }> {
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false }) as Server
  await once(server, 'listening')
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, server }
}

async function createFacilitator({ client, url, id, account: newAccount }: Network): Promise<Hono> {
  const account = await newAccount()
  const wallet = createWalletClient({ account, chain: client.chain, transport: http(url), pollingInterval: 25 })
  const signer = { ...wallet.extend(publicActions), address: account.address }
  const scheme = new FacilitatorScheme(toFacilitatorEvmSigner(signer as Parameters<typeof toFacilitatorEvmSigner>[0]))
  const facilitator = new x402Facilitator().register(`eip155:${id}`, scheme)
  return new Hono()
    .get('/supported', (c) => c.json(facilitator.getSupported()))
    .post('/:step{verify|settle}', async (c) => {
      const { paymentPayload, paymentRequirements } = await c.req.json()
      const step = c.req.param('step') === 'verify' ? 'verify' : 'settle'
      return c.json(await facilitator[step](paymentPayload, paymentRequirements))
    })
}

export async function startSeller(chain: Network): Promise<Seller> {
  const facilitator = await listen(await createFacilitator(chain))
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
      for (const { server } of [shop, facilitator]) server.close().closeAllConnections()
    },
  }
}
