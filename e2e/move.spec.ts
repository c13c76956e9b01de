import { runDueSchedules } from '../server/features/schedules/feature.ts'
import { connectAgent } from '../server/testing/agent.ts'
import { startSeller } from '../server/testing/seller.ts'
import { DAY, MINUTE, toSeconds } from '../shared/time.ts'
import { button, expect, look, say } from './fixtures/index.ts'
import { go } from './fixtures/panel.ts'
import { test } from './fixtures/upgraded.ts'

const asked = (wallet) => wallet.prompts.map(({ params }) => JSON.parse(params[1]).primaryType)

test("release 1's owner moves after an interruption, pays from the new vault, and sweeps the old", async ({
  upgrade: { server, network, owner, open },
  wallet,
}) => {
  const before = (await owner.get('/v1/overview')).vault
  const [schedule] = (await owner.get('/v1/schedules')).items
  await network.client.setBalance({ address: owner.address, value: 0n })

  const first = await open('/home')
  await expect(first.getByText('Version 2 of the vault pays many people')).toBeVisible()
  await look(first, 'move-home')
  await first.getByRole('link', { name: 'See', exact: true }).click()
  const steps = first.getByRole('list', { name: 'What you sign' }).getByRole('listitem')
  await expect(steps).toHaveText([/mandate/, /Move 1,638 USDC/, /shares of Steady Lending.*worth 100/])
  await expect(first.getByRole('dialog')).toContainText('asks for 3 signatures')
  await look(first, 'move-steps')
  // The panel is closed while the wallet asks, and the prompt is accepted afterwards.
  wallet.next = 'ignore'
  await button(first, 'Sign and move').click()
  await expect.poll(() => wallet.open).toHaveLength(1)
  await first.close()
  wallet.open[0].accept()

  const page = await open('/home')
  await button(page, 'Dismiss').click()
  await expect(page.getByText('Version 2 of the vault pays many people')).toBeHidden()
  await go(page, '/vault')
  await expect(page.getByText('Version 1', { exact: true })).toBeVisible()
  await expect(button(page, 'See what a move takes')).toBeVisible()
  await look(page, 'move-offer')
  await button(page, 'See what a move takes').click()
  await button(page, 'Sign and move').click()
  await expect(page.getByText('Your vault has moved to version 2')).toBeVisible()
  expect(asked(wallet)).toEqual(['RevokeMandate', 'RevokeMandate', 'Withdraw', 'Withdraw'])
  await expect(page.getByRole('region', { name: 'Balance' })).toContainText(/1,638.*100.* in markets/)
  await expect(page.getByRole('article', { name: 'Mandate' })).toContainText('117 USDC of the 24-hour cap used')
  const { vault } = await owner.get('/v1/overview')
  const { address, balance, mandate, allowlist } = before
  expect(vault).toMatchObject({ version: 2, predecessor: address, balance, mandate, allowlist })

  await go(page, '/chat')
  await expect((await say(page, 'pay Alice 3')).getByRole('article')).toContainText('Paid')
  expect(await network.balanceOf(vault.address)).toBe('1635')

  await network.mint(address, '25')
  await go(page, '/home')
  await expect(page.getByText('Your old vault holds 25 USDC')).toBeVisible()
  await page.getByRole('link', { name: 'Sweep' }).click()
  await expect(button(page, 'Sweep')).toBeVisible()
  await look(page, 'move-sweep')
  await button(page, 'Sweep').click()
  await expect(page.getByRole('region', { name: 'Balance' })).toContainText('1,660')
  await expect(button(page, 'Sweep')).toBeHidden()
  expect(wallet.prompts).toHaveLength(5)

  await go(page, '/settings')
  await expect(page.getByRole('main')).toContainText(new RegExp(`${network.factory}.*${network.factory2}`))

  const due = schedule.upcoming[0] + MINUTE
  await network.client.setNextBlockTimestamp({ timestamp: BigInt(toSeconds(due)) })
  await network.client.mine({ blocks: 1 })
  server.skip(due - server.context.clock.now())
  await runDueSchedules(server.context)
  await expect.poll(() => network.balanceOf(vault.address)).toBe('1630')
})

test('a move that was made elsewhere is confirmed once, and then the old vault is not used', async ({
  upgrade: { owner, open },
}) => {
  await owner.move()
  const page = await open('/vault')
  await expect(button(page, 'Yes, it is mine')).toBeVisible()
  await expect(button(page, 'Deposit')).toBeHidden()
  await look(page, 'move-elsewhere')
  await button(page, 'Yes, it is mine').click()
  await expect(page.getByText('Version 2', { exact: true })).toBeVisible()
  await button(page, 'Receive').click()
  await expect(page.getByRole('dialog')).toContainText(owner.vault)

  await page.keyboard.press('Escape')
  const [held] = (await owner.get('/v1/payments?status=held')).items
  await go(page, '/approvals')
  await button(page.getByRole('article', { name: `Payment of ${held.amount} USDC` }), 'Approve').click()
  await owner.until(held)
})

test('a browser that cannot hear of the new factory warns that its vault may be the old one', async ({
  upgrade: { server, owner, open },
  extension,
}) => {
  await owner.move()
  const isServer = (url) => url.origin === server.url
  await extension.context.route(isServer, (route) => route.abort())
  const page = await open('/vault')
  const warning = page.getByText('If you moved to version 2 in another browser, this is your old vault')
  try {
    await expect(warning).toBeVisible()
    await look(page, 'move-unheard')
  } finally {
    await extension.context.unroute(isServer)
  }
  await expect(button(page, 'Yes, it is mine')).toBeVisible()
  await expect(warning).toBeHidden()
})

test('a payment on its way is named, and a move that was made in parts is finished', async ({
  upgrade: { server, network, owner, open },
}) => {
  const { agent } = await owner.get('/v1/config')
  const seller = await startSeller(network)
  const paymentRequired = (await fetch(`${seller.url}/goods/2`)).headers.get('PAYMENT-REQUIRED')
  seller.stop()
  const terms = { payees: [seller.payTo], expiresAt: server.context.clock.now() + DAY }
  await (await connectAgent(server.url, owner, terms)).post('/v1/x402', { paymentRequired })
  await network.client.setBalance({ address: agent, value: 0n })
  await owner.say('pay Alice 3')
  const page = await open('/vault')
  await button(page, 'See what a move takes').click()
  await expect(page.getByRole('dialog')).toContainText(/Better to wait.*3 USDC to Alice/)
  await expect(page.getByRole('dialog')).toContainText('An x402 purchase that its seller has not settled ends with')
  await look(page, 'move-in-flight')
  const to = (await page.getByRole('dialog').textContent()).match(/0x[\da-f]{40}/gi).at(-1)
  await owner.onVault('revokeMandate', agent, network.token)
  await owner.onVault('withdraw', network.token, to, 1_638_000_000n)

  await expect(page.getByText("Waiting at your new vault's address: 1,638 USDC")).toBeVisible()
  await look(page, 'move-finish')
  await button(page, 'Create the new vault').click()
  await button(page, 'Create vault').click()
  await expect(page.getByText('Your old vault holds shares of Steady Lending')).toBeVisible()
  await button(page, 'Sweep').click()
  await expect(page.getByRole('region', { name: 'Balance' })).toContainText(/1,638.*100.* in markets/)
})

test('a false factory is named, no move is offered, and the owner can pause', async ({
  upgrade: { server, network, open },
}) => {
  await server.restart({ chain: { factory2: network.token } })
  const page = await open('/vault')
  await expect(page.getByRole('alert')).toContainText('This server names a false factory')
  await button(page, 'Pause').click()
  await expect(page.getByRole('region', { name: 'Balance' })).toContainText('Paused')
  await expect(button(page, 'See what a move takes')).toBeHidden()
  await look(page, 'move-false-factory')
})
