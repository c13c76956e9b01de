import { parseEther } from 'viem'
import { testUsdcAbi } from '../shared/generated/abi.ts'
import * as Money from '../shared/money.ts'
import { expect, look, randomAddress, test } from './fixtures/index.ts'
import { signInOwner } from './fixtures/owner.ts'
import { TestWallet } from './fixtures/wallet.ts'

test.use({ deposit: null })

test('an owner with USDC and no ETH does everything by signing', async ({ demo, open, owner, wallet }) => {
  const friend = await signInOwner(demo, new TestWallet())
  await friend.post('/v1/demo/faucet')
  const args = [owner.address, Money.from('500')]
  await friend.write({ address: demo.config.token, abi: testUsdcAbi, functionName: 'mint', args })

  const page = await open('/vault')
  const go = (path: string) => page.evaluate((hash) => void Object.assign(location, { hash }), path)
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click()
  async function fill(opener: string, submit: string, amount?: string) {
    await press(opener)
    const sheet = page.getByRole('dialog')
    if (amount) await sheet.getByLabel('Amount').fill(amount)
    await sheet.getByRole('button', { name: submit, exact: true }).click()
    await expect(sheet).toBeHidden()
  }

  await fill('Create your vault', 'Create vault')
  await fill('Deposit', 'Deposit', '300')
  const vault = await owner.vault()
  expect(await owner.balanceOf(vault)).toBe('300')

  const payee = randomAddress()
  await owner.pay(payee, '40')
  await go('/approvals')
  await press('Approve')
  await expect.poll(() => owner.balanceOf(payee)).toBe('40')

  await go('/vault')
  await fill('Renew', 'Renew mandate')

  await owner.remember('freeze', '', {})
  await expect.poll(async () => (await owner.get('/v1/overview')).vault.paused).toBe(true)
  await press('Unpause')
  await expect.poll(async () => (await owner.get('/v1/overview')).frozen).toBe(false)
  await expect(page.getByRole('button', { name: 'Pause', exact: true })).toBeEnabled()

  await fill('Withdraw', 'Withdraw', '260')
  expect([await owner.balanceOf(vault), await owner.balanceOf(owner.address)]).toEqual(['0', '460'])

  expect(new Set(wallet.prompts.map(({ method }) => method))).toEqual(new Set(['eth_signTypedData_v4']))
  const signed = wallet.prompts.map(({ params }) => JSON.parse(params[1]))
  const names = ['CreateVault', 'TransferWithAuthorization', 'Approval', 'SetMandate', 'Unpause', 'Withdraw']
  expect(signed.map(({ primaryType }) => primaryType)).toEqual(names)
  expect(signed.at(-1).message).toMatchObject({
    to: expect.stringMatching(new RegExp(owner.address, 'i')),
    amount: '260000000',
  })
  expect(await wallet.client.getBalance({ address: owner.address })).toBe(0n)
  const { budget } = await owner.get('/v1/gas')
  expect(parseEther(budget.left)).toBeLessThan(parseEther(budget.amount))
})

test('the Gas screen says who pays and what is left, and tops it up', async ({ demo, open, owner, wallet }) => {
  const page = await open('/gas')
  await expect(page.getByText("Bursar's agent")).toBeVisible()
  await expect(page.getByText(/payments at today's fees/)).toHaveCount(2)
  await look(page, 'gas')

  await page.getByRole('button', { name: 'Top up' }).click()
  const sheet = page.getByRole('dialog', { name: 'Top up' })
  await expect(sheet).toContainText('Your wallet holds 0 ETH')
  await sheet.getByRole('button', { name: 'Send ETH' }).click()
  await expect(sheet.getByRole('alert')).toContainText('Your wallet holds 0 ETH')
  await look(page, 'gas-top-up')

  await owner.post('/v1/demo/faucet')
  const funds = () => wallet.client.getBalance({ address: demo.config.agent })
  const before = await funds()
  await sheet.getByLabel('Amount').fill('0.05')
  await sheet.getByRole('button', { name: 'Send ETH' }).click()
  await expect(sheet).toBeHidden()
  expect((await funds()) - before).toBe(parseEther('0.05'))

  const gas = await owner.get('/v1/gas')
  const spent = { left: '0.0000004', payments: 0 }
  const empty = { ...gas, payer: 'paymaster', funds: { ...gas.funds, ...spent }, budget: { ...gas.budget, ...spent } }
  await page.route('**/v1/gas', (route) => route.fulfill({ json: empty }))
  await page.reload()
  await expect(page.getByText('Out of gas')).toBeVisible()
  await expect(page.getByText('Used up')).toBeVisible()
  await look(page, 'gas-empty')
})
