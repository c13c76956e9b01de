import type { Login } from '../hot/stored.ts'
import { openWallet, type Wallet } from './bridge.ts'
import { assertOnNetwork } from './join.ts'
import type { Node, Reader } from './nodes.ts'

/**
 * Runs a task whose reads of the chain fall back on the wallet's own node. That takes a signing window, so one is
 * opened only if no other node answers, and only for something that the owner has clicked.
 */
export async function withWalletNode<Owner extends Login, Result>(
  login: Owner,
  task: (reader: Owner & Reader) => Promise<Result>,
): Promise<Result> {
  let opening: Promise<Wallet> | undefined
  let checking: Promise<void> | undefined
  let ended = false
  const walletNode: Node = async (request) => {
    // One of several reads may still be under way after another has failed the task.
    if (ended) throw new Error('The task has ended.')
    opening ??= openWallet(login, 'No other node answers, so Bursar reads the chain through your wallet.')
    const { provider } = await opening
    checking ??= assertOnNetwork(login, provider)
    await checking
    return (provider.request as Node)(request)
  }
  try {
    return await task({ ...login, walletNode, failed: new Set() })
  } finally {
    ended = true
    await (await opening?.catch(() => undefined))?.close()
  }
}
