import type { Address, Hex } from 'viem'
import { estimateGas, getBalance, getGasPrice, sendTransaction, waitForTransactionReceipt } from 'viem/actions'
import { BursarError } from '../../shared/errors.ts'
import type { Login } from '../hot/stored.ts'
import { chainClient, throwChainError } from './network.ts'
import { withOwner } from './owner.ts'
import { SignerClosedError } from './signer-page.ts'

export type Call = { to: Address; data?: Hex; value?: bigint }

/** The wallet cannot pay the network fee. This is thrown before the wallet is asked anything. */
export class NoGasError extends BursarError {
  override name = 'NoGasError'

  constructor(more = '') {
    super('NO_GAS', `Your wallet has too little ETH on this network to pay the network fee${more}.`)
  }
}

const CHECK = "Check your wallet's activity and the vault's balance before you try again."

export function unknownOutcome(cause: string): BursarError {
  return new BursarError('OUTCOME_UNKNOWN', `${cause}, so Bursar cannot tell whether it went through. ${CHECK}`)
}

/** Sends one transaction from the owner's wallet, and waits until it is mined. It never sends twice. */
export async function transact(login: Login, purpose: string, call: Call): Promise<Hex> {
  const chain = chainClient(login)
  const ether = await getBalance(chain, { address: login.owner }).catch(throwChainError)
  if (ether === 0n) throw new NoGasError()
  const [gas, price] = await Promise.all([
    estimateGas(chain, { account: login.owner, ...call, prepare: false }),
    getGasPrice(chain),
  ]).catch(throwChainError)
  // Wallets refuse to send unless the balance covers about twice the fee.
  if (ether < (call.value ?? 0n) + 2n * gas * price) throw new NoGasError()
  let asked = false
  const hash = await withOwner(login, purpose, (wallet) => {
    asked = true
    return sendTransaction(wallet, call)
  }).catch((error) => {
    if (asked && error instanceof SignerClosedError)
      throw unknownOutcome(`The signing window was closed while ${login.wallet.name} may still be asking`)
    // A wallet that fails may have broadcast the transaction first.
    if (asked && error.code === 'WALLET_FAILED') throw new BursarError('OUTCOME_UNKNOWN', `${error.message} ${CHECK}`)
    throw error
  })
  let cancelled = false
  const receipt = await waitForTransactionReceipt(chain, {
    hash,
    onReplaced({ reason }) {
      cancelled = reason !== 'repriced'
    },
  }).catch(() => {
    throw unknownOutcome('The transaction has not been seen in a block')
  })
  if (cancelled) throw new BursarError('CANCELLED', 'The transaction was replaced in your wallet.')
  if (receipt.status !== 'success') throw new BursarError('REVERTED', 'The chain refused the transaction.')
  return receipt.transactionHash
}
