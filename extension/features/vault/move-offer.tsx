import { ArrowRightLeft } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { list } from '../../../shared/words.ts'
import { useOnline } from '../../api/account.ts'
import { Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Card } from '../../ui/card.tsx'
import { useFilledIn } from '../../ui/filled-in.ts'
import { Notice } from '../../ui/notice.tsx'
import { MandateSheet } from './mandate-sheet.tsx'
import { MoveSheet } from './move-sheet.tsx'
import { isHalfMoved, useHoldingWords, useMovePlan } from './use-move.ts'

/** The way on after a move's forms were submitted one by one: the money waits where only this owner's vault can be. */
export function FinishMove(): ReactElement | null {
  const plan = useMovePlan().data
  const wordsFor = useHoldingWords()
  const [creating, setCreating] = useState(false)
  if (!plan || !isHalfMoved(plan)) return null
  return (
    <Notice tone="warn" title="Finish your move to version 2">
      <p className="wrap-anywhere">
        Waiting at your new vault's address: {list(plan.waiting.map(wordsFor))}. Only you can create the vault there.
      </p>
      <p>
        Your allowlist and markets go on. Set the mandate's caps again, and afterwards sign each schedule again and turn
        on “Only payees on the allowlist” if you had it.
      </p>
      <Button size="sm" variant="primary" className="mt-2" onClick={() => setCreating(true)}>
        Create the new vault
      </Button>
      {creating && <MandateSheet task="create" onClose={() => setCreating(false)} />}
    </Notice>
  )
}

/** For an owner whose vault is of version 1. A move copies the server's mandate, so none is begun without the server. */
export function MoveOffer(): ReactElement | null {
  const online = useOnline()
  const plan = useMovePlan().data
  const [moving, setMoving] = useState(useFilledIn('move') !== undefined)
  if (!plan || isHalfMoved(plan)) return null
  return (
    <>
      {online && (
        <Card role="region" aria-label="Version 2" className="flex flex-col gap-3">
          <div className="flex gap-3">
            <Glyph icon={ArrowRightLeft} />
            <div className="min-w-0">
              <p className="font-semibold">There is a version 2 of the vault</p>
              <p className="text-[13px] text-muted">
                One signature pays up to 200 people, and its main promises are proved by machine. Like yours, it is not
                audited. Yours keeps working if you stay.
              </p>
            </div>
          </div>
          <Button variant="soft" onClick={() => setMoving(true)}>
            See what a move takes
          </Button>
        </Card>
      )}
      {moving && <MoveSheet plan={plan} onClose={() => setMoving(false)} />}
    </>
  )
}
