import {
  createWalletClient,
  hashTypedData,
  http,
  keccak256,
  parseEventLogs,
  publicActions,
  slice,
  stringToHex,
  zeroAddress,
} from 'viem'
import { generatePrivateKey, mnemonicToAccount, privateKeyToAccount } from 'viem/accounts'
import { foundry } from 'viem/chains'
import { afterAll, expect, test } from 'vitest'
import { hashTypedMessage } from '../../e2e/fixtures/metamask-checks.ts'
import { releases } from '../../releases/release.ts'
import { startAnvil } from '../../server/chain/anvil.ts'
import { MAX_GAS } from '../../server/chain/calls.ts'
import { deploy } from '../../server/chain/deploy.ts'
import { isCodeOf } from '../contract-code.ts'
import { factory2Abi, testUsdcAbi, vault2Abi } from '../generated/abi.ts'
import { UNIT } from '../money.ts'
import { DAY, toSeconds } from '../time.ts'
import { call, typedData } from './forms.ts'
import { toJson } from './json.ts'
import { moveCall, moveForms } from './move.ts'
import { MAX_ROWS, sheet, sheetCall } from './sheet.ts'

const anvil = await startAnvil()
afterAll(anvil.stop)
const account = mnemonicToAccount('test test test test test test test test test test test junk')
const agent = account.address
const client = createWalletClient({ account, chain: foundry, transport: http(anvil.url), pollingInterval: 20 }).extend(
  publicActions,
)
const chainId = foundry.id
const deadline = BigInt(toSeconds(Date.now() + DAY))
const token = await deploy(client, 'TestUSDC')
const factory1 = (await mined(client.deployContract(releases()[0].json('contracts.json.gz').VaultFactory)))
  .contractAddress
const factory2 = await deploy(client, 'VaultFactory2', [factory1])

const id = (name) => keccak256(stringToHex(name))
const payee = (number) => slice(id(`payee ${number}`), 0, 20)
const read = (address, functionName, args = []) =>
  client.readContract({ address, abi: [...vault2Abi, ...factory2Abi, ...testUsdcAbi], functionName, args })
const write = (address, functionName, args) =>
  mined(client.writeContract({ address, abi: [...vault2Abi, ...testUsdcAbi], functionName, args }))
const send = (to, data) => mined(client.sendTransaction({ to, data }))

async function mined(sent) {
  const receipt = await client.waitForTransactionReceipt({ hash: await sent })
  expect(receipt.status).toBe('success')
  return receipt
}

/** Signs the hash that MetaMask's own code makes of the message's JSON, once it has passed MetaMask's checks. */
function sign(owner, data) {
  const hash = hashTypedMessage(JSON.stringify(toJson(data)), { from: owner.address, chainId })
  expect(hash).toBe(hashTypedData(data))
  return owner.sign({ hash })
}

async function openVault(factory) {
  const owner = privateKeyToAccount(generatePrivateKey())
  const submit = async (form) => mined(client.sendTransaction(call(form, await sign(owner, typedData(form)))))
  const caps = { perPayment: 5n * UNIT, perDay: 10n * UNIT, expiry: deadline }
  await submit({
    name: 'CreateVault',
    chainId,
    to: factory,
    message: { owner: owner.address, agent, token, ...caps, deadline },
  })
  const vault = await read(factory, 'vaultOf', [owner.address])
  await write(token, 'mint', [vault, 10_000n * UNIT])
  const form = async (name, fields) =>
    submit({ name, chainId, to: vault, message: { ...fields, nonce: BigInt(await read(vault, 'nonce')), deadline } })
  return { owner, vault, form }
}

function sheetOf(vault, rows) {
  return sheet({ chainId, vault, id: id('sheet'), token, rows, expiresAt: Date.now() + DAY, epoch: 0 })
}

test("a sheet says in words what it pays, and the words don't reach the chain", async () => {
  const { owner, vault } = await openVault(factory2)
  const data = sheetOf(vault, [
    { id: id('a'), to: payee(1), amount: 1_250_500_000n, name: 'Zoë', memo: 'March "wages"' },
    { id: id('b'), to: payee(2), amount: 1n, memo: '0x1234' },
    { id: id('c'), to: payee(3), amount: 40n * UNIT },
  ])
  expect(data.message.summary).toBe('Pay 1,290.500001 USDC in 3 payments')
  expect(data.message.rows.map(({ description }) => description)).toEqual([
    '1,250.50 USDC to "Zoë" for "March \\"wages\\""',
    '0.000001 USDC for "0x1234"',
    '40 USDC',
  ])
  const calldata = sheetCall(data.message, await sign(owner, data))
  expect(calldata).not.toContain(stringToHex('wages').slice(2))
  const { logs } = await send(vault, calldata)
  expect(parseEventLogs({ abi: vault2Abi, logs }).map(({ args }) => [args.id, args.amount, args.approved])).toEqual([
    [id('a'), 1_250_500_000n, true],
    [id('b'), 1n, true],
    [id('c'), 40n * UNIT, true],
  ])
})

test('one signature pays the longest sheet to new payees, in parts of 70 that the sender can send', async () => {
  const { owner, vault } = await openVault(factory2)
  expect(await read(vault, 'MAX_ROWS')).toBe(BigInt(MAX_ROWS))
  const indexes = [...Array(MAX_ROWS).keys()]
  const data = sheetOf(
    vault,
    indexes.map((i) => ({ id: id(`${i}`), to: payee(100 + i), amount: UNIT })),
  )
  const signature = await sign(owner, data)
  // The second part overlaps the first, as a run that is resumed might.
  for (const start of [0, 65, 135]) {
    const { gasUsed } = await send(vault, sheetCall(data.message, signature, indexes.slice(start, start + 70)))
    expect(gasUsed).toBeLessThan(MAX_GAS)
  }
  expect(await read(token, 'balanceOf', [vault])).toBe(9800n * UNIT)
})

test('a sheet that the vault could not pay whole is refused before it is signed', () => {
  const rows = (length) => Array.from({ length }, (_, i) => ({ id: id(`${i}`), to: payee(i), amount: UNIT }))
  expect(() => sheetOf(agent, [])).toThrow('1 to 200 rows')
  expect(() => sheetOf(agent, rows(201))).toThrow('this one has 201')
  expect(() => sheetOf(agent, [...rows(2), ...rows(1)])).toThrow('an id of their own')
  expect(() => sheetOf(agent, [{ ...rows(1)[0], id: id('sheet') }])).toThrow('an id of their own')
  expect(() => sheetCall(sheetOf(agent, rows(1)).message, '0x', [1])).toThrow('no row at index 1')
})

test("three signatures move release 1's vault with a position and 50 allowed payees, in one call", async () => {
  const { owner, vault: from, form } = await openVault(factory1)
  const market = await deploy(client, 'ExampleMarket', [token, 'Example', 0n, 0n, 0n])
  await form('ListMarket', { market, minPrice: 1n, maxPrice: 2n * UNIT, perDay: 500n * UNIT })
  await form('SetAllowed', { payees: [...Array(50).keys()].map(payee), allowed: true })
  await write(from, 'allocate', [id('deposit'), market, 400n * UNIT])
  await write(from, 'pay', [id('paid'), token, payee(1), 3n * UNIT])
  const status = (vault) => read(vault, 'status', [agent, token, [id('paid'), id('unpaid')]])
  const { blockNumber: _block, timestamp: _time, nonce, ...before } = await status(from)

  const to = await read(factory2, 'addressFor', [owner.address])
  const holdings = [
    { token, amount: before.balance },
    { token: market, amount: before.markets[0].shares },
  ]
  const grants = await read(from, 'grants')
  const forms = moveForms({ chainId, from, nonce: BigInt(nonce), grants, to, holdings, deadline })
  expect(forms.map(({ name }) => name)).toEqual(['RevokeMandate', 'Withdraw', 'Withdraw'])
  const signatures = await Promise.all(forms.map((one) => sign(owner, typedData(one))))
  expect(() => moveCall(owner.address, forms, signatures.slice(0, 2))).toThrow("Form 3 of the move's 3 is not signed")
  const { gasUsed, logs } = await send(factory2, moveCall(owner.address, forms, signatures))

  expect(gasUsed).toBeLessThan(MAX_GAS)
  expect(await status(to)).toMatchObject({ ...before, used: [true, false] })
  expect(await status(from)).toMatchObject({ balance: 0n, mandate: { expiry: 0 }, markets: [{ shares: 0n }] })
  expect([await read(to, 'version'), await read(factory2, 'version')]).toEqual([2n, 2n])
  const events = parseEventLogs({ abi: [...vault2Abi, ...factory2Abi], logs }).map(({ eventName }) => eventName)
  expect([...new Set(events)].join(' ')).toBe(
    'VaultCreated Inherited AllowlistSet MarketListed MandateSet MandateRevoked Withdrawn',
  )
})

test('each version is known by its code, with the addresses that it was made with', async () => {
  const code = (address) => client.getCode({ address })
  const [first, second] = [await read(factory1, 'implementation'), await read(factory2, 'implementation')]
  const made = { implementation: second, previousFactory: factory1 }
  expect(isCodeOf('VaultFactory', await code(factory1), { implementation: first })).toBe(true)
  expect(isCodeOf('Vault', await code(first), { FACTORY: factory1 })).toBe(true)
  expect(isCodeOf('VaultFactory2', await code(factory2), made)).toBe(true)
  expect(isCodeOf('Vault2', await code(second), { FACTORY: factory2 })).toBe(true)

  expect(isCodeOf('Vault', await code(first), { FACTORY: agent })).toBe(false)
  expect(isCodeOf('Vault', await code(second), { FACTORY: factory2 })).toBe(false)
  expect(isCodeOf('Vault2', `${await code(second)}00`, { FACTORY: factory2 })).toBe(false)
  expect(isCodeOf('VaultFactory2', await code(factory2), { ...made, previousFactory: zeroAddress })).toBe(false)
  expect(isCodeOf('Vault2', await code(agent), { FACTORY: factory2 })).toBe(false)
})

test('a factory is not deployed with a previous factory that is none', async () => {
  await expect(deploy(client, 'VaultFactory2', [token])).rejects.toThrow(/revert/)
})
