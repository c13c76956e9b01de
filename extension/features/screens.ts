import {
  Bell,
  Bot,
  Brain,
  CalendarClock,
  Fuel,
  History,
  House,
  Inbox,
  type LucideIcon,
  MessageCircle,
  PiggyBank,
  Settings,
  SlidersHorizontal,
  Sprout,
  Table,
  Users,
  Vault,
} from 'lucide-react'

export const GROUPS = ['Main', 'Control', 'Plan', 'Setup'] as const

export type ScreenEntry = {
  /**
   * The screen's path, and its folder beside this file. That folder's `screen.tsx` has the screen as its default
   * export.
   */
  name: string
  title: string
  about: string
  icon: LucideIcon
  group: (typeof GROUPS)[number]
}

/** Every screen, in the order of the navigation. */
export const screenEntries: ScreenEntry[] = [
  { name: 'home', title: 'Home', about: 'Your money at a glance', icon: House, group: 'Main' },
  { name: 'chat', title: 'Chat', about: 'Say what you want', icon: MessageCircle, group: 'Main' },
  { name: 'approvals', title: 'Approvals', about: 'What waits for you', icon: Inbox, group: 'Main' },
  { name: 'activity', title: 'Activity', about: 'Everything that happened', icon: History, group: 'Main' },
  { name: 'vault', title: 'Vault', about: 'Deposit, withdraw, pause', icon: Vault, group: 'Control' },
  { name: 'rules', title: 'Rules', about: 'Limits and budgets', icon: SlidersHorizontal, group: 'Control' },
  { name: 'payees', title: 'Payees', about: 'Names, trust and blocks', icon: Users, group: 'Control' },
  { name: 'agents', title: 'Agents', about: 'Other programs that may pay', icon: Bot, group: 'Control' },
  { name: 'sheets', title: 'Sheets', about: 'Pay many people at once', icon: Table, group: 'Plan' },
  { name: 'schedules', title: 'Schedules', about: 'Payments that repeat', icon: CalendarClock, group: 'Plan' },
  { name: 'money', title: 'Money', about: 'Ledger, goals, debts, statements', icon: PiggyBank, group: 'Plan' },
  { name: 'earn', title: 'Earn', about: 'Put idle funds to work', icon: Sprout, group: 'Plan' },
  { name: 'memory', title: 'Memory', about: 'What Bursar knows about you', icon: Brain, group: 'Plan' },
  { name: 'alerts', title: 'Alerts', about: 'Discord and Slack', icon: Bell, group: 'Setup' },
  { name: 'gas', title: 'Gas', about: 'Who pays network fees', icon: Fuel, group: 'Setup' },
  { name: 'settings', title: 'Settings', about: 'Server and account', icon: Settings, group: 'Setup' },
]
