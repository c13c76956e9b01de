import type { SignOut } from '../../../shared/api/auth.ts'
import type { Core } from '../../core.ts'
import { transact } from '../../journal/journal.ts'
import * as Webhooks from '../alerts/webhooks.ts'
import { assertSignedIn, type Caller, endTokens } from '../auth/sessions.ts'

/**
 * Ends this session or, with `everywhere`, all of the owner's sessions. Connected agents keep their tokens. Any session
 * may have added a webhook, so signing out everywhere suspends those that the owner has not said to keep.
 */
export async function signOut(core: Core, caller: Caller, { everywhere, keepWebhooks = [] }: SignOut): Promise<void> {
  await transact(core, caller.owner, async (tx) => {
    tx.announce(caller.owner)
    if (!everywhere) return void (await tx.sql.deleteFrom('sessions').where('hash', '=', caller.session).execute())
    await assertSignedIn(tx, caller)
    await endTokens(tx, 'owner')
    await Webhooks.suspend(tx, keepWebhooks)
  })
}
