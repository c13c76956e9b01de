import { LayoutGrid, type LucideIcon, Maximize2 } from 'lucide-react'
import type { ReactElement } from 'react'
import { Link, useLocation } from 'wouter'
import { browser } from 'wxt/browser'
import * as Address from '../../shared/address.ts'
import * as Chains from '../../shared/chains.ts'
import { useAccount } from '../api/account.ts'
import { useOverview } from '../api/queries.ts'
import { GROUPS } from '../features/screens.ts'
import { Avatar } from '../ui/avatar.tsx'
import { Badge, Glyph } from '../ui/badge.tsx'
import { IconButton } from '../ui/button.tsx'
import { List, Row } from '../ui/list.tsx'
import { Logo } from '../ui/logo.tsx'
import { Screen, Section } from '../ui/screen.tsx'
import { screens } from './screens.ts'

const main = screens.filter(({ group }) => group === 'Main')

function useCurrent(): string {
  return useLocation()[0].split('/')[1] ?? ''
}

function Waiting({ className }: { className: string }): ReactElement | null {
  const waiting = useOverview().data?.waiting
  const count = waiting ? waiting.payments + waiting.proposals : 0
  if (!count) return null
  return (
    <span
      className={`min-w-4.5 rounded-full bg-accent-solid px-1 text-center font-bold text-[11px] text-white leading-4.5 ${className}`}
    >
      {count > 99 ? '99+' : count}
      <span className="sr-only"> waiting</span>
    </span>
  )
}

function AccountLink(): ReactElement {
  const { owner } = useAccount()
  return (
    <Link to="/settings" className="flex items-center gap-2 rounded-full font-semibold text-[13px]">
      <Avatar address={owner} small />
      {Address.shorten(owner)}
    </Link>
  )
}

function Network(): ReactElement {
  const { chainId } = useAccount().config
  const name = chainId === Chains.local.id ? 'Practice' : Chains.find(chainId)?.name
  return <Badge tone={chainId === Chains.base.id ? 'accent' : 'neutral'}>{name}</Badge>
}

export function TopBar(): ReactElement {
  const [path] = useLocation()
  return (
    <header className="flex h-12 shrink-0 items-center gap-2 pr-2 pl-4 md:hidden">
      <AccountLink />
      <Network />
      <IconButton
        icon={Maximize2}
        label="Open in a tab"
        className="ml-auto"
        onClick={() => browser.tabs.create({ url: `/dashboard.html#${path}` })}
      />
    </header>
  )
}

export function TabBar(): ReactElement {
  const current = useCurrent()
  const tabs: { name: string; title: string; icon: LucideIcon }[] = [
    ...main,
    { name: 'more', title: 'More', icon: LayoutGrid },
  ]
  const active = main.some(({ name }) => name === current) ? current : 'more'
  return (
    <nav aria-label="Screens" className="flex shrink-0 border-t bg-surface px-1 md:hidden">
      {tabs.map(({ name, title, icon: Icon }) => (
        <Link
          key={name}
          to={`/${name}`}
          aria-current={name === active ? 'page' : undefined}
          className="group relative flex flex-1 flex-col items-center gap-0.5 rounded-xl py-1.5 font-medium text-[11px] text-muted -outline-offset-2 hover:text-ink aria-[current]:text-accent"
        >
          <span className="grid h-7 w-12 place-items-center rounded-full transition group-aria-[current]:bg-accent-soft">
            <Icon className="size-5" />
          </span>
          {title}
          {name === 'approvals' && <Waiting className="absolute top-0.5 left-1/2 ml-1.5" />}
        </Link>
      ))}
    </nav>
  )
}

export function Sidebar(): ReactElement {
  const current = useCurrent()
  return (
    <header className="hidden w-60 shrink-0 flex-col border-r bg-surface md:flex">
      <div className="flex items-center gap-2.5 px-5 py-5 font-semibold text-lg tracking-tight">
        <Logo className="size-7" /> Bursar
      </div>
      <nav aria-label="Screens" className="flex flex-1 flex-col gap-3 overflow-y-auto px-3 py-1">
        {GROUPS.map((group) => (
          <div key={group}>
            {screens
              .filter((screen) => screen.group === group)
              .map(({ name, title, icon: Icon }) => (
                <Link
                  key={name}
                  to={`/${name}`}
                  aria-current={name === current ? 'page' : undefined}
                  className="flex h-9 items-center gap-3 rounded-lg px-3 font-medium text-muted hover:bg-sunken hover:text-ink aria-[current]:bg-accent-soft aria-[current]:text-accent"
                >
                  <Icon className="size-4.5" />
                  {title}
                  {name === 'approvals' && <Waiting className="ml-auto" />}
                </Link>
              ))}
          </div>
        ))}
      </nav>
      <div className="flex items-center justify-between gap-2 border-t px-4 py-4">
        <AccountLink />
        <Network />
      </div>
    </header>
  )
}

/** The screens that have no tab of their own in the panel. */
export function More(): ReactElement {
  return (
    <Screen title="More">
      {GROUPS.slice(1).map((group) => (
        <Section key={group} title={group}>
          <List>
            {screens
              .filter((screen) => screen.group === group)
              .map(({ name, title, about, icon }) => (
                <Row key={name} to={`/${name}`} leading={<Glyph icon={icon} />} title={title} detail={about} />
              ))}
          </List>
        </Section>
      ))}
    </Screen>
  )
}
