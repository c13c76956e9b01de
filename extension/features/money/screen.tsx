import type { ReactElement } from 'react'
import { useLocation } from 'wouter'
import { Segmented } from '../../ui/choice.tsx'
import { Screen } from '../../ui/screen.tsx'
import { TABS } from './tabs.ts'

/** `/money`, or `/money/<tab>`. A tab may read more of the path. */
export default function MoneyScreen(): ReactElement {
  const [location, navigate] = useLocation()
  const [, , part] = location.split('/')
  const { value, Content } = TABS.find((tab) => tab.value === part) ?? TABS[0]
  return (
    <Screen title="Money">
      <div className="md:max-w-md print:hidden">
        <Segmented label="Show" value={value} options={TABS} onChange={(next) => navigate(`/money/${next}`)} />
      </div>
      <Content />
    </Screen>
  )
}
