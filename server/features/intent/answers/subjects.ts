// "Does that count?" has one answer after a loan and another after a budget, so an answer may say what it is about.

/** The intents that put a conversation on a subject, and the words by which a message names it for itself. */
type Signs = { after: readonly string[]; words: RegExp }

export const SIGNS = {
  payment: {
    after: ['pay', 'paymentStatus', 'why', 'approve', 'settleUp', 'history'],
    words: /\b(?:pa(?:y|id)|sen[dt]|transfer|transaction)/,
  },
  unsigned: { after: ['why', 'waiting', 'approve'], words: /\b(?:sign|approv|held|hold|wallet|pending|expire)/ },
  held: { after: ['why', 'waiting', 'approve'], words: /\b(?:approv|held|hold|denied|reject|pending)/ },
  draft: { after: [], words: /\b(?:draft|confirm|tap|wrong|mistake|misunderst|break)/ },
  schedule: {
    after: ['schedule', 'changeSchedule', 'skipSchedule', 'stopSchedule', 'listSchedules'],
    words: /\b(?:schedul|recurr|repeat|standing|rent|(?:month|week)ly|every (?:month|week)|automatic|skip)/,
  },
  agent: {
    after: ['connectAgent', 'limitAgent', 'listAgents', 'pauseAgent', 'resumeAgent', 'stopAgent', 'aboutAgentPayees'],
    words: /\b(?:agent|bot|script|claude|cursor|codex|assistant|ai\b|mcp|x402|api|token|key)/,
  },
  pause: { after: ['pauseAgent', 'resumeAgent'], words: /\b(?:(?:un)?paus|resum)/ },
  revocation: { after: ['stopAgent'], words: /\b(?:revok|disconnect|kill)/ },
  limit: {
    after: ['setLimit', 'setBudget', 'listRules', 'budgetLeft', 'removeRule', 'why'],
    words: /\b(?:limit|budget|rule|cap|auto|allowance|\d+ ?%)/,
  },
  category: { after: ['setCategoryBudget', 'budgetLeft'], words: /\b(?:categor|(?:food|coffee|takeout) budget)/ },
  pace: { after: ['setPace'], words: /\b(?:cool ?down|number of|between payments|payments a)/ },
  newPayees: { after: ['askForNewPayees', 'addContact'], words: /\b(?:new|first|stranger)/ },
  reserve: { after: ['setReserve', 'safeToSpend'], words: /\b(?:reserve|buffer|cushion|floor)/ },
  goal: {
    after: ['setGoal', 'setAside', 'goalProgress', 'releaseGoal', 'saveRegularly'],
    words: /\b(?:goal|sav(?:e|ing)|aside|pot)/,
  },
  freeze: { after: ['freeze', 'reportFraud', 'isFrozen', 'unfreeze'], words: /\b(?:un)?(?:freez|froze|lock|back on)/ },
  trust: { after: ['trust'], words: /trust/ },
  block: { after: ['block', 'unblock'], words: /block(?!chain)/ },
  contact: { after: ['forgetContact', 'repointContact'], words: /\b(?:contact|address)/ },
  loan: {
    after: ['lend', 'owedToMe', 'iOwe', 'debtRepaid', 'forgiveDebt', 'editDebt', 'listDebts'],
    words: /\b(?:loan|len[dt]|borrow|repa[iy])/,
  },
  lent: { after: ['lend', 'owedToMe', 'splitBill'], words: /\b(?:len[dt]|owes)/ },
  owing: { after: ['iOwe'], words: /\b(?:i owe|borrow|repay|pay \w+ back)/ },
  invoice: {
    after: ['sendInvoice', 'requestMoney', 'owedToMe', 'editDebt', 'listDebts', 'debtRepaid', 'forgiveDebt'],
    words: /\b(?:invoice|client|owe|overdue)/,
  },
  split: { after: ['splitBill', 'debtRepaid', 'listDebts'], words: /\b(?:split|share|owe|debt)/ },
  bill: { after: ['addBill', 'billPaid', 'dropBill'], words: /\b(?:bill|subscription|renew)/ },
  lead: { after: ['addLead', 'closeLead'], words: /\b(?:lead|expect|gig)/ },
  entry: {
    after: ['recordExpense', 'recordIncome', 'correctEntry', 'categorise'],
    words: /\b(?:log|record|ledger|cash|card|expense|track|enter)/,
  },
  opening: { after: ['setOpening', 'adjustBalance'], words: /\b(?:opening|starting|adjust)/ },
  receiving: {
    after: ['myAddress', 'requestMoney', 'sendInvoice', 'income', 'deposit', 'addLead', 'owedToMe', 'listDebts'],
    words: /\b(?:pa(?:ys?|id)|sen[dt]|receiv|com(?:es?|ing) in|incoming|arriv|land|deposit|client|address|money)/,
  },
  withdrawal: { after: ['withdraw'], words: /\b(?:withdraw|out\b|bank|cash|locked|real money|dollars)/ },
  earning: {
    after: ['opportunities', 'allocate', 'redeem', 'setRiskPolicy'],
    words: /\b(?:earn|market|interest|yield|ap[yr]|lending|protocol|compound)/,
  },
  cap: { after: ['setMandate', 'createVault'], words: /\b(?:cap|mandate)/ },
  statement: { after: ['statement', 'openScreen'], words: /\b(?:statement|csv|export)/ },
  summary: { after: ['summary'], words: /\b(?:summar|digest|report|recap|total|overview|update|round ?up)/ },
} satisfies Record<string, Signs>

export type Subject = keyof typeof SIGNS

const SUBJECTS = Object.keys(SIGNS) as Subject[]

/** What a conversation is on, once these intents have been asked for. */
export function subjectsAfter(intents: readonly string[]): Subject[] {
  return SUBJECTS.filter((subject) => (SIGNS[subject] as Signs).after.some((intent) => intents.includes(intent)))
}

export function subjectsNamedIn(text: string): Subject[] {
  const words = text.toLowerCase()
  return SUBJECTS.filter((subject) => SIGNS[subject].words.test(words))
}
