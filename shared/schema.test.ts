import { expect, test } from 'vitest'
import { z } from 'zod'
import * as f from './api/fields.ts'
import * as Schema from './schema.ts'

test.each([
  [{ dueTimes: z.array(f.time) }, { dueTimes: [1, 1e15] }, 'Dates: That is beyond what Bursar can use.'],
  [{ perDay: z.int().max(10_000) }, { perDay: 20_000 }, 'Per day: Give at most 10,000.'],
  [{ count: z.number().positive() }, { count: 0 }, 'Count: Give more than 0.'],
  [{ count: z.int() }, { count: 1.5 }, 'Count: Give a whole number.'],
  [{ payees: z.array(z.string()).min(1) }, { payees: [] }, 'Payees: This cannot be empty.'],
  [{ name: z.string().max(3) }, { name: 'Alice' }, 'Name: Give at most 3 characters.'],
  [{ period: z.enum(['day', 'week']) }, { period: 'year' }, 'Period: Choose one of these: day, week.'],
  [{ memo: f.text(3) }, { memo: 'October' }, 'Memo: At most 3 characters.'],
  [{ to: f.address }, {}, 'Payee: This is missing, or is not in a form that Bursar can read.'],
  [{}, { colour: 'red' }, 'This version of Bursar does not know “colour”.'],
])('a refusal is a sentence for people, and keeps its path for programs: %#', (shape, value, message) => {
  const { error } = z.object({ value: z.strictObject(shape) }).safeParse({ value })
  const [{ path, message: original }] = error.issues
  expect(Schema.refusal(error)).toMatchObject({
    code: 'INVALID_REQUEST',
    message,
    technical: `${path.join('.')}: ${original}`,
  })
})
