import { type ReactElement, useState } from 'react'
import type { CategoryBudget } from '../../../shared/api/ledger.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { Button } from '../../ui/button.tsx'
import { Segmented } from '../../ui/choice.tsx'
import { useText } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { useChange } from '../proposals/change.ts'
import { CategoryField } from './field.tsx'

const PERIODS = [
  { value: 'week', label: 'A week' },
  { value: 'month', label: 'A month' },
] as const

type BudgetSheetProps = { budget: Partial<CategoryBudget>; onClose: () => void }

/** Sets, changes or removes a category's budget. */
export function BudgetSheet({ budget, onClose }: BudgetSheetProps): ReactElement {
  const category = useText(budget.category)
  const amount = useAmount(budget.amount)
  const [period, setPeriod] = useState(budget.period ?? 'month')
  const [saving, removal] = [useChange(), useChange()]
  async function save(): Promise<void> {
    await saving.mutateAsync([Kinds.change('categoryBudget', category.read(), { amount: amount.read(), period })])
    onClose()
  }
  const remove = (): void =>
    removal.mutate([Kinds.change('categoryBudget', category.text, null)], { onSuccess: onClose })
  return (
    <Sheet
      title={budget.category ? `Budget for ${budget.category}` : 'New budget'}
      description="It warns you, and stops no payment. What you type into the ledger counts too."
      onClose={onClose}
    >
      <Form
        submit="Save"
        onSubmit={save}
        secondary={
          budget.amount && (
            <Button variant="danger" busy={removal.isPending} onClick={remove}>
              Remove
            </Button>
          )
        }
      >
        {!budget.category && <CategoryField field={category} placeholder="Such as food" />}
        <AmountField label="Amount" field={amount} />
        <Segmented label="For" value={period} options={PERIODS} onChange={setPeriod} />
        <Problem error={removal.error} />
      </Form>
    </Sheet>
  )
}
