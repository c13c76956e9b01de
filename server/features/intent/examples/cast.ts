/** The names that stand for a contact in the examples. The classifier learns them as "some contact". */
export const CONTACTS: ReadonlySet<string> = new Set(['acme', 'alice', 'bob', 'dana', 'priya', 'raj', 'sam'])

export const ADDRESS = '0x1111111111111111111111111111111111111111'
