import { vaultAbi } from '../shared/generated/abi.ts'
import * as Money from '../shared/money.ts'
import { DAY } from '../shared/time.ts'
import { addHistory } from './fixtures/history.ts'
import { expect, look, randomAddress, test } from './fixtures/index.ts'

test.use({ deposit: '2000' })

test('Home fills up as money moves, with no reload', async ({ open, owner, demo, front }) => {
  await owner.liveAtNoon()
  const page = await open('/home')
  const balance = page.getByRole('region', { name: 'Balance' })
  const allowance = page.getByRole('region', { name: 'Allowance' })
  await expect(balance).toContainText('2,000 USDC')
  await expect(allowance).toContainText('every payment waits for you')
  await expect(page.getByText('No payments yet')).toBeVisible()
  await look(page, 'home-empty')

  const names = ['Alice', 'Corner Market', 'Studio rent', 'Cloud hosting', 'Bob', 'Noodle bar']
  const payees = names.map(randomAddress)
  for (const [index, name] of names.entries()) await owner.remember('contact', name, { name, address: payees[index] })
  const amounts = '18.5 42 9 64 27.25 12 88 33 7.5 51 24 15 96 38 21 45.75 11 58 29 72'.split(' ')
  const past = amounts.map((amount, index) => ({
    to: payees[index % 6],
    amount,
    at: Date.now() - Math.floor(1 + index * 1.4) * DAY,
  }))
  await addHistory(demo, owner.address, past)
  await owner.remember('limit', '', { amount: '100' })
  await owner.remember('budget', 'day', { amount: '300' })
  await owner.remember('goal', 'Laptop', { name: 'New laptop', target: '1200', setAside: '760' })
  await owner.remember('goal', 'Lisbon', { name: 'Trip to Lisbon', target: '900', setAside: '270' })
  const [{ id, market }] = (await owner.get('/v1/opportunities')).items
  const listing = [market, 0n, Money.from('2'), Money.from('1000')]
  await owner.write({ address: await owner.vault(), abi: vaultAbi, functionName: 'listMarket', args: listing })
  await owner.remember('earnUnasked', '', {})
  await owner.post('/v1/allocations', { opportunityId: id, amount: '300' })
  await expect(balance).toContainText(/Spendable1,700 USDCEarning(300|299.99)/)
  await owner.pay(payees[1], '34.5', 'Groceries')
  await owner.pay(payees[0], '60', 'Concert tickets')
  await owner.pay(payees[2], '450', 'Desk, this month')

  await expect(balance).toContainText('Spendable1,605.50 USDC')
  await expect(allowance).toContainText('205.50 USDC')
  await expect(allowance).toContainText(/[39]4.50 USDC comes back in 24 hours/)
  await expect(page.getByRole('link', { name: '1 payment is waiting for you' })).toBeVisible()
  await expect(page.getByRole('region', { name: 'Spending' })).toContainText('856.50 USDC22 payments in 30 days')
  await expect(page.getByRole('list', { name: 'Spending by payee' }).getByRole('link').first()).toContainText(
    'Alice291.50',
  )
  await expect(page.getByRole('region', { name: 'Goals' })).toContainText('New laptop63%')
  await look(page, 'home')
  if (process.env.SCREENSHOTS) {
    await page.setViewportSize({ width: 1280, height: 1040 })
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/dashboard.png`, animations: 'disabled' })
  }

  const chart = page.getByRole('slider', { name: 'Spending by day' })
  await chart.press('End')
  await expect(chart).toHaveAttribute('aria-valuetext', /: 94.50 USDC/)
  await page.getByRole('radio', { name: '7 days' }).click()
  await expect(page.getByText(/payments in 7 days/)).toBeVisible()
  await page.getByRole('button', { name: /Concert tickets/ }).click()
  await expect(page.getByRole('list', { name: 'Steps' })).toContainText('Confirmed')

  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click()
  await balance.getByRole('button', { name: 'Deposit' }).click()
  await page.getByRole('button', { name: 'Get test USDC and ETH' }).click()
  await expect(page.getByText('Your wallet holds 2,000 USDC')).toBeVisible()
  await page.getByRole('dialog').getByLabel('Amount').fill('100')
  await page.getByRole('dialog').getByRole('button', { name: 'Deposit', exact: true }).click()
  await expect(balance).toContainText('Spendable1,705.50 USDC')

  await front.stop()
  const withdrawal = [demo.config.token, owner.address, Money.from('5.5')]
  await owner.write({ address: await owner.vault(), abi: vaultAbi, functionName: 'withdraw', args: withdrawal })
  await page.reload()
  await expect(balance).toContainText('Read from the chainSpendable1,700 USDC')
  await expect(page.getByRole('region', { name: 'Goals' })).toContainText('New laptop')
})
