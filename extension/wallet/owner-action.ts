import type { Form } from '../../shared/typed-data/forms.ts'

type Unsigned<Signed> = Signed extends Form
  ? { name: Signed['name'] } & Omit<Signed['message'], 'owner' | 'nonce' | 'deadline'>
  : never

/** Something that only the owner can do. Its fields are the contract's: amounts in atomic units, times in seconds. */
export type OwnerAction = Unsigned<Form> | { name: 'Deposit'; amount: bigint }
