import { button, expect, look, randomAddress, test } from './fixtures/index.ts'

test.use({ upgraded: true })

test('a version 1 vault signs for each row, is told why, and can stop half-way', async ({ open, owner, wallet }) => {
  const payees = [randomAddress(), randomAddress(), randomAddress()]
  const balances = () => Promise.all(payees.map(owner.balanceOf))
  const page = await open('/sheets')
  const summary = page.getByRole('region', { name: 'Summary' })
  const move = page.getByRole('link', { name: 'Move to version 2' })
  await page.getByLabel('Paste the rows').fill(payees.map((to, index) => `${to},${index + 1}`).join('\n'))
  await button(page, 'Review 3 rows, 6 USDC').click()
  await expect(move).toHaveAttribute('href', '#/vault')
  await expect(page.getByText('3 signatures')).toBeVisible()

  Object.assign(wallet, { prompts: [], next: 'ignore' })
  await button(page, 'Sign for 3 rows, 6 USDC').click()
  await expect.poll(() => wallet.open).toHaveLength(1)
  wallet.next = 'reject'
  wallet.open.pop().accept()
  await expect(page.getByRole('alert')).toContainText('1 payment is signed for, and 2 are not.')
  await expect(summary).toContainText(/Paid1 row, 1 USDC.*Not signed yet2 rows, 5 USDC/)
  expect(await balances()).toEqual(['1', '0', '0'])
  await look(page, 'sheets-version-1')
  await button(page, 'Sign for 2 more rows, 5 USDC').click()
  await expect.poll(balances).toEqual(['1', '2', '3'])
  expect(wallet.prompts).toHaveLength(4)

  for (const to of payees.slice(1)) await owner.pay(to, '10')
  await page.getByRole('link', { name: /Approvals/ }).click()
  await button(page, 'Approve several').click()
  await expect(move).toBeVisible()
  await button(page, 'Choose all 2').click()
  await button(page, 'Review 2 payments, 20 USDC').click()
  await expect(button(page, 'Sign for 2 rows, 20 USDC')).toBeVisible()
  await expect(move).toBeVisible()
  await button(page, 'Sign for 2 rows, 20 USDC').click()
  await expect.poll(balances).toEqual(['1', '12', '13'])
  expect(wallet.prompts).toHaveLength(6)
})
