import { type Address, erc20Abi, type Hex, type RpcTransaction } from 'viem'
import { privateKeyToAddress } from 'viem/accounts'
import { ask, type FaultyProxy, startProxy } from '../../chaos/proxy.ts'
import type { Page } from '../../shared/api/fields.ts'
import type { JournalEvent } from '../../shared/api/journal.ts'
import type { ChainOptions } from '../chain/chain.ts'
import { loop } from '../loop.ts'
import { type Network, startNetwork } from './network.ts'
import { fundedOwner, type Owner } from './owner.ts'
import { type ServerOptions, startServer, type TestServer } from './server.ts'

/** A server that reaches its chain through the faulty proxy, and an owner with 1,000 USDC and a limit of 100. */
export type Faulty = {
  server: TestServer
  network: Network
  proxy: FaultyProxy
  owner: Owner
  agent: Address
  /** Keeps blocks coming, with whatever is in the mempool. */
  mineOn(): void
  /** The transactions that wait in the mempool. */
  pooled(): Promise<RpcTransaction[]>
  /** Replaces the newest blocks with empty ones. */
  reorg(depth: number): Promise<void>
  /** The transactions that moved the token to an address, by the chain's own logs. */
  transfersTo(address: Address): Promise<Hex[]>
  /** The owner's journal events of a type or an area, oldest first. */
  events(type: string): Promise<JournalEvent[]>
  stop(): Promise<void>
}

export async function startFaulty(
  chain: Partial<ChainOptions> = {},
  settings?: ServerOptions['settings'],
  { upgraded }: Pick<ServerOptions, 'upgraded'> = {},
): Promise<Faulty> {
  const network = await startNetwork({ upgraded })
  const { client } = network
  const proxy = await startProxy(network.url)
  const server = await startServer({ network, settings, chain: { rpcUrls: [proxy.url], patienceMs: 600, ...chain } })
  const owner = await fundedOwner(server)
  let miner: { stop(): Promise<void> } | undefined
  return {
    server,
    network,
    proxy,
    owner,
    agent: privateKeyToAddress(network.agentKey),
    mineOn() {
      miner ??= loop(() => client.mine({ blocks: 1 }), { everyMs: 150, report: console.error })
    },
    pooled: async () => Object.values((await client.getTxpoolContent()).pending).flatMap(Object.values),
    async reorg(depth) {
      const { error } = await ask(network.url, 'anvil_reorg', [depth, []])
      if (error) throw new Error(error.message)
    },
    async transfersTo(to) {
      const filter = { address: network.token, abi: erc20Abi, eventName: 'Transfer', fromBlock: 0n } as const
      return (await client.getContractEvents({ ...filter, args: { to } })).map((log) => log.transactionHash)
    },
    events: async (type) => (await owner.get<Page<JournalEvent>>(`/v1/journal?type=${type}&limit=100`)).items.reverse(),
    async stop() {
      await miner?.stop()
      await server.stop()
      await proxy.stop()
      await network.stop()
    },
  }
}
