import { type Address, erc20Abi, type LocalAccount } from 'viem'
import type { Debt, DebtResult, Debts, Settled, Settlement } from '../../shared/api/debts.ts'
import type { Finances, Flow } from '../../shared/api/ledger.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import * as Money from '../../shared/money.ts'
import type { Network } from './network.ts'
import type { Owner } from './owner.ts'

/** Somebody with USDC of their own. */
export type Friend = { address: Address; send(amount: string, to?: Address): Promise<unknown>; has(): Promise<string> }

/** Short cuts for the tests of one owner's debts. */
export type DebtsOf = {
  /** With a name, they are saved as a contact. `send` goes to the vault. `has` is what they have been paid, net. */
  friend(name?: string): Promise<Friend>
  add(direction: string, name: string, amount: string, more?: object): Promise<Debt>
  get(debt: Debt): Promise<Debt>
  all(): Promise<Debts>
  /** What is left of each. */
  left(...debts: Debt[]): Promise<string[]>
  month(): Promise<Flow>
  settle(debt: Debt): Promise<Settled>
}

export function debtsOf(network: Network, owner: Owner): DebtsOf {
  const token = { address: network.token, abi: erc20Abi } as const
  const get = ({ id }: Debt): Promise<Debt> => owner.get(`/v1/debts/${id}`)
  const friendFor = (account: LocalAccount): Friend => ({
    address: account.address,
    send: (amount, to = owner.vault) =>
      network.write(account, { ...token, functionName: 'transfer', args: [to, Money.from(amount)] }),
    async has() {
      const balance = await network.client.readContract({
        ...token,
        functionName: 'balanceOf',
        args: [account.address],
      })
      return Money.format(balance - Money.from('5000'))
    },
  })
  return {
    async friend(name) {
      const account = await network.account()
      await network.mint(account.address, '5000')
      if (name) await owner.set(Kinds.change('contact', name, { name, address: account.address }))
      return friendFor(account)
    },
    add: async (direction, name, amount, more) =>
      (await owner.post<DebtResult>('/v1/debts', { direction, name, amount, ...more })).debts[0] as Debt,
    get,
    all: () => owner.get('/v1/debts'),
    left: (...debts) => Promise.all(debts.map(async (debt) => (await get(debt)).left)),
    month: async () => (await owner.get<Finances>('/v1/money')).month,
    async settle({ id }) {
      const { to, amount } = await owner.get<Settlement>(`/v1/debts/${id}/settlement`)
      return owner.post(`/v1/debts/${id}/settlement`, { to, amount })
    },
  }
}
