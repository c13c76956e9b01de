import { vaultAbi } from '../shared/generated/abi.ts'
import { button, expect, look, randomAddress, test } from './fixtures/index.ts'

test('a held payment follows the rules and the vault, and asks for no signature in vain', async ({
  open,
  owner,
  wallet,
  demo,
}) => {
  const to = randomAddress()
  const vault = { address: await owner.vault(), abi: vaultAbi }
  await owner.pay(to, '150')
  const page = await open('/approvals')
  const card = page.getByRole('article', { name: 'Payment of 150 USDC' })
  await card.waitFor()
  await owner.remember('limit', '', { amount: '100' })
  await expect(card.getByRole('list', { name: 'Reasons' }).getByRole('listitem')).toHaveText([/100 USDC/])

  // The first prompt is declined, and then only the second.
  await button(card, 'Approve and allow this payee up to…').click()
  const sheet = page.getByRole('dialog')
  wallet.next = 'reject'
  await button(sheet, 'Allow and approve').click()
  await expect(sheet.getByRole('alert')).toContainText('nothing was signed')
  await expect.poll(async () => (await owner.get('/v1/proposals')).items).toEqual([])
  wallet.next = 'ignore'
  await button(sheet, 'Allow and approve').click()
  await expect.poll(() => wallet.open).toHaveLength(1)
  wallet.next = 'reject'
  wallet.open[0].accept()
  await expect(sheet.getByRole('alert')).toHaveText('You declined in Test Wallet, so the payment was not approved.')
  await expect(sheet).toContainText(/The limit is saved.*up to 150 USDC/)
  await expect(button(sheet, 'Approve')).toBeEnabled()
  await look(page, 'approvals-half-allowed')
  await button(sheet, 'Not now').click()
  await expect(card).toContainText('Your rules would allow this now')

  async function onChain(functionName, args = []) {
    await owner.write({ ...vault, functionName, args })
    await owner.get('/v1/overview?refresh=true')
  }
  await onChain('pause')
  await expect(card).toContainText('Payments are frozen')
  await expect(button(card, 'Approve')).toBeHidden()
  await onChain('unpause')
  await expect(button(card, 'Approve')).toBeVisible()
  await onChain('revokeMandate', [demo.config.agent, demo.config.token])
  await expect(card).toContainText('no mandate')
  await expect(card.getByRole('link', { name: 'Open Vault' })).toBeVisible()
  await expect(button(card, 'Approve')).toBeHidden()
  await look(page, 'approvals-no-mandate')
  await button(card, 'Reject').click()
  await expect(page.getByText('Nothing is waiting')).toBeVisible()
  expect(wallet.prompts).toHaveLength(3)
})

test('a card that outlasts its decision offers no second one, and the popup says when it is old', async ({
  open,
  owner,
  front,
  extension,
}) => {
  await owner.pay(randomAddress(), '11')
  await owner.pay(randomAddress(), '12')
  const page = await open('/approvals')
  const [approved, rejected] = ['11', '12'].map((amount) => page.getByRole('article', { name: `of ${amount} USDC` }))
  await approved.waitFor()
  await expect.poll(() => page.evaluate(() => chrome.storage.local.get('glance'))).toHaveProperty('glance')
  front.faults.set('GET /v1/payments', 'lose request')
  for (const [card, choice] of [
    [approved, 'Approve'],
    [rejected, 'Reject'],
  ]) {
    const answered = page.waitForResponse(`**/${choice.toLowerCase()}`)
    await button(card, choice).click()
    await (await answered).finished()
  }
  await expect(button(rejected, 'Approve')).toBeDisabled()
  await expect(button(approved, 'Approve')).toBeDisabled()

  front.faults.set('GET /v1/overview', 'hold reply')
  const popup = await extension.context.newPage()
  await popup.addInitScript(() => {
    const timeout = AbortSignal.timeout.bind(AbortSignal)
    AbortSignal.timeout = (ms) => timeout(ms <= 5000 ? 100 : ms)
  })
  await popup.goto(`${extension.origin}/popup.html`)
  await expect(popup.getByRole('main')).toContainText(/does not answer.*Last seen/)
})
