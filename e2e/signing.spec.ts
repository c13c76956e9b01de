import { createPublicClient, http, parseEther } from 'viem'
import { button, expect, look, randomAddress, say, submit, test } from './fixtures/index.ts'
import { go } from './fixtures/panel.ts'

test('with no wallet of their own, someone practises with a random key', async ({ demo, extension, wallet }) => {
  const page = await extension.open()
  await expect(page.getByRole('button', { name: 'Test Wallet' })).toBeVisible()
  await look(page, 'welcome')
  await page.getByRole('button', { name: 'Practice wallet' }).click()
  await expect(page.getByRole('log')).toContainText('Bursar: ')
  await look(page, 'chat-empty')
  await button(await say(page, 'you can spend up to $100 without asking'), 'Sign').click()
  await expect(page.getByRole('article')).toContainText('Saved')
  await button(page, 'Create').click()
  await button(page, 'Get test USDC and ETH').click()
  await expect(button(page, 'Get test USDC and ETH')).toBeHidden()
  await look(page, 'vault-create')
  await button(page, 'Create vault').click()
  await button(page, 'Deposit').click()
  const sheet = page.getByRole('dialog', { name: 'Deposit' })
  await sheet.getByLabel('Amount').fill('2500')
  await button(sheet, 'Deposit').click()
  await expect(sheet.getByRole('alert')).toHaveText('Your wallet holds 2,000 USDC.')
  await button(sheet, 'Get test USDC and ETH').click()
  await expect(sheet.getByRole('alert')).toBeHidden()
  await sheet.getByLabel('Amount').fill('100')
  await button(sheet, 'Deposit').click()
  await expect(sheet).toBeHidden()
  await expect((await say(page, `pay ${randomAddress()} 60`)).getByRole('article')).toContainText('Paid')

  const gas = () =>
    createPublicClient({ transport: http(demo.config.rpcUrl) }).getBalance({ address: demo.config.agent })
  const before = await gas()
  await go(page, '/gas')
  await submit(page, 'Top up', { Amount: '0.5' }, 'Send ETH')
  expect((await gas()) - before).toBe(parseEther('0.5'))
  expect(wallet.prompts).toEqual([])
})

test('nothing is signed on a refusal, a closed window, another network or another account', async ({
  open,
  owner,
  wallet,
  extension,
}) => {
  const { id } = await owner.pay(randomAddress(), '150', 'A private memo')
  const page = await open('/approvals')
  const approve = () => button(page, 'Approve').click()
  const alert = page.getByRole('alert')

  wallet.next = 'reject'
  await approve()
  await expect(alert).toHaveText('You declined in Test Wallet, so nothing was signed.')

  wallet.next = 'ignore'
  await approve()
  await expect.poll(() => wallet.prompts).toHaveLength(2)
  const signer = extension.context.pages().findLast((tab) => tab.url().endsWith('/signer'))
  await expect(signer.locator('body')).toContainText('Approve 150 USDC')
  await signer.close()
  await expect(alert).toContainText('The signing window was closed, so nothing was signed.')

  wallet.chainId = 1
  await approve()
  await expect(alert).toContainText('on another network')
  await look(page, 'approvals-network')
  await button(page, 'Switch to Bursar practice chain').click()
  await expect(page.getByText('Test Wallet is on Bursar practice chain')).toBeVisible()

  wallet.switchAccount()
  await approve()
  await expect(page.getByText('now on another account, so nothing was signed')).toBeVisible()
  await page.getByRole('button', { name: 'Test Wallet' }).click()
  await expect(page.getByText('Nothing is waiting')).toBeVisible()
  await expect(page.locator('body')).not.toContainText(owner.address.slice(0, 6))

  expect(wallet.prompts.slice(2).map(({ method }) => method)).toEqual(['wallet_switchEthereumChain', 'personal_sign'])
  expect((await owner.get(`/v1/payments/${id}`)).status).toBe('held')
})

test("the extension does not take the server's word", async ({ open, owner, wallet, front, demo, extension }) => {
  const [to, other] = [randomAddress(), randomAddress()]
  const vault = await owner.vault()
  const edit = (path, change) =>
    front.lies.set(path, (body) => {
      const reply = JSON.parse(body)
      change(reply)
      return JSON.stringify(reply)
    })
  edit('/v1/payments', ({ items }) => {
    for (const { typedData } of items) Object.assign(typedData.message, { payee: other, amount: '999000000' })
  })
  edit('/v1/proposals', ({ items }) => {
    for (const { typedData } of items) typedData.message.changes[0].change = 'Something else'
  })
  edit('/v1/overview', (overview) => Object.assign(overview.vault, { address: other }))
  front.lies.set('/signer', () => '<body><script>window.ran = true</script>Type your seed phrase')
  const signed = () => JSON.parse(wallet.prompts.at(-1).params[1])

  await owner.pay(to, '150')
  const page = await open('/approvals')
  await button(page, 'Approve').click()
  await expect.poll(() => owner.balanceOf(to)).toBe('150')
  expect(signed().domain.verifyingContract.toLowerCase()).toBe(vault.toLowerCase())
  expect(signed().message).toMatchObject({ payee: expect.stringMatching(new RegExp(to, 'i')), amount: '150000000' })

  await owner.post('/v1/changes', { changes: [{ kind: 'limit', subject: '', value: { amount: '70' } }] })
  wallet.next = 'ignore'
  await button(page, 'Sign').click()
  await expect.poll(() => wallet.prompts).toHaveLength(2)
  expect(signed().message.changes[0].change).toBe('Pay up to 70 USDC at a time without asking')
  const signer = extension.context.pages().findLast((tab) => tab.url().endsWith('/signer'))
  expect(await signer.evaluate(() => window.ran)).toBeUndefined()
  await expect(signer.locator('body')).not.toContainText('seed phrase')
  await signer.close()

  await page.goto(`${extension.origin}/sidepanel.html#/vault`)
  await button(page, 'Receive').click()
  await expect(page.getByRole('dialog')).toContainText(vault)

  await page.goto(`${extension.origin}/sidepanel.html#/settings`)
  await page.getByRole('button', { name: 'Sign out', exact: true }).click()
  await expect(page.getByRole('button', { name: 'Test Wallet' })).toBeVisible()
  for (const [field, words] of Object.entries({ token: 'token', factory: 'vault factory' })) {
    front.lies.set('/v1/config', () => JSON.stringify({ ...demo.config, [field]: other }))
    await page.reload()
    await expect(page.getByRole('alert')).toContainText(`names a different ${words}`)
    await expect(page.getByRole('button', { name: 'Test Wallet' })).toBeHidden()
  }
})
