import { once } from 'node:events'
import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { serve } from '@hono/node-server'
import { x402Facilitator } from '@x402/core/facilitator'
import type { Network as NetworkName } from '@x402/core/types'
import { toFacilitatorEvmSigner } from '@x402/evm'
import { ExactEvmScheme } from '@x402/evm/exact/facilitator'
import { ExactEvmSchemeV1 } from '@x402/evm/exact/v1/facilitator'
import { Hono } from 'hono'
import { createWalletClient, http, publicActions, size } from 'viem'
import type { Network } from './network.ts'

export type Listening = { url: `http://${string}`; stop(): void }

export async function listen(app: Hono): Promise<Listening> {
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false }) as Server
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: () => server.close().closeAllConnections(),
  }
}

/** A funded wallet on the local chain, for a facilitator to settle with. */
export async function facilitatorWallet({ client, url, account: newAccount }: Network): Promise<object> {
  const account = await newAccount()
  const wallet = createWalletClient({ account, chain: client.chain, transport: http(url), pollingInterval: 25 })
  return { ...wallet.extend(publicActions), address: account.address }
}

/**
 * Today's official facilitator. It takes version 1 too, on a chain with Base Sepolia's id. In front of it is the rule
 * that Coinbase's hosted one documents: a signature has at least 65 bytes.
 */
export async function startFacilitator(chain: Network): Promise<Listening> {
  const wallet = (await facilitatorWallet(chain)) as Parameters<typeof toFacilitatorEvmSigner>[0]
  const signer = toFacilitatorEvmSigner(wallet)
  const facilitator = new x402Facilitator()
    .register(`eip155:${chain.id}`, new ExactEvmScheme(signer))
    .registerV1('base-sepolia' as NetworkName, new ExactEvmSchemeV1(signer))
  return listen(
    new Hono()
      .get('/supported', (c) => c.json(facilitator.getSupported()))
      .post('/:step{verify|settle}', async (c) => {
        const { paymentPayload, paymentRequirements } = await c.req.json()
        if (size(paymentPayload.payload.signature) < 65) return c.json({ errorType: 'invalid_request' }, 400)
        const step = c.req.param('step') === 'verify' ? 'verify' : 'settle'
        return c.json(await facilitator[step](paymentPayload, paymentRequirements))
      }),
  )
}
