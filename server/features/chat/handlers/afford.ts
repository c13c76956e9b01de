import * as Money from '../../../../shared/money.ts'
import * as Name from '../../../../shared/reading/name.ts'
import { list } from '../../../../shared/words.ts'
import { preview } from '../../../actions/judge.ts'
import * as Memories from '../../../memory/memories.ts'
import type { Party } from '../../intent/party.ts'
import { locate } from '../../names/request.ts'
import type { Handler, Turn } from '../definition.ts'
import { look } from './balance.ts'
import { standing } from './summary.ts'

async function verdictFor(turn: Turn, payee: Party, amount: bigint): Promise<string> {
  const request = { kind: 'payment', ...(await locate(turn, payee)), amount } as const
  const { verdict, reasons } = await preview(turn.context, turn.caller, request)
  const lead = { approve: 'I would pay it without asking.', hold: 'I would ask you first.', deny: 'I couldn’t pay it.' }
  return [lead[verdict], ...reasons.map(({ message }) => message)].join(' ')
}

export const afford: Handler<{ amount?: string | undefined; what?: string | undefined; payee?: Party | undefined }> = {
  async answer(turn, { amount: said, what, payee }) {
    const savings = turn.memoryOff ? [] : await Memories.list(turn.at, ['goal', 'reserve'])
    const goals = savings.filter((memory) => memory.kind === 'goal')
    // "The laptop" is the goal "new laptop", but with a price of its own it may be something else.
    const goal =
      goals.find(({ subject }) => what && ` ${Name.key(what)} `.includes(` ${subject} `)) ??
      goals.find(({ value }) => what && !said && ` ${Name.key(value.name)} `.includes(` ${Name.key(what)} `))
    const price = said ?? goal?.value.target
    if (!price) return { reply: 'How much would it cost? Ask me with the price, as in “can I afford 80?”' }
    const { vault, available, budgets, stale } = await look(turn)
    if (!vault) {
      const reply = ['You have no vault yet, so I can’t tell.', ...(await standing(turn))].join(' ')
      return { reply, prompts: ['open:vault'] }
    }

    const [amount, funds] = [Money.from(price), Money.from(available)]
    // What is set aside for a goal is there to buy it.
    const guarded = savings
      .filter((memory) => memory !== goal)
      .map((memory) =>
        memory.kind === 'goal'
          ? { name: memory.value.name, amount: Money.from(memory.value.setAside) }
          : { name: 'your reserve', amount: Money.from(memory.value.amount) },
      )
      .filter((one) => one.amount > 0n)
    const kept = Money.sum(guarded.map((one) => one.amount))
    const lines: string[] = []
    if (amount > funds)
      lines.push(`Not yet: your vault has ${Money.usdc(funds)}, which is ${Money.display(amount - funds)} short.`)
    else if (amount > funds - kept)
      lines.push(
        `Only by dipping into the ${Money.usdc(kept)} set aside for ${list(guarded.map(({ name }) => name))}.`,
        `You have ${Money.usdc(Money.left(funds, kept))} free.`,
      )
    else lines.push(`Yes: ${Money.usdc(amount)} would leave ${Money.display(funds - amount)} in your vault.`)
    for (const budget of turn.memoryOff || amount > funds ? [] : budgets) {
      const left = Money.left(Money.from(budget.amount), Money.from(budget.spent))
      if (amount > left)
        lines.push(`It is more than the ${Money.usdc(left)} left of your budget for the ${budget.period}.`)
    }
    if (payee && amount <= funds && !stale[0]) lines.push(await verdictFor(turn, payee, amount))
    return { reply: [...lines, ...stale].join(' ') }
  },
}
