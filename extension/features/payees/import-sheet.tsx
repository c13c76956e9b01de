import { useMutation } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import * as AddressBook from '../../../shared/address-book/address-book.ts'
import { PayoutSheetError } from '../../../shared/address-book/address-table.ts'
import type { KnownPayee } from '../../../shared/api/payees.ts'
import { useAccount } from '../../api/account.ts'
import { useMemories } from '../../api/queries.ts'
import { LinkButton } from '../../ui/button.tsx'
import { FileField } from '../../ui/file-field.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { ImportForm, payeesIn } from './import-form.tsx'
import { planImport } from './import-plan.ts'

/** Reads an address book on this device, and shows what would be added and left out before anything is saved. */
export function ImportSheet({ payees, onClose }: { payees: KnownPayee[]; onClose: () => void }): ReactElement {
  const { config } = useAccount()
  const blockedNames = useMemories('blockName').data?.map(({ subject }) => subject) ?? []
  const read = useMutation({
    async mutationFn(file: File) {
      AddressBook.assertSize(file.size)
      return planImport(AddressBook.parse(new Uint8Array(await file.arrayBuffer()), config), payees, blockedNames)
    },
  })
  const book = read.data
  return (
    <Sheet
      title="Import an address book"
      description={
        book
          ? `${payeesIn(book)} to add, and ${book.leftOut.length.toLocaleString()} left out.`
          : "A CSV file with names and addresses, such as Safe's. You see it before anything is kept."
      }
      onClose={onClose}
    >
      <FileField label="Address book file" accept=".csv,.tsv,.txt" name={read.variables?.name} onChoose={read.mutate} />
      <Problem error={read.error} />
      {read.error instanceof PayoutSheetError && (
        <LinkButton to="/sheets" variant="soft">
          Pay it in Sheets
        </LinkButton>
      )}
      {book && <ImportForm key={read.submittedAt} book={book} payees={payees} onDone={onClose} />}
    </Sheet>
  )
}
