import {
  ArrowDownLeft,
  ArrowUpRight,
  Bell,
  CalendarClock,
  Dot,
  Fuel,
  HandCoins,
  Lightbulb,
  Link,
  LogIn,
  type LucideIcon,
  NotebookPen,
  PiggyBank,
  Signature,
  SlidersHorizontal,
  Table,
  Vault,
} from 'lucide-react'
import type { Tone } from '../../ui/tone.ts'

type Area = { label: string; icon: LucideIcon }

/** The label and icon for each area of events. The area is the part of an event's type before the dot. */
export const areas: Record<string, Area> = {
  action: { label: 'Payments', icon: ArrowUpRight },
  vault: { label: 'Vault', icon: Vault },
  wallet: { label: 'Wallet', icon: ArrowDownLeft },
  memory: { label: 'Rules and memory', icon: SlidersHorizontal },
  proposal: { label: 'Proposals', icon: Signature },
  ledger: { label: 'Ledger', icon: NotebookPen },
  debt: { label: 'Debts', icon: HandCoins },
  schedule: { label: 'Schedules', icon: CalendarClock },
  run: { label: 'Sheets', icon: Table },
  saving: { label: 'Set-asides', icon: PiggyBank },
  reminder: { label: 'Reminders', icon: Bell },
  webhook: { label: 'Alerts', icon: Bell },
  habit: { label: 'Habits', icon: Lightbulb },
  relay: { label: 'Gasless actions', icon: Fuel },
  call: { label: 'Failed calls', icon: Link },
  chain: { label: 'Chain', icon: Link },
  session: { label: 'Sign-ins', icon: LogIn },
}

const TONES: [RegExp, Tone][] = [
  [/\.(alarm|failed|denied|reverted)$/, 'bad'],
  [/\.(held|paused|missed)$/, 'warn'],
  [/\.(confirmed|deposit|received|accepted)$/, 'good'],
]

export function appearanceOf(type: string): Area & { tone: Tone } {
  const area = areas[type.split('.')[0] ?? ''] ?? { label: 'Event', icon: Dot }
  return { ...area, tone: TONES.find(([pattern]) => pattern.test(type))?.[1] ?? 'neutral' }
}
