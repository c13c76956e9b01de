import { createRequire } from 'node:module'
import {
  type Abi,
  type Address,
  concat,
  encodeFunctionData,
  getAddress,
  type Hex,
  hashMessage,
  hashTypedData,
  type LocalAccount,
  serializeErc6492Signature,
  type TypedDataDefinition,
  zeroAddress,
} from 'viem'
import { toAccount } from 'viem/accounts'
import type { Network } from './network.ts'

type Contract = { address: Address; abi: Abi }
type Call = { to: Address; data: Hex }

export type Safe = {
  address: Address
  /** The Safe as a signer, with this many of its three owners. `wrapped` makes its signatures ERC-6492's. */
  signer(options?: { owners?: number; wrapped?: boolean }): LocalAccount
  deploy(): Promise<Hex>
  /** Makes a call as the Safe, signed by two owners. */
  execute(call: Call): Promise<Hex>
}

const SAFE_MESSAGE = { SafeMessage: [{ name: 'message', type: 'bytes' }] }

async function deployArtifact({ client }: Network, path: string): Promise<Contract> {
  const file = `@safe-global/safe-smart-account/build/artifacts/contracts/${path}.sol/${path.split('/').at(-1)}.json`
  const { abi, bytecode } = createRequire(import.meta.url)(file)
  const hash = await client.deployContract({ abi: abi as Abi, bytecode, account: client.account, chain: null })
  const { contractAddress } = await client.waitForTransactionReceipt({ hash })
  return { address: getAddress(contractAddress as Address), abi }
}

/** Deploys Safe's own contracts, and returns a maker of Safes that need two of three keys. Each starts undeployed. */
export async function deploySafes(network: Network): Promise<() => Promise<Safe>> {
  const { client, id: chainId } = network
  const singleton = await deployArtifact(network, 'SafeL2')
  const factory = await deployArtifact(network, 'proxies/SafeProxyFactory')
  const handler = await deployArtifact(network, 'handler/CompatibilityFallbackHandler')

  return async () => {
    const sender = await network.account()
    // A Safe takes its owners' signatures in the order of their addresses.
    const keys = [sender, await network.account(), await network.account()].sort((a, b) =>
      BigInt(a.address) < BigInt(b.address) ? -1 : 1,
    )
    const owners = keys.map((key) => key.address)
    const setup = [owners, 2n, zeroAddress, '0x', handler.address, zeroAddress, 0n, zeroAddress]
    const args = [singleton.address, encodeFunctionData({ ...singleton, functionName: 'setup', args: setup }), 0n]
    const create = { ...factory, functionName: 'createProxyWithNonce', args }
    const address = (await client.simulateContract(create)).result as Address
    const safe = { address, abi: singleton.abi }
    const signBy = async (count: number, hash: Hex): Promise<Hex> =>
      concat(await Promise.all(keys.slice(0, count).map((key) => key.sign?.({ hash }) as Promise<Hex>)))

    return {
      address,
      deploy: () => network.write(sender, create),
      signer({ owners: count = 2, wrapped = false } = {}) {
        async function sign(message: Hex): Promise<Hex> {
          const domain = { chainId, verifyingContract: address }
          const hash = hashTypedData({ domain, types: SAFE_MESSAGE, primaryType: 'SafeMessage', message: { message } })
          const signature = await signBy(count, hash)
          if (!wrapped) return signature
          return serializeErc6492Signature({ address: factory.address, data: encodeFunctionData(create), signature })
        }
        return toAccount({
          address,
          signMessage: ({ message }) => sign(hashMessage(message)),
          signTypedData: (typedData) => sign(hashTypedData(typedData as TypedDataDefinition)),
          signTransaction: () => Promise.reject(new Error('A Safe has no key of its own.')),
        })
      },
      async execute({ to, data }) {
        const fields = [to, 0n, data, 0, 0n, 0n, 0n, zeroAddress, zeroAddress]
        const nonce = await client.readContract({ ...safe, functionName: 'nonce' })
        const hash = await client.readContract({
          ...safe,
          functionName: 'getTransactionHash',
          args: [...fields, nonce],
        })
        const signed = [...fields, await signBy(2, hash as Hex)]
        return network.write(sender, { ...safe, functionName: 'execTransaction', args: signed })
      },
    }
  }
}
