import { useMutation } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import * as AddressBook from '../../../shared/address-book/address-book.ts'
import type { KnownPayee } from '../../../shared/api/payees.ts'
import { BursarError } from '../../../shared/errors.ts'
import { useAccount } from '../../api/account.ts'
import { useMemories } from '../../api/queries.ts'
import { Select } from '../../ui/choice.tsx'
import { FileField } from '../../ui/file-field.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { ImportForm, payeesIn } from './import-form.tsx'
import { planImport } from './import-plan.ts'

const ENCODINGS = [
  { value: 'utf-8', label: 'CSV UTF-8' },
  { value: 'windows-1252', label: 'Excel’s plain CSV' },
  { value: 'utf-16', label: 'Excel’s Unicode text' },
] as const

/** Reads an address book on this device, and shows what would be added and left out before anything is saved. */
export function ImportSheet({ payees, onClose }: { payees: KnownPayee[]; onClose: () => void }): ReactElement {
  const { config } = useAccount()
  const blockedNames = useMemories('blockName').data?.map(({ subject }) => subject) ?? []
  const read = useMutation({
    async mutationFn({ file, encoding }: { file: File; encoding: AddressBook.Encoding }) {
      AddressBook.assertSize(file.size)
      return planImport(
        AddressBook.parse(new Uint8Array(await file.arrayBuffer()), config, encoding),
        payees,
        blockedNames,
      )
    },
  })
  const { data: book, variables: chosen } = read
  const isUnreadable = read.error instanceof BursarError && read.error.code === 'WRONG_ENCODING'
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
      <FileField
        label="Address book file"
        accept=".csv,.tsv,.txt"
        name={chosen?.file.name}
        onChoose={(file) => read.mutate({ file, encoding: 'utf-8' })}
      />
      {isUnreadable ? (
        <Notice tone="warn">Choose how this file was saved, then check the names.</Notice>
      ) : (
        <Problem error={read.error} />
      )}
      {chosen && (isUnreadable || chosen.encoding !== 'utf-8') && (
        <Select
          label="Saved as"
          value={chosen.encoding}
          options={ENCODINGS}
          onChange={(encoding) => read.mutate({ ...chosen, encoding })}
        />
      )}
      {book && <ImportForm key={read.submittedAt} book={book} payees={payees} onDone={onClose} />}
    </Sheet>
  )
}
