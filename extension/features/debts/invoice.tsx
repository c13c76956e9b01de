import { ArrowLeft, Printer } from 'lucide-react'
import type { ReactElement } from 'react'
import { browser } from 'wxt/browser'
import type { Debt, MoneyRequest } from '../../../shared/api/debts.ts'
import * as Chains from '../../../shared/chains.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { useGet } from '../../api/queries.ts'
import { Button, LinkButton } from '../../ui/button.tsx'
import { Card, Fact, Facts } from '../../ui/card.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Printed } from '../../ui/printed.tsx'
import { QrCode } from '../../ui/qr-code.tsx'
import { Loaded } from '../../ui/states.tsx'
import { formatDate } from '../../ui/time.ts'

/** Opens an invoice in a tab, where there is room for a page. */
export function InvoiceLink({ id }: { id: string }): ReactElement {
  const url = `/dashboard.html#/money/debts/${id}`
  return (
    <Button icon={Printer} onClick={() => browser.tabs.create({ url })}>
      Invoice
    </Button>
  )
}

function Page({ debt, request }: { debt: Debt; request: MoneyRequest }): ReactElement {
  const { config } = useAccount()
  const { name, amount, left, memo, date, due, number } = debt
  const { from, vault, link } = request
  return (
    <article aria-label="Invoice" className="wrap-anywhere flex flex-col gap-6">
      <h2 className="font-semibold text-2xl tracking-tight">Invoice{number && ` ${number}`}</h2>
      <Facts>
        {from && (
          <Fact label="From">
            <bdi>{from}</bdi>
          </Fact>
        )}
        <Fact label="To">
          <bdi>{name}</bdi>
        </Fact>
        <Fact label="Date">{formatDate(date)}</Fact>
        {due && <Fact label="Due">{formatDate(due)}</Fact>}
      </Facts>
      <div className="border-y py-4">
        <Facts>
          {memo && (
            <Fact label="For">
              <bdi>{memo}</bdi>
            </Fact>
          )}
          <Fact label="Amount">{Money.usdc(amount)}</Fact>
          {left !== amount && <Fact label="Settled">{Money.usdc(Money.from(amount) - Money.from(left))}</Fact>}
          <Fact label="To pay">
            <span className="font-semibold text-lg">{Money.usdc(left)}</span>
          </Fact>
        </Facts>
      </div>
      {link && (
        <div className="flex flex-col gap-2 text-center">
          <QrCode text={link} label="QR code of the payment link" />
          <p>Pay only USDC on {Chains.find(config.chainId)?.name}, to</p>
          <p className="font-mono text-[13px]">{vault}</p>
        </div>
      )}
    </article>
  )
}

export function Invoice({ id }: { id: string }): ReactElement {
  const debt = useGet('/v1/debts/:id', { param: { id } })
  const request = useGet('/v1/debts/:id/request', { param: { id } })
  return (
    <div className="flex w-full max-w-2xl flex-col gap-3">
      <div className="flex justify-between gap-2">
        <LinkButton variant="ghost" icon={ArrowLeft} to="/money/debts">
          All debts
        </LinkButton>
        <Button variant="primary" icon={Printer} disabled={!debt.data || !request.data} onClick={() => window.print()}>
          Print
        </Button>
      </div>
      {request.data && !request.data.from && <Notice>To put your name on it, say “my name is …” in chat.</Notice>}
      <Loaded query={debt}>
        {(one) => (
          <Loaded query={request}>
            {(asked) => (
              <>
                <Card>
                  <Page debt={one} request={asked} />
                </Card>
                <Printed>
                  <Page debt={one} request={asked} />
                </Printed>
              </>
            )}
          </Loaded>
        )}
      </Loaded>
    </div>
  )
}
