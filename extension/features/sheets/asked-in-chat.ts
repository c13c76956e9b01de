import { isWholeSheet, type Run } from '../../../shared/api/runs.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Name from '../../../shared/reading/name.ts'
import type { Account } from '../../api/account.ts'
import type { FilledIn } from '../../ui/filled-in.ts'
import { startAgain, startSaved } from './start.ts'

/** The run that chat asks for: `{sheet: 'saved', name}`, or `{sheet: 'again'}` for the sheet that was paid last. */
export async function startFilledIn(account: Account, { sheet, name = '' }: FilledIn): Promise<Run> {
  if (sheet === 'saved') {
    const saved = (await account.api.get('/v1/sheets')).items.find((one) => Name.key(one.name) === Name.key(name))
    if (!saved) throw new BursarError('NOT_FOUND', `No sheet is saved as "${name}".`)
    return startSaved(account, saved)
  }
  const { items } = await account.api.get('/v1/runs', { query: { limit: 100 } })
  const last = items.find(isWholeSheet)
  if (!last) throw new BursarError('NOT_FOUND', 'There is no recent sheet to run again.')
  return startAgain(account, last)
}
