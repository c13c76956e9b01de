import { ChevronRight, TriangleAlert } from 'lucide-react'
import type { ReactElement } from 'react'
import { Link } from 'wouter'
import { useGet } from '../../api/queries.ts'
import { Section } from '../../ui/screen.tsx'
import { SafeToSpend } from '../forecast/safe.tsx'

export function ShortfallAhead(): ReactElement | null {
  const shortfall = useGet('/v1/forecast', { hot: true }).data?.shortfall
  if (!shortfall) return null
  return (
    <Link
      to="/money/coming"
      className="flex items-center gap-3 rounded-2xl bg-warn-soft px-4 py-3 font-semibold text-warn transition hover:brightness-95"
    >
      <TriangleAlert className="size-4.5" />
      <span className="min-w-0 flex-1">{shortfall.summary}</span>
      <ChevronRight />
    </Link>
  )
}

/** Shown once something is coming. Until then it would only repeat the balance. */
export function Coming(): ReactElement | null {
  const forecast = useGet('/v1/forecast', { hot: true }).data
  if (!forecast?.funds || forecast.due.items.length + forecast.expected.items.length === 0) return null
  return (
    <Section
      title="Safe to spend"
      action={
        <Link to="/money/coming" className="link text-[13px]">
          What is coming
        </Link>
      }
    >
      <SafeToSpend forecast={{ ...forecast, shortfall: null }} />
    </Section>
  )
}
