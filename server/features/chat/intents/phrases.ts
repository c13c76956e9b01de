// Pieces of pattern that several intents share.

/** Tells Bursar to get on with what was last spoken of. */
export const GO =
  '[yes|yeah|yep|sure|i mean] [,] [just] (go (ahead|for it)|go|[let us] do (it|that)|(send|pay) (it|that|both)|send [them [all]|those]|go ahead with (it|that|{known})) [now|already|anyway]'
export const SHOW = '(what (is|are)|show [me]|list|tell me|give me|check|see|view|get)'
export const TELL = '[tell me|show me|know|see|check|do you know]'
export const REMOVE = '(remove|delete|forget|clear|drop|cancel|lift|get rid of|turn off)'
