import { BursarError } from '../../shared/errors.ts'
import * as Stored from '../hot/stored.ts'
import { FixableError } from '../ui/problem.tsx'
import { ago } from '../ui/time.ts'

/** A transfer that the chain would carry out again if it were sent again. `what` follows "Your". */
export type Transfer = { kind: string; what: string }

async function forget(key: string, at: number): Promise<void> {
  const { [key]: known, ...others } = (await Stored.get('unfinished')) ?? {}
  if (known?.at === at) await Stored.set({ unfinished: others })
}

/**
 * Runs a transfer, unless the outcome of the last one of its kind is unknown. A wallet's prompt outlives both the
 * signing window and the panel, and cannot be taken back, so only the owner can say that it is gone.
 */
export async function once<Result>(
  { config, owner, wallet }: Stored.Login,
  { kind, what }: Transfer,
  task: () => Promise<Result>,
): Promise<Result> {
  const key = `${config.chainId} ${owner} ${kind}`
  const unfinished = await Stored.get('unfinished')
  const earlier = unfinished?.[key]
  if (earlier) {
    const sentences = [
      `Your ${earlier.what}, begun ${ago(earlier.at)}, may have gone through, or may still be waiting in ${wallet.name}.`,
      'So this one was not sent. Reject any open request there, and check its activity and your balance.',
    ]
    throw new FixableError('UNFINISHED', sentences.join(' '), {
      label: 'I have checked',
      done: 'If you still want to send this one, try again.',
      run: () => forget(key, earlier.at),
    })
  }
  const at = Date.now()
  await Stored.set({ unfinished: { ...unfinished, [key]: { what, at } } })
  const result = await task().catch(async (error) => {
    if (error instanceof BursarError && error.code !== 'OUTCOME_UNKNOWN') await forget(key, at)
    throw error
  })
  await forget(key, at)
  return result
}
