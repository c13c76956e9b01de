import { useLiveQuery } from 'dexie-react-hooks'
import type { ReactElement } from 'react'
import { useAccount } from '../api/account.ts'
import { useRequestState } from '../api/lost-reply.ts'
import type { Unanswered } from '../hot/hot.ts'
import { Button } from '../ui/button.tsx'
import { Notice } from '../ui/notice.tsx'
import { ago } from '../ui/time.ts'

function Outcome({ order: { key, what, at } }: { order: Unanswered }): ReactElement | null {
  const { hot } = useAccount()
  const { data: state, error } = useRequestState(key)
  if (!state && !error) return null
  const dismiss = (
    <Button size="sm" onClick={() => hot.unanswered.delete(key)}>
      OK
    </Button>
  )
  const order = `Your ${what}, sent ${ago(at)},`
  return (
    <Notice tone={state === 'done' ? 'accent' : 'warn'} action={dismiss}>
      {state === 'done' && `${order} reached the server. Activity shows what became of it.`}
      {state === 'unknown' && `${order} was not carried out.`}
      {!state && `${order} got no answer, and may have gone through. Bursar finds out once the server is back.`}
    </Notice>
  )
}

/** What became of the orders whose forms were closed before the server had answered. */
export function UnansweredOrders(): ReactElement[] | undefined {
  const { hot } = useAccount()
  const orders = useLiveQuery(() => hot.unanswered.toArray(), [hot])
  return orders?.map((order) => <Outcome key={order.key} order={order} />)
}
