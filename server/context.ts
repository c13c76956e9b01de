import type { Address } from 'viem'
import type { Core, Effects } from './core.ts'
import type { Model } from './features/intent/model/model.ts'
import type { Follower } from './journal/follow.ts'

/** What the operator chooses. */
export type Settings = {
  /** Who may sign in; with no list, anyone. */
  owners?: Address[] | undefined
  /** Requests a minute: by an owner or one of their agents, and from one address before sign-in. */
  ownerRate: number
  anonymousRate: number
  /** Whether a reverse proxy stands in front, whose `X-Forwarded-For` then names the caller. */
  behindProxy: boolean
  /** The hosts that alerts may be sent to, each with its port if that is not the usual one. */
  webhookHosts: string[]
  /** How long a webhook gets to answer, in milliseconds. */
  webhookTimeout?: number | undefined
  /** Nodes of Ethereum, for ENS names. With none, only Basenames resolve. */
  ensRpcUrls?: string[] | undefined
  /** In place of the public deployments, for a local chain. */
  ensResolver?: Address | undefined
  basenamesRegistry?: Address | undefined
  /** Opens `/metrics` to whoever shows it. */
  metricsToken?: string | undefined
  /** Gives an owner test money. Only the demo has one. */
  faucet?: ((owner: Address) => Promise<void>) | undefined
}

export const DEFAULT_SETTINGS: Settings = {
  ownerRate: 1200,
  anonymousRate: 120,
  behindProxy: false,
  webhookHosts: ['discord.com', 'discordapp.com', 'hooks.slack.com'],
}

/** What features and routes work with. */
export type Context = Core & {
  model: Model | null
  settings: Settings
  /** Aborts when the server begins to stop. */
  stopping: AbortSignal
}

/** Work that one server does over and over. It must be safe to run twice, since the leader can change. */
export type Job = {
  name: string
  /** Milliseconds between rounds. */
  every: number
  /** A topic that starts a round early. */
  wakeOn?: string
  /** Set for a job that ends things by their age. It runs only while the chain agrees with the server's clock. */
  needsRightClock?: boolean
  run(): Promise<void>
  /** Waits for what its rounds have left running, when the server stops. */
  finish?(): Promise<unknown>
}

/** What a feature adds to the server, besides its routes. */
export type Feature = (context: Context) => { effects?: Effects; followers?: Follower[]; jobs?: Job[] }
