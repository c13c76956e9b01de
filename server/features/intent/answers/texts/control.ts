import type { Texts } from '../answer.ts'

/** Signing, rules, schedules, agents, safety and privacy. */
export const control = {
  aboutSigning: {
    aboutSigning: {
      asked: `Why do I have to sign? | why does that need my signature | what needs a signature
        | why is my wallet asking me to sign again | what does signing mean | what am i agreeing to
        | how come that one didnt need signing | why do i need to sign for that | does that need my wallet
        | is it normal that my wallet is asking | why again | do i sign now or on the day`,
      followUps: `what does my signature prove, precisely | seriously, i have to sign to undo my own mistake
        | what am i actually signing when i approve | so it never started because i didnt sign
        | so i sign one last time for this | a fox has appeared and wants me to sign ought i to
        | is it always a signature to go up | does my earlier signature not cover it`,
      reply:
        'Whatever lets more be paid takes your wallet’s signature: a payment outside your rules, any schedule, a looser rule or a new agent. That way nobody who gets into this chat can do it, and neither can I. Use the button on its card, here or under Approvals, and confirm in your wallet. Until then nothing happens. A payment waits 24 hours for that, and a change an hour.',
      buttons: ['See what is waiting'],
    },
    expiry: {
      asked: `Do held payments expire? | how long do i have to approve it | what if i dont sign it
        | what happens if i ignore a pending approval | does it time out | how long does a draft last
        | will it go through by itself if i do nothing | what if im asleep when it needs approval
        | can i sign it tomorrow | how long before it expires | how long will it wait for me
        | does it expire if i dont get to it today | what if i never approve it | how long do approvals stay open
        | does the request lapse | what if i miss it | how many days have i got to sign
        | how long have i got to approve | is there a deadline for signing | when does the approval expire`,
      followUps: `what happens if i just leave it | so unsigned things just time out
        | i cant sign at the moment | my wallet is at home | i dont have my wallet with me
        | can it wait until this evening | can i sign later | ill have to sign when im back`,
      on: ['unsigned'],
      reply:
        'A held payment waits 24 hours for your signature, and then expires: nothing is paid, and you can order it again. A change of rule waits an hour, a draft in this chat 30 minutes, and a scheduled payment that couldn’t go 30 days.',
      buttons: ['See what is waiting'],
    },
    held: {
      asked: `What happens when a payment is held? | what does held mean | why would a payment get held
        | has the money left if its on hold | whats the difference between held and denied
        | how do approvals work | what happens if i reject one | what does waiting for approval mean
        | so the money hasnt gone yet if its held | what does it mean that its on hold
        | is a held payment cancelled`,
      followUps: `what do i need to do for it to go out | what do i have to do now | so what now
        | how do i get it to go | whats needed from me | how do i release it | whats the next step
        | so it hasnt gone`,
      on: ['held'],
      reply:
        'A held payment has not been sent, and the money is still in your vault. It waits under Approvals with its reason, such as being over your limit, and your browser tells you. Sign to pay it, or reject it. After 24 hours it expires.',
      buttons: ['See what is waiting'],
    },
    signingFree: {
      asked: `Does signing cost anything? | do i pay gas to approve | is there a fee for signing
        | does changing a rule cost money | is a signature a transaction | does approving cost gas
        | is signing free | will i be charged for the signature`,
      reply:
        'Signing an approval or a rule is free. It is a message in your wallet, and no transaction, so it takes no gas.',
    },
    whereToSign: {
      asked: `Where do I sign? | how do i sign it | i dont see the wallet popup | where is the approve button
        | cant i just say approve here | the signing window closed | can you sign it for me
        | nothing popped up to sign | my wallet isnt popping up | how do i approve it in my wallet
        | can you skip the signing this once | where do i approve things`,
      followUps: `oh theres a thing to sign, where | it says sign what am i signing and where
        | my wallet is on my other phone, any way round it | wallet didnt pop, should it have
        | i said yes in the chat, wasnt that enough | fine, where | where do i do that | ok where
        | hardware wallets at home, any other way | do i sign in metamask or here | cant you just do it for me
        | what do i need to do for it to go out | what do i have to do now | so what now | how do i get it to go
        | whats the next step | how do i make it start
        | why isnt a yes enough | why cant i confirm it here`,
      on: ['unsigned'],
      reply:
        'Use the button on its card, here or under Approvals. A small window opens, and your wallet asks you to confirm. If nothing shows, unlock your wallet and tap the button again. Typing “approve” is not enough, since only your wallet can sign.',
      buttons: ['See what is waiting'],
    },
    beforeSigning: {
      asked: `What should I check before I sign? | anything to look out for before approving
        | what do i double check before sending`,
      reply:
        'Check the amount, and that the whole address on the card is the one that the payee gave you. Pay only for what you have agreed to, since a payment can’t be reversed.',
    },
    several: {
      asked: `Can I approve several at once? | can i sign them all in one go | do i have to sign every payment
        | how do i get fewer signature prompts | im tired of signing everything
        | three signatures, can i do them together | is there a bulk approve | can you stop asking me to sign`,
      followUps: `can i batch the signatures`,
      on: ['unsigned'],
      reply:
        '“Approve several”, on the Approvals screen, takes one signature for all the held payments that you choose. To be asked less, raise your limit, or give one payee a limit of their own.',
      buttons: ['Open approvals', 'Set a limit'],
    },
    drafts: {
      asked: `What is a draft? | why do you keep asking me to confirm | where is the confirm button
        | what happens if i dont confirm | why do i have to confirm everything | what if you misunderstand me
        | could you send money by mistake | why do i have to confirm my own rule | what does confirm do
        | why is it a draft | do i need to tap something | why didnt you just do it
        | what happens if i press the wrong thing | what if i type the wrong number | can i break anything
        | what if you get it wrong`,
      followUps: `what do i have to do now | how do i make it stick | do i need to do anything else
        | whats the next step | what do i press`,
      on: ['draft'],
      reply:
        'A draft is my reading of what you said, when I am not quite sure of it. Nothing happens until you tap Confirm on its card or say “yes”. Say “no” to drop it, or tell me what to change. It lapses after 30 minutes. A payment over your limit then needs your wallet’s signature as well.',
    },
    wallets: {
      asked: `Which wallets are supported? | can i use a hardware wallet | does it work with a ledger nano or trezor
        | does coinbase wallet work | can i use rabby | does it work with a safe | can i use phantom or rainbow
        | can i sign with my ledger device | does metamask work | do you support smart wallets
        | can a multisig own the vault`,
      reply:
        'Any wallet that is an extension in this browser should work, such as MetaMask or Rabby, and a Safe can be the owner. A hardware wallet would sign through one of those, but none has been tried. There is no WalletConnect.',
    },
  },
  aboutRules: {
    aboutRules: {
      asked: `How do the rules work? | explain the limits to me | what happens with bigger payments
        | does that rule apply to the bot too`,
      reply:
        'Your limit is for each payment: up to it I pay at once, and above it I wait for your signature. A budget bounds the sum of those payments, your agents’ and today’s too, in any 24 hours, 7 days or 30 days, so it never resets on a date. A payment over it waits as well. What you signed for, schedules, withdrawals and expenses that you only tell me of count against neither. A stricter rule applies at once, and a looser one takes your signature.',
      buttons: ['See my rules'],
    },
    newPayees: {
      asked: `Is there a waiting period for new people? | what happens the first time i pay someone
        | do new payees get held | do i have to add someone as a contact before paying them`,
      followUps: `does someone stop being new after the first payment
        | will you check with me the first time i pay him | how risky is having that off
        | are new addresses always held | is that every time or only the first payment to someone
        | so would they get paid right away | will it be held because hes new | will it do that next time too
        | do my existing contacts get held too | will i have to approve him every time | what counts as new
        | does a new address count as a new payee | does that apply even to small amounts
        | what protection do i lose | so its about who not how much | what about claude, does that count
        | does that go for the agent too`,
      on: ['newPayees'],
      reply:
        'By default I pay someone new like anyone else, unless the address looks like one that you know. I can ask you before the first payment to each address instead, and after that it is no longer new. An agent’s payment to someone new waits for you.',
      buttons: ['Ask before paying anyone new'],
    },
    contactsOnly: {
      asked: `Can I allow payments only to my contacts? | make it so only saved people can be paid
        | only let me pay people in my address book | can you refuse anyone who isnt a contact
        | block anyone who is not a saved contact | no payments to people outside my contacts`,
      reply:
        'I have no rule that refuses everyone but your contacts. The nearest is to ask you before the first payment to any address, so that no stranger is paid without your signature.',
      buttons: ['ask before paying anyone new'],
    },
    everyone: {
      asked: `Do my rules cover agents? | does that apply to claude too | does that stop the agent as well
        | is that the same for the bot | does the agents limit affect my own payments`,
      followUps: `does my own auto approve limit matter for it as well | goes for claude as well
        | is that for claude too | does that cover the bot | what does that do to claude
        | will that stop the bot too`,
      on: ['limit', 'reserve', 'block', 'pace'],
      reply:
        'Your limit, budgets, reserve and blocks apply to your agents as well as to you. An agent’s own limits come on top, and bind only that agent.',
      buttons: ['See my rules'],
    },
    limitOrBudget: {
      asked: `What’s the difference between a limit and a budget? | is the limit per payment or per day
        | limit vs budget | what does the limit mean | what does auto approve mean | how do budgets work
        | is that limit for each payment or the whole day | is a budget the same as a limit
        | i dont understand the budget | does the limit add up over the day`,
      followUps: `explain auto approve like im five`,
      on: ['limit'],
      reply:
        'A limit is for one payment: up to it I pay at once. A budget is for the sum of such payments in any 24 hours, 7 days or 30 days. A payment over either is not refused, but waits for your signature.',
      buttons: ['See my rules'],
    },
    reset: {
      asked: `When does the daily limit reset? | is it a rolling window or calendar | does unused budget roll over
        | does it reset at midnight | what day does the week start for the budget | when does it reset
        | what time does the daily budget roll over | does unused carry over
        | does the month start today or on the 1st | is it calendar month or 30 days
        | does the week start on monday`,
      followUps: `can i borrow from tomorrow | when do i get a fresh budget | is that monday to sunday
        | is it the calendar week | when does the week start | week starts mon or sun`,
      on: ['limit'],
      reply:
        'A budget doesn’t reset at midnight or on a date. It covers any 24 hours, 7 days or 30 days, so each payment stops counting that long after it was made, and nothing carries over. Only a category’s budget follows the calendar.',
      buttons: ['See what is left of my budget'],
    },
    categoryReset: {
      asked: `When does a category’s budget start again? | does my food budget reset each month`,
      followUps: `when does it reset | when does that start over | does whats left roll over
        | does it carry over to next week`,
      on: ['category'],
      reply:
        'A category’s budget follows the calendar: a monthly one starts again on the 1st, and a weekly one on Monday. What is left doesn’t carry over.',
      buttons: ['See what is left of my budget'],
    },
    over: {
      asked: `What happens if I go over my budget? | does going over block payments
        | is it a hard stop or just a warning | can i override the limit once
        | what if i need to pay more than my limit | will the food budget stop me spending
        | what happens when i hit it, do you block me or just warn | does it just refuse when i go over
        | what if its an emergency and im over budget | what happens above the limit
        | can i still pay if the budget is used up`,
      followUps: `will u actually stop me | how would my rent get through then | so how do i pay something bigger
        | what about a payment larger than that`,
      on: ['limit', 'category'],
      reply:
        'A payment over your limit or budget isn’t refused: it waits, and goes if you sign it within 24 hours. Signing one changes no rule. A category’s budget, such as for food, only warns you, from 80% on.',
      buttons: ['See my rules'],
    },
    counts: {
      asked: `What counts towards my budget? | do scheduled payments count against the budget
        | do logged expenses count toward it | does agent spending count in my budget
        | does an approved payment use up the budget | does rent count in that
        | does what i sent today count toward it | does claudes spending eat into my own budget
        | does that apply to scheduled ones too | does the limit apply to withdrawals
        | do cash expenses count against it`,
      followUps: `what about money i move into a goal | is that going to count toward my limits here
        | rent inside that or on top | will that block my rent | does cash stuff eat into my weekly budget
        | will cash spending i mention go against it | would that get blocked if ive used it all`,
      on: ['limit'],
      reply:
        'A budget counts what I pay without your signature, for you and for your agents. Schedules, payments that you signed, withdrawals and expenses that you only tell me of don’t use it up. A category’s budget counts all spending of that kind.',
      buttons: ['See what is left of my budget'],
    },
    categoryCounts: {
      asked: `What counts towards a category’s budget? | does card spending count in my food budget`,
      followUps: `does coffee count towards that | groceries dont count toward that right
        | what goes into that one | is uber eats included | does cash count for it | would lunch come out of it
        | does it include what i already spent this month | will it stop me paying`,
      on: ['category'],
      reply:
        'A category’s budget counts this calendar month’s or week’s payments and typed expenses of that category, and stops none of them. A built-in one is wide: food takes in groceries, coffee and takeout. A narrower name, such as “takeout”, counts only entries that mention it or that you file under it.',
      buttons: ['See what is left of my budget', 'Change a category'],
    },
    pace: {
      asked: `What happens after too many payments? | does the cooldown apply to schedules
        | what counts in the number of payments a day`,
      followUps: `what happens on the fourth one | is the next one refused or held
        | does that affect scheduled ones | do the agents payments count in that | what if i need to make one more
        | would that delay the rent | do withdrawals count | the fifth just dies or waits
        | what happens on the 4th | and the one after that | do extra ones get queued or rejected`,
      on: ['pace'],
      reply:
        'A payment that is one too many, or comes too soon after the last, isn’t refused: it waits for your signature. Your agents’ payments count too. Schedules and withdrawals are not held up.',
      buttons: ['See my rules'],
    },
    splitting: {
      asked: `Could lots of small payments get round my limit? | what stops many payments just under the limit`,
      followUps: `could someone send 99 over and over | could you split a payment to get under it
        | with no budget what stops a big spend | so lots of little ones would go through
        | is there a cap per day too, or could it send lots of small ones
        | what stops it paying just under that again and again`,
      on: ['limit'],
      reply:
        'A limit is for one payment, so many small ones would each pass it. A budget bounds their sum, and so does the vault’s cap. The same amount to the same payee within ten minutes waits for you.',
      buttons: ['Set a budget'],
    },
    exactly: {
      asked: `What about a payment of exactly my limit? | is the limit inclusive`,
      followUps: `what about exactly 100 | does 50 on the dot go through | is that up to and including`,
      on: ['limit'],
      reply: 'A payment of exactly your limit goes without asking. Anything above it waits for your signature.',
      buttons: ['See my rules'],
    },
    payeeLimit: {
      asked: `Does a payee’s limit override my general one? | which wins, her limit or mine`,
      followUps: `does that override the global limit | does she go back to the normal limit
        | is everyone else still on the old limit | does that only apply to him
        | others still go through as before | can i raise the limit just for her
        | can one person have a higher limit | does that affect anyone else`,
      on: ['limit'],
      reply:
        'A payee’s own limit takes the place of your general one, for that payee alone, and your budgets still apply. Say “Alice’s limit is 250”: a higher one takes your signature. Without it, they have the general limit again.',
      buttons: ['See my rules'],
    },
    lasting: {
      asked: `Can a rule end by itself? | can i set a limit for a few days only | do rules expire`,
      followUps: `will it go back by itself | does that lapse tomorrow | put it back on monday
        | remove it again in the morning | is that permanent | does it switch off after the weekend
        | how long does that last | could it revert to 100 next month | will it go back to 50 afterwards
        | can it switch back on friday | does that revert`,
      on: ['limit', 'reserve', 'pace'],
      reply:
        'A rule has no end date, and I can’t change one later by myself: it stays until you tell me. Loosening or removing it then takes your signature.',
      buttons: ['See my rules'],
    },
    defaults: {
      asked: `Are there any limits to begin with? | are there limits on by default
        | what happens if i set no rules`,
      reply:
        'Until you set a limit, every payment waits for your signature. There is no budget or reserve unless you add one, and the vault’s cap always applies.',
      buttons: ['Set a limit'],
    },
    combined: {
      asked: `What if I have several rules? | which rule wins if they conflict
        | do daily and weekly budgets both apply`,
      followUps: `which one wins | do they all apply at once | does that replace the other one
        | is that on top of the limit`,
      on: ['limit', 'pace'],
      reply:
        'All of your rules apply at once, so the strictest decides: a payment that is outside any one of them waits for your signature.',
      buttons: ['See my rules'],
    },
    changing: {
      asked: `Can I change my rules later? | why does raising the limit need a signature but not lowering
        | do rule changes apply straight away | can i undo a rule
        | if i raise the limit will the held one go through | can i loosen these later
        | does it kick in straight away | does the old limit hold until i sign
        | why do i sign to loosen but not to tighten | why do i have to sign for that but not for freezing`,
      followUps: `is that considered loosening a rule | will the held one go by itself now
        | how quick is lowering it, like in a hospital car park
        | how come locking was instant but this needs the wallet
        | could i undo that in a weak moment without signing | can i put it back tomorrow
        | can i raise it again later | even if i beg | what if i change my mind tonight
        | can i undo that in the morning`,
      on: ['limit'],
      reply:
        'You can change or remove a rule at any time. A stricter one applies at once. A looser one takes your wallet’s signature, so that nobody who gets into this chat can raise your limits. Loosening never pays what is already held.',
      buttons: ['See my rules'],
    },
    kinds: {
      asked: `What kinds of rules can I set? | what controls are there
        | is it possible to have a different limit per person | what sort of limits do you support
        | what guardrails do you have`,
      reply:
        'You can set a limit for each payment or for one payee, a budget for a day, a week or a month, a number of payments, a wait between them, a reserve and blocks. I can also ask before paying anyone new.',
      buttons: ['See my rules', 'Help with rules'],
    },
  },
  aboutSchedules: {
    aboutSchedules: {
      asked: `How do scheduled payments work? | will it go by itself on the day | is it like a standing order
        | do you support recurring payments | does a schedule get held by my limit`,
      followUps: `do i need to trust him for it to go automatically
        | will a schedule ignore the limit once ive signed it | could such things be paid automatically in future
        | does it take the money now or on the day | does that hold up the regular ones too
        | would a monthly one need topping up first each time | did they keep running while i was offline`,
      on: ['schedule'],
      reply:
        'You sign a schedule once, whatever its amount, and that covers up to 30 dates within a year. Each is then paid without asking, outside your limit and budgets. Your browser can be closed, but the server must be running. If it was off, or the vault holds too little that day, the payment waits for you.',
      buttons: ['See what is due'],
    },
    short: {
      asked: `What if there’s not enough money when a scheduled payment is due?
        | what if my balance is too low on the day | will it bounce | does it retry if i top up later
        | will it send part of it | can a schedule overdraw me | what if there isnt enough in the vault that day
        | what if im short on the day | what if my paycheck is late and its empty when rent is due
        | is there a fee if it fails`,
      followUps: `will it retry once i add money`,
      on: ['schedule'],
      reply:
        'If the vault holds too little on the day, nothing is sent, not even a part, and there is no fee or overdraft. The payment waits 30 days for you, with a button to top up and pay. I warn you 7 days ahead if I see that coming.',
      buttons: ['See what is due'],
    },
    computerOff: {
      asked: `Do scheduled payments run when my computer is off? | does the browser need to be open
        | will it pay while im on holiday | do i need to be online for it to go out | what if my laptop is asleep
        | what if the server is off on the day | do i have to have my browser open for it
        | will it still go if im away | does it run with the laptop closed`,
      followUps: `what if my laptops shut on a monday | do they run when im logged out`,
      on: ['schedule'],
      reply:
        'The server makes scheduled payments, so your browser can be closed. If the server runs on your own computer and that is off or asleep at the time, the payment waits for you, with Pay now and Skip.',
    },
    time: {
      asked: `What time of day do scheduled payments go out? | what time will it be sent
        | can i choose the hour it goes | what if the date falls on a weekend | which time zone do schedules use
        | what time will it go out | does it go in the morning | what if it lands on a sunday
        | what hour do recurring payments run`,
      followUps: `does it know about working days | the 30th is a sunday, does that matter
        | will my scheduled payments shift with it | does that shift when my repeating payments fire
        | whose 9 is that, shes in california`,
      on: ['schedule'],
      reply:
        'A scheduled payment goes at 09:00 in the time zone that you had when you made it, unless you give a time, as in “at 6pm”. Weekends and holidays make no difference.',
    },
    shortMonths: {
      asked: `What if I schedule for the 31st? | what happens in february | what about months with only 30 days
        | what if the month has no 31st`,
      on: ['schedule'],
      reply:
        'A payment on the 29th, 30th or 31st goes on the last day of a shorter month, and returns to its own day afterwards.',
    },
    skipping: {
      asked: `Is it possible to skip a month? | can a schedule be cancelled later | can i change the amount later
        | am i locked in once i schedule it | can recurring payments be paused
        | what if i need to stop it one month | can i pause it later | can i stop it whenever i like
        | can a one off be cancelled before the day | can i edit it afterwards | can i back out later
        | what if i change my mind about the schedule | is it easy to cancel the recurring payment`,
      followUps: `can i still pull it on the day if the work isnt there
        | can i still change it if the weather is bad | will i have to set it up from scratch when im back`,
      on: ['schedule'],
      reply:
        'You can skip a schedule’s next date or stop it at any time before it goes, with no signature: say “skip the next rent payment” or “stop the rent schedule”. A new amount or day takes a new signature.',
      buttons: ['See what is due'],
    },
    afterSkip: {
      asked: `What happens after I skip a date? | does a schedule carry on after a skip`,
      followUps: `does a skip add one on the end | does it start again by itself afterwards
        | does skipping affect the later ones | will next months still go
        | it wont double up the following week will it`,
      on: ['schedule'],
      reply: 'Skipping drops that one date, and it is not made up for. The later dates are paid as planned.',
      buttons: ['See what is due'],
    },
    missed: {
      asked: `What happens to a scheduled payment that was missed? | do missed scheduled payments catch up`,
      followUps: `do i have to send the missed one by hand | will the missed ones go automatically
        | did the ones that bounced get cancelled | will it try the failed one again
        | did the ones that bounced get cancelled permanently | what happens to the payments it missed
        | will it try the failed one again on its own as well | do the payments it missed get made up after
        | will it have another go by itself once the moneys there`,
      on: ['schedule'],
      reply:
        'A scheduled payment that couldn’t go is never sent late by itself. It waits 30 days for you, with Pay now and Skip, and the later dates are not affected.',
      buttons: ['See what is waiting'],
    },
    signedAddress: {
      asked: `Does a schedule follow a new address? | does the scheduled amount follow a price rise`,
      followUps: `will his weekly payment use the new address | will the schedule go to the new wallet
        | if the price goes up does it follow | will the monthly payment go there automatically`,
      on: ['contact', 'schedule'],
      reply:
        'A schedule pays only the address and the amount that you signed. For another address, stop it and make a new one. A new amount takes a new signature.',
      buttons: ['See what is due'],
    },
    renewal: {
      asked: `Do I have to sign each time it repeats? | does a schedule run forever
        | does the schedule signature run out | will it ask me every month | do recurring payments need renewing
        | does it ask me each time or just once | will i have to approve it every month
        | one signature covers all of them? | will it carry on indefinitely`,
      followUps: `will it wait for me to confirm on the day | if i never sign does it still go
        | sign once or each time | will you check with me before it goes | does it stop on its own
        | do i need to be around to sign it each time | must i be online when it goes
        | will i have to be there to approve it`,
      on: ['schedule'],
      reply:
        'You sign a schedule once, and that covers up to 30 dates within a year. Each is then paid without asking. I offer a renewal 14 days before the signature runs out, and never pay a date that you haven’t signed.',
    },
    byItself: {
      asked: `Does a scheduled payment go by itself? | is a scheduled payment automatic or do i press something`,
      followUps: `will that go on its own | do i have to do anything on the day | so it just goes out by itself
        | is that automatic now or do i need to do something | can i forget about it now`,
      on: ['schedule'],
      reply:
        'Once you have confirmed a schedule and signed it on its card, it goes by itself on the day, and you need do nothing more. It stops after its last date, if it has one. The server must be running, and the vault must hold enough.',
      buttons: ['See what is due'],
    },
    rhythms: {
      asked: `How often can a schedule repeat? | can i schedule something for every weekday
        | is fortnightly or quarterly possible | can a schedule have an end date | can the amount vary each month
        | is twice a month possible`,
      on: ['schedule'],
      reply:
        'A schedule goes once, or every so many days, weeks, months or years, for a fixed amount, and can end on a date or after a number of times. It keeps one day, so twice a month or every weekday takes several schedules.',
      buttons: ['Schedule a payment'],
    },
  },
  aboutFreezing: {
    aboutFreezing: {
      asked: `What does freezing do? | does a freeze stop the agents too
        | what happens to scheduled payments during a freeze | what still works while frozen
        | will rent go out while its frozen | if i freeze does my rent still go
        | are pending approvals dead while frozen | can i still log things during a freeze`,
      followUps: `do scheduled payments catch up after | and rent wont go in the meantime
        | does it cover every device | what about the carers weekly, does that stop
        | has that cancelled his standing payments or only stopped them | will my scheduled payments still run
        | what exactly is blocked`,
      on: ['freeze'],
      reply:
        'A freeze stops all payments: yours, your agents’ and scheduled ones. A scheduled one that falls due meanwhile waits for you. You can still withdraw, be paid, ask questions and record expenses. It lasts until you say “unfreeze” and confirm in your wallet.',
      buttons: ['See if I am frozen'],
    },
    stillPaid: {
      asked: `Can I still get paid while frozen? | does a freeze block incoming money
        | can i withdraw during a freeze | can people send to me when its locked
        | can i still withdraw while frozen | will my wages still come in
        | do incoming payments bounce during a freeze | can i deposit while its frozen`,
      followUps: `can acme still pay me | can clients still pay in | could i still take my money out`,
      on: ['freeze'],
      reply:
        'Money can still come in during a freeze, and you can still deposit and withdraw with your wallet. Only payments out are stopped.',
    },
    agentFrozen: {
      asked: `Can an agent spend during a freeze? | can the bot still pay while its frozen`,
      followUps: `can claude still spend | is the agent stopped as well | does that stop the bot too
        | those three were me can claude still pay while its frozen | do i need to pause the bot separately`,
      on: ['freeze'],
      reply:
        'No agent can pay during a freeze: its payments are denied, as yours are, until you unfreeze with your wallet.',
    },
    scheduleFrozen: {
      asked: `Do scheduled payments go out during a freeze? | if i froze everything would my rent still be paid
        | would a freeze stop my scheduled payment`,
      followUps: `would that one still go out if i freeze | if i froze the vault does hers still go`,
      on: ['freeze', 'schedule'],
      reply: 'No. A freeze stops scheduled payments too. One that falls due meanwhile is not sent, and waits for you.',
    },
    goesOn: {
      asked: `Does interest go on during a freeze? | can i edit contacts while frozen`,
      followUps: `does the interest keep accruing | do my goals carry on | did the earning stop meanwhile
        | can contacts be edited during a freeze`,
      on: ['freeze'],
      reply:
        'A freeze stops only payments. Money in a market stays there and goes on earning, and your goals, contacts and ledger are as they were.',
    },
    stolenKey: {
      asked: `Does a freeze stop someone who has my wallet? | does freezing help if my seed phrase was stolen`,
      followUps: `cant they just unfreeze it with my key | what if they have my wallet too`,
      on: ['freeze'],
      reply:
        'A freeze doesn’t stop someone who has your wallet’s key, since that key can unfreeze and withdraw. If it may be stolen, withdraw now, and move the money on to a new wallet.',
      buttons: ['Withdraw'],
    },
    lifting: {
      asked: `How long does a freeze last? | how would i unfreeze later | who can lift a freeze
        | does it unfreeze by itself | can a freeze be undone | could a hacker unfreeze it
        | how do i undo the freeze once im sure | could the thief just unfreeze it | is unfreezing instant
        | can i freeze for just a day`,
      followUps: `do agents start up again on their own after | how do i unlock it later
        | does it come off automatically after 7 days | any fee or waiting time to turn it back on
        | who can turn it back on | how do i turn it back on tomorrow | how do i get payments going again`,
      on: ['freeze'],
      reply:
        'A freeze lasts until you lift it, and has no timer. Say “unfreeze” and confirm in your wallet: nobody else can. Your rules and agents then work as before, and a scheduled payment that fell due meanwhile waits for you.',
    },
    whether: {
      asked: `Should I freeze? | do you think i should lock the account | is it worth freezing just in case`,
      on: ['freeze'],
      reply:
        'If in doubt, freeze: it costs you nothing, and your wallet can lift it. It stops all payments, scheduled ones too. A message that you have not acted on is no danger by itself.',
      buttons: ['Freeze'],
    },
  },
  aboutTrust: {
    aboutTrust: {
      asked: `What happens when I remove a contact? | do old payments vanish if i delete someone
        | what do trust and block change | can i still pay him if hes not a contact | does that wipe her history
        | will he know i removed him`,
      followUps: `what checks get skipped exactly | what about the weekly one thats already set up
        | what difference will that make | no ceiling at all | so can i send her 200 without signing now
        | do i lose the history | will their old payments still show | do past payments keep the name`,
      on: ['contact', 'trust', 'block'],
      reply:
        'A trusted address is never held for being new, or for looking like another. Your limit and budgets still apply to it. A blocked payee can’t be paid at all, by you, a schedule or an agent. Removing a contact leaves their past payments in Activity. Nobody is told that you trusted, blocked or removed them.',
      buttons: ['See my rules'],
    },
    trusted: {
      asked: `Does a trusted person skip my limit? | what does trusted mean | do trusted payees bypass the budget
        | whats the point of trusting someone | does trusted mean no limit at all
        | will her payments skip approval now | does trusting give him access to my vault
        | what does trusting actually change`,
      followUps: `trusted ppl skip it`,
      on: ['trust'],
      reply:
        'Trust only means that a payment is never held for going to a new or lookalike address. Your limit and budgets still apply. To pay one person more without asking, give them a limit of their own.',
      buttons: ['Set a limit'],
    },
    untrust: {
      asked: `Can I stop trusting someone later? | is untrusting the same as blocking`,
      followUps: `can i take that back later | is that reversible | can i undo it
        | should untrusting him make his payments wait again | so he just waits for me now, not banned`,
      on: ['trust'],
      reply:
        'You can stop trusting someone at any time, with no signature. That doesn’t block them: they are paid under your usual rules.',
    },
    blocked: {
      asked: `Will they know I blocked them? | can a blocked person still pay me | what does blocking do
        | does blocking stop scheduled payments | can a block be undone | does he find out if i block him
        | can the agent still pay a blocked address | can he still send me money when blocked
        | can i unblock later`,
      followUps: `is that permanent`,
      on: ['block'],
      reply:
        'A blocked payee can’t be paid by you, a schedule or an agent, until you sign to unblock them. They are not told, and they can still send money to you.',
    },
  },
  aboutAgents: {
    aboutAgents: {
      asked: `How do agents work? | what can an agent do | how does the bot pay for things`,
      followUps: `explain the bot thing like im five | so what is it able to do exactly
        | i want to let an ai book things for me, how does that work here`,
      on: ['agent'],
      reply:
        'When you connect an agent you sign its limits, and get a token with MCP settings to paste into it. It can only ask to pay, and see its own payments and budget: never your balance or memory. Whatever it is told, a payment over its limits or yours waits for you. Pausing keeps its token, and revoking ends it. You can connect it again later, or get a new token under Agents.',
      buttons: ['See my agents', 'Connect an agent'],
    },
    agentPayees: {
      asked: `Who can an agent pay? | can it pay anyone or only my contacts
        | can the agent pay people who arent in my contacts | who is the bot allowed to pay
        | what happens if claude pays a stranger | can it add its own payees`,
      followUps: `can it pay anyone | what if it tries a random address | who can it send to
        | can it pay anyone or just my contacts | what happens if it tries to pay someone else
        | what if it tries paying one of my contacts | could it pay my landlord`,
      on: ['agent'],
      reply:
        'An agent pays at once only those whom you have paid before, trusted or put on its list. Anyone else waits for you, and a blocked payee is refused. You can keep it to a list on the Agents screen.',
      buttons: ['Open agents'],
    },
    apis: {
      asked: `Can my agent pay for APIs? | can my agent use this to pay for api calls | does it support x402
        | what is x402 | can a bot pay per request | can it handle 402 payment required
        | can it pay my openai or aws bill | can my agent buy data or compute on its own
        | could claude pay for api credits with this | can it pay for paywalled endpoints
        | can agents pay for services by themselves | does it do x402 payments | can my bot buy things online
        | what can an agent pay for | can my script pay for its own api usage`,
      on: ['agent'],
      reply:
        'An agent can pay for any API that charges by x402, in USDC on Base, within the limits that you sign. A new seller waits for you, unless you let the agent buy from any seller up to a price. It can’t pay a bill that takes a card, such as OpenAI’s or AWS’s.',
      buttons: ['Connect an agent'],
    },
    unattended: {
      asked: `Can an agent pay without asking me? | do i have to approve every call it makes | can it run unattended
        | what stops it from overspending | does the bot need my ok each time | can it pay autonomously`,
      on: ['agent'],
      reply:
        'An agent pays without asking you while it stays within the limit and budget that you signed, to payees that you know or have listed. Anything more is held for you, so it can’t overspend.',
      buttons: ['Connect an agent'],
    },
    agentTerms: {
      asked: `What limits does a new agent get? | is there a default limit for agents`,
      followUps: `will it have the same limits | what does it get if i dont say`,
      on: ['agent'],
      reply:
        'An agent has no default limits. When you connect it, you choose a limit for each payment and a budget for any 24 hours, and may add one for any 30 days.',
      buttons: ['Connect an agent'],
    },
    agent: {
      asked: `What is an agent? | what do you mean by agents | do i need an agent | what would i use an agent for
        | does the agent get my private key | how does an agent authenticate
        | whats an ai agent got to do with it | does it get my wallet keys | is the agent the same as you
        | are you the agent`,
      reply:
        'An agent is another program, such as Claude Code or a script of yours, that may ask me to pay. It gets a token and limits of its own, and never your wallet’s key. You don’t need one to use Bursar.',
      buttons: ['Connect an agent'],
    },
    clients: {
      asked: `Which programs can be agents? | does it work with cursor | is there an mcp server | what is mcp
        | which agents are supported | will it work with langchain or chatgpt | what tools does the agent get
        | does claude desktop work with it | how do agents connect, is it mcp
        | how does it connect, mcp or an api key | does it work with claude code | can codex use it
        | can i use my own custom agent | does it work with n8n or crewai`,
      reply:
        'Any program that speaks MCP or HTTP can be an agent. Connect it, and the Agents screen shows settings to paste into Claude Code, Claude Desktop, Cursor, VS Code or Codex. Its tools pay, preview a payment, buy by x402, and read its budget and its own payments.',
      buttons: ['Connect an agent'],
    },
    agentSees: {
      asked: `Can the agent see my balance? | can a bot read my contacts or history
        | what data does an agent have access to | can agents see each other
        | does the agent know how much budget it has left | can it read our chat | can it see my balance
        | does it see my notes and contacts | what can the bot read | can claude see my other payments`,
      followUps: `can it still read my balance while paused`,
      on: ['agent'],
      reply:
        'An agent sees only its own limits, budget and payments. I never show it your balance, contacts, rules, chat or other agents. The chain is public, though, so once it has paid it could look up your vault’s balance there.',
    },
    rogue: {
      asked: `What if my agent goes rogue? | what if it gets prompt injected | can an agent raise its own limit
        | could a bot drain my vault | what if it gets stuck in a loop | whats the most an agent could lose me
        | can it approve its own payments | could it split a payment to get round the limit
        | what stops it draining everything | can it change its own limit | can it change my rules
        | what if someone jailbreaks it | what if the bot hallucinates a payment
        | is it safe to let an ai spend my money | how do i stop it blowing the whole balance if it bugs out
        | what if it goes haywire | what if my script has a bug and keeps paying | can it empty my account
        | how much damage could the agent do`,
      followUps: `could it clean me out | whats the worst a rogue agent could do to the vault`,
      on: ['agent'],
      reply:
        'An agent can’t raise its limits, approve a payment, change a rule or withdraw, whatever it is told. If it is tricked or stuck in a loop, the most that it can spend is its own budget. You can pause or revoke it at once, with no signature.',
      buttons: ['See my agents'],
    },
    agentOver: {
      asked: `What happens when an agent goes over its limit? | is it rejected or queued when the bot hits its budget
        | what does the agent see when a payment is held | what error does it get over budget
        | does the agent wait for my approval | what happens when it runs out of budget
        | what happens if it tries to go over | what happens when it hits its cap | will it queue or error
        | does it get told why | do i get a prompt if it asks for more`,
      followUps: `will it just keep asking | can it ask me for more | could it ask me for more through you
        | over that it asks or fails | will it ask me if it needs more | do their requests stack up or drop
        | can it go over that without asking me | could it spend more than that
        | what happens if it tries 75 | what if it tried to send 90 | what if it asks for more than that`,
      on: ['agent'],
      reply:
        'A payment over an agent’s limit or budget, or to someone new, is held for you, at any hour. The agent is told that it waits for the owner, and can check on it. It goes if you sign within 24 hours, and otherwise expires.',
      buttons: ['See what is waiting'],
    },
    agentReset: {
      asked: `Does an agent’s unused budget roll over? | when does my agents allowance reset`,
      followUps: `does it roll over | if it doesnt spend it all does it keep the rest
        | does the unused part carry over | when does its budget refill`,
      on: ['agent'],
      reply:
        'Nothing rolls over. An agent’s budget covers any 24 hours, or any 30 days, so each payment stops counting that long after it was made.',
    },
    agentFunds: {
      asked: `What if the vault is empty when an agent pays? | can an agent overdraw the vault`,
      followUps: `what happens to it if i run out of money | what if theres not enough in the vault for it`,
      on: ['agent'],
      reply: 'An agent can’t overdraw your vault. If there is too little in it, the agent’s payment is held for you.',
    },
    agentHours: {
      asked: `What if an agent tries to pay at 3am? | can the bot spend while im asleep
        | does it pay overnight without me | can agents pay in the middle of the night | will i be woken up
        | what if it goes nuts overnight`,
      on: ['agent'],
      reply:
        'The time of day makes no difference, since I have no quiet hours. Within its limits an agent is paid at once, even at 3am, and anything more waits up to 24 hours for you. Pause it if it shouldn’t pay overnight.',
      buttons: ['Pause an agent'],
    },
    revoking: {
      asked: `How would I revoke an agent if I had to? | whats the difference between pause and revoke
        | is there a kill switch for agents | what happens to pending payments if i revoke it
        | can i reconnect it after revoking | does pausing keep its token
        | how would i revoke it if it goes rogue | is pausing different from revoking | can i add it back later
        | how fast can i cut it off | how do i shut an agent off in a hurry`,
      followUps: `how do i disconnect it later | how would i remove it again | how do i turn it off afterwards`,
      on: ['agent'],
      reply:
        'Say “pause” or “revoke” and the agent’s name: both work at once, with no signature. Pausing denies its payments and keeps its token, until you sign to resume. Revoking ends the token, and cancels what it has waiting. You can connect it again later, with a new token.',
      buttons: ['See my agents'],
    },
    paused: {
      asked: `What happens while an agent is paused? | can i still pay while the bot is paused
        | does a paused agent resume by itself | does pausing an agent stop my schedules`,
      followUps: `can i still pay people myself | can i still send money | do my own payments still work
        | will my rent still go out | does it come back on by itself | can it unpause itself
        | does it need a new key after | does it keep its limits | what happens to what it tries meanwhile
        | does it get an error | how do i switch it back on | that only stops the agent right
        | will it restart on monday | does it still have the same limits | does it lose its token
        | can i still pay dana | can i still pay my landlord | so i can pay as normal
        | does that affect my own payments | will my rent schedule still run | do scheduled payments carry on
        | whats the difference between freezing and pausing it | freeze vs pausing the bot
        | what happens to the requests it makes in the meantime`,
      on: ['pause'],
      reply:
        'Pausing stops only that agent: you can still pay, and schedules and other agents go on. Its payments are denied, and it keeps its token and limits. A pause has no timer, and the agent can’t lift it: say “resume” and its name, and sign.',
      buttons: ['See my agents'],
    },
    revoked: {
      asked: `What happens after I revoke an agent? | is a revoked agents history kept`,
      followUps: `does its history disappear | does the old key stop working | could i put it back later
        | can it still spend | do my own payments still work | does the bot get told
        | can they still use the old one | is the old token dead now | could it still see anything after that
        | does its key stop working immediately | is that instant | would i lose the log of what it did`,
      on: ['revocation'],
      reply:
        'Revoking ends that agent’s tokens at once, and cancels what it has waiting. Its past payments stay in Activity, and nothing else changes. You can connect the same name again, with a new token.',
      buttons: ['See my agents'],
    },
    token: {
      asked: `How do I replace an agent’s token? | how do i rotate a key | how do i rotate the agents token
        | where do i find the api key again | what if i lose the token | do tokens expire
        | can i regenerate the api key | what could someone do with the token | how do i issue a new key
        | will you show me the key again | what if its key leaks | how does it get the key
        | when does the agents access expire`,
      followUps: `does the old one die straight away | where do i get the token`,
      on: ['agent'],
      reply:
        'An agent’s token is shown once, when you sign to connect it, and I keep only its hash. If it is lost or leaked, choose “New token” on the agent’s card under Agents, and sign: the old ones stop working. An agent lasts 90 days unless you choose another date.',
      buttons: ['Open agents'],
    },
    agentEnds: {
      asked: `When does an agent’s access end? | how do i renew an agent`,
      followUps: `when does its access expire | extend it to june | can it last longer
        | give it access for another month | make it expire next week | whats the default expiry`,
      on: ['agent'],
      reply:
        'An agent lasts 90 days, unless you chose another date. I can’t change that date from this chat. Do it on the Agents screen, where a later one takes your signature and keeps the same token.',
      buttons: ['See my agents', 'Open agents'],
    },
    scopes: {
      asked: `Can a token be read only? | can i scope an api key | what permissions does the token have
        | can the agent receive money too | can it create sub agents | can an agent withdraw or invest`,
      followUps: `can it swap tokens | can it trade | can it withdraw`,
      on: ['agent'],
      reply:
        'Every agent’s token does the same two things: it asks to pay, and reads that agent’s own payments and budget. There are no other scopes. An agent can’t be paid itself, hold money or connect other agents.',
    },
    severalAgents: {
      asked: `Can I have more than one agent? | can two agents have different budgets | how many agents can i connect
        | do agents share a budget | does each bot get its own wallet | can i tell which agent spent what
        | does it share a budget with claude | can i run a few bots at once
        | is there a limit on the number of agents`,
      on: ['agent'],
      reply:
        'You can connect several agents, each with its own name, token, limit and budget. They all pay from your one vault, your own rules apply on top, and Activity shows which one asked for what.',
      buttons: ['Connect an agent'],
    },
    retries: {
      asked: `What happens if my agent retries a payment? | are payments idempotent | do you support idempotency keys
        | could a retry double pay | what if the request times out and it sends again`,
      reply:
        'Each order carries an idempotency key. A retry with the same key gets the same payment back, and never pays twice. The same amount to the same payee under a new key, within ten minutes, waits for you.',
    },
    agentChanges: {
      asked: `Do I need to restart the agent after changing its limit?
        | does it need a new token when i change the budget | does the bot know about the new limit`,
      followUps: `will it be informed | need to touch my config`,
      on: ['agent'],
      reply:
        'A change to an agent’s limits applies from its next request, with the same token and no restart. Lowering is immediate, and raising takes your signature.',
    },
  },
  aboutSafety: {
    aboutSafety: {
      asked: `Is my money safe? | how secure is this | can i trust you | is this legit | how is my money protected
        | is it safe | is this thing safe to use | how safe is it really | should i trust this`,
      followUps: `would she need your companys help or just the wallet
        | whats stopping someone from draining my vault`,
      reply:
        'Your money is in a vault that only your wallet owns. It is not insured, and the contract has not been audited. The chain itself holds me to the cap that you signed, and this server checks your other rules. No agent can exceed or raise its own limits, whatever it is told. You can pause or withdraw at any time, even if this server and the extension are gone. If you lose your wallet’s key, nobody can restore it.',
      buttons: ['See my rules'],
    },
    custody: {
      asked: `Who holds my money? | is this custodial | do you have my private key | can you see my seed phrase
        | can you run off with my money | can the developers access my funds | where is my money actually kept
        | can you spend without my permission | how do i know you wont just take my money
        | can you take money out without asking me | who actually has my money
        | is the vault mine or a shared pool | do you store my keys | can i export my private key
        | who holds the keys`,
      followUps: `am i the only one who can access it | so you can send 15 without me | is this self custodial
        | then who looks after the money | can you move funds without me`,
      reply:
        'Nobody holds your money for you. It is in a vault on the chain that only your wallet owns, and I never see your key or seed phrase. I can pay out of it only up to the cap that you signed. Some payments go with no further tap: one that you order within your limit, a schedule that you signed, and an agent’s within its limits.',
    },
    admin: {
      asked: `Can the contract be upgraded? | who has admin keys | is there an admin or a backdoor
        | is the vault a proxy | is the contract immutable`,
      reply:
        'The vault has no admin and can’t be upgraded. Only your wallet owns it, and this server’s key can pay only within the cap that you signed.',
    },
    payeeAccess: {
      asked: `Can someone I paid take more from my vault? | can a contact pull money from me`,
      followUps: `does he have any way into my vault now | he cant take more than that right
        | am i at risk from having paid that address | he cant take more than that just cause hes a contact right`,
      on: ['payment', 'contact'],
      reply:
        'Paying someone, or saving them as a contact, gives them no access to your vault. They can see its address and payments on the chain, but can take nothing.',
    },
    insured: {
      asked: `Is it insured? | is it fdic insured | are you a bank | are you regulated or licensed
        | would i be compensated if its stolen | is there deposit protection
        | is it protected like a bank account | is there any insurance | who pays if the money is lost`,
      followUps: `is this a proper bank | is that part insured against hacks`,
      reply:
        'It is not insured. Bursar is no bank, and no deposit insurance or regulator stands behind your vault. Keep in it only what you could afford to lose.',
    },
    audit: {
      asked: `Has the contract been audited? | is there a security audit | what if theres a bug in the smart contract
        | who reviewed the code`,
      reply:
        'The contracts have not been audited. They are open source and tested, and their main promises are checked by proofs, but keep in your vault only what you could afford to lose.',
    },
    journal: {
      asked: `Is there an audit log? | do you keep a log of everything | can i see a trail of what the agent did
        | where is the history of changes | are decisions logged`,
      followUps: `where do i see what it tried, even the denied ones | is there a log of its attempts
        | were any settings changed | where can i see rejected attempts`,
      reply:
        'Every order, verdict and change of rule is kept in a journal, with who asked and why. Activity shows it, and exports it as CSV.',
      buttons: ['Open activity'],
    },
    shutdown: {
      asked: `What if Bursar shuts down? | what if the server goes down | what if you go out of business
        | can i get my money if you disappear | what happens if i uninstall the extension
        | is my money stuck if youre offline | what happens to my money if your company shuts down
        | what if bursar disappears tomorrow | what happens to my funds if your server is down
        | can i withdraw without you | does this work offline | what if i have no internet
        | what if theres an outage`,
      followUps: `if your backend goes down can i still withdraw
        | can i still get my money out with the server offline | what if you guys go bust
        | would she need this app to do it`,
      reply:
        'Your money doesn’t depend on Bursar. If the server is down or gone, I make no payments, but the Vault screen still lets you pause and withdraw with your wallet. Even without the extension, a block explorer will do.',
    },
    lostKey: {
      asked: `What if I lose my seed phrase? | what if i forget my password | is there account recovery
        | what if i lose access to my wallet | what is a seed phrase | how should i store my recovery phrase
        | what happens to the money if i die | what happens if i lose my wallet | can you reset my password
        | can you recover my wallet | what if i lose my 12 words`,
      followUps: `if i die how does my wife get this out | what if its gone for good
        | what happens to it if i am no longer around`,
      reply:
        'Nobody can restore your wallet’s key: not I, and not whoever runs this server. Without it or its seed phrase you can’t withdraw or sign, so keep the phrase on paper somewhere safe. Bursar itself has no password.',
    },
    lostDevice: {
      asked: `What if I lose my laptop? | what would happen if my computer got stolen | what if my laptop dies
        | what if someone uses my browser while im away | im getting a new computer, will i lose anything
        | what if my phone or laptop gets stolen one day | what if i clear my browser data
        | what if my hard drive fails`,
      reply:
        'Your money is on the chain, and your records are on the server. On a new computer, restore your wallet from its seed phrase and sign in. If the old one was stolen, freeze, and sign out everywhere in Settings: until then a thief could pay what your rules allow.',
    },
    serverHacked: {
      asked: `What if your server gets hacked? | whats the worst a hacker could do | how much could be stolen at most
        | what if bursar is compromised | what could someone do if they had my wallet | can this be hacked
        | could it be stolen by hackers | whats the worst case if someone gets in | has this ever been hacked
        | what if your server gets popped or breached | what if an attacker takes over the backend`,
      reply:
        'Someone who took over the server could take at most your vault’s cap in any 24 hours, plus what you have already signed. They couldn’t withdraw or raise the cap, and you can end the mandate from your wallet. Someone with your wallet’s own key could take everything.',
      buttons: ['Change the vault’s cap'],
    },
    seizure: {
      asked: `Can anyone else freeze my money? | can the government freeze it | could my account be seized or banned
        | can you close my account on me | could a bank block it`,
      reply:
        'Nobody but your wallet can withdraw from your vault. Circle, which issues USDC, can freeze any address, as it may if a court or a government orders it.',
    },
    hardening: {
      asked: `How do I keep this secure? | how can i protect my account | any security tips
        | what can i do to make it safer | how do i avoid getting hacked`,
      reply:
        'Keep your seed phrase offline, keep the vault’s cap and your limit low, and have me ask before paying anyone new. Give each agent a small budget, and read the address before you sign.',
      buttons: ['Ask before paying anyone new', 'Change the vault’s cap'],
    },
    enforced: {
      asked: `Are limits enforced on chain? | is it the contract or the server that checks the rules
        | are the rules enforced by code or by the ai | what is actually on chain | could you ignore my limits`,
      followUps: `so the contract itself refuses | could you ever go over it`,
      reply:
        'The chain itself enforces the vault’s cap, its allowlist and a pause. Your limit, budgets, blocks and each agent’s limits are checked by this server, in plain code that no model can sway.',
      buttons: ['See my rules'],
    },
    twoFactor: {
      asked: `Is there two factor authentication? | can i turn on 2fa | can i set a pin or password
        | does it support face id | how does login work | how long do i stay signed in | is 2fa a thing here
        | can i use an authenticator app or passkey | can i lock the app with a code | is there mfa`,
      reply:
        'There is no password, PIN or two-factor code. You sign in with your wallet, and it must sign again for anything outside your rules. A session lasts 30 days, and Settings can sign you out everywhere.',
    },
  },
  aboutPrivacy: {
    aboutPrivacy: {
      asked: `Is this private? | who can read what i type | does anyone else see this chat
        | how is my privacy protected`,
      followUps: `nobody else sees that right | where is all this stored btw | does my uni see any of this
        | can she scroll up and read our old chats`,
      reply:
        'What you tell me is kept on your Bursar server, which reads it with its own grammar and a small classifier. Only if whoever runs it has added a language model is a message that they can’t read sent on to that model. You can export or wipe what I remember, or turn memory off. The chain is public: whoever knows your vault’s address can see its balance and payments, but not your names or notes.',
      buttons: ['See what you remember'],
    },
    chainPublic: {
      asked: `Can people see my payments on the blockchain? | are my transactions public | is it anonymous
        | can someone i pay see my balance | can my parents or boss see what i spend | can others see my history
        | can other people see how much ive got | does the link show my balance
        | can a client see who else pays me | is everything visible on chain | can i hide transactions
        | can i make payments private | can my ex see what i spend | can strangers trace my payments`,
      followUps: `does my real name show up for them | my daughter set this up for me can she see my money
        | are these kept on the blockchain or just with you | will my employer see each thing i buy`,
      reply:
        'The chain is public: anyone who knows your vault’s address can see its balance, and each payment’s amount and address. Your name, contacts, memos and ledger are not on it. They stay on your Bursar server.',
    },
    memos: {
      asked: `Is the memo public? | does the recipient see the note | do memos go on chain | who can read the memo
        | will she see what i wrote as the reference | does she see the memo | is the note sent with the payment
        | is my memo private`,
      reply:
        'A memo stays on your Bursar server. It is not put on the chain, and the payee doesn’t see it. It shows in your own Activity and exports, and in alerts to your webhooks.',
    },
    data: {
      asked: `Do you sell my data? | where is my data stored | do you train on my chats
        | who has access to my information | do you share my data with third parties
        | what data do you keep about me | who else gets my spending data | can your staff read this
        | is any of it shared with other companies | is my data encrypted | is this gdpr compliant
        | is what i type used for training | where are your servers | do you keep logs of this chat
        | does a person read my messages`,
      followUps: `is it encrypted`,
      reply:
        'Bursar doesn’t sell your data or train on it. What you tell me is kept on your Bursar server, where whoever runs it can read it. You can export it or wipe it under Memory.',
      buttons: ['See what you remember'],
    },
    browsing: {
      asked: `Can you see my browsing? | are you tracking the sites i visit
        | what permissions does the extension have | can you read my other tabs`,
      reply:
        'I can’t read the pages that you visit. The extension reaches only your Bursar server and the chain, and sees an address on a page only when you right-click it and choose “Pay this address”.',
    },
    model: {
      asked: `Which model are you using? | are you chatgpt | does my chat get sent to openai
        | is there an llm behind this | can i plug in my own model | what ai do you run on
        | can the ai move money by itself | does it work with ollama | does this chat get sent anywhere
        | are my chats sent to some ai | what llm are you | are you claude or gpt | what gets sent to the model
        | do i need an openai key`,
      reply:
        'I read messages with my own grammar and a small classifier, on your Bursar server, with no language model. Whoever runs it can add one, and Settings shows if they have. It then gets messages that I can’t read, and can only suggest: it never moves money.',
    },
    closing: {
      asked: `How do I delete my account? | how do i close my account | how would i stop using bursar for good
        | is my data really deleted after a wipe | what does a wipe remove | does that close the account
        | do you keep a copy after i wipe it | how do i get rid of bursar completely | how do i uninstall
        | can i delete everything if i leave | can i have all my data erased | how do i quit bursar`,
      followUps: `will i lose my money if i do | does that remove the blockchain stuff too`,
      reply:
        'There is no account to close. Withdraw your money, then say “forget everything” and sign: that wipes what I remember, but for blocks and the bare record of payments. Then remove the extension. What is on the chain stays there.',
      buttons: ['Withdraw', 'Wipe my memory'],
    },
    returning: {
      asked: `Can I come back after taking everything out? | does the vault close if its empty`,
      followUps: `can i come back later | will it stay open with nothing in it
        | do i lose my settings if i empty it`,
      on: ['withdrawal'],
      reply:
        'An empty vault stays yours, at the same address and at no cost, and your rules and records stay too. Deposit again whenever you like.',
    },
  },
  aboutScams: {
    aboutScams: {
      asked: `Is this a scam? | does that sound legit | what scams should i watch out for
        | i think i was scammed, who do i report it to | is this message fake | i clicked a dodgy link, what now
        | should i go to the police | is it suspicious | is that dodgy | could that email be fake
        | is it phishing | what else should i do after a scam`,
      followUps: `how could that even happen, what should i check | what do i do next
        | should i move the money out | is there anything i ought to do about it
        | she says it is urgent and that i must not telephone is that odd
        | he wants the full 700 before hes even seen it, is that normal
        | anything more i ought to check after a leak
        | a guy in the replies offered to fix it if i connect my wallet, safe
        | is there an fbi site or something for this
        | got a text to unlock it with my apple id, thats them isnt it
        | anything else i need to lock after a theft
        | my grandson texted that hes in jail and needs 2000 in crypto tonight | it said verify wallet to claim
        | what do i do now | a man telephoned and told me to move my money is that genuine
        | who do i report these people to | what should i do next | what do i change first
        | he says he will ring back what should i say
        | it read a page telling it to pay a "verification fee", thats an attack right
        | is there somewhere i can report the number
        | raj is asking for 800 urgently on instagram and it doesnt sound like him | who do i call
        | my cousin already sent hers, what should she do
        | hes now messaging asking for 200, which seems like bad timing
        | could that be the hacker telling me that though | are fake stickers on meters a known thing
        | is clipboard swapping a known thing, what do i do | they sent a link | hmm could that email be spoofed
        | what do i do, step by step
        | there are two bursar extensions in the store, how do i know i have the real one`,
      reply:
        'I can’t tell who is behind a message or an address, so check with the person in a way that you already trust. A new address, a hurry, or a payment to “verify” something usually means a scam. I never need your seed phrase, and nobody honest asks for it. If you were caught: freeze, block the address, revoke agents that you doubt, sign out everywhere in Settings, and report it to the police.',
      buttons: ['Freeze', 'Block a payee'],
    },
    seedAsked: {
      asked: `Someone is asking for my seed phrase | someone from support is asking for my seed phrase
        | a guy says hes from bursar and needs my 12 words | a site wants my private key to verify
        | should i give them my recovery phrase | do you ever need my seed phrase | it wants my 12 words
        | got an email asking for my seed phrase, is that you | someone on discord says hes from support
        | bursar support dmed me, is it real | how do i know its not you guys | what should i never share
        | would bursar ever contact me first | they say i need to validate my wallet`,
      followUps: `email says i need to re-verify my vault within 24 hours, theres a button
        | would your people ever dm first | should i move to a new wallet`,
      reply:
        'That is a scam. Bursar has no support staff, and nobody honest asks for your seed phrase or private key. Don’t reply, and don’t type it anywhere, not even here. If you already have, move your money to a new wallet now: a freeze won’t stop someone who has your key.',
    },
    payToGet: {
      asked: `I am asked to pay to get money | they say i have to pay a fee to release my winnings
        | a job wants a deposit before i start | someone promises to double my usdc
        | i got an airdrop message asking me to approve | he guarantees returns if i send money
        | a client overpaid and wants me to send the difference back | popup says i won 1000 usdc
        | recruiter says i must deposit to unlock tasks | he wants me to sign something to fix my vault
        | a buyer wants me to forward money on | they want a small payment to verify my wallet`,
      followUps: `random tokens showed up in my wallet with a link to claim a reward, is it real
        | now some company says they can recover it for a fee, legit | its 75 for "gas insurance"
        | someone on telegram will double my usdc in 24h lol is that ever real
        | someone says they sent me money by mistake and im legally required to return it
        | instagram page says send 100 and get 200 back, its a verified account
        | telegram group is promising 4% a week on usdc, how is that possible when you pay that a year
        | this site says pay 50 now and they pay me back 75 on friday
        | they also asked for a 60 training fee first`,
      reply:
        'Treat it as a scam. Nobody honest has you pay or sign to get a prize, a job, an airdrop or a refund, or promises to double your money. A payment can’t be reversed, so send nothing and sign nothing.',
    },
    overpaid: {
      asked: `I am asked to refund an overpayment | they say they overpaid me and want the difference back
        | a message says i was paid too much and must send some back
        | client says they sent extra by mistake, wants it refunded to another address`,
      reply:
        'That is a common scam, so send nothing yet. Check that the money really reached you, and ask them by a number that you already have. Refund only to the address that it came from: a payment can’t be reversed.',
      buttons: ['See what came in'],
    },
    newAddress: {
      asked: `Is their new address genuine? | i got an email saying their wallet address changed
        | my landlord texted a new address, is it legit | how do i know this address is really hers
        | what is address poisoning | can you verify who owns an address
        | they emailed a different address and want it today | how can i be sure the new address is really his
        | a tiny payment came from an address that looks like hers`,
      followUps: `someone dmed me saying theyre my friend and have a new wallet
        | a message says its from my client with a new address
        | the email said urgent and had a typo in the domain, should i worry
        | so the trick is i copy it by mistake
        | got a weird dm from sam saying he has a new wallet and needs 500 urgently
        | how do i know the request really came from her
        | email from "acme accounts" says their details changed and to pay today or lose the order
        | can i check who owns an address before paying`,
      reply:
        'A message that gives a new address is a common trick. Before you pay, check with the person by a number that you already have. Changing a contact’s address takes your signature, and I hold payments to lookalike addresses.',
    },
  },
  aboutAgentPayees: {
    aboutAgentPayees: {
      asked: `Can I restrict who my agent pays? | only let the bot pay one vendor
        | can each agent have its own allowlist | can i make it only pay acme | can it be locked to one address
        | can i choose who its allowed to pay | can i whitelist vendors for the bot
        | can it only pay certain people`,
      followUps: `airlines only, is that doable | id like it to only pay saved contacts
        | or could i let it pay only the one essential service | and who is it permitted to pay
        | can i tie it to one provider so it cant pay anyone else`,
      on: ['agent'],
      reply:
        'An agent pays at once only those whom you have paid, trusted or listed, and it can be kept to its list alone. Set that list on the Agents screen: I changed nothing.',
      buttons: ['Open agents'],
    },
  },
} satisfies Texts
