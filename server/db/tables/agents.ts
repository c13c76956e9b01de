import type { Address } from 'viem'

export type AgentTables = {
  /**
   * What a wipe keeps of an agent that has ordered something: its id and a hash of its name, so that connecting that
   * name again gives the same agent. Of several with one name, the lowest `rank` is meant.
   */
  wipedAgents: { owner: Address; id: string; nameHash: string; rank: number }
}
