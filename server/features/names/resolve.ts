import type { Address } from 'viem'
import { BursarError } from '../../../shared/errors.ts'
import type { Context } from '../../context.ts'

export type Resolving = { context: Context; names?: Map<string, Address> }

/** Normalises an ENS name and finds its address. With `names` as a cache, each name is looked up once. */
export async function resolve({ context, names }: Resolving, text: string): Promise<{ to: Address; name: string }> {
  // Its Unicode tables are large, and most servers never see a name.
  const { lookUp, normaliseName } = await import('./lookup.ts')
  const name = normaliseName(text)
  const to = names?.get(name) ?? (await lookUp(context, name))
  if (!to) throw new BursarError('NAME_NOT_FOUND', `${name} has no address. Check its spelling, or give the address.`)
  names?.set(name, to)
  return { to, name }
}
