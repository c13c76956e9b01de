import type { ReactElement } from 'react'
import type { Address } from '../../shared/address.ts'
import { BursarError } from '../../shared/errors.ts'
import * as Money from '../../shared/money.ts'
import * as Amount from '../../shared/reading/amount.ts'
import * as Name from '../../shared/reading/name.ts'
import * as Payee from '../../shared/reading/payee.ts'
import { useAccount } from '../api/account.ts'
import { useMemories } from '../api/queries.ts'
import { WholeAddress } from './address.tsx'
import { type Field, TextField, type TextFieldProps, useField } from './field.tsx'

/** A field for an amount as people type it ("1.304,53", "$60", "1.5k"). Its value is the API's decimal string. */
export function useAmount(initial = '', options?: Money.ParseOptions): Field<string> {
  // "1.500" could also mean 1,500, so an amount that Bursar fills in is written "1.5000".
  return useField((text) => Money.format(Amount.parse(text, options)), unambiguous(initial))
}

function unambiguous(figure: string): string {
  return /\.\d{3}$/.test(figure) ? `${figure}0` : figure
}

export function AmountField({ max, ...props }: Omit<TextFieldProps<string>, 'max'> & { max?: string }): ReactElement {
  const { text, value, set } = props.field
  const reading = value && value !== text.trim() ? `That is ${Money.usdc(value)}.` : undefined
  return (
    <TextField
      inputMode="decimal"
      placeholder="0"
      {...props}
      hint={reading ?? props.hint}
      className={`font-semibold text-base ${max ? 'pr-24' : 'pr-14'}`}
      suffix={
        <>
          {max && (
            <button type="button" className="link" onClick={() => set(unambiguous(max))}>
              Max
            </button>
          )}
          USDC
        </>
      }
    />
  )
}

/**
 * A field for a contact's name or a pasted payee. Its value is an address, or an ENS name for the server to resolve.
 */
export function usePayee(initial = ''): Field<string> {
  const read = usePayeeReader()
  return useField((text) => {
    const payee = read(text)
    return payee.address ?? payee.ens
  }, initial)
}

/** Like `usePayee`, but it accepts no ENS name. */
export function useAddress(initial = ''): Field<Address> {
  const read = usePayeeReader()
  return useField((text) => {
    const { address } = read(text)
    if (!address) throw new BursarError('INVALID_ADDRESS', 'Give the address itself here, not a name.')
    return address
  }, initial)
}

function usePayeeReader(): (text: string) => Payee.Payee {
  const { config } = useAccount()
  const contacts = useMemories('contact').data
  return (text) => {
    const looksWritten = /0x|:|\.eth\b/i.test(text)
    const contact = looksWritten ? undefined : contacts?.find(({ subject }) => subject === Name.key(text))
    return contact ? { address: contact.value.address } : Payee.parse(text, config)
  }
}

/** The input for `usePayee` and `useAddress`. It shows the whole address that was read. */
export function PayeeField<Value extends string>(props: TextFieldProps<Value>): ReactElement {
  const { value } = props.field
  return (
    <TextField
      placeholder="0x… or a contact's name"
      spellCheck={false}
      {...props}
      hint={value?.startsWith('0x') ? <WholeAddress address={value} /> : props.hint}
    />
  )
}
