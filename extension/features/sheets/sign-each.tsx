import type { ReactElement } from 'react'
import { Link } from 'wouter'
import { Notice } from '../../ui/notice.tsx'

/** Why the owner of a version 1 vault is asked for so many signatures. */
export function WhySignEach(): ReactElement {
  return (
    <Notice tone="accent" title="One signature for each payment">
      Your vault is version 1, which approves one payment at a time. Version 2 takes one signature for all of them.{' '}
      <Link to="/vault" state={{ filledIn: { sheet: 'move' } }} className="font-semibold underline">
        Move to version 2
      </Link>
    </Notice>
  )
}
