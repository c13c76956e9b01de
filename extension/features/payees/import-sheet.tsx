import { useMutation } from '@tanstack/react-query'
import { FileUp } from 'lucide-react'
import { type ReactElement, type ReactNode, useState } from 'react'
import * as AddressBook from '../../../shared/address-book/address-book.ts'
import type { KnownPayee } from '../../../shared/api/payees.ts'
import { counted } from '../../../shared/words.ts'
import { useAccount } from '../../api/account.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Form } from '../../ui/form.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Section } from '../../ui/screen.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import { useChange } from '../proposals/change.ts'
import { planImport } from './import-plan.ts'

/** How many contacts go in one request. This many fit even if all have the longest name. */
const BATCH = 100
const SHOWN = 3

function count(payees: number): string {
  return counted(payees, 'payee')
}

type RowsProps<Item> = { title: string; items: Item[]; detail: (item: Item) => ReactNode }

function Rows<Item extends { row: number; name: string }>({ title, items, detail }: RowsProps<Item>): ReactNode {
  const [shown, setShown] = useState(SHOWN)
  if (items.length === 0) return null
  return (
    <Section title={`${title}: ${items.length.toLocaleString()}`}>
      <List>
        {items.slice(0, shown).map((item) => (
          <Row key={item.row} title={<bdi>{item.name || 'No name'}</bdi>} detail={detail(item)} />
        ))}
        {items.length > shown && (
          <Row title={`${(items.length - shown).toLocaleString()} more`} onClick={() => setShown(shown + 500)} />
        )}
      </List>
    </Section>
  )
}

/** Reads an address book on this device, and shows what would be added and left out before anything is saved. */
export function ImportSheet({ payees, onClose }: { payees: KnownPayee[]; onClose: () => void }): ReactElement {
  const { config } = useAccount()
  const change = useChange()
  const [added, setAdded] = useState<number>()
  const read = useMutation({
    async mutationFn(file: File) {
      AddressBook.assertSize(file.size)
      return planImport(AddressBook.parse(new Uint8Array(await file.arrayBuffer()), config), payees)
    },
  })
  const book = read.data
  // Adding a name twice changes nothing, so after a failure the same button can simply try again.
  async function add(entries: AddressBook.Entry[]): Promise<void> {
    for (let start = 0; start < entries.length; start += BATCH) {
      setAdded(start)
      const batch = entries.slice(start, start + BATCH)
      await change
        .mutateAsync(batch.map(({ name, address }) => ({ kind: 'contact', subject: name, value: { name, address } })))
        .finally(() => setAdded(undefined))
    }
    toast(`Added ${count(entries.length)}`)
    onClose()
  }
  return (
    <Sheet
      title="Import an address book"
      description={
        book
          ? `${count(book.entries.length)} to add, and ${book.leftOut.length.toLocaleString()} left out.`
          : "A CSV file with names and addresses, such as Safe's. You see it before anything is kept."
      }
      onClose={onClose}
    >
      <label
        className={`relative flex items-center justify-center gap-2 rounded-2xl border border-edge border-dashed px-4 font-semibold text-accent outline-accent hover:bg-accent-soft has-focus-visible:outline-2 ${book ? 'py-2.5' : 'py-10'}`}
      >
        <FileUp />
        <span className="truncate">{read.variables?.name ?? 'Choose or drop a file'}</span>
        <input
          type="file"
          accept=".csv,.tsv,.txt"
          aria-label="Address book file"
          className="absolute inset-0 cursor-pointer opacity-0"
          onChange={({ target }) => {
            if (target.files?.[0]) read.mutate(target.files[0])
            // Clear the input, so that the same file can be chosen again after it is corrected.
            target.value = ''
          }}
        />
      </label>
      <Problem error={read.error} />
      {book && (
        <Form
          key={read.submittedAt}
          pinned
          submit={
            added
              ? `Added ${count(added)}…`
              : book.entries.length
                ? `Add ${count(book.entries.length)}`
                : 'Nothing to add'
          }
          disabled={book.entries.length === 0}
          onSubmit={() => add(book.entries)}
        >
          <Rows title="Left out" items={book.leftOut} detail={({ row, reason }) => `Row ${row}: ${reason}`} />
          <Rows title="To add" items={book.entries} detail={({ address }) => <WholeAddress address={address} />} />
        </Form>
      )}
    </Sheet>
  )
}
