import {
  CalendarDays,
  Gauge,
  Hourglass,
  type LucideIcon,
  Repeat,
  Shield,
  SlidersHorizontal,
  UserPlus,
} from 'lucide-react'
import type { RuleName } from '../../../shared/kinds/index.ts'

const ICONS: Partial<Record<RuleName, LucideIcon>> = {
  limit: Gauge,
  budget: CalendarDays,
  reserve: Shield,
  frequency: Repeat,
  cooldown: Hourglass,
  newPayees: UserPlus,
}

/** A rule with no icon of its own gets a general one. */
export function iconOf(kind: RuleName): LucideIcon {
  return ICONS[kind] ?? SlidersHorizontal
}
