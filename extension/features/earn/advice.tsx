import { Sparkles } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useGet } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { Notice } from '../../ui/notice.tsx'

/** The model's opinion of a market, on request. With no model it shows nothing. */
export function Advice({ id }: { id: string }): ReactElement | null {
  const [asked, setAsked] = useState(false)
  const model = useGet('/health').data?.model
  const { data, error, isLoading } = useGet('/v1/opportunities/:id/assessment', { param: { id }, enabled: asked })
  if (!model) return null
  if (!data && !error)
    return (
      <Button size="sm" variant="ghost" icon={Sparkles} busy={isLoading} onClick={() => setAsked(true)}>
        Ask the model’s opinion
      </Button>
    )
  if (!data?.assessment) return <Notice>{data?.note ?? error?.message} The verdict is the same without it.</Notice>
  return (
    <Notice tone="accent" icon={Sparkles} title="The model’s opinion: advice only">
      <p>{data.assessment.summary}</p>
      <ul className="mt-1 list-disc pl-4 empty:hidden">
        {[...new Set(data.assessment.risks)].map((risk) => (
          <li key={risk}>{risk}</li>
        ))}
      </ul>
    </Notice>
  )
}
