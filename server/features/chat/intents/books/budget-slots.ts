import * as f from '../../../../../shared/api/fields.ts'
import type { Value } from '../../../../../shared/kinds/index.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import type { Scene } from '../../../intent/context.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { adjustable } from '../sums.ts'

// Reads which category a budget is for, and its amount.

/** Only these are exact, since "my total budget" or "a new budget" names no category. */
export const BUILT_IN = `(category: ${Categories.NAMES.filter((name) => name !== Categories.OTHER).join('|')}|groceries|coffee)`

export const ANY = '(eating out|going out|{topic})'

export function subjectOf(category: string): string {
  return Name.key(Categories.normalise(category))
}

export function budgetFor({ memories }: Scene, category: string): Value<'categoryBudget'> | undefined {
  const found = memories.find(({ kind, subject }) => kind === 'categoryBudget' && subject === subjectOf(category))
  return found?.value as Value<'categoryBudget'> | undefined
}

function withoutBudget(words: string | undefined): string | undefined {
  return words?.replace(/ (?:budget|one|instead)$/i, '')
}

/** The budget that gives up the amount, in "move 30 from fun to food". */
export const source = Slot.custom({
  schema: f.text(500),
  read: (said, name) => withoutBudget(said.thing(name)),
  find: [
    `{amount:number} (from|off [of]|out of|of) [my|the] (@: ${ANY}) [and (give|add|put|move) (it|that)] [over] (to|into|in|on|towards) [my|the] (target: ${ANY})`,
  ],
})

function categoryIn(said: Said): string | undefined {
  if (said.has('pointed')) return said.scene.change?.frames.at(-1)?.slots.category as string | undefined
  const named = withoutBudget(said.thing('target') ?? said.thing('category'))
  return said.has('existing') && !budgetFor(said.scene, named ?? '') ? undefined : named
}

export const category = Slot.custom({
  schema: f.text(500),
  read: categoryIn,
  answer: '{@:phrase}',
  find: [
    '(pointed: (that|this|the same) category|for (that|it|those) {end})',
    '(@: eating out|going out)',
    BUILT_IN,
    '(on|for|cap|limit|keep) [my|the] (@: {thing} [stuff])',
    '{@:topic} (budget|spending)',
    '{@:noun}',
  ],
})

const plain = Slot.amount({
  find: ['(add|take|knock|shave) {step:number} (to|onto|off)', 'to {@:number}', '{@:money}', '{@:number}'],
})

export const { amount, sum } = adjustable(plain, (said) => budgetFor(said.scene, categoryIn(said) ?? '')?.amount)
