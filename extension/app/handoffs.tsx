import { lazy, type ReactElement, Suspense, useEffect, useState } from 'react'
import { navigate } from 'wouter/use-hash-location'
import { clearHandoff, type Order, watchHandoff } from '../features/toolbar/panel.ts'

const OrderSheet = lazy(async () => ({ default: (await import('../features/pay/order-sheet.tsx')).OrderSheet }))

/** Opens the screen or the payment that the popup or the context menu asked for. */
export function Handoffs(): ReactElement {
  const [order, setOrder] = useState<Order>()
  useEffect(
    () =>
      watchHandoff((handoff) => {
        if (!handoff) return
        if ('order' in handoff) return setOrder(handoff.order)
        navigate(`/${handoff.screen}`)
        void clearHandoff()
      }),
    [],
  )
  function close(): void {
    setOrder(undefined)
    void clearHandoff()
  }
  return <Suspense>{order && <OrderSheet key={order.key} order={order} onClose={close} />}</Suspense>
}
