import * as Payee from '../../../shared/reading/payee.ts'
import type { Order } from '../toolbar/panel.ts'

type Found = ReturnType<typeof Payee.findAll>

const WHOLE_ADDRESS = /0x[\da-f]{40}(?![\da-f])/gi

export function written(payee: Payee.Payee): string {
  return payee.address ?? payee.ens
}

/** Every address in a link, whatever its form, but not the token that a payment link names. */
function addressesIn(link: string, { token }: Payee.Rail): string[] {
  return (link.match(WHOLE_ADDRESS) ?? []).filter((address) => address.toLowerCase() !== token.toLowerCase())
}

/**
 * The payees of a right click. What was selected counts, because the owner saw it; a link counts if the selection has no
 * payee. `elsewhere` is an address that the link names and the selection does not.
 */
export function readClick(
  { selection, link }: Pick<Order, 'selection' | 'link'>,
  rail: Payee.Rail,
): Found & { elsewhere?: string } {
  const selected = Payee.findAll(selection, rail)
  const isPaymentLink = /^ethereum:/i.test(link)
  if (!isPaymentLink && !/0x/i.test(link)) return selected
  const linked = Payee.findAll(link, rail)
  if (selected.payees.length === 0) {
    // A whole address that is refused, say for its checksum, must not give way to the link's.
    if (selection.match(WHOLE_ADDRESS) && selected.refusals.length > 0) return selected
    const linkSaysMore = isPaymentLink || linked.payees.length > 0 || selected.refusals.length === 0
    return linkSaysMore ? linked : selected
  }
  const isSelected = (name: string): boolean =>
    selected.payees.some((payee) => written(payee).toLowerCase() === name.toLowerCase())
  return {
    // A payment link to the same payee adds its amount.
    payees: selected.payees.map(
      (payee) => ({ ...linked.payees.find((one) => written(one) === written(payee)), ...payee }) as Payee.Payee,
    ),
    refusals: isPaymentLink ? [...selected.refusals, ...linked.refusals] : selected.refusals,
    elsewhere: [...linked.payees.map(written), ...addressesIn(link, rail)].find((name) => !isSelected(name)),
  }
}
