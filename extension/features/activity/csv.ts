import type { Page } from '../../../shared/api/fields.ts'
import type { JournalEvent } from '../../../shared/api/journal.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Csv from '../../../shared/csv.ts'
import type { Api } from '../../api/client.ts'
import type { ListUrl } from '../../api/routes.ts'

/** Each column's heading, with the function that gives a row's cell. */
type Columns<Item> = Record<string, (item: Item) => string | undefined>

const payments: Columns<Payment> = {
  time: ({ createdAt }) => new Date(createdAt).toISOString(),
  status: ({ status }) => status,
  amount: ({ amount }) => amount,
  currency: () => 'USDC',
  name: ({ name }) => name,
  address: ({ to }) => to,
  memo: ({ memo }) => memo,
  kind: ({ kind }) => kind,
  askedBy: ({ actor, actorName }) => actorName ?? actor,
  signed: ({ approved }) => (approved ? 'yes' : 'no'),
  reasons: ({ reasons }) => reasons.map(({ message }) => message).join(' '),
  note: ({ note }) => note,
  transaction: ({ txHash }) => txHash,
  id: ({ id }) => id,
}

const events: Columns<JournalEvent> = {
  time: ({ at }) => new Date(at).toISOString(),
  entry: ({ seq }) => `${seq}`,
  type: ({ type }) => type,
  summary: ({ summary }) => summary,
  subject: ({ subject }) => subject,
  transaction: ({ data }) => (typeof data.txHash === 'string' ? data.txHash : undefined),
}

export type Export = { file: Blob; rows: number }

function exporter<Item>(columns: Columns<Item>) {
  return async (api: Pick<Api, 'page'>, path: ListUrl<Item>, onProgress: (rows: number) => void): Promise<Export> => {
    const parts = [new Blob([Csv.BOM, Csv.format([Object.keys(columns)])])]
    const cells = Object.values(columns)
    let rows = 0
    for (let cursor: string | null = ''; cursor !== null; ) {
      const { items, next }: Page<Item> = await api.page(path, { cursor, limit: 1000 })
      parts.push(new Blob([Csv.format(items.map((item) => cells.map((cell) => cell(item) ?? '')))]))
      rows += items.length
      onProgress(rows)
      cursor = next
    }
    return { file: new Blob(parts, { type: 'text/csv' }), rows }
  }
}

/** Each fetches every page of a list, and returns the rows as a CSV file. */
export const exporters = { payments: exporter(payments), events: exporter(events) }
