import { Fuel } from 'lucide-react'
import { lazy, type ReactElement, Suspense, useState } from 'react'
import { Button, LinkButton } from '../../ui/button.tsx'
import { Notice } from '../../ui/notice.tsx'
import { useGas } from './use-gas.ts'

const TopUpSheet = lazy(async () => ({ default: (await import('./top-up.tsx')).TopUpSheet }))

/** Says when payments cannot be sent for want of gas, and offers the remedy. */
export function OutOfGas(): ReactElement | null {
  const gas = useGas().data
  const [toppingUp, setToppingUp] = useState(false)
  if (!gas || gas.payer === 'nobody') return null
  const isEmpty = gas.funds?.payments === 0
  const topUp = (
    <Button size="sm" variant="primary" onClick={() => setToppingUp(true)}>
      Top up
    </Button>
  )
  const details = (
    <LinkButton to="/gas" size="sm" variant="primary">
      Gas
    </LinkButton>
  )
  return (
    <>
      {isEmpty && (
        <Notice tone="warn" icon={Fuel} title={`Bursar's ${gas.payer} is out of gas`} action={topUp}>
          Payments wait until it has ETH, scheduled ones too.
        </Notice>
      )}
      {!isEmpty && gas.budget.payments === 0 && (
        <Notice tone="warn" icon={Fuel} title="Your gas budget is used up" action={details}>
          Payments wait until some comes back, within 24 hours.
        </Notice>
      )}
      <Suspense>
        {toppingUp && gas.funds && <TopUpSheet gas={gas} to={gas.funds.address} onClose={() => setToppingUp(false)} />}
      </Suspense>
    </>
  )
}
