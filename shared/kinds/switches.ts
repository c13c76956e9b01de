import { define, defineRule, flag, single, switchesOn } from './kind.ts'

/** The server's half of a freeze. The owner's `unpause` of the vault lifts it too. */
export const freeze = defineRule({
  subject: single,
  value: flag,
  describe: (next) => (next ? 'Freeze all payments' : 'Unfreeze payments'),
  tightens: switchesOn,
  survivesWipe: true,
  form: 'elsewhere',
})

export const memoryOff = defineRule({
  subject: single,
  value: flag,
  describe: (next) =>
    next ? 'Turn memory off and ask before every payment' : 'Turn memory on and pay by the remembered rules again',
  tightens: switchesOn,
  form: 'elsewhere',
})

/** Set when a backup is restored, since it may hold rules that the owner has tightened since. */
export const review = defineRule({
  subject: single,
  value: flag,
  describe: (next) =>
    next ? 'Hold everything until the rules are confirmed' : 'The rules on this server are mine: pay by them again',
  tightens: switchesOn,
  form: 'elsewhere',
})

/** A wipe is signed like any change, but nothing is stored for it. */
export const wipe = define({
  subject: single,
  value: flag,
  describe: (next) =>
    next
      ? 'Wipe all memory, and end all agents and schedules. Blocks, a freeze and bare payment records are kept'
      : 'Wipe nothing',
  tightens: () => false,
})
