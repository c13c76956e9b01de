import {
  Heart,
  Lightbulb,
  type LucideIcon,
  ReceiptText,
  Repeat,
  SlidersHorizontal,
  StickyNote,
  Target,
  User,
  Users,
} from 'lucide-react'
import type { Source } from '../../../shared/api/changes.ts'

/** The kinds that are about the owner, which this screen edits. Rules and payees have screens of their own. */
export const PERSONAL = {
  identity: { noun: 'Fact about you', heading: 'About you', icon: User },
  goal: { noun: 'Goal', heading: 'Goals', icon: Target },
  habit: { noun: 'Habit', heading: 'Habits', icon: Repeat },
  lead: { noun: 'Lead', heading: 'Leads', icon: Lightbulb },
  preference: { noun: 'Preference', heading: 'Preferences', icon: Heart },
  note: { noun: 'Note', heading: 'Notes', icon: StickyNote },
}
export type Personal = keyof typeof PERSONAL

export function isPersonal(kind: string): kind is Personal {
  return Object.hasOwn(PERSONAL, kind)
}

const ABOUT_PAYEES = ['contact', 'pin', 'trust', 'block', 'blockName', 'payeeLimit', 'removedPayee']

export function appearanceOf(kind: string): { noun: string; heading: string; icon: LucideIcon } {
  if (isPersonal(kind)) return PERSONAL[kind]
  if (kind === 'bill') return { noun: 'Bill', heading: 'Bills', icon: ReceiptText }
  if (kind === 'categoryBudget') return { ...appearanceOf('budget'), noun: 'Category’s budget' }
  if (kind === 'standing') return { ...PERSONAL.goal, noun: 'Standing set-aside' }
  return ABOUT_PAYEES.includes(kind)
    ? { noun: 'Payee', heading: 'Payees', icon: Users }
    : { noun: 'Rule', heading: 'Rules and settings', icon: SlidersHorizontal }
}

export const SOURCES: Record<Source['via'], string> = {
  chat: 'Said in chat',
  form: 'Set in a form',
  import: 'Imported',
  learned: 'Suggested and accepted',
  chain: 'Seen on chain',
  restore: 'Restored from a backup',
  automatic: 'Moved by Bursar',
}
