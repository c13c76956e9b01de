import { set } from './tokens.ts'

/**
 * The words that a question about past money may hold without being narrowed by them. The list is closed on purpose:
 * any other word must fill a slot or be named as unused, so a word that is missing here costs only a question. Those that
 * narrow through something else, such as "that", "else" and "job", must also pass the question's `related` slot.
 */
export const ASKING =
  set(`a an the my our your i me we us you it they this that these those 's to from for of on in at by
  with as into out off up down back and or if then so is are was were am be been being do did does done have has had will
  would can could should may please kindly now also just ok okay alright well hi hey hello thanks thank bursar actually really
  what who whom which how when where whether there here all any anything some something everything lot lots much many most
  about around roughly approximately exactly like again yet already still far ever overall altogether general total totals
  sum sums tally amount amounts figure number money funds usdc dollars bucks dough account accounts ledger record records
  recorded tell show give let know see look looking check find get got gotten list pull read view display review remind
  provide need want wanted wish wonder wondering curious interested help add calculate count go goes going gone went
  come comes coming came spend spends spent spending pay pays paid paying send sent buy bought purchase purchases purchased
  payment payments transfer transfers transferred transaction transactions expense expenses expenditure expenditures
  outgoing outgoings debits charges charged cost costs history activity use used put blow blown blew dropped shelled
  wasted earn earns earned earning earnings income incoming revenue make makes made making receive received arrive arrived
  bring brought deposits recent current currently info information details summary summarise summarize recap report
  overview picture finances financial financially doing thing things look flow quick more less too average overspent using big
  everyone everybody anyone u ur pls plz thx lol btw um hmm oh yeah yes sorry right wait mate dear stuff
  question ask say tell mean meant think sure maybe even anyway gave given giving
  ouch wow ugh mostly mainly lately recently category yo nvm bro dude omg haha lmao tbh idk ah ooh oops cool great nice
  cheers anyways theres whats hows ive im expences expence logged entered added damage lifetime buying spendings dates costing rundown state play honestly
  though tho whoops together its them date confirm told entries ones log break broken
  rn atm tbf ngl imo btw fr actual real rough ballpark approx quickly guess estimate kinda sorta literally basically
  outflow outflows inflow inflows combined spender heck hell earth damn crazy yikes jeez god bloody curiosity end ended
  splurged splashed burned burnt burn blowing forked racked cleared pulled moneywise money-wise size single waste wasting wise else job gig project
  only both across obviously obvs ofc totl hav jus`)
