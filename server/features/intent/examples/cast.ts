/** The names that stand for a contact in the examples. The classifier learns them as "some contact". */
export const CONTACTS: ReadonlySet<string> = new Set(['acme', 'alice', 'bob', 'dana', 'priya', 'raj', 'sam'])

/** The name of the connected agent in the examples. A real agent's name is replaced by it before classifying. */
export const AGENT = 'claude'

/** The same for a savings goal. */
export const GOAL = 'lisbon'

export const ADDRESS = '0x1111111111111111111111111111111111111111'
