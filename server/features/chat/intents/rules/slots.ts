import type * as Kinds from '../../../../../shared/kinds/index.ts'
import type { Intent } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import type { Turn } from '../../definition.ts'
import { adjustable } from '../sums.ts'
import { period } from './periods.ts'

/** The figure after "to" is the new one, where a sentence also gives the old. */
const amount = Slot.amount({ zero: true, find: ['to {@:number}', '{@:money}', '{@:number}'] })

/** The slots for the amount of a rule, which may be given by the one that it has now. */
export function amountOf(kind: Kinds.KindName): ReturnType<typeof adjustable> {
  return adjustable(amount, (said) => {
    const wanted = period.read(said, 'period') ?? said.scene.amended?.period
    const [only, another] = said.scene.memories.filter(
      (one) => one.kind === kind && (!wanted || one.subject === wanted),
    )
    return another || said.has('payee') || said.scene.amended?.payee ? undefined : only?.value.amount
  })
}

export const payee = Slot.payee(['[to|for] {@:known}', '{@:person}'])

/** After talk of an agent or of the vault's cap, a limit that names nobody may be meant for that. */
export async function followsOtherLimits(_turn: Turn, _args: unknown, last: Intent | undefined): Promise<boolean> {
  return last?.help.group === 'Agents' || last?.name === 'setMandate'
}

export function setsAgentLimits({ name }: Intent): boolean {
  return name === 'limitAgent' || name === 'connectAgent'
}
