// The ways in which people give an amount that must be worked out.

const VAULT = `(vault: (my|the) [whole|entire|full] (balance|vault|money|funds|usdc)|[what|that] i have [got]|[what is] in (my|the) (vault|account))`
const OF = `[[of] (it|that|this|${VAULT})]`
const ALL = `((everything: everything) [${VAULT}]|(all: it all|all of (it|that)|the (whole|full) (thing|amount|lot)|the lot)|all [of] ${VAULT}
  |(vault: (my|the) (whole|entire|full) balance)|(rest: the (rest|remainder|other half)|(what|whatever) (is left [over]|remains)|everything else) ${OF}
  |(rest: (anything|everything|whatever is) (above|over) (that|{kept:amount})))`
export const KEPT =
  '(keep|keeping|leave|leaving|except [for]|apart from|minus|all but|everything but) [just|only|me|about|like|at least|the last] {kept:amount}'

/** A sum whose figures are all given: "20 hours at 35", "my half of the 24", "15% of 80". */
export const STATED = `{units:amount} [hours|hour|hrs|hr|h|days|day|sessions|lessons] (at|x|×|@|times) {rate:amount} [each|(an|a|per|/) (hour|hr|h|day|session|lesson)]
  |[my|his|her|their|a|one] (share: half|third|quarter) (of [the|that|our]|the) {whole:amount}|{percent} of [the] {whole:amount}`
/** One with a figure that is not the amount: "10% of my balance", "everything except 200". */
export const RELATIVE = `{percent} ${OF}|(${ALL}|(everything: all)) [,] (except [for]|but|apart from|minus|bar) [the last] {kept:amount}`
/** One with no figure at all. */
export const REFERRED = `([the first|a] (share: half)|(a|one) (share: third|quarter)|(doubled: double|twice)) ${OF}|${ALL}
  |(past: [the] same [amount|thing] (as|like) (last (time|month|week)|before|earlier [today]|usual|always)|[the|my|her|his|their] usual [amount]|what i (paid|sent) [{pronoun}] last (time|month|week)
    |what i (paid|sent|gave) [{pronoun}] for [the] {what:word}
    |(the same [amount] (as|that)|what) i [just] (paid|sent|gave) {like:known}|the same [amount] as (for the|the) {what:word} [one|payment] [again])`
/** What is paid again and again, which is also the memo. */
export const REGULAR =
  "(regular: (memo: (this|next) (month 's|months|week 's|weeks) (what: {purpose}|invoice|bill|retainer|fee|allowance|pay)))"

const EVERY = '(every: weekly|biweekly|fortnightly|monthly)'
const PARTS = '(instalments|installments|payments|parts)'
/** A total that is spread over equal payments, which also says how many there are: "300 in 3 monthly instalments". */
export const SPREAD = `(sum: (spread: [{whole:amount} [,|back]] [split [it]|spread [it]] (when: (in|into|as|over|across) {times:count} [equal] [${EVERY}] ${PARTS}
  |(bare: {times:count}) [equal] ${EVERY} ${PARTS}  |(over|across) [the next] {times:count} (every: weeks|months)) [of {rate:number} [each]]))`

/** A price with something added or taken off, and hours whose rate is told apart from them. */
export const ADDED = `(sum: {base:number} [for {memo:thing}|for the {memo:thing}] [,] ((plus|and add) [the|a|an extra|another] {added:number}|(minus|less) [the] {taken:number})
  |{units:amount} (hours|hrs|h|days|sessions|lessons) (when: (a|per|every) (every: week|month)) at {rate:amount} [each|(an|a|per|/) (hour|hr|h|day|session|lesson)]
  |{units:amount} (hours|hrs|h|days|sessions|lessons) [,|.] [and] ((his|her|their|the) rate is|(he|she) charges) {rate:amount})`
