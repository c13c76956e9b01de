import { browser } from 'wxt/browser'
import type { Overview } from '../../../shared/api/vault.ts'
import * as Money from '../../../shared/money.ts'
import { SECOND } from '../../../shared/time.ts'
import { counted } from '../../../shared/words.ts'
import { createApi } from '../../api/client.ts'
import { RELEASE } from '../../hot/release.ts'
import * as Stored from '../../hot/stored.ts'
import { ago } from '../../ui/time.ts'
import { openPanel } from './panel.ts'

// The popup is plain DOM, so that the balance shows before a framework would have loaded.

/** How long the last figures may stand without a word that they are old. */
const PATIENCE = 5 * SECOND

/** Fills and shows each element by its id; `false` hides it, and `true` shows it as it is. */
function show(values: Record<string, string | boolean>): void {
  for (const [id, value] of Object.entries(values)) {
    const element = document.getElementById(id)
    if (!element) continue
    element.hidden = value === false
    if (typeof value === 'string') element.textContent = value
  }
}

function count(number: number, noun: string): string {
  return number ? counted(number, noun) : ''
}

function paint({ vault, earning, frozen, stopping, maySpend, returns, summary, waiting }: Overview): void {
  const waits = [count(waiting.payments, 'payment'), count(waiting.proposals, 'change')].filter(Boolean).join(', ')
  show({
    glance: true,
    balance: Money.display(Money.downToCents(Money.from(vault?.balance ?? '0'))),
    caption: earning === '0' ? 'Vault balance' : 'Spendable',
    earning: earning !== '0' && `and ${Money.usdc(Money.toCents(Money.from(earning)))} earning`,
    state: stopping ? 'Stopping' : frozen || vault?.paused ? 'Frozen' : !vault && 'No vault yet',
    pause: stopping?.late === true,
    spend: Money.usdc(Money.downToCents(Money.from(maySpend))),
    returns: returns ? `${Money.usdc(returns.amount)} returns ${ago(returns.at)}` : false,
    summary,
    calm: !waits,
    review: waits ? `Review ${waits}` : false,
  })
}

async function refresh(login: Stored.Login, seenAt?: number): Promise<void> {
  try {
    paint(await createApi(login.server, login).get('/v1/overview', { signal: AbortSignal.timeout(PATIENCE) }))
  } catch (error) {
    if (!(await Stored.get('login'))) return show({ glance: false, stranger: true })
    show({ note: `${(error as Error).message}${seenAt ? ` Last seen ${ago(seenAt)}.` : ''}` })
    const vault = await (await import('../../wallet/vault.ts')).readVault(login).catch(() => null)
    if (vault) show({ balance: Money.display(Money.downToCents(vault.balance)) })
  }
}

async function wireButtons(): Promise<void> {
  const { id = browser.windows.WINDOW_ID_CURRENT } = await browser.windows.getCurrent()
  for (const button of document.querySelectorAll('button')) {
    const { screen } = button.dataset
    button.onclick = () => openPanel(id, screen ? { screen } : undefined).then(() => window.close())
  }
}

export async function startPopup(): Promise<void> {
  const [glance, login] = await Promise.all([Stored.get('glance'), Stored.get('login')])
  if (!login) show({ stranger: true })
  else if (glance?.release === RELEASE && glance.overview.owner === login.owner) paint(glance.overview)
  await Promise.all([wireButtons(), login && refresh(login, glance?.at)])
}
