import { Download } from 'lucide-react'
import type { ReactElement } from 'react'
import * as AddressBook from '../../../shared/address-book/address-book.ts'
import { counted } from '../../../shared/words.ts'
import { useAccount } from '../../api/account.ts'
import { useMemories } from '../../api/queries.ts'
import { Glyph } from '../../ui/badge.tsx'
import { download } from '../../ui/download.ts'
import { List, Row } from '../../ui/list.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { Loaded } from '../../ui/states.tsx'
import type { ListedPayee, Tab } from './directory.ts'

const NOUNS: Record<Tab, string> = {
  all: 'payee',
  trusted: 'trusted payee',
  blocked: 'blocked payee',
  allowed: 'allowlisted payee',
}

type ExportSheetProps = { payees: ListedPayee[]; tab: Tab; search: string; onClose: () => void }

/** Saves the payees that the screen lists, in Bursar's form or in Safe's. */
export function ExportSheet({ payees, tab, search, onClose }: ExportSheetProps): ReactElement {
  const { chainId } = useAccount().config
  const blocks = useMemories('blockName')
  const blockedNames = !search && (tab === 'all' || tab === 'blocked') ? (blocks.data ?? []) : []
  const rows = [
    ...payees.flatMap((payee) => (payee.names.length > 0 ? payee.names.map((name) => ({ ...payee, name })) : [payee])),
    ...blockedNames.map(({ subject }) => ({ name: subject, trusted: false, blocked: true })),
  ]
  // Safe's form cannot say that a payee is blocked, so they would come back from it as an ordinary one.
  const forSafe = payees.filter(({ names, blocked }) => names.length > 0 && !blocked)
  const entries = forSafe.flatMap(({ names, address }) => names.map((name) => ({ name, address })))

  function save(name: string, text: string): void {
    download(`bursar-${name}${tab === 'all' ? '' : `-${tab}`}.csv`, new Blob([text], { type: 'text/csv' }))
    onClose()
  }
  const listed = `${counted(payees.length, NOUNS[tab])}${search && ` found by “${search}”`}`
  const leftOut = payees.length - forSafe.length
  return (
    <Sheet
      title="Export payees"
      description={`${listed}${blockedNames.length > 0 ? `, and ${counted(blockedNames.length, 'blocked name')}` : ''}.`}
      onClose={onClose}
    >
      <Loaded query={blocks}>
        {() => (
          <List>
            <Row
              leading={<Glyph icon={Download} />}
              title="For Bursar"
              detail="Keeps trust, blocks and payees with no name. Trust takes your signature to come back."
              onClick={() => save('payees', AddressBook.formatWithStanding(rows, chainId))}
            />
            <Row
              leading={<Glyph icon={Download} tone="neutral" />}
              title="For Safe"
              detail={`${entries.length > 0 ? 'Names and addresses only.' : 'Nothing to export.'}${leftOut > 0 ? ` Leaves out ${counted(leftOut, 'blocked or unnamed payee')}.` : ''}`}
              {...(entries.length > 0 && { onClick: () => save('address-book', AddressBook.format(entries, chainId)) })}
            />
          </List>
        )}
      </Loaded>
      <p className="text-[13px] text-muted">
        Payees’ own limits and ENS names are only in the export under Memory. The allowlist stays in your vault.
      </p>
    </Sheet>
  )
}
