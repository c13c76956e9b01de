import { type Address, createPublicClient, getAddress, type Hex, type PublicClient, parseEther, parseGwei } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { local } from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import { direct } from './direct.ts'
import { createPace, type Pace } from './pace.ts'
import { connectNodes, type Nodes } from './rpc.ts'
import type { Transport, TransportFactory } from './transport.ts'

type Tuning = {
  /** The most that is ever offered for a unit of gas, in wei. */
  feeCeiling: bigint
  /** What one owner's calls may cost in any 24 hours, in wei. */
  gasBudget: bigint
  /** How often to look for a new block, in milliseconds. */
  pollMs: number
  /** How often to look when nothing is in flight and nobody is watching, in milliseconds. */
  idleMs: number
  /** How long the chain may be out of sight before owners are told, in milliseconds. */
  blindMs: number
  /** How long a transaction may wait before it is replaced, in milliseconds. */
  patienceMs: number
}

export type Chain = Tuning & {
  id: number
  token: Address
  /** The factory that the server began with, of either version. */
  factory: Address
  /** The version 2 factory: the same one, one that was added beside it, or null. */
  factory2: Address | null
  /** Null with no agent key: verdicts still work, and nothing is sent. */
  agent: Address | null
  /** The URL that clients are given. Those that the server uses may hold a key, and stay inside `client`. */
  rpcUrl: string
  client: PublicClient
  nodes: Nodes
  pace: Pace
  mode: Transport['mode'] | 'none'
  transport: Transport | null
}

export type ChainOptions = { [Key in keyof Tuning]?: Tuning[Key] | undefined } & {
  id: number
  /** How many blocks settle a transaction. By default it follows from the chain's pace. */
  depth?: number | undefined
  /** Tried in turn. */
  rpcUrls: readonly string[]
  publicRpcUrl: string
  token: Address
  factory: Address
  factory2?: Address | null | undefined
  agentKey?: Hex | undefined
  /** How to send; by default, as the agent's own transactions. */
  transport?: TransportFactory | undefined
}

const PUBLIC: Tuning = {
  feeCeiling: parseGwei('2'),
  gasBudget: parseEther('0.002'),
  pollMs: 1000,
  // A theft is then noticed within 30 s.
  idleMs: 27_000,
  blindMs: 30_000,
  patienceMs: 12_000,
}

const LOCAL: Tuning = {
  feeCeiling: parseGwei('200'),
  gasBudget: parseEther('2'),
  pollMs: 250,
  idleMs: 0,
  blindMs: 30_000,
  patienceMs: 6000,
}

export function accountOf(key: Hex): ReturnType<typeof privateKeyToAccount> {
  try {
    return privateKeyToAccount(key)
  } catch {
    // The library's own error repeats the key.
    throw new BursarError('INVALID_AGENT_KEY', 'The agent key must be a private key: 0x and 64 hex digits.')
  }
}

/** Makes no request. The key stays inside the transport. */
export function createChain(options: ChainOptions): Chain {
  const { id, agentKey, transport: createTransport = direct } = options
  const isLocal = id === local.id
  const usual = isLocal ? LOCAL : PUBLIC
  const nodes = connectNodes(options.rpcUrls)
  // With CCIP-Read on, any contract that is read could have the server fetch a URL of its choosing.
  const client = createPublicClient({ transport: nodes.transport, cacheTime: 0, ccipRead: false })
  const transport = agentKey ? createTransport({ account: accountOf(agentKey), client, chainId: id }) : null
  return {
    id,
    token: getAddress(options.token),
    factory: getAddress(options.factory),
    factory2: options.factory2 ? getAddress(options.factory2) : null,
    agent: transport?.agent ?? null,
    rpcUrl: options.publicRpcUrl,
    client,
    nodes,
    // The local chain makes a block only for a transaction, so nothing there can wait for depth.
    pace: createPace(client, options.depth ?? (isLocal ? 0 : undefined), { isLocal }),
    mode: transport?.mode ?? 'none',
    transport,
    feeCeiling: options.feeCeiling ?? usual.feeCeiling,
    gasBudget: options.gasBudget ?? usual.gasBudget,
    pollMs: options.pollMs ?? usual.pollMs,
    // Whoever sets how often to look gets that at all times.
    idleMs: options.idleMs ?? (options.pollMs === undefined ? usual.idleMs : 0),
    blindMs: options.blindMs ?? usual.blindMs,
    patienceMs: options.patienceMs ?? usual.patienceMs,
  }
}
