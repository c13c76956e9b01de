import { vaultAbi } from '../shared/generated/abi.ts'
import { button, expect, signChange, test } from './fixtures/index.ts'

test('a withdrawal that fails after its sheet was closed is still reported', async ({ open, wallet, extension }) => {
  const page = await open('/vault')
  await button(page, 'Withdraw').click()
  await page.getByRole('dialog').getByLabel('Amount').fill('10')
  wallet.next = 'ignore'
  await page.keyboard.press('Enter')
  await expect.poll(() => wallet.open).toHaveLength(1)
  await button(page, 'Close').click()
  await extension.context
    .pages()
    .findLast((tab) => tab.url().endsWith('/signer'))
    .close()
  await expect(page.getByText('cannot tell whether it went through')).toBeVisible()
})

test('a freeze whose reply was lost is not said to have failed', async ({ open }) => {
  const page = await open('/rules')
  await page.route('**/v1/changes', (route) => route.fetch().then(() => route.abort()), { times: 1 })
  await button(page, 'Freeze').click()
  await expect(button(page, 'Frozen')).toBeVisible()
  await expect(page.getByText(/The freeze .*go(ne)? through/)).toBeHidden()
})

test('an agent whose reply was lost is connected, and is said to need a new token', async ({ open, wallet }) => {
  const page = await open('/agents')
  await page.route('**/accept', (route) => route.fetch().then(() => route.abort()), { times: 1 })
  await button(page, 'Connect an agent').click()
  await page.getByLabel('Name').fill('Coder')
  await page.keyboard.press('Enter')
  await signChange(page)
  await expect(page.getByRole('dialog', { name: "Your agent's token" })).toContainText('Choose “New token”')
  await button(page, 'Done').click()
  await expect(page.getByRole('article', { name: 'Coder' })).toContainText('Active')
  expect(wallet.prompts).toHaveLength(1)
})

test('on a slow network, a deposit into a market is not given the verdict of another amount', async ({
  open,
  owner,
}) => {
  const [{ market, name }] = (await owner.get('/v1/opportunities')).items
  const terms = [market, 980_000n, 1_200_000n, 500_000_000n]
  await owner.write({ address: await owner.vault(), abi: vaultAbi, functionName: 'listMarket', args: terms })
  await owner.remember('earnUnasked', '', {})
  const page = await open('/earn')
  await button(page.getByRole('article', { name }), 'Put money in').click()
  await page.getByLabel('Amount').fill('10')
  await expect(page.getByText('Within your policy: it goes in')).toBeVisible()
  await page.route('**/v1/allocations/preview', () => {})
  await page.getByLabel('Amount').fill('900')
  await expect(page.getByText('Within your policy: it goes in')).toBeHidden()
})
