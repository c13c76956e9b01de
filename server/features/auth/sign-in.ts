import { randomBytes } from 'node:crypto'
import { type Address, getAddress, hashMessage } from 'viem'
import { parseSiweMessage } from 'viem/siwe'
import type { Session, SignIn } from '../../../shared/api/auth.ts'
import { BursarError } from '../../../shared/errors.ts'
import { DAY, MINUTE } from '../../../shared/time.ts'
import * as Signature from '../../chain/signature.ts'
import type { Context } from '../../context.ts'
import { transact } from '../../journal/journal.ts'
import { aliases } from '../../origin.ts'
import { issue } from './sessions.ts'

const NONCE_LIFE = 10 * MINUTE
const SESSION_LIFE = 30 * DAY

export async function createNonce({ db, clock }: Context): Promise<string> {
  const nonce = randomBytes(16).toString('hex')
  await db.sql
    .insertInto('nonces')
    .values({ nonce, expiresAt: clock.now() + NONCE_LIFE })
    .execute()
  return nonce
}

function refuseSignIn(message: string): never {
  throw new BursarError('INVALID_SIGN_IN', message, 401)
}

function read({ origin, chain, clock }: Context, message: string): { owner: Address; nonce: string; until: number } {
  const { address, nonce, domain, scheme, uri, version, chainId, expirationTime, notBefore } = parseSiweMessage(message)
  if (!address || !nonce || !uri || version !== '1') refuseSignIn('That is not an EIP-4361 sign-in message.')
  const ours = aliases(origin)
  const claimed = `${scheme ? `${scheme}:` : new URL(origin).protocol}//${domain}`
  if (!ours.includes(claimed) || !URL.canParse(uri) || !ours.includes(new URL(uri).origin))
    refuseSignIn(
      `The message is for another site. Its domain must be ${new URL(origin).host}, and its URI on ${origin}.`,
    )
  if (chainId !== chain.id) refuseSignIn(`The message is for chain ${chainId}, and this server is on ${chain.id}.`)
  const until = expirationTime?.getTime() ?? Infinity
  if (!(until > clock.now())) refuseSignIn('The message has expired.')
  if (!((notBefore?.getTime() ?? 0) <= clock.now())) refuseSignIn('The message is not valid yet.')
  return { owner: getAddress(address), nonce, until }
}

/** Turns a signed EIP-4361 message into a session, which ends no later than the message does. */
export async function signIn(context: Context, { message, signature }: SignIn): Promise<Session> {
  const { owner, nonce, until } = read(context, message)
  const { numDeletedRows } = await context.db.sql
    .deleteFrom('nonces')
    .where('nonce', '=', nonce)
    .where('expiresAt', '>', context.clock.now())
    .executeTakeFirstOrThrow()
  if (numDeletedRows === 0n) refuseSignIn('That nonce is unknown, used or expired. Ask for a new one.')
  await Signature.verify(context.chain, { owner, hashes: [hashMessage(message)], signature, status: 401 })
  if (context.settings.owners?.includes(owner) === false)
    throw new BursarError('OWNER_NOT_ALLOWED', `${owner} is not on this server's list of owners.`, 403)

  return transact(context, owner, async (tx) => {
    const expiresAt = Math.min(until, tx.now + SESSION_LIFE)
    await tx.record({ type: 'session.started', summary: 'Signed in' })
    return { token: await issue(tx, 'owner', expiresAt), owner, expiresAt }
  })
}
