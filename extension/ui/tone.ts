/** The meaning of a colour. Words or an icon must always give the same meaning. */
export type Tone = 'neutral' | 'accent' | 'good' | 'warn' | 'bad'

export const tones: Record<Tone, string> = {
  neutral: 'bg-sunken text-muted',
  accent: 'bg-accent-soft text-accent',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
}
