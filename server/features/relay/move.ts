import { type Address, concat, erc20Abi, type Hex, hashTypedData, keccak256 } from 'viem'
import { BursarError } from '../../../shared/errors.ts'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import * as Forms from '../../../shared/typed-data/forms.ts'
import { moveCall, moveForms } from '../../../shared/typed-data/move.ts'
import type { MoveRequest } from '../../../shared/typed-data/relay.ts'
import type { Chain } from '../../chain/chain.ts'
import { verify } from '../../chain/signature.ts'
import { addressesOf } from '../../chain/vaults.ts'
import { assertNonce, relayError, type Signed, slotOf, vaultExists, vaultsOf } from './message.ts'

/** Refuses a move that the old vault has changed under, or that would leave it a mandate. */
async function assertWhole(
  chain: Chain,
  from: Address,
  { nonce, revocations, withdrawals }: MoveRequest,
): Promise<void> {
  const { client } = chain
  await assertNonce(chain, from, nonce)
  for (const grant of await client.readContract({ address: from, abi: vaultAbi, functionName: 'grants' }))
    if (!revocations.some(({ agent, token }) => agent === grant.agent && token === grant.token))
      throw relayError(`A move must revoke every mandate, and this one leaves that of ${grant.agent}.`)
  for (const { token, amount } of withdrawals) {
    const read = { address: token, abi: erc20Abi, functionName: 'balanceOf', args: [from] } as const
    // What does not answer as a token is left for the simulation to refuse.
    if ((await client.readContract(read).catch(() => amount)) < amount)
      throw new BursarError('INSUFFICIENT_FUNDS', 'Your vault now holds less than you signed for. Sign it again.', 422)
  }
}

/** A move from the owner's own version 1 vault to their own address at the version 2 factory. */
export async function bindMove(chain: Chain, owner: Address, request: MoveRequest): Promise<Signed> {
  const { id: chainId, factory2, token } = chain
  const { nonce, deadline, revocations: grants, withdrawals: holdings } = request
  const to = addressesOf(chain, owner).version2
  if (!factory2 || !to) throw relayError('This server has no version 2 factory to move to.')
  const { version1: from, version2 } = await vaultsOf(chain, owner)
  if (!from) throw new BursarError('NO_VAULT', 'You have no version 1 vault to move from.', 409)
  if (holdings[0]?.token !== token) throw relayError("A move's first withdrawal is of USDC, even if there is none.")

  const forms = moveForms({ chainId, from, nonce, grants, to, holdings, deadline })
  const hashes = forms.map((form) => hashTypedData(Forms.typedData(form)))
  const signatures: Hex[] = []
  for (const [i, { signature }] of [...grants, ...holdings].entries())
    signatures.push((await verify(chain, { owner, hashes: hashes.slice(i, i + 1), signature })).signature)
  return {
    name: 'Move',
    id: keccak256(concat(hashes)),
    slot: slotOf(1, nonce),
    deadline,
    call: { to: factory2, data: moveCall(owner, forms, signatures) },
    async check() {
      if (version2) throw vaultExists(version2)
      await assertWhole(chain, from, request)
    },
  }
}
