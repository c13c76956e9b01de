import { type ReactElement, type ReactNode, useState } from 'react'
import type { Address } from '../../../shared/address.ts'
import type { AddressBook, Mark } from '../../../shared/address-book/address-book.ts'
import type { Change } from '../../../shared/api/changes.ts'
import type { KnownPayee } from '../../../shared/api/payees.ts'
import { counted } from '../../../shared/words.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Form } from '../../ui/form.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Section } from '../../ui/screen.tsx'
import { toast } from '../../ui/toast.tsx'
import { useChange } from '../proposals/change.ts'
import { missingMarks } from './import-plan.ts'

/** How many changes go in one request, and under one signature. This many fit even if all have the longest name. */
const BATCH = 100
const SHOWN = 3

/** How many rows of the file would change something. */
export function payeesIn({ entries, marks }: AddressBook): string {
  return counted(new Set([...entries, ...marks].map(({ row }) => row)).size, 'payee')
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

function whom({ kind, subject }: Mark): ReactNode {
  return kind === 'blockName' ? 'Anyone with this name' : <WholeAddress address={subject as Address} />
}

function asChange({ kind, subject }: Mark): Change {
  return { kind, subject, value: {} }
}

type ImportFormProps = { book: AddressBook; payees: KnownPayee[]; onDone: () => void }

/** What an address book would add. Blocks are saved first, then names, and trust last, since it takes a signature. */
export function ImportForm({ book, payees, onDone }: ImportFormProps): ReactElement {
  const change = useChange()
  const blocks = book.marks.filter(({ kind }) => kind !== 'trust')
  const names = book.entries.map(({ name, address }) => ({ kind: 'contact', subject: name, value: { name, address } }))
  const unsigned = [...blocks.map(asChange), ...names]
  const trust = missingMarks(book.marks, payees, []).filter(({ kind }) => kind === 'trust')
  const [saved, setSaved] = useState(0)
  const onlyTrustIsLeft = saved > 0 && saved >= unsigned.length && trust.length > 0

  // Saving a batch twice changes nothing, so after a failure the same button goes on from where it stopped.
  async function add(): Promise<void> {
    for (let start = saved; start < unsigned.length; start += BATCH) {
      await change.mutateAsync(unsigned.slice(start, start + BATCH))
      setSaved(Math.min(start + BATCH, unsigned.length))
    }
    for (let start = 0; start < trust.length; start += BATCH)
      await change.mutateAsync(trust.slice(start, start + BATCH).map(asChange))
    toast(`Added ${payeesIn(book)}`)
    onDone()
  }

  const isEmpty = unsigned.length + book.marks.length === 0
  const adding = isEmpty ? 'Nothing to add' : `Add ${payeesIn(book)}`
  return (
    <Form
      pinned
      submit={onlyTrustIsLeft ? 'Sign the trust' : saved > 0 ? 'Add the rest' : adding}
      disabled={isEmpty}
      onSubmit={add}
    >
      {saved > 0 && (
        <Notice tone="warn">
          {onlyTrustIsLeft
            ? `The names and blocks are saved. Trust for ${counted(trust.length, 'payee')} is not, until you sign it.`
            : `${saved.toLocaleString()} of ${unsigned.length.toLocaleString()} names and blocks are saved.`}
        </Notice>
      )}
      <Rows title="Left out" items={book.leftOut} detail={({ row, reason }) => `Row ${row}: ${reason}`} />
      <Rows title="To trust, once you sign" items={trust} detail={whom} />
      {!onlyTrustIsLeft && (
        <>
          <Rows title="To block" items={blocks} detail={whom} />
          <Rows title="To add" items={book.entries} detail={({ address }) => <WholeAddress address={address} />} />
        </>
      )}
    </Form>
  )
}
