/** How every note ends that warns of a signed transaction which the sender cannot replace. */
export const COULD_BE_MINED = 'a node that kept it could still mine it.'

/** Why a call waits or ended, for its owner to read. */
export const NOTES = {
  noAgent: 'This server has no agent key, so it cannot send anything.',
  unreachable: 'Waiting: the chain cannot be reached right now.',
  outOfGas: 'Waiting: the agent is out of gas. It needs more ETH.',
  overBudget: 'Waiting: your gas budget for the last 24 hours is used up.',
  overAgentsShare: 'Waiting: connected agents have used up their half of the gas budget for the last 24 hours.',
  feesTooHigh: "Waiting: the network's fees are above this server's ceiling.",
  expired: 'It could not be sent in time, so it will not be sent.',
  tooMuchGas: 'It needs more gas than this server gives one transaction, so it will not be sent.',
  reverted: 'The chain refused it.',
  replaced: 'Another transaction took its place on the chain, so it can no longer be mined.',
  stranded: `It was signed with an earlier agent key or sending mode, so Bursar could not replace it. No block took it for a day, but ${COULD_BE_MINED}`,
} as const
