import { type Address, erc20Abi, erc4626Abi, type WriteContractParameters } from 'viem'
import { waitForTransactionReceipt, writeContract } from 'viem/actions'
import { stringify } from 'yaml'
import { testUsdcAbi } from '../../../shared/generated/abi.ts'
import * as Money from '../../../shared/money.ts'
import { DAY, toSeconds } from '../../../shared/time.ts'
import { type Deployer, deploy } from '../../chain/deploy.ts'

const USUAL = { protocol: 'Example Lend', asset: 'USDC', risk: 'low', liquidity: 'high', leverage: false, lock: 0 }

/** Every name and figure is invented. The first market is safe, and each other's id says how it differs. */
const EXAMPLES = [
  { id: 'safe', name: 'Steady Lending', bps: 420, size: '2400000' },
  { id: 'balanced', name: 'Balanced Credit', risk: 'medium', liquidity: 'medium', bps: 650, size: '870000' },
  { id: 'volatile', name: 'Volatile Growth', protocol: 'Example Trade', risk: 'high', bps: 1840, size: '95000' },
  { id: 'locked', name: 'Locked Term', liquidity: 'low', lock: 90 * DAY, bps: 800, size: '510000' },
  { id: 'leveraged', name: 'Leveraged Loop', protocol: 'Example Trade', leverage: true, bps: 1120, size: '330000' },
  { id: 'euro', name: 'Euro Savings', protocol: 'Example Exchange', asset: 'EUR', bps: 310, size: '1200000' },
]

/** Deploys six example markets on a local chain, with test money in them, and returns the text of their catalogue. */
export async function deployExamples(client: Deployer, token: Address): Promise<string> {
  const { address: depositor } = client.account
  async function write(
    call: Pick<WriteContractParameters, 'address' | 'abi' | 'functionName' | 'args'>,
  ): Promise<void> {
    await waitForTransactionReceipt(client, { hash: await writeContract(client, { ...call, chain: null }) })
  }
  const total = Money.sum(EXAMPLES.map(({ size }) => Money.from(size)))
  await write({ address: token, abi: testUsdcAbi, functionName: 'mint', args: [depositor, total] })

  const entries = []
  for (const example of EXAMPLES) {
    const { id, name, bps, size, lock, ...described } = { ...USUAL, ...example }
    const market = await deploy(client, 'ExampleMarket', [token, `${name} (example)`, bps, 0, toSeconds(lock)])
    await write({ address: token, abi: erc20Abi, functionName: 'approve', args: [market, Money.from(size)] })
    await write({ address: market, abi: erc4626Abi, functionName: 'deposit', args: [Money.from(size), depositor] })
    entries.push({ id, name, market, ...described, example: true })
  }
  return stringify(entries)
}
