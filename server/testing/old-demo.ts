import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { hexToBytes } from 'viem'
import { startAnvil } from '../chain/anvil.ts'
import { deployLocal } from '../chain/deploy.ts'
import { connect, topUp } from '../cli/demo/set-up.ts'

/** Leaves in a folder the practice chain as release 1 began it, with a version 1 factory alone. */
export async function makeOldDemo(folder: string): Promise<void> {
  const chainFolder = join(folder, 'chain')
  mkdirSync(chainFolder, { recursive: true })
  const node = await startAnvil()
  try {
    const client = connect(node.url)
    await topUp(client, client.account.address, '1000')
    const { token, factory } = await deployLocal(client, 1)
    writeFileSync(join(chainFolder, 'state.json'), gunzipSync(hexToBytes(await client.dumpState())))
    const contracts = { BURSAR_TOKEN: token, BURSAR_FACTORY: factory }
    writeFileSync(join(chainFolder, 'fixtures.json'), JSON.stringify({ contracts }))
  } finally {
    await node.stop()
  }
}
