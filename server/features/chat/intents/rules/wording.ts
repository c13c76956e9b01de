export const SPEND = '(spend|pay|send|transfer)'
export const MAY =
  '(you (can|may|are allowed to)|feel free to|i (allow|let|authorize|authorise) you [to]|it is (ok|fine) to)'
export const UP_TO = '(up to|at most|no more than|[a] (max|maximum) [of]|under|below|less than|only)'
export const OVER =
  '(more than|over|above|[anything|payments] (over|above|bigger than|larger than)|(any|a) payment (over|above))'
export const NEVER = '(never|do not [ever]) [let me]'
export const UNASKED =
  '(without (asking [me] [first]|checking [with me]|[my] (approval|permission|confirmation))|on your own|automatically|by yourself)'
export const EACH =
  '(at a time|at once|in one go|each time|(per|a|each|on (a|any|one) [single]) (payment|transaction|transfer|tx))'
export const ASK =
  '[always] (ask [me] [first]|check with me|confirm with me|get my (approval|ok)|require [my] approval)'
export const SET = '(set|make|change|update|raise|increase|lower|reduce|drop|bump|put)'
export const TO = '[from {old:amount}] [is [now]|to|at|of|should be|:|=]'
export const LIMIT =
  '[my|the|a|your] [new] [spending|payment|per payment|per-payment|transaction|auto-pay|approval] (limit|cap|max|maximum|threshold)'
export const PER =
  '((a|an|per|each|every|in (a|any|one)|/|for the|this) (period: hour|day|week|month|year)|(period: hourly|daily|weekly|monthly))'
export const BUDGET = '[my|the|a] (period: daily|weekly|monthly) [spending] (budget|limit|cap|allowance)'
export const RESERVE = '[my|the|a] (reserve|buffer|cushion|minimum balance|floor)'
export const PAYMENTS = '(payment|payments|transactions|transfers|times)'
export const PAUSE = '({length:count}|a|an) (unit: second|seconds|sec|secs|minute|minutes|min|mins|hour|hours|day|days)'
export const COOLDOWN = '[a|the|my] (cooldown|cool-down|cool down)'
export const NEWCOMER =
  '((anyone|anybody|someone|somebody) (new|i have (not|never) paid [before])|[a|any] (new|unknown) (payee|payees|people|person|address|addresses|recipient|recipients)|strangers)'
