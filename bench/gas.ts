import { type Address, encodeFunctionData, type Hex, keccak256, slice, stringToHex } from 'viem'
import { readContract } from 'viem/actions'
import { startAnvil } from '../server/chain/anvil.ts'
import { deploy, deployFactory } from '../server/chain/deploy.ts'
import { factoryAbi, testUsdcAbi, vaultAbi } from '../shared/generated/abi.ts'
import { UNIT } from '../shared/money.ts'
import { type Meter, meter } from './gas-chain.ts'
import { delegationGas } from './gas-delegation.ts'

export type Gas = Record<`gas.${'pay' | 'payNextHour' | 'payFirstDay' | 'transfer' | 'delegation' | 'batched'}`, number>

const AMOUNT = 10n * UNIT
const FUNDS = 100_000n * UNIT
const BATCH = 20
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
  const factory = await deployFactory(chain.client)
  const [owner, agent] = [await chain.account('owner'), await chain.account('agent')]
  const expiry = (await chain.nextHour()) + 90n * 86_400n
  const mandate = [agent.address, token, 500n * UNIT, 1000n * UNIT, expiry] as const
  await chain.send(owner, factory, encodeFunctionData({ abi: factoryAbi, functionName: 'createVault', args: mandate }))
  const vault = await readContract(chain.client, {
    address: factory,
    abi: factoryAbi,
    functionName: 'vaultOf',
    args: [owner.address],
  })

  const payee = address('payee')
  const batch = Array.from({ length: BATCH }, (_, i) => ({
    id: hash(`batch ${i}`),
    to: address(`${i}`),
    amount: AMOUNT,
  }))
  for (const holder of [vault, owner.address, payee, ...batch.map(({ to }) => to)])
    await chain.mint(token, holder, FUNDS)

  function pay(name: string): Promise<number> {
    const args = [hash(name), token, payee, AMOUNT] as const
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

  const payBatch = encodeFunctionData({ abi: vaultAbi, functionName: 'payBatch', args: [token, batch] })
  const batched = await chain.send(agent, vault, payBatch)
  const args = [agent.address, token, batch.map(({ id }) => id)] as const
  const { used } = await readContract(chain.client, { address: vault, abi: vaultAbi, functionName: 'status', args })
  if (used.includes(false)) throw new Error('A payment of the measured batch failed.')

  const transfer = encodeFunctionData({ abi: testUsdcAbi, functionName: 'transfer', args: [payee, AMOUNT] })
  return {
    'gas.pay': Math.max(...sameHour),
    'gas.payNextHour': Math.max(...nextHour.slice(FIRST_DAY)),
    'gas.payFirstDay': Math.max(...nextHour.slice(0, FIRST_DAY)),
    'gas.transfer': await chain.send(owner, token, transfer),
    'gas.delegation': await delegationGas(chain, token, transfer),
    'gas.batched': Math.ceil(batched / BATCH),
  }
}

function hash(name: string): Hex {
  return keccak256(stringToHex(name))
}

function address(name: string): Address {
  return slice(hash(name), 0, 20)
}
