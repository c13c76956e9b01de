import { randomUUID } from 'node:crypto'
import { createClient } from '../server/testing/client.ts'
import { vaultAbi } from '../shared/generated/abi.ts'
import { DAY, toSeconds } from '../shared/time.ts'
import { expect, look, randomAddress, signChange, test } from './fixtures/index.ts'

test('an agent is connected, spends under its name, and is revoked', async ({ open, owner, demo }) => {
  await owner.remember('limit', '', { amount: '100' })
  const seller = randomAddress()
  const name = 'Research assistant for the quarterly <b>market</b> report'
  const page = await open('/agents')
  await expect(page.getByText('No agents yet')).toBeVisible()
  await look(page, 'agents-empty')

  await page.getByRole('button', { name: 'Connect an agent' }).click()
  await page.getByLabel('Name').fill(name)
  await page.getByRole('radio', { name: 'Only a list' }).click()
  await page.getByLabel('Payee').fill(` ${seller.toLowerCase()}.`)
  await look(page, 'agents-connect')
  await page.getByRole('button', { name: 'Connect', exact: true }).click()
  await signChange(page)
  const token = await page.getByRole('figure', { name: 'Token' }).innerText()
  await page.getByLabel('Settings for').selectOption('Cursor')
  expect(JSON.parse(await page.getByRole('figure', { name: 'Settings' }).innerText())).toEqual({
    mcpServers: { bursar: { url: `${demo.server}/mcp`, headers: { Authorization: `Bearer ${token}` } } },
  })
  await look(page, 'agents-token')
  await page.getByRole('button', { name: 'Done' }).click()

  const pay = (amount, bearer = token, key = randomUUID()) =>
    fetch(`${demo.server}/v1/payments`, {
      method: 'POST',
      headers: { authorization: `Bearer ${bearer}`, 'idempotency-key': key },
      body: JSON.stringify({ to: seller, amount }),
    })
  const { id } = await (await pay('4.5', token, 'invoice-17')).json()
  await pay('6')
  const card = page.getByRole('article', { name })
  await expect(card).toContainText('4.50 of 20 USDC')
  await look(page, 'agents')

  await card.getByRole('button', { name: 'History' }).click()
  await expect(page.getByRole('article', { name: 'Payment of 4.50 USDC' })).toContainText(name)
  await expect(page.getByRole('article', { name: 'Payment of 6 USDC' })).toContainText("this agent's 5 USDC limit")
  await expect(page.getByRole('button', { name: 'Approve', exact: true })).toBeVisible()
  await expect(page.getByRole('button', { name: 'allow this payee' })).toBeHidden()
  await look(page, 'agents-history')
  await page.keyboard.press('Escape')

  await card.getByRole('button', { name: 'Edit' }).click()
  await page.getByLabel('Per 24 hours').fill('10')
  await page.getByRole('button', { name: 'Save' }).click()
  await expect(card).toContainText('of 10 USDC')

  await card.getByRole('button', { name: 'Edit' }).click()
  await page.getByLabel('Per 30 days').fill('100')
  await page.getByLabel('Any seller').fill('5 cents')
  await look(page, 'agents-any-seller')
  await page.getByRole('button', { name: 'Save' }).click()
  await expect(page.getByText('buy from any seller, up to 0.05 USDC a purchase')).toBeVisible()
  await signChange(page)
  await expect(card).toContainText('4.50 of 100 USDC in the last 30 days')
  await expect(card).toContainText('Up to 0.05 USDC a purchase')
  await look(page, 'agents-terms')
  await card.getByRole('button', { name: 'Edit' }).click()
  await page.getByLabel('Any seller').clear()
  await page.getByRole('button', { name: 'Save' }).click()
  await expect(card).not.toContainText('a purchase')
  await expect(card).toContainText('of 100 USDC')

  await card.getByRole('button', { name: 'Revoke' }).press('Enter')
  const question = page.getByRole('dialog', { name: 'Revoke this agent?' })
  await expect(question).toBeVisible()
  await look(page, 'agents-revoke')
  await page.keyboard.press('Escape')
  await expect(card).toContainText('Active')
  await expect(card.getByRole('button', { name: 'Revoke' })).toBeFocused()
  await page.keyboard.press('Enter')
  await question.getByRole('button', { name: 'Revoke it' }).press('Enter')
  await expect(card).toContainText('Revoked')
  await expect(card).toBeFocused()
  await look(page, 'agents-revoked')
  expect((await pay('1')).status).toBe(401)
  await expect.poll(() => owner.balanceOf(seller)).toBe('4.5')

  async function signForToken() {
    await signChange(page)
    const shown = await page.getByRole('figure', { name: 'Token' }).innerText()
    await page.getByRole('button', { name: 'Done' }).click()
    expect((await (await pay('4.5', shown, 'invoice-17')).json()).id).toBe(id)
    return shown
  }
  await page.getByRole('button', { name: 'Connect an agent' }).click()
  await page.getByLabel('Name').fill(name)
  await expect(page.getByText('You already have an agent with this name')).toBeVisible()
  await page.getByRole('button', { name: 'Connect', exact: true }).click()
  const second = await signForToken()
  await expect(card).toContainText('4.50 of 20 USDC')

  await card.getByRole('button', { name: 'New token' }).click()
  const third = await signForToken()
  expect((await pay('1', second)).status).toBe(401)

  await card.getByRole('button', { name: 'Pause' }).click()
  await expect(card).toContainText('Paused')
  expect((await (await pay('1', third)).json()).status).toBe('denied')
  await look(page, 'agents-paused')
  await card.getByRole('button', { name: 'Resume' }).click()
  await signChange(page)
  await expect(card).toContainText('Active')

  await card.getByRole('button', { name: 'Revoke' }).click()
  await question.getByRole('button', { name: 'Revoke it' }).click()
  await card.getByRole('button', { name: 'Connect again' }).click()
  await page.getByRole('button', { name: 'Connect', exact: true }).click()
  await signForToken()
  expect(await owner.balanceOf(seller)).toBe('4.5')
})

test("the keyboard's place is a revoked agent's card, also if the card changes before its sheet closes", async ({
  open,
  owner,
}) => {
  const terms = { name: 'Ada', perPayment: '1', perDay: '1', expiresAt: Date.now() + DAY }
  await owner.remember('agent', '1'.repeat(16), terms)
  const page = await open('/agents')
  const card = page.getByRole('article', { name: 'Ada' })
  await card.getByRole('button', { name: 'Edit' }).press('Enter')
  await page.getByRole('button', { name: 'Close' }).press('Enter')
  await expect(card.getByRole('button', { name: 'Edit' })).toBeFocused()

  await page.route('**/v1/changes', async (route) => {
    const response = await route.fetch()
    await page.getByText('Connect again').waitFor()
    await route.fulfill({ response })
  })
  await card.getByRole('button', { name: 'Revoke' }).press('Enter')
  await page.getByRole('button', { name: 'Revoke it' }).press('Enter')
  await expect(card).toBeFocused()
})

test("agents' held payments are grouped, and hide none of the owner's", async ({ open, owner, demo, wallet }) => {
  const own = await owner.pay(randomAddress(), '150')
  for (const name of ['Ada', 'Babbage', 'Curie']) {
    const { id, typedData } = await owner.post('/v1/agents', { name, perPayment: '1', perDay: '1' })
    const signature = await wallet.account.signTypedData(typedData)
    const { token } = await owner.post(`/v1/proposals/${id}/accept`, { signature })
    const agent = createClient(demo.server, token)
    for (let count = 0; count < 20; count++) await agent.post('/v1/payments', { to: randomAddress(), amount: '2' })
  }
  const page = await open('/approvals')
  await expect
    .poll(() => page.evaluate(async () => Object.keys(await chrome.notifications.getAll()).sort()))
    .toEqual([own.id, 'agents'])
  await expect(page.getByRole('article').first()).toHaveAccessibleName('Payment of 150 USDC')
  const group = page.getByRole('region', { name: 'Asked by Curie' })
  await expect(group.getByRole('article')).toHaveCount(2)
  await look(page, 'approvals-grouped')
  await group.getByRole('button', { name: 'Show 18 more' }).click()
  await expect(group.getByRole('article')).toHaveCount(20)
})

test('a payment with no known order is explained, until the owner signs', async ({ open, owner, demo }) => {
  const terms = { name: 'Ada', perPayment: '1', perDay: '1', expiresAt: Date.now() + DAY }
  await owner.remember('agent', '1'.repeat(16), terms)
  // The owner's wallet pays under a mandate of its own, so the server sees only the vault's log.
  const vault = { address: await owner.vault(), abi: vaultAbi }
  const mandate = [owner.address, demo.config.token, 10n ** 7n, 10n ** 7n, toSeconds(Date.now() + DAY), false]
  await owner.write({ ...vault, functionName: 'setMandate', args: mandate })
  await owner.write({
    ...vault,
    functionName: 'pay',
    args: [`0x${'1'.repeat(64)}`, demo.config.token, randomAddress(), 10n ** 6n],
  })
  const page = await open('/agents')
  const notice = page.getByText('would not recognise a retry of 1 payment')
  await expect(notice).toBeVisible()
  await look(page, 'agents-lost-orders')
  await page.getByRole('button', { name: 'Stop asking' }).click()
  await signChange(page)
  await expect(notice).toBeHidden()
})
