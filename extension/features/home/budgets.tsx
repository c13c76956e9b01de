import type { ReactNode } from 'react'
import { useGet } from '../../api/queries.ts'
import { LinkButton } from '../../ui/button.tsx'
import { Notice } from '../../ui/notice.tsx'

/** The categories' budgets that are nearly or wholly used. */
export function BudgetWarnings(): ReactNode {
  const { data } = useGet('/v1/categories', { hot: true })
  const warned = data?.budgets.filter(({ warning }) => warning) ?? []
  const see = (
    <LinkButton to="/money" size="sm">
      Budgets
    </LinkButton>
  )
  return (
    warned.length > 0 && (
      <Notice tone="warn" action={see}>
        {warned.map(({ category, warning }) => (
          <p key={category}>{warning}</p>
        ))}
      </Notice>
    )
  )
}
