import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { toFunctionSelector, zeroAddress } from 'viem'
import { startAnvil } from '../server/chain/anvil.ts'
import { startNetwork } from '../server/testing/network.ts'
import * as Chains from '../shared/chains.ts'
import { factoryAbi, vaultAbi } from '../shared/generated/abi.ts'
import { launch } from './fixtures/chromium.ts'
import { button, expect, look, randomAddress, submit, test } from './fixtures/index.ts'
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

/** Opens the Vault screen with no server, on a chain whose public node throttles the requests that `refuses` picks. */
async function withThrottling({ demo, wallet, extension }, refuses: (request: string) => boolean, task) {
  const network = await startNetwork({ chainId: Chains.baseSepolia.id })
  const cors = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' }
  const throttled = createServer(async (asked, reply) => {
    const body = await text(asked)
    if (refuses(body)) return reply.writeHead(429, cors).end()
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body }
    const answer = body && (await fetch(network.url, request).then((one) => one.text(), String))
    reply.writeHead(200, cors).end(answer)
  })
  try {
    await once(throttled.listen(0, '127.0.0.1'), 'listening')
    const { id: chainId, token, factory } = network
    Object.assign(wallet, { chainId, account: await network.account() }).rpcUrls.set(chainId, network.url)
    const args = [zeroAddress, token, 0n, 0n, 0n]
    await network.write(wallet.account, { address: factory, abi: factoryAbi, functionName: 'createVault', args })
    const rpcUrl = `http://127.0.0.1:${throttled.address().port}`
    const pins = { [demo.server]: { chainId, token, factory, rpcUrl, agent: null, faucet: false } }
    await extension.worker.evaluate((stored) => chrome.storage.local.set(stored), { pins })

    const page = await extension.open()
    await button(page, 'Reach your vault without the server').click()
    await page.getByRole('button', { name: 'Test Wallet' }).click()
    await task(page, network, pins[demo.server])
  } finally {
    throttled.close().closeAllConnections()
    await network.stop()
  }
}

test('with the public node throttled, the owner pauses through their wallet, then types a node', ({
  demo,
  wallet,
  extension,
}) =>
  withThrottling(
    { demo, wallet, extension },
    () => true,
    async (page, network) => {
      const trouble = page.getByText("Base Sepolia's public node is getting too many requests")
      await expect(trouble).toBeVisible()
      await expect(page.getByRole('main')).toContainText(/too many requests.*Read through Test Wallet/)
      await look(page, 'vault-throttled')
      await button(page, 'Read through Test Wallet').click()
      await expect(page.getByRole('region', { name: 'Balance' })).toBeVisible()
      await button(page, 'Pause').click()
      await expect(page.getByRole('region', { name: 'Balance' })).toContainText('Paused')

      await expect(trouble).toBeVisible()
      await submit(page, 'Use another node', { 'RPC URL': network.url }, 'Save')
      await expect(trouble).toBeHidden()
    },
  ))

test('with the public node throttled, Unfreeze reads through the wallet', async ({
  demo,
  wallet,
  extension,
  owner,
}) => {
  await owner.remember('freeze', '', {})
  await withThrottling(
    { demo, wallet, extension },
    () => true,
    async (page, network, config) => {
      const { address } = wallet.account
      const find = { address: config.factory, abi: factoryAbi, functionName: 'vaultOf', args: [address] }
      const vault = { address: await network.client.readContract(find), abi: vaultAbi }
      await network.write(wallet.account, { ...vault, functionName: 'pause' })
      await page.close()
      const login = { ...owner.login, owner: address, config }
      await extension.worker.evaluate((stored) => chrome.storage.local.set(stored), { login })
      const rules = await extension.open('sidepanel.html#/rules')
      await button(rules, 'Unfreeze').click()
      await expect(rules.getByText('Payments can leave again')).toBeVisible()
      expect(await network.client.readContract({ ...vault, functionName: 'paused' })).toBe(false)
    },
  )
})

test("with the public node throttled, an approval is built from the wallet's node", async ({
  demo,
  wallet,
  extension,
  owner,
}) => {
  await owner.pay(randomAddress(), '5')
  await withThrottling(
    { demo, wallet, extension },
    () => true,
    async (page, network, config) => {
      const { address } = wallet.account
      const find = { address: config.factory, abi: factoryAbi, functionName: 'vaultOf', args: [address] }
      const vault = await network.client.readContract(find)
      await page.close()
      const login = { ...owner.login, owner: address, config }
      await extension.worker.evaluate((stored) => chrome.storage.local.set(stored), { login })
      // The server is on another chain, so the test ends at what the wallet is shown.
      wallet.next = 'reject'
      const approvals = await extension.open('sidepanel.html#/approvals')
      await button(approvals, 'Approve').click()
      await expect(approvals.getByRole('alert')).toContainText('You declined')
      const { domain } = JSON.parse(wallet.prompts.at(-1).params[1])
      expect(domain.verifyingContract.toLowerCase()).toBe(vault.toLowerCase())
    },
  )
})

test('with only the mandates throttled, the owner can still pause', ({ demo, wallet, extension }) => {
  const isGrants = (request: string) => request.includes(toFunctionSelector('grants()'))
  return withThrottling({ demo, wallet, extension }, isGrants, async (page) => {
    await button(page, 'Pause from your wallet').click()
    await expect(page.getByRole('region', { name: 'Balance' })).toContainText('Paused')
  })
})
