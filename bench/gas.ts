import { type Address, encodeFunctionData, type Hex, keccak256, slice, stringToHex } from 'viem'
import type { PrivateKeyAccount } from 'viem/accounts'
import { readContract } from 'viem/actions'
import { foundry } from 'viem/chains'
import { startAnvil } from '../server/chain/anvil.ts'
import { deploy, deployFactory } from '../server/chain/deploy.ts'
import { factoryAbi, testUsdcAbi, vaultAbi } from '../shared/generated/abi.ts'
import { UNIT } from '../shared/money.ts'
import { sheet, sheetCall } from '../shared/typed-data/sheet.ts'
import { type Meter, meter } from './gas-chain.ts'
import { delegationGas } from './gas-delegation.ts'

/** `gas.…` is of a new version 2 vault, `gas.moved.…` of one with a predecessor, and `gas.v1.…` of version 1. */
export type Gas = Record<`gas.${string}`, number>

type Bench = { chain: Meter; token: Address; agent: PrivateKeyAccount }
type Opened = { owner: PrivateKeyAccount; vault: Address }

const AMOUNT = 10n * UNIT
const FUNDS = 100_000n * UNIT
const BATCH = 20
const SHEET = 30
/** The hours that the vault's window takes to write to each of its slots once. */
const FIRST_DAY = 25

/**
 * Receipt gas for 10 USDC to a payee who already holds some, all on one chain and token. The vault has paid in every
 * hour for over a day, and each figure for `pay` is the worst of four hours. `gas.payFirstDay` is the worst next-hour
 * payment before that, when the window still writes to fresh storage.
 */
export async function gas(): Promise<Gas> {
  const anvil = await startAnvil()
  try {
    return await measure(await meter(anvil.url))
  } finally {
    await anvil.stop()
  }
}

async function measure(chain: Meter): Promise<Gas> {
  const token = await deploy(chain.client, 'UnpausableUSDC')
  const bench = { chain, token, agent: await chain.account('agent') }
  const factory1 = await deployFactory(chain.client)
  const factory2 = await deploy(chain.client, 'VaultFactory2', [factory1])
  for (const { to } of payments('', SHEET)) await chain.mint(token, to, FUNDS)

  const old = await open(bench, factory1, 'mover')
  const v1 = await mandateGas(bench, old, 'v1.')
  const revoke = encodeFunctionData({
    abi: vaultAbi,
    functionName: 'revokeMandate',
    args: [bench.agent.address, token],
  })
  await chain.send(old.owner, old.vault, revoke)
  const fresh = await open(bench, factory2, 'owner')
  const v2 = { ...(await mandateGas(bench, fresh, '')), 'gas.sheetRow': await sheetGas(bench, fresh) }
  const heir = await open(bench, factory2, 'mover')
  const moved = { ...(await mandateGas(bench, heir, 'moved.')), 'gas.moved.sheetRow': await sheetGas(bench, heir) }

  await chain.mint(token, fresh.owner.address, FUNDS)
  const transfer = encodeFunctionData({ abi: testUsdcAbi, functionName: 'transfer', args: [address('0'), AMOUNT] })
  return {
    ...v2,
    ...moved,
    ...v1,
    'gas.transfer': await chain.send(fresh.owner, token, transfer),
    'gas.delegation': await delegationGas(chain, token, transfer),
  }
}

async function open({ chain, token, agent }: Bench, factory: Address, name: string): Promise<Opened> {
  const owner = await chain.account(name)
  const expiry = (await chain.nextHour()) + 90n * 86_400n
  const mandate = [agent.address, token, 500n * UNIT, 1000n * UNIT, expiry] as const
  await chain.send(owner, factory, encodeFunctionData({ abi: factoryAbi, functionName: 'createVault', args: mandate }))
  const vault = await readContract(chain.client, {
    address: factory,
    abi: factoryAbi,
    functionName: 'vaultOf',
    args: [owner.address],
  })
  await chain.mint(token, vault, FUNDS)
  return { owner, vault }
}

async function mandateGas(bench: Bench, { vault }: Opened, prefix: string): Promise<Gas> {
  const { chain, token, agent } = bench
  function pay(name: string): Promise<number> {
    const args = [hash(prefix + name), token, address('0'), AMOUNT] as const
    return chain.send(agent, vault, encodeFunctionData({ abi: vaultAbi, functionName: 'pay', args }))
  }
  const nextHour: number[] = []
  const sameHour: number[] = []
  await pay('first')
  for (let hour = 0; hour < FIRST_DAY + 4; hour++) {
    await chain.nextHour()
    nextHour.push(await pay(`hour ${hour}`))
    if (hour >= FIRST_DAY) sameHour.push(await pay(`hour ${hour} again`))
  }

  const batch = payments(`${prefix}batch`, BATCH)
  const payBatch = encodeFunctionData({ abi: vaultAbi, functionName: 'payBatch', args: [token, batch] })
  return {
    [`gas.${prefix}pay`]: Math.max(...sameHour),
    [`gas.${prefix}payNextHour`]: Math.max(...nextHour.slice(FIRST_DAY)),
    [`gas.${prefix}payFirstDay`]: Math.max(...nextHour.slice(0, FIRST_DAY)),
    [`gas.${prefix}batched`]: await gasEach(bench, vault, payBatch, batch),
  }
}

async function sheetGas(bench: Bench, { owner, vault }: Opened): Promise<number> {
  const { chain, token } = bench
  const rows = payments('row', SHEET)
  const epoch = await readContract(chain.client, { address: vault, abi: vaultAbi, functionName: 'epoch' })
  const expiresAt = Number((await chain.nextHour()) + 3600n) * 1000
  const typedData = sheet({ chainId: foundry.id, vault, id: hash('sheet'), token, rows, expiresAt, epoch })
  return gasEach(bench, vault, sheetCall(typedData.message, await owner.signTypedData(typedData)), rows)
}

/** A whole transaction's gas, shared among its payments. */
async function gasEach(
  { chain, token, agent }: Bench,
  vault: Address,
  data: Hex,
  paid: { id: Hex }[],
): Promise<number> {
  const total = await chain.send(agent, vault, data)
  const args = [agent.address, token, paid.map(({ id }) => id)] as const
  const { used } = await readContract(chain.client, { address: vault, abi: vaultAbi, functionName: 'status', args })
  if (used.includes(false)) throw new Error('One of the measured payments failed.')
  return Math.ceil(total / paid.length)
}

function payments(name: string, length: number): { id: Hex; to: Address; amount: bigint }[] {
  return Array.from({ length }, (_, i) => ({ id: hash(`${name} ${i}`), to: address(`${i}`), amount: AMOUNT }))
}

function hash(name: string): Hex {
  return keccak256(stringToHex(name))
}

function address(name: string): Address {
  return slice(hash(name), 0, 20)
}
