import type { ReactElement } from 'react'
import type { Debt } from '../../../shared/api/debts.ts'
import { useGet } from '../../api/queries.ts'
import { CopyButton } from '../../ui/copy.tsx'
import { Notice } from '../../ui/notice.tsx'
import { QrCode } from '../../ui/qr-code.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { Loaded } from '../../ui/states.tsx'
import { InvoiceLink } from './invoice.tsx'

/** What the owner sends or shows to whoever owes them. */
export function RequestSheet({
  debt,
  onClose,
}: {
  debt: Pick<Debt, 'id' | 'name'>
  onClose: () => void
}): ReactElement {
  const query = useGet('/v1/debts/:id/request', { param: { id: debt.id } })
  return (
    <Sheet
      title={`Ask ${debt.name}`}
      description="Bursar sends nothing. Copy the message, or show the code."
      onClose={onClose}
    >
      <Loaded query={query}>
        {({ message, link, vault }) => (
          <>
            {link && <QrCode text={link} label="QR code of the payment link" />}
            {!vault && <Notice tone="warn">Create your vault, and this will say where to pay.</Notice>}
            <div className="flex items-start gap-1 rounded-xl bg-canvas py-2 pr-1 pl-3">
              <p className="wrap-anywhere line-clamp-4 min-w-0 flex-1 whitespace-pre-line text-[13px]">{message}</p>
              <CopyButton text={message} label="Copy message" />
            </div>
            {link && (
              <div className="flex items-center gap-1 rounded-xl bg-canvas py-1 pr-1 pl-3">
                <input
                  readOnly
                  tabIndex={-1}
                  aria-label="Payment link"
                  value={link}
                  className="min-w-0 flex-1 truncate font-mono text-muted text-xs"
                />
                <CopyButton text={link} label="Copy payment link" />
              </div>
            )}
            <InvoiceLink id={debt.id} />
          </>
        )}
      </Loaded>
    </Sheet>
  )
}
