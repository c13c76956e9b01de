import { setTimeout } from 'node:timers/promises'
import { type Address, type Hex, type LocalAccount, type TypedDataDefinition, zeroAddress } from 'viem'
import { createSiweMessage } from 'viem/siwe'
import type { Nonce, Session } from '../../shared/api/auth.ts'
import type { Accepted, Change, ChangeResult, Proposal } from '../../shared/api/changes.ts'
import type { ChatReply } from '../../shared/api/chat.ts'
import type { Config } from '../../shared/api/config.ts'
import type { TypedData } from '../../shared/api/fields.ts'
import type { Payment, Preview, Status } from '../../shared/api/payments.ts'
import { factoryAbi, vaultAbi } from '../../shared/generated/abi.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import * as Money from '../../shared/money.ts'
import { DAY, MINUTE, toSeconds } from '../../shared/time.ts'
import { type Client, createClient } from './client.ts'
import { move } from './move.ts'
import type { Network } from './network.ts'

type Place = { url: string; network: Network }

/** Somebody signed in, with their wallet at hand. */
export type Owner = Client & {
  account: LocalAccount
  address: Address
  token: string
  /** Zero until it is created. */
  vault: Address
  createVault(options?: VaultOptions): Promise<void>
  /** Moves from version 1 to version 2, from the wallet. `vault` is then the new one. */
  move(): Promise<void>
  /** Calls the vault from the wallet. */
  onVault(functionName: string, ...args: unknown[]): Promise<Hex>
  sign(typedData: TypedData | undefined): Promise<Hex>
  accept(proposal: Proposal): Promise<Accepted>
  /** Makes changes, and signs for those that need it. */
  set(...changes: Change[]): Promise<void>
  say(text: string): Promise<ChatReply>
  pay(to: string, amount: string, key?: string): Promise<Payment>
  /** The codes of the reasons that a payment would get. */
  reasons(to: string, amount: string): Promise<string[]>
  approve(payment: Payment): Promise<Payment>
  /** Waits for a payment to reach a status. */
  until(payment: { id: Hex }, status?: Status): Promise<Payment>
}

/** The vault is made by the network's first factory, unless `version` is 2. */
type VaultOptions = { deposit?: string; perPayment?: string; perDay?: string; version?: 2 }

/** A new owner, with no vault and no memory. */
export async function signIn({ url, network }: Place, wallet?: LocalAccount): Promise<Owner> {
  const account = wallet ?? (await network.account())
  const { address } = account
  const guest = createClient(url)
  const { nonce } = await guest.post<Nonce>('/v1/auth/nonce')
  const fields = { domain: new URL(url).host, uri: url, chainId: network.id, version: '1' } as const
  const message = createSiweMessage({ ...fields, address, nonce })
  const signature = await account.signMessage({ message })
  const { token } = await guest.post<Session>('/v1/auth/verify', { message, signature })
  const api = createClient(url, token)
  const newest = network.factory2 ?? network.factory
  const vaultOf = (factory: Address): Promise<Address> =>
    network.client.readContract({ address: factory, abi: factoryAbi, functionName: 'vaultOf', args: [address] })
  async function findVault(): Promise<Address> {
    const vault = await vaultOf(newest)
    return vault === zeroAddress && newest !== network.factory ? vaultOf(network.factory) : vault
  }

  const owner: Owner = {
    ...api,
    account,
    address,
    token,
    vault: await findVault(),
    async createVault({ deposit = '1000', perPayment = '500', perDay = '1000', version } = {}) {
      const agent = (await api.get<Config>('/v1/config')).agent ?? address
      const args = [agent, network.token, Money.from(perPayment), Money.from(perDay), toSeconds(Date.now() + 90 * DAY)]
      const factory = { address: version === 2 ? newest : network.factory, abi: factoryAbi }
      await network.write(account, { ...factory, functionName: 'createVault', args })
      owner.vault = await findVault()
      await network.mint(owner.vault, deposit)
    },
    async move() {
      owner.vault = await move(network, account)
    },
    onVault: (functionName, ...args) =>
      network.write(account, { address: owner.vault, abi: vaultAbi, functionName, args }),
    sign: (typedData) => account.signTypedData(typedData as TypedDataDefinition),
    accept: async ({ id, typedData }) =>
      api.post(`/v1/proposals/${id}/accept`, { signature: await owner.sign(typedData) }),
    async set(...changes) {
      const { proposals } = await api.post<ChangeResult>('/v1/changes', { changes })
      for (const proposal of proposals) await owner.accept(proposal)
    },
    say: (text) => api.post('/v1/chat', { text }),
    pay: (to, amount, key) => api.post('/v1/payments', { to, amount }, key),
    reasons: async (to, amount) =>
      (await api.post<Preview>('/v1/payments/preview', { to, amount })).reasons.map(({ code }) => code),
    approve: async ({ id, typedData }) =>
      api.post(`/v1/payments/${id}/approve`, { signature: await owner.sign(typedData) }),
    async until({ id }, status = 'confirmed') {
      for (const deadline = Date.now() + MINUTE; ; await setTimeout(50)) {
        const payment = await api.get<Payment>(`/v1/payments/${id}`)
        if (payment.status === status) return payment
        if (Date.now() > deadline) throw new Error(`It is ${payment.status}, not ${status}. ${payment.note ?? ''}`)
      }
    },
  }
  return owner
}

/** A new owner with a vault of 1,000 USDC and a limit of 100, unless told otherwise. The server has read it, unless it is to be `unread`. */
export async function fundedOwner(
  place: Place,
  options: VaultOptions & { limit?: string; unread?: boolean } = {},
): Promise<Owner> {
  const owner = await signIn(place)
  await owner.createVault(options)
  await owner.set(Kinds.change('limit', '', { amount: options.limit ?? '100' }))
  if (!options.unread) await owner.get('/v1/overview?refresh=true')
  return owner
}
