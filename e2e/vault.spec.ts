import { erc20Abi } from 'viem'
import { vaultAbi } from '../shared/generated/abi.ts'
import { button, expect, look, randomAddress, submit, test } from './fixtures/index.ts'

const mandateOf = async (owner) => (await owner.get('/v1/overview?refresh=true')).vault.mandate

test('every control of the vault', async ({ open, owner, demo, wallet }) => {
  const { token, chainId } = demo.config
  const vault = await owner.vault()
  await owner.remember('limit', '', { amount: '100' })
  await owner.remember('budget', 'day', { amount: '300' })
  await owner.pay(randomAddress(), '60')
  const page = await open('/vault')
  const balance = page.getByRole('region', { name: 'Balance' })
  const sheet = page.getByRole('dialog')
  await expect(balance).toContainText('940 USDC')
  await expect(page.getByText("If the agent's key were stolen: at most 1,000 USDC a day")).toBeVisible()
  await look(page, 'vault')

  await submit(page, 'Deposit', { Amount: '60' })
  await expect(balance).toContainText('1,000 USDC')
  await button(page, 'Withdraw').click()
  await sheet.getByLabel('Amount').fill('1001')
  await button(sheet, 'Withdraw').click()
  await expect(sheet.getByRole('alert')).toHaveText('Your vault holds only 1,000 USDC.')
  await button(sheet, 'Close').click()
  await submit(page, 'Withdraw', { Amount: '12,50' })
  await expect(balance).toContainText('987.50 USDC')

  await button(page, 'Receive').click()
  await sheet.getByLabel('Ask for an amount').fill('25')
  await expect(sheet.getByRole('textbox', { name: 'Payment link' })).toHaveValue(
    `ethereum:${token}@${chainId}/transfer?address=${vault}&uint256=25000000`,
  )
  await look(page, 'vault-receive')
  await button(sheet, 'Close').click()

  const { expiresAt } = await mandateOf(owner)
  await submit(page, 'Tighten', {}, 'Save mandate')
  expect(await mandateOf(owner)).toEqual({ perPayment: '100', perDay: '300', expiresAt, allowlistOnly: false })
  await expect(page.getByText("If the agent's key were stolen: at most 300 USDC a day")).toBeVisible()
  await expect(button(page, 'Tighten')).toBeHidden()

  await submit(page, 'Edit', { 'Per payment': '80', 'Ends after': '3' }, 'Save mandate')
  // Renew starts from the mandate that is on the screen.
  await expect(page.getByRole('article', { name: 'Mandate' })).toContainText('Per payment80 USDC')
  await page.getByRole('link', { name: 'Chat' }).click()
  await expect(page.getByText('The mandate ends in 3 days')).toBeVisible()
  await page.getByRole('link', { name: 'Renew' }).click()
  await submit(page, 'Renew', {}, 'Renew mandate')
  await expect(page.getByText('The mandate ends')).toBeHidden()
  expect((await mandateOf(owner)).perPayment).toBe('80')

  await button(page, 'Pause').click()
  await expect(balance).toContainText('Paused')
  await expect(button(page, 'Unpause')).toBeEnabled()
  expect((await owner.pay(randomAddress(), '5')).verdict).toBe('deny')
  await button(page, 'Unpause').click()
  await expect(balance).not.toContainText('Paused')

  // A mandate left from another server counts towards the worst case.
  const args = [randomAddress(), token, 5_000_000_000n, 5_000_000_000n, BigInt(expiresAt / 1000), false]
  await owner.write({ address: vault, abi: vaultAbi, functionName: 'setMandate', args })
  await expect(page.getByText('at most 5,000 USDC a day')).toBeVisible()
  await button(page.getByRole('article', { name: 'Other mandate' }), 'Revoke').click()
  await button(sheet, 'Revoke mandate').click()
  await expect(page.getByText('at most 300 USDC a day')).toBeVisible()

  await button(page, 'Withdraw another token').click()
  await sheet.getByLabel("The token's address").fill(randomAddress())
  await button(sheet, 'Withdraw all of it').click()
  await expect(sheet.getByRole('alert')).toContainText('No token answers')
  await sheet.getByLabel("The token's address").fill(token)
  await button(sheet, 'Withdraw all of it').click()
  await expect(sheet).toBeHidden()
  expect(
    await wallet.client.readContract({ address: token, abi: erc20Abi, functionName: 'balanceOf', args: [vault] }),
  ).toBe(0n)
})

test('with the server stopped, the owner pauses, revokes and withdraws', async ({ owner, front, extension }) => {
  const page = await extension.open('sidepanel.html#/vault')
  await page.getByRole('button', { name: 'Test Wallet' }).click()
  const balance = page.getByRole('region', { name: 'Balance' })
  await expect(balance).toContainText('1,000 USDC')
  // With no server, the popup starts from what the service worker last saw.
  await expect.poll(() => page.evaluate(() => chrome.storage.local.get('glance'))).toHaveProperty('glance')
  await front.stop()
  await page.reload()
  await expect(page.getByText('The server is offline')).toBeVisible()

  await button(page, 'Pause').click()
  await expect(balance).toContainText('Paused')
  await submit(page, 'Revoke', {}, 'Revoke mandate')
  await submit(page, 'Withdraw', { Amount: '400' })
  await expect(balance).toContainText('600 USDC')
  await look(page, 'vault-offline')
  const popup = await extension.open('popup.html')
  await expect(popup.getByRole('main')).toContainText(/600 USDC.*does not answer/s)
  await look(popup, 'popup-offline')
  expect((await owner.get('/v1/overview?refresh=true')).vault).toMatchObject({ paused: true, mandate: null })

  // Signed out, too.
  await page.goto(`${extension.origin}/sidepanel.html#/settings`)
  await button(page, 'Sign out').click()
  await expect(page.getByText('does not answer')).toBeVisible()
  await look(page, 'welcome-offline')
  await button(page, 'Reach your vault without the server').click()
  await page.getByRole('button', { name: 'Test Wallet' }).click()
  await submit(page, 'Withdraw', { Amount: '600' })
  expect(await owner.balanceOf(owner.address)).toBe('2000')
})
