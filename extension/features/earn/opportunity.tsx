import { Ban, Check, ListPlus } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { Opportunity } from '../../../shared/api/earn.ts'
import * as Money from '../../../shared/money.ts'
import { DAY, formatSpan, HOUR, MINUTE, SECOND } from '../../../shared/time.ts'
import { Badge } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Card } from '../../ui/card.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Advice } from './advice.tsx'
import { AllocateSheet } from './allocate-sheet.tsx'
import { ListSheet } from './list-sheet.tsx'

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 })

function roughly(span: number): string {
  const unit = [DAY, HOUR, MINUTE].find((size) => span >= size) ?? SECOND
  return formatSpan(Math.round(span / unit) * unit)
}

function Figures({ opportunity: { size, asset, yield: rate } }: { opportunity: Opportunity }): ReactElement {
  return (
    <dl className="flex gap-4 *:flex-1">
      <div>
        <dt className="text-muted text-xs">Yield a year</dt>
        <dd className="font-semibold text-lg">{rate ? `${rate.percent}%` : 'Not known yet'}</dd>
        {rate && <dd className="text-muted text-xs">over {roughly(rate.span)}</dd>}
      </div>
      <div>
        <dt className="text-muted text-xs">Size</dt>
        <dd className="font-semibold text-lg">
          {size ? `${compact.format(Number(size))} ${asset?.symbol}` : 'Not known'}
        </dd>
      </div>
    </dl>
  )
}

/** A market's card, with the policy's verdict on it and the owner's next step. */
export function OpportunityCard({ opportunity }: { opportunity: Opportunity }): ReactElement {
  const { name, protocol, risk, liquidity, leverage, listed, verdict, reasons, warnings, most } = opportunity
  const [sheet, setSheet] = useState<'list' | 'allocate'>()
  const close = (): void => setSheet(undefined)
  // These two reasons only mean that set-up is unfinished. They say nothing against the market.
  const against =
    verdict === 'deny' ? reasons.filter(({ code }) => !['MARKET_NOT_LISTED', 'ASK_FIRST'].includes(code)) : []
  return (
    <Card role="article" aria-label={name} className="flex flex-col gap-3">
      <div>
        <h3 className="font-semibold text-[15px]">
          <bdi>{name}</bdi>
        </h3>
        <bdi className="text-[13px] text-muted">{protocol}</bdi>
      </div>
      <Figures opportunity={opportunity} />
      <div className="flex flex-wrap gap-1.5">
        <Badge>Risk: {risk}</Badge>
        <Badge>Liquidity: {liquidity}</Badge>
        {leverage && <Badge>Leverage</Badge>}
      </div>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {against.length > 0 ? (
        <Notice icon={Ban} title="Not allowed">
          <ul aria-label="Reasons">
            {against.map(({ message }) => (
              <li key={message}>{message}</li>
            ))}
          </ul>
        </Notice>
      ) : (
        <Notice tone="good" icon={Check} title="Within your policy">
          {listed
            ? `Up to ${Money.usdc(Money.downToCents(Money.from(most)))} now${verdict === 'hold' ? ', with your signature' : ''}.`
            : 'List it on your vault to use it.'}
        </Notice>
      )}
      <Advice id={opportunity.id} />
      <div className="flex gap-2 *:flex-1 empty:hidden">
        {listed && <Button onClick={() => setSheet('list')}>Terms</Button>}
        {against.length === 0 &&
          (listed ? (
            <Button variant="primary" onClick={() => setSheet('allocate')}>
              Put money in
            </Button>
          ) : (
            <Button variant="soft" icon={ListPlus} onClick={() => setSheet('list')}>
              List market
            </Button>
          ))}
      </div>
      {sheet === 'list' && <ListSheet opportunity={opportunity} onClose={close} />}
      {sheet === 'allocate' && <AllocateSheet opportunity={opportunity} onClose={close} />}
    </Card>
  )
}
