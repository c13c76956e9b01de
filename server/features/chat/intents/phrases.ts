// Pieces of pattern that several intents share.

export const SHOW = '(what (is|are)|show [me]|list|tell me|give me|check|see|view|get)'
export const TELL = '[tell me|show me|know|see|check|do you know]'
export const REMOVE = '(remove|delete|forget|clear|drop|cancel|lift|get rid of|turn off)'
