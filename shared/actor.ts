const AGENT = 'agent:'

/** The actor of a payment that is known only from the vault's logs. */
export const CHAIN = 'chain'

/** The actor that a connected agent's orders carry. */
export function agentActor(id: string): string {
  return AGENT + id
}

/** The connected agent's id, or undefined if the actor is not an agent. */
export function agentId(actor: string): string | undefined {
  return actor.startsWith(AGENT) ? actor.slice(AGENT.length) : undefined
}
