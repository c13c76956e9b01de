import { useMutation, useQuery } from '@tanstack/react-query'
import { Brain, Server, ShieldCheck, Vault } from 'lucide-react'
import { lazy, type ReactElement, useEffect, useState } from 'react'
import { SECOND } from '../../../shared/time.ts'
import { OfflineError } from '../../api/client.ts'
import { currentServer } from '../../api/server.ts'
import * as Stored from '../../hot/stored.ts'
import { Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Logo } from '../../ui/logo.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Empty, Loaded, Loading } from '../../ui/states.tsx'
import { fetchConfig, forgetPin, PinError } from '../../wallet/pins.ts'
import { ServerSheet } from '../settings/server-sheet.tsx'
import type { SignedOutOwner } from './rescue.tsx'
import { Wallets } from './wallets.tsx'

const Rescue = lazy(async () => ({ default: (await import('./rescue.tsx')).Rescue }))

const promises = [
  { icon: Brain, text: 'Say your rules once. Bursar remembers them.' },
  { icon: Vault, text: 'It pays in USDC from a vault that only you own.' },
  { icon: ShieldCheck, text: 'Anything beyond the rules waits for your signature.' },
]

function Connect({ server, met }: { server: string; met: boolean }): ReactElement {
  const config = useQuery({
    queryKey: ['config', server],
    queryFn: () => fetchConfig(server),
    refetchInterval: ({ state }) => (state.data || state.error instanceof PinError ? false : 3 * SECOND),
  })
  const forget = useMutation({ mutationFn: () => forgetPin(server) })
  if (!met && !config.data && config.error instanceof OfflineError)
    return (
      <Empty icon={Server} title="Bursar needs its server">
        None answers at {new URL(server).host}. Run “npm start” in Bursar's folder to practise, or choose yours below.
      </Empty>
    )
  if (!(config.error instanceof PinError))
    return <Loaded query={config}>{(pinned) => <Wallets server={server} config={pinned} />}</Loaded>
  return (
    <Notice tone="bad" title="This server has changed">
      <p>{config.error.message} Go on only if you set it up again yourself.</p>
      <Button size="sm" className="mt-2" onClick={() => forget.mutate()}>
        I set it up again
      </Button>
    </Notice>
  )
}

/** What a signed-out owner sees. */
export function Welcome(): ReactElement {
  const [choosing, setChoosing] = useState(false)
  const { data: server } = useQuery({ queryKey: ['server'], queryFn: currentServer })
  const [farewell, setFarewell] = useState<string>()
  useEffect(() => {
    void Stored.get('farewell').then(setFarewell)
    return Stored.watch('farewell', setFarewell)
  }, [])
  // Read only once, so that a pin is present only for someone who used this server on an earlier visit.
  const { data: pins } = useQuery({
    queryKey: ['pins'],
    queryFn: async () => (await Stored.get('pins')) ?? {},
    staleTime: Number.POSITIVE_INFINITY,
    meta: { live: false },
  })
  const [rescuing, setRescuing] = useState(false)
  const [visitor, setVisitor] = useState<SignedOutOwner>()
  const pin = server ? pins?.[server] : undefined
  if (visitor) return <Rescue visitor={visitor} />
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-6 px-5 py-8">
      <header>
        <Logo className="size-12" />
        <h1 className="mt-4 font-semibold text-2xl tracking-tight">Welcome to Bursar</h1>
      </header>
      {farewell ? (
        <Notice tone="warn">{farewell}</Notice>
      ) : (
        <ul className="flex flex-col gap-3">
          {promises.map(({ icon, text }) => (
            <li key={text} className="flex items-center gap-3">
              <Glyph icon={icon} /> {text}
            </li>
          ))}
        </ul>
      )}
      {!server && <Loading />}
      {server &&
        (rescuing && pin ? (
          <Wallets server={server} config={pin} onVisit={setVisitor} />
        ) : (
          <Connect server={server} met={pin !== undefined} />
        ))}
      {pin && (
        <button type="button" className="link -mb-4 self-center text-[13px]" onClick={() => setRescuing(!rescuing)}>
          {rescuing ? 'Sign in instead' : 'Reach your vault without the server'}
        </button>
      )}
      <p className="text-center text-[13px] text-muted">
        Server: {server && new URL(server).host} ·{' '}
        <button type="button" className="link" onClick={() => setChoosing(true)}>
          Use another
        </button>
      </p>
      {choosing && server && <ServerSheet current={server} onClose={() => setChoosing(false)} />}
    </main>
  )
}
