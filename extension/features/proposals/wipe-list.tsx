import type { ReactElement } from 'react'

const LISTS = {
  'What goes': [
    'Rules, and payees’ names, trust and limits',
    'Goals, standing set-asides, bills, notes, habits, leads, preferences and facts about you',
    'The ledger, debts, the chat, the events in Activity, imported history and payments’ memos',
    'Schedules, connected agents, and payments and changes that still wait',
    'Alert webhooks, which an export does not hold',
  ],
  'What stays': [
    'Your vault and its money, blocks, a freeze, your time zone, and what went in and out: with whom, how much and when',
  ],
}

/** All that a wipe does. The words that are signed for it say less, and cannot change. */
export function WipeList(): ReactElement[] {
  return Object.entries(LISTS).map(([title, lines]) => (
    <section key={title} aria-label={title} className="font-normal text-[13px]">
      <p className="font-semibold">{title}</p>
      <ul className="list-disc pl-5 text-muted">
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </section>
  ))
}
