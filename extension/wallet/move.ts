import {
  type Address,
  type Hex,
  hashTypedData,
  isErc6492Signature,
  parseErc6492Signature,
  parseSignature,
  recoverAddress,
  serializeSignature,
  type TypedDataDefinition,
} from 'viem'
import { getBalance, signTypedData } from 'viem/actions'
import { BursarError } from '../../shared/errors.ts'
import { formatSpan, MINUTE, toSeconds } from '../../shared/time.ts'
import * as Forms from '../../shared/typed-data/forms.ts'
import { type MoveForm, moveCall, moveForms } from '../../shared/typed-data/move.ts'
import type { Account } from '../api/account.ts'
import { tellServer } from './act.ts'
import { readFactories } from './find-vault.ts'
import { type MovePlan, readMovePlan } from './move-plan.ts'
import { chainClient, throwChainError } from './network.ts'
import { withOwner } from './owner.ts'
import { assertRelays, follow, nextDeadline, VALID_FOR } from './relay.ts'
import { NoGasError, transact } from './transact.ts'
import { withWalletNode } from './wallet-node.ts'

/**
 * The signatures given so far, by the hash of their forms, so that a second try asks only for those that are missing.
 * They are kept in memory alone, and nobody gets them until all are there.
 */
export type Draft = { deadline?: bigint; signatures: Map<Hex, Hex> }

/** The index of the form that the wallet is asking for, or who is sending the move. */
export type Progress = number | 'server' | 'wallet'

type Options = { draft: Draft; unlisted?: Address[]; onProgress?(progress: Progress): void }

type Signed = { forms: MoveForm[]; signatures: Hex[]; deadline: bigint }

/** Signatures older than this are not used again, so that the rest have time to be signed and sent. */
const KEPT_FOR = 5 * MINUTE

/** As contracts take it: with no ERC-6492 wrapper, and a key's ending in 27 or 28. */
async function bare(owner: Address, hash: Hex, signature: Hex): Promise<Hex> {
  if (isErc6492Signature(signature)) return parseErc6492Signature(signature).signature
  const signer = await recoverAddress({ hash, signature }).catch(() => undefined)
  return signer === owner ? serializeSignature(parseSignature(signature)) : signature
}

async function signForms(account: Account, plan: MovePlan, { draft, onProgress }: Options): Promise<Signed> {
  const fresh = await nextDeadline(account)
  const deadline = draft.deadline && fresh - draft.deadline < toSeconds(KEPT_FOR) ? draft.deadline : fresh
  draft.deadline = deadline
  const { from, to, grants, holdings } = plan
  const fields = { chainId: account.config.chainId, from: from.address, nonce: BigInt(from.nonce) }
  const forms = moveForms({ ...fields, grants, to, holdings, deadline })
  const messages = forms.map((form) => Forms.typedData(form) as TypedDataDefinition)
  const hashes = messages.map((message) => hashTypedData(message))
  if (hashes.some((hash) => !draft.signatures.has(hash)))
    await withOwner(account, 'Sign each step of the move. Nothing changes until all are signed.', async (wallet) => {
      for (const [index, message] of messages.entries()) {
        const hash = hashTypedData(message)
        if (draft.signatures.has(hash)) continue
        onProgress?.(index)
        draft.signatures.set(hash, await bare(account.owner, hash, await signTypedData(wallet, message)))
      }
    }).catch((error) => {
      if (error.code !== 'WALLET_REJECTED') throw error
      throw new BursarError(error.code, `You declined in ${account.wallet.name}, so nothing has moved.`)
    })
  return { forms, signatures: hashes.map((hash) => draft.signatures.get(hash) as Hex), deadline }
}

/** Whether the forms of one plan would still go through. Money that has come in since is swept afterwards. */
function stillHolds(signed: MovePlan, now: MovePlan): boolean {
  const isCovered = signed.holdings.every(({ token, amount }) =>
    now.holdings.some((held) => held.token === token && held.amount >= amount),
  )
  return isCovered && signed.from.nonce === now.from.nonce
}

function stepsOf({ to, grants, holdings }: MovePlan): string {
  return [to, ...grants.map(({ agent, token }) => agent + token), ...holdings.map(({ token }) => token)].join()
}

function changed(): BursarError {
  return new BursarError(
    'VAULT_CHANGED',
    'Your vault has changed, so the move was not made. Check the steps, and go on.',
  )
}

function relayMove(account: Account, plan: MovePlan, signed: Signed, isDone: () => Promise<boolean>): Promise<Hex> {
  const forms = signed.forms.map((form, i) => ({ ...form, signature: signed.signatures[i] as Hex }))
  const json = {
    nonce: `${plan.from.nonce}`,
    deadline: `${signed.deadline}`,
    revocations: forms.flatMap(({ name, message, signature }) =>
      name === 'RevokeMandate' ? { agent: message.agent, token: message.token, signature } : [],
    ),
    withdrawals: forms.flatMap(({ name, message, signature }) =>
      name === 'Withdraw' ? { token: message.token, amount: `${message.amount}`, signature } : [],
    ),
  }
  // The wallet can send it just as well, and a move cannot happen twice, so a silent server is not waited for.
  return follow(account, () => account.api.post('/v1/relay/move', { json }), { isDone, waitsForServer: false })
}

/** The server has had the signatures, or may have, so the owner is told how long they last. */
function notSeen(...causes: string[]): BursarError {
  const lasting = `What you signed can still be sent for up to ${formatSpan(VALID_FOR)}.`
  return new BursarError('NOT_MOVED', ['The chain shows no move yet.', ...causes, lasting].filter(Boolean).join(' '))
}

async function run(account: Account, shown: MovePlan, options: Options): Promise<void> {
  const { owner, wallet } = account
  const hasMoved = async (): Promise<boolean> => (await readFactories(account)).vault2 !== undefined
  /** The plan as the chain has it now, or null once the vault has moved. */
  async function readAgain(isFit: (now: MovePlan) => boolean): Promise<MovePlan | null> {
    const now = await readMovePlan(account, options.unlisted)
    if (now ? isFit(now) : await hasMoved()) return now
    throw changed()
  }

  const plan = await readAgain((now) => stepsOf(now) === stepsOf(shown))
  if (!plan) return
  const ether = await getBalance(chainClient(account), { address: owner }).catch(throwChainError)
  if (ether === 0n) await assertRelays(account)
  const signed = await signForms(account, plan, options)
  if (!(await readAgain((now) => stillHolds(plan, now)))) return

  options.onProgress?.('server')
  const refusal = await relayMove(account, plan, signed, hasMoved).then(
    () => undefined,
    (error: Error) => error,
  )
  if (!refusal || !(await readAgain((now) => stillHolds(plan, now)))) return

  options.onProgress?.('wallet')
  const call = { to: plan.factory2, data: moveCall(owner, signed.forms, signed.signatures) }
  const failure = await transact(account, 'The server did not send the move, so your wallet pays for it.', call).then(
    () => undefined,
    (error) => error,
  )
  if (await hasMoved()) return
  const ownFailure =
    failure?.code === 'WALLET_REJECTED' ? `You declined to send it in ${wallet.name}.` : failure?.message
  throw notSeen(failure instanceof NoGasError ? refusal.message : '', ownFailure ?? '')
}

/**
 * Has the owner sign the steps that they were shown, and has the server send them, or else their wallet. It returns
 * only once the chain shows the new vault. After any failure it can be called again.
 */
export async function move(account: Account, shown: MovePlan, options: Options): Promise<void> {
  await withWalletNode(account, (reader) => run(reader, shown, options))
  await tellServer(account)
}
