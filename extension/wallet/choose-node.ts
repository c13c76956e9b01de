import type { Config } from '../../shared/api/config.ts'
import * as Chains from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import * as Stored from '../hot/stored.ts'
import { nodeAt, troubleIn } from './nodes.ts'

async function assertServes({ chainId, factory }: Config, url: string): Promise<void> {
  const node = nodeAt(url)
  const [id, code] = await Promise.all([
    node({ method: 'eth_chainId' }),
    node({ method: 'eth_getCode', params: [factory, 'latest'] }),
  ]).catch((error) => {
    throw new BursarError('INVALID_NODE', `That node ${troubleIn(error)}.`)
  })
  if (Number(id) !== chainId)
    throw new BursarError('INVALID_NODE', `That node is on chain ${Number(id)}, not on ${Chains.find(chainId)?.name}.`)
  if (code === '0x') throw new BursarError('INVALID_NODE', 'That node does not have the vault factory.')
}

/** Checks a node of the owner's choice, and has this browser read the chain from it. With no URL, it is forgotten. */
export async function chooseNode(config: Config, url: string | undefined): Promise<void> {
  if (url) await assertServes(config, url)
  const { [config.chainId]: _, ...others } = (await Stored.get('nodes')) ?? {}
  await Stored.set({ nodes: url ? { ...others, [config.chainId]: url } : others })
}
