import { Hono } from 'hono'
import { afterAll, describe, expect, it } from 'vitest'
import * as Original from 'x402/facilitator'
import { exact } from 'x402/schemes'
import { PaymentPayloadSchema, PaymentRequirementsSchema } from 'x402/types'
import { useFacilitator as facilitatorClient } from 'x402/verify'
import { withBursar } from '../../../client/fetch.ts'
import { baseSepolia } from '../../../shared/chains.ts'
import { connectAgent } from '../../testing/agent.ts'
import { facilitatorWallet, listen, startFacilitator } from '../../testing/facilitator.ts'
import { randomAddress, startNetwork } from '../../testing/network.ts'
import { fundedOwner } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'

// Version 1 knows networks by name, and has none for a local chain.
const network = await startNetwork({ chainId: baseSepolia.id })
const server = await startServer({ network, chain: { depth: 0, feeCeiling: 10n ** 12n, gasBudget: 10n ** 18n } })
afterAll(() => server.stop().then(network.stop))

async function startOriginalFacilitator() {
  const wallet = await facilitatorWallet(network)
  return listen(
    new Hono().post('/:step{verify|settle}', async (c) => {
      const body = await c.req.json()
      const payload = PaymentPayloadSchema.parse(body.paymentPayload)
      const requirements = PaymentRequirementsSchema.parse(body.paymentRequirements)
      const step = c.req.param('step') === 'verify' ? Original.verify : Original.settle
      return c.json(await step(wallet, payload, requirements))
    }),
  )
}

/** Sells for 0.25 USDC, by version 1's own decoder and facilitator client. */
function startShop(facilitatorUrl, payTo, headers) {
  const { verify, settle } = facilitatorClient({ url: facilitatorUrl })
  return listen(
    new Hono().get('/report', async (c) => {
      const option = {
        scheme: 'exact',
        network: 'base-sepolia',
        maxAmountRequired: '250000',
        resource: c.req.url,
        description: '',
        mimeType: 'text/plain',
        payTo,
        maxTimeoutSeconds: 60,
        asset: network.token,
        extra: { name: 'USDC', version: '2' },
      }
      const header = c.req.header('X-PAYMENT')
      const payment = header && exact.evm.decodePayment(header)
      const paid = payment && (await verify(payment, option)).isValid && (await settle(payment, option)).success
      return paid ? c.text('the report') : c.json({ x402Version: 1, accepts: [option] }, 402, headers)
    }),
  )
}

describe.each([
  ["version 1's own facilitator", startOriginalFacilitator],
  ["today's facilitator", () => startFacilitator(network)],
])('a version 1 seller with %s', (_, start) => {
  it.for([
    ['no header', {}],
    ['a malformed header', { 'PAYMENT-REQUIRED': 'see the body' }],
  ])('is paid from a 402 with %s', async ([, headers], { onTestFinished }) => {
    const payTo = randomAddress()
    const facilitator = await start()
    onTestFinished(facilitator.stop)
    const shop = await startShop(facilitator.url, payTo, headers)
    onTestFinished(shop.stop)
    const owner = await fundedOwner(server)
    const { token } = await connectAgent(server.url, owner, { payees: [payTo] })

    const response = await withBursar({ url: server.url, token })(`${shop.url}/report`)
    expect(await response.text()).toBe('the report')
    const { items } = await owner.get('/v1/payments')
    expect(items).toMatchObject([{ kind: 'x402', amount: '0.25', memo: `${shop.url}/report` }])
    await owner.until(items[0])
    expect(await network.balanceOf(payTo)).toBe('0.25')
  })
})
