import { startAnvil } from '../server/chain/anvil.ts'
import { launch } from './fixtures/chromium.ts'
import { button, expect, look, test } from './fixtures/index.ts'
import { buildWallet } from './fixtures/providers/build.ts'

test("through MetaMask's provider: another node, and a prompt that outlives its window", async ({
  demo,
  folder,
  wallet,
  owner,
}) => {
  const other = await startAnvil()
  const metamask = await buildWallet(folder, 'MetaMask', wallet)
  const { context, open } = await launch({ folder, demo, others: [metamask.folder] })
  try {
    let page = await open('sidepanel.html#/vault')
    await page.getByRole('button', { name: 'MetaMask' }).click()
    const deposit = async () => {
      await button(page, 'Deposit').click()
      await page.getByLabel('Amount').fill('30')
      await button(page.getByRole('dialog'), 'Deposit').click()
    }
    await expect(page.getByRole('region', { name: 'Balance' })).toContainText('1,000 USDC')

    wallet.rpcUrls.set(demo.config.chainId, other.url)
    await deposit()
    await expect(page.getByRole('alert')).toContainText('MetaMask uses another node for chain 31337')
    await button(page, 'Switch to Bursar practice chain').click()
    await expect(page.getByText('MetaMask is on Bursar practice chain')).toBeVisible()

    wallet.next = 'ignore'
    await button(page.getByRole('dialog'), 'Deposit').click()
    await expect.poll(() => wallet.open).toHaveLength(1)
    const signer = context.pages().findLast((tab) => tab.url().endsWith('/signer'))
    await page.close()
    await signer.close()
    page = await open('sidepanel.html#/vault')
    await deposit()
    await expect(page.getByRole('alert')).toContainText(/Your deposit of 30 USDC.*may still be waiting in MetaMask/)
    await look(page, 'vault-unfinished')

    wallet.open[0].accept()
    await expect.poll(async () => owner.balanceOf(await owner.vault())).toBe('1030')
    const asked = wallet.prompts.map(({ method }) => method)
    expect(asked).toEqual(['personal_sign', 'wallet_addEthereumChain', 'eth_sendTransaction'])
  } finally {
    await context.close()
    metamask.stop()
    await other.stop()
  }
})
