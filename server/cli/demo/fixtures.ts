import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Address, PublicActions, TestClient, WalletActions } from 'viem'
import { type Deployer, deployFactory2, deployLocal } from '../../chain/deploy.ts'
import { deployExamples } from '../../features/earn/examples.ts'
import { identifyFactories } from '../factories.ts'

/** A client that has ETH and may call anvil's own methods. */
export type DemoClient = TestClient & PublicActions & WalletActions & Deployer

/** Settings by the names of their environment variables. */
export type Provided = Record<string, string>

export type Fixture = (demo: {
  client: DemoClient
  /** The demo's folder, for any file that a variable points to. */
  folder: string
  /** The test USDC. */
  token: Address
  /** The factory that the demo began with. */
  factory: Address
}) => Promise<Provided>

/**
 * The steps that set up the practice chain. Each runs once for a folder, in this order, also on a chain that was made before it
 * was added. The variables that it returns are kept, and are the server's settings at every start.
 */
export const fixtures: Record<string, Fixture> = {
  async contracts({ client }) {
    const { token, factory } = await deployLocal(client)
    return { BURSAR_TOKEN: token, BURSAR_FACTORY: factory }
  },
  async markets({ client, folder, token }) {
    const file = join('chain', 'markets.yaml')
    writeFileSync(join(folder, file), await deployExamples(client, token))
    return { BURSAR_CATALOGUE: file }
  },
  async factory2({ client, factory }): Promise<Provided> {
    const { factory2 } = await identifyFactories(client, { factory, factory2: null })
    return factory2 ? {} : { BURSAR_FACTORY2: await deployFactory2(client, factory) }
  },
}
