import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gunzipSync } from 'node:zlib'
import type { Address, Hex } from 'viem'

export const RELEASES = fileURLToPath(new URL('.', import.meta.url))

/** A request with an `Idempotency-Key`, and the payments that it made. */
export type PinnedOrder = { by: string; path: string; key: string; body: object; ids: Hex[] }

export type PinnedAgent = { id: string; name: string; token: string }

/** `release.json`: what a test needs to use a release's database and chain. Every key in it is a well-known one. */
export type Manifest = {
  version: string
  /** The last migration. */
  schema: string
  /** When the database and the chain were saved. Tests set both clocks to it, so that nothing has expired. */
  savedAt: number
  chain: { id: number; token: Address; factory: Address; factory2?: Address | undefined; agentKey: Hex }
  owner: { key: Hex; address: Address; vault: Address; token: string }
  /** By the part that each plays, which is also the `by` of its orders. */
  agents: Record<string, PinnedAgent>
  orders: PinnedOrder[]
  /** What still waits for the owner or for its date. */
  open: { payment: Hex; proposal: Hex; draft: string; schedule: Hex }
}

/** One numbered folder of fixtures. */
export type Release = {
  number: number
  path(file: string): string
  /** A file's content, unpacked if its name ends in `.gz`. */
  bytes(file: string): Buffer
  json<Content>(file: string): Content
}

export function release(number: number): Release {
  const path = (file: string): string => join(RELEASES, `${number}`, file)
  const bytes = (file: string): Buffer => {
    const stored = readFileSync(path(file))
    return file.endsWith('.gz') ? gunzipSync(stored) : stored
  }
  return { number, path, bytes, json: (file) => JSON.parse(bytes(file).toString()) }
}

/** Every pinned release, oldest first. */
export function releases(): Release[] {
  const numbers = readdirSync(RELEASES).filter((name) => /^\d+$/.test(name))
  return numbers.map((name) => release(Number(name))).sort((a, b) => a.number - b.number)
}
