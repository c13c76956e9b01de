import type { Address } from 'viem'

export type AgentTables = {
  /**
   * What a wipe keeps of an agent that has ordered something: its id and a hash of its name, so that connecting that
   * name again gives the same agent. If several share a name, the lowest `rank` wins.
   */
  wipedAgents: { owner: Address; id: string; nameHash: string; rank: number }
}
